//! Formats the header and the values of an ARFF file.

use crate::data::Dictionary;

/// The text of a missing value.
pub const ARFF_MISSING_VALUE: &str = "?";

/// The backslash is first, so that the backslashes of the other escapes are not doubled.
const ESCAPES: [(char, &str); 4] = [('\\', r"\\"), ('\'', r"\'"), ('\n', r"\n"), ('\r', r"\r")];

/// Returns the header that declares `columns`. Each is a name, with its categories if nominal.
pub fn format_arff_header<'a>(
    columns: impl Iterator<Item = (&'a str, Option<&'a Dictionary>)>,
) -> String {
    let mut header = String::from("@relation stream\n\n");
    for (name, categories) in columns {
        let attribute_type = categories.map_or("numeric".into(), format_nominal_type);
        header += &format!("@attribute {} {attribute_type}\n", format_arff_token(name));
    }
    header + "\n@data\n"
}

/// Returns `text` as one token, quoted and escaped if necessary. Empty text is a missing value.
pub fn format_arff_token(text: &str) -> String {
    if text.is_empty() {
        return ARFF_MISSING_VALUE.into();
    }
    if text.chars().all(|character| character.is_alphanumeric() || "_-.".contains(character)) {
        return text.into();
    }
    let escaped = ESCAPES
        .iter()
        .fold(text.to_string(), |text, &(character, escape)| text.replace(character, escape));
    format!("'{escaped}'")
}

fn format_nominal_type(categories: &Dictionary) -> String {
    let names = categories.get_names().iter().filter(|name| !name.is_empty());
    let tokens: Vec<String> = names.map(|name| format_arff_token(name)).collect();
    format!("{{{}}}", tokens.join(","))
}

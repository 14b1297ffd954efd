//! Predicates for set conditions. They compare names as [`Dictionary::fold_case`] does.

use super::dialect::{SqlDialect, format_number_literal};
use crate::data::{DatePart, Dictionary, Feature};
use chrono::{Month, Weekday};

/// The only letter whose lowercase form has two characters.
const UPPERCASE_DOTTED_I: &str = "İ";
const LOWERCASE_DOTTED_I: &str = "i\u{307}";
/// The uppercase letters that `to_uppercase` does not return for their lowercase form: ẞ, the ohm,
/// kelvin and angstrom signs, the theta symbol, and the titlecase digraphs.
const IRREGULAR_UPPERCASE: &str = "ẞ\u{2126}\u{212a}\u{212b}ϴǅǈǋǲ";
const GLOB_METACHARACTERS: &str = "*?[";
const REGEX_METACHARACTERS: &str = r"\.+*?()|[]{}^$";
/// The value that replaces the weekday or month of a NULL date.
const MISSING_DATE_PART: &str = "-1";

/// Returns the predicate that `feature` is one of `categories`, or none of them if `is_negated`.
pub fn build_set_predicate(
    feature: &Feature,
    categories: &[u32],
    is_negated: bool,
    dialect: SqlDialect,
) -> String {
    let column = dialect.quote_identifier(feature.get_column_name());
    let names: Vec<String> = (categories.iter())
        .map(|&code| Dictionary::fold_case(feature.categories.get_name(code)))
        .collect();
    let mut alternatives = Vec::new();
    if let Some(date_part) = feature.get_date_part() {
        alternatives.extend(build_date_predicate(&column, date_part, &names, dialect));
    } else {
        alternatives.extend(build_text_predicates(&column, &names, dialect));
        alternatives.extend(build_typed_predicate(&column, &names, dialect));
    }
    match (alternatives.as_slice(), is_negated) {
        ([], false) => "1 = 0".into(),
        ([], true) => "1 = 1".into(),
        ([predicate], false) => predicate.clone(),
        (_, false) => format!("({})", alternatives.join(" OR ")),
        // `NOT` would be NULL for a missing value, which must satisfy the negated condition.
        (_, true) => format!("({}) IS NOT TRUE", alternatives.join(" OR ")),
    }
}

/// Returns `operand IN (literals)`, or `None` if there are no `literals`.
fn build_in_predicate(operand: &str, literals: impl Iterator<Item = String>) -> Option<String> {
    let literals: Vec<String> = literals.collect();
    (!literals.is_empty()).then(|| format!("{operand} IN ({})", literals.join(", ")))
}

fn build_date_predicate(
    column: &str,
    date_part: DatePart,
    names: &[String],
    dialect: SqlDialect,
) -> Option<String> {
    let format_literal = |name: &String| match date_part {
        _ if name.is_empty() => Some(MISSING_DATE_PART.into()),
        DatePart::Weekday => Some(name.parse::<Weekday>().ok()?.num_days_from_sunday().to_string()),
        _ => Some(name.parse::<Month>().ok()?.number_from_month().to_string()),
    };
    let expression = dialect.build_date_part_expression(column, date_part);
    let operand = format!("coalesce({expression}, {MISSING_DATE_PART})");
    build_in_predicate(&operand, names.iter().filter_map(format_literal))
}

/// Returns the alternatives that compare `column` as text. Outside ASCII, `lower()` differs between
/// databases and locales, so a name with such a cased letter is matched by a pattern.
fn build_text_predicates(column: &str, names: &[String], dialect: SqlDialect) -> Vec<String> {
    let (pattern_names, literal_names): (Vec<&String>, Vec<&String>) =
        names.iter().partition(|name| {
            name.contains(LOWERCASE_DOTTED_I)
                || name
                    .contains(|character: char| !character.is_ascii() && character.is_lowercase())
        });
    let trimmed_text = dialect.build_trim_expression(column);
    let lowercase_text = if names.iter().any(String::is_empty) {
        format!("coalesce(lower({trimmed_text}), '')")
    } else {
        format!("lower({trimmed_text})")
    };
    let literals = literal_names.iter().map(|name| dialect.quote_string(name));
    let pattern_predicates =
        pattern_names.iter().map(|name| build_pattern_predicate(&trimmed_text, name, dialect));
    build_in_predicate(&lowercase_text, literals).into_iter().chain(pattern_predicates).collect()
}

/// Returns the predicate that the text `operand` equals `name` after case folding.
fn build_pattern_predicate(operand: &str, name: &str, dialect: SqlDialect) -> String {
    let operand = if name.contains(LOWERCASE_DOTTED_I) {
        format!("replace({operand}, '{UPPERCASE_DOTTED_I}', '{LOWERCASE_DOTTED_I}')")
    } else {
        operand.into()
    };
    let pattern = build_pattern(name, dialect == SqlDialect::Sqlite);
    let literal = match dialect {
        SqlDialect::Sqlite | SqlDialect::Duckdb => dialect.quote_string(&pattern),
        SqlDialect::Postgres | SqlDialect::Spark => dialect.quote_string(&format!("^{pattern}$")),
    };
    match dialect {
        SqlDialect::Sqlite => format!("{operand} GLOB {literal}"),
        SqlDialect::Duckdb => format!("regexp_full_match({operand}, {literal})"),
        SqlDialect::Postgres => format!("{operand} ~ {literal}"),
        SqlDialect::Spark => format!("{operand} RLIKE {literal}"),
    }
}

/// Returns a glob if `is_glob`, or else a regular expression, for every casing of `name`.
fn build_pattern(name: &str, is_glob: bool) -> String {
    let build_atom = |(byte_index, character): (usize, char)| {
        let variants = find_uppercase_variants(name, byte_index, character);
        if !variants.is_empty() || (is_glob && GLOB_METACHARACTERS.contains(character)) {
            format!("[{character}{variants}]")
        } else if !is_glob && REGEX_METACHARACTERS.contains(character) {
            format!(r"\{character}")
        } else {
            character.into()
        }
    };
    name.char_indices().map(build_atom).collect()
}

/// Returns the other characters that fold to `character` at `byte_index` of `name`. The context
/// matters, because Σ folds to ς at the end of a word.
fn find_uppercase_variants(name: &str, byte_index: usize, character: char) -> String {
    let (prefix, suffix) = (&name[..byte_index], &name[byte_index + character.len_utf8()..]);
    (character.to_uppercase().chain(IRREGULAR_UPPERCASE.chars()))
        .filter(|&variant| variant != character)
        .filter(|variant| Dictionary::fold_case(&format!("{prefix}{variant}{suffix}")) == name)
        .collect()
}

/// Returns the alternative for a numeric or boolean `column`, in which a category such as `1.50` or
/// `True` has another text. It is never true for a text column, so `007` and `7` remain distinct.
fn build_typed_predicate(column: &str, names: &[String], dialect: SqlDialect) -> Option<String> {
    let build_guarded_cast = |text_type: &str| {
        format!("typeof({column}) <> '{text_type}' AND try_cast({column} AS DOUBLE)")
    };
    let operand = match dialect {
        SqlDialect::Sqlite => format!("typeof({column}) <> 'text' AND {column}"),
        SqlDialect::Postgres => format!("to_jsonb({column})"),
        SqlDialect::Duckdb => build_guarded_cast("VARCHAR"),
        SqlDialect::Spark => build_guarded_cast("string"),
    };
    build_in_predicate(
        &operand,
        names.iter().filter_map(|name| format_typed_literal(name, dialect)),
    )
}

/// Returns the literal of the number or boolean that `name` denotes: JSON for PostgreSQL, and a
/// number for the other dialects.
fn format_typed_literal(name: &str, dialect: SqlDialect) -> Option<String> {
    let number = name.parse().ok().filter(|number: &f64| number.is_finite());
    let number_literal = number.map(format_number_literal);
    let boolean = match (name, dialect) {
        ("true", _) | ("yes" | "t", SqlDialect::Postgres | SqlDialect::Duckdb) => Some(true),
        ("false", _) | ("no" | "f", SqlDialect::Postgres | SqlDialect::Duckdb) => Some(false),
        _ => None,
    };
    if dialect == SqlDialect::Postgres {
        let json = number_literal.or(boolean.map(|value| value.to_string()))?;
        Some(format!("'{json}'"))
    } else {
        number_literal.or(boolean.map(|value| u8::from(value).to_string()))
    }
}

//! Users' text inside messages.

use super::format_truncated_list;

const MAX_CHARACTERS: usize = 60;
const MAX_LISTED_NAMES: usize = 60;

/// Returns `text` in double quotes, after [`truncate_text`].
pub fn quote_text(text: &str) -> String {
    format!("\"{}\"", truncate_text(text))
}

/// Returns `text` on one line, truncated to a length that fits in a message.
pub fn truncate_text(text: &str) -> String {
    let replace_control = |character: char| if character.is_control() { ' ' } else { character };
    let mut characters = text.chars().map(replace_control);
    let prefix: String = characters.by_ref().take(MAX_CHARACTERS).collect();
    if characters.next().is_some() { prefix + "…" } else { prefix }
}

/// Returns the first `names` in quotes, and the count of the others.
pub fn format_name_list(names: &[String]) -> String {
    let listed = names.iter().take(MAX_LISTED_NAMES).map(|name| quote_text(name));
    format_truncated_list(listed, names.len() as u64)
}

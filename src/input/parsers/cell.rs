//! Decodes a cell, and recognizes missing values.

use crate::data::Dictionary;
use std::borrow::Cow;

/// The notation of one column in one file. It is inferred for each file, and never saved.
#[derive(Debug, Clone, Copy, Default)]
pub struct ColumnFormat {
    /// Whether `1,234` is 1.234.
    pub has_decimal_comma: bool,
    /// Whether `01/02/2024` is in February. With `None`, such a date does not parse.
    pub is_day_first: Option<bool>,
    /// Whether the values are two-letter codes, so that `NA` is a category.
    pub has_letter_codes: bool,
}

/// Decodes `bytes` as UTF-8 if they are valid, and otherwise as Windows-1252.
///
/// Deciding for each cell gives the correct text even if the first non-ASCII byte comes late in
/// the file. The apostrophe that escapes a formula is removed.
pub fn decode_cell(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = match bytes {
        [b'\'', escaped @ ..] if needs_formula_escape(escaped) => escaped,
        _ => bytes,
    };
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// Returns whether a spreadsheet could evaluate `text` as a formula.
///
/// The CSV writer prefixes such text with an apostrophe, and [`decode_cell`] removes one. Text that
/// already looks escaped is escaped again, so that it survives the round trip.
pub fn needs_formula_escape(text: &[u8]) -> bool {
    let first_byte = text.iter().find(|byte| !matches!(byte, b'\'' | b' '));
    matches!(first_byte, Some(b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r'))
}

/// Returns whether trimmed `text` denotes a missing value.
///
/// The comparison is case-sensitive, because `Na` and `Nan` are names.
#[rustfmt::skip]
pub fn is_missing(text: &str) -> bool {
    matches!(
        text,
        "" | "?" | "NA" | "na" | "N/A" | "n/a" | "N/a" | "NaN" | "nan" | "NAN" | "NULL" | "null"
            | "Null" | "#N/A" | "#n/a" | "<NA>" | "NaT" | "\\N" | "#DIV/0!" | "#VALUE!" | "#REF!"
            | "#NUM!" | "#NAME?" | "#NULL!"
    )
}

/// Returns whether trimmed `text` is missing in a numeric or date column, as a dash or a dot is.
pub fn is_missing_number_or_date(text: &str) -> bool {
    is_missing(text) || matches!(text, "-" | "--" | "–" | "—" | ".")
}

/// Returns whether trimmed `text` is missing in a nominal column, where `NA` can be a country code.
pub fn is_missing_category(text: &str, categories: &Dictionary, format: ColumnFormat) -> bool {
    let is_letter_code = || {
        text.eq_ignore_ascii_case("NA")
            && (format.has_letter_codes || categories.find_code(text).is_some())
    };
    is_missing(text) && !is_letter_code()
}

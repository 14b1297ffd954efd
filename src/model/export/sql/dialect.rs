//! The syntax of identifiers, literals, casts and date parts in each database.

use crate::data::DatePart;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The maximum length of a numeric literal without an exponent. Its digits are exact in a double.
const MAX_PLAIN_LITERAL_LENGTH: usize = f64::DIGITS as usize;
/// The length of a timestamp without its fractional seconds and its time zone.
const TIMESTAMP_LENGTH: usize = "YYYY-MM-DD HH:MM:SS".len();

/// The database that an SQL export targets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum SqlDialect {
    /// SQLite.
    #[default]
    Sqlite,
    /// PostgreSQL.
    Postgres,
    /// DuckDB.
    Duckdb,
    /// Spark SQL.
    Spark,
}

// The methods are `pub(super)`, because the type is part of the crate's public interface.
impl SqlDialect {
    pub(super) fn quote_identifier(self, name: &str) -> String {
        match self {
            // SQLite treats an unknown identifier in double quotes as a string, without an error.
            Self::Sqlite | Self::Spark => format!("`{}`", name.replace('`', "``")),
            Self::Postgres | Self::Duckdb => format!("\"{}\"", name.replace('"', "\"\"")),
        }
    }

    /// Returns an expression whose value is `text`.
    pub(super) fn quote_string(self, text: &str) -> String {
        let needs_backslash = |character| character == '\\' || needs_escape(character);
        match self {
            Self::Spark => format!("'{}'", self.escape_with_backslashes(text)),
            Self::Postgres if text.contains(needs_backslash) => {
                format!("E'{}'", self.escape_with_backslashes(text))
            }
            _ => format!("'{}'", self.escape_with_concatenation(text)),
        }
    }

    fn escape_with_backslashes(self, text: &str) -> String {
        let escape_character = |character: char| match character {
            '\\' => r"\\".into(),
            '\'' if self == Self::Postgres => "''".into(),
            '\'' => r"\'".into(),
            // Spark substitutes a configuration value for `${name}`, even inside a literal.
            _ if needs_escape(character) || (character == '{' && self == Self::Spark) => {
                format!(r"\u{:04x}", u32::from(character))
            }
            _ => character.to_string(),
        };
        text.chars().map(escape_character).collect()
    }

    fn escape_with_concatenation(self, text: &str) -> String {
        let function = if self == Self::Sqlite { "char" } else { "chr" };
        let escape_character = |character: char| match character {
            '\'' => "''".into(),
            _ if needs_escape(character) => {
                format!("' || {function}({}) || '", u32::from(character))
            }
            _ => character.to_string(),
        };
        text.chars().map(escape_character).collect()
    }

    /// Returns a NULL of text type, so that the result is a text column even if no rule answers.
    pub(super) fn format_null_text(self) -> String {
        self.cast_to_text("NULL")
    }

    fn cast_to_text(self, expression: &str) -> String {
        let type_name = if self == Self::Spark { "STRING" } else { "TEXT" };
        format!("CAST({expression} AS {type_name})")
    }

    pub(super) fn cast_to_double(self, expression: &str) -> String {
        let type_name = match self {
            Self::Sqlite => "REAL",
            Self::Postgres => "DOUBLE PRECISION",
            Self::Duckdb | Self::Spark => "DOUBLE",
        };
        format!("CAST({expression} AS {type_name})")
    }

    /// Returns `column` as text, without leading and trailing spaces, tabs, line breaks, no-break
    /// spaces (U+00A0) and ideographic spaces (U+3000).
    pub(super) fn build_trim_expression(self, column: &str) -> String {
        let text = self.cast_to_text(column);
        match self {
            Self::Sqlite => format!("trim({column}, char(32, 9, 10, 13, 160, 12288))"),
            Self::Postgres => format!(r"btrim({text}, E' \t\n\r\u00a0\u3000')"),
            Self::Duckdb => format!(r"trim({text}, E' \t\n\r' || chr(160) || chr(12288))"),
            Self::Spark => format!(r"btrim({text}, ' \t\n\r\u00a0\u3000')"),
        }
    }

    /// Returns `date_part` of the local time in `column` as a number. Sunday is 0, and January is 1.
    pub(super) fn build_date_part_expression(self, column: &str, date_part: DatePart) -> String {
        let (specifier, field) = match date_part {
            DatePart::Weekday => ('w', "DOW"),
            DatePart::Month => ('m', "MONTH"),
            DatePart::Hour => ('H', "HOUR"),
            DatePart::Instant => ('s', "EPOCH"),
        };
        // `substr` removes the time zone, with which SQLite would convert the time to UTC.
        let strftime = format!("strftime('%{specifier}', substr({column}, 1, {TIMESTAMP_LENGTH}))");
        match (self, date_part) {
            (Self::Sqlite, DatePart::Instant) => {
                format!("({strftime} - strftime('%S', {column}) + strftime('%f', {column}))")
            }
            (Self::Sqlite, _) => format!("({strftime} + 0)"),
            (Self::Spark, DatePart::Weekday) => format!("(dayofweek({column}) - 1)"),
            (Self::Spark, DatePart::Instant) => format!(
                "timestampdiff(MILLISECOND, TIMESTAMP_NTZ '1970-01-01', \
                 CAST({column} AS TIMESTAMP_NTZ)) / 1000"
            ),
            (_, DatePart::Instant) => format!("EXTRACT({field} FROM CAST({column} AS TIMESTAMP))"),
            _ => format!("EXTRACT({field} FROM {column})"),
        }
    }
}

/// Formats `number` as a literal. Some databases parse plain digits as a decimal, and round a long
/// one incorrectly when they convert it to a double. A literal with an exponent is always a double.
pub fn format_number_literal(number: f64) -> String {
    let literal = number.to_string();
    if literal.len() <= MAX_PLAIN_LITERAL_LENGTH { literal } else { format!("{number:e}") }
}

/// Returns whether `character` could be dropped or altered when the SQL is copied.
fn needs_escape(character: char) -> bool {
    character.is_control() || (character.is_whitespace() && character != ' ')
}

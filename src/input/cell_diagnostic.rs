//! A cell that a warning refers to.

use crate::formatting::{quote_text, truncate_text};

/// The first cell with some problem, and the number of cells that have it.
///
/// The messages go into reports, which contain no cells, so they give the line and not the text.
#[derive(Debug, Clone)]
pub struct CellDiagnostic {
    /// The line of the first cell.
    pub line_number: u64,
    /// The truncated text of the first cell.
    pub text: String,
    /// The number of cells with the problem.
    pub occurrence_count: u64,
}

impl CellDiagnostic {
    /// Creates the diagnostic of a first occurrence.
    pub fn new(line_number: u64, text: &str) -> Self {
        Self { line_number, text: truncate_text(text), occurrence_count: 1 }
    }

    /// Counts an occurrence in `diagnostic`, which is created on the first one.
    pub fn record_occurrence(diagnostic: &mut Option<Self>, line_number: u64, text: &str) {
        match diagnostic {
            Some(diagnostic) => diagnostic.occurrence_count += 1,
            None => *diagnostic = Some(Self::new(line_number, text)),
        }
    }

    /// Returns the message for a date whose day and month could be swapped.
    pub fn format_ambiguous_date(&self, column: &str) -> String {
        let (column, line) = (quote_text(column), self.line_number);
        format!("The dates in {column}, as on line {line}, could have the day or the month first.")
    }

    /// Returns the message that states how the separator in an ambiguous number is interpreted.
    pub fn format_assumed_separator(&self, column: &str, has_decimal_comma: bool) -> String {
        let (column, line) = (quote_text(column), self.line_number);
        let has_comma = self.text.contains(',');
        let separator = if has_comma { "comma" } else { "point" };
        let meaning = if has_comma == has_decimal_comma { "decimals" } else { "thousands" };
        format!(
            "The {separator} in the numbers of {column}, as on line {line}, \
             is taken to mark {meaning}."
        )
    }

    /// Returns the message for cells that did not parse as numbers or dates.
    pub fn format_parse_failure(&self, column: &str, is_date_column: bool) -> String {
        let (column, line) = (quote_text(column), self.line_number);
        let kind = if is_date_column { "dates" } else { "numbers" };
        match self.occurrence_count {
            1 => format!("{column} holds {kind}, so its text on line {line} was taken as missing."),
            count => format!(
                "{column} holds {kind}, so {count} cells of text, the first on line {line}, \
                 were taken as missing."
            ),
        }
    }
}

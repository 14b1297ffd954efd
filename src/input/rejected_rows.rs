//! Counts the rows that do not match their table's layout.

use crate::formatting::format_truncated_list;

/// The maximum number of line numbers in a message.
const MAX_LISTED_LINES: usize = 10;

/// The rejected rows of a table: those with the wrong number of cells, repeated headers, and a
/// trailing row of totals.
#[derive(Debug, Default)]
pub struct RejectedRows {
    row_count: u64,
    /// The first `MAX_LISTED_LINES` line numbers.
    line_numbers: Vec<u64>,
}

impl RejectedRows {
    /// Returns the number of rejected rows.
    pub fn get_row_count(&self) -> u64 {
        self.row_count
    }

    /// Returns the first line numbers, as in `line 7` or `lines 7, 9, 12`.
    pub fn format_lines(&self) -> String {
        format_line_numbers(&self.line_numbers, self.row_count)
    }

    pub(super) fn get_first_line(&self) -> Option<u64> {
        self.line_numbers.first().copied()
    }

    pub(super) fn add_row(&mut self, line_number: u64) {
        self.row_count += 1;
        if self.line_numbers.len() < MAX_LISTED_LINES {
            self.line_numbers.push(line_number);
        }
    }
}

/// Returns the first of `line_numbers`, and how many of `line_count` are omitted.
pub fn format_line_numbers(line_numbers: &[u64], line_count: u64) -> String {
    let listed = line_numbers.iter().take(MAX_LISTED_LINES).map(u64::to_string);
    let noun = if line_count == 1 { "line" } else { "lines" };
    format!("{noun} {}", format_truncated_list(listed, line_count))
}

//! Distinguishes the header from the titles above it and the data rows below it.
//!
//! The main evidence is the columns of numbers or dates, in which a header has text. The other is
//! repetition: the categories of a data row recur in their columns, and column names do not.

use super::parsers::cell::is_missing;
use super::parsers::date::is_date;
use super::parsers::number::parse_number;
use super::record::RawRecord;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

const COMMENT_PREFIXES: [&[u8]; 4] = [b"#", b"//", b"```", b"sep="];

/// The maximum number of rows, from the end of the head, that decide the type of a column.
const MAX_TYPING_ROWS: usize = 30;

/// The number of records, from the first plausible header, that are searched for a better one.
const HEADER_SEARCH_LENGTH: usize = 20;

/// A record is a frequent data row, and not a header repeated by concatenating files, if it has at
/// least this many copies and they are more than one row in `FREQUENT_ROW_PERIOD`.
const MIN_FREQUENT_ROW_COPIES: usize = 3;
const FREQUENT_ROW_PERIOD: usize = 8;

/// The maximum number of filled cells in a title, such as `Exported,2024-01-01`.
const MAX_TITLE_CELLS: usize = 2;

/// A data row without numbers must fill more than half of the columns, or of this many.
const MAX_REQUIRED_COLUMNS: usize = 3;

/// The minimum number of records, including the header, in a table with a row of units.
const MIN_RECORDS_WITH_UNITS: usize = 4;

/// The minimum number of columns under a header of consecutive numbers.
const MIN_SEQUENTIAL_COLUMNS: usize = 3;

/// The years with which a header of consecutive years can start.
const HEADER_YEARS: Range<u16> = 1900..2100;

/// Indices into a file's first records.
pub struct HeaderLocation {
    pub header_index: Option<usize>,
    pub first_row_index: usize,
    /// Whether the header has no number in a numeric column, so that no data row can equal it.
    pub is_header_all_text: bool,
}

impl HeaderLocation {
    /// Locates the header among `records`, whose data rows have `cell_count` cells.
    pub fn from_records(records: &[RawRecord], cell_count: usize) -> Self {
        let detector = HeaderDetector::new(records, cell_count);
        let data_row_index = records.iter().position(|record| detector.is_data_row(record));
        let header_index =
            detector.select_header(&records[..data_row_index.unwrap_or(records.len())]);
        let first_row_index = header_index.map_or(data_row_index.unwrap_or(0), |index| {
            let has_units = records.get(index + 1).is_some_and(|next| detector.is_units_row(next));
            index + 1 + usize::from(has_units)
        });
        let is_header_all_text =
            header_index.is_some_and(|index| !detector.has_numbers(&records[index]));
        Self { header_index, first_row_index, is_header_all_text }
    }
}

/// Returns the most frequent cell count of `records`, ignoring leading titles and comments.
/// A tie gives the count that occurs first.
pub fn find_modal_cell_count(records: &[RawRecord]) -> usize {
    let is_title = |record: &&RawRecord| record.get_cell_count() == 1 || is_comment(record);
    let body = &records[records.iter().take_while(is_title).count()..];
    let rows = if body.len() >= 2 { body } else { records };
    let mut ranks = BTreeMap::new();
    for (index, row) in rows.iter().enumerate() {
        let (frequency, _) = ranks.entry(row.get_cell_count()).or_insert((0, Reverse(index)));
        *frequency += 1;
    }
    ranks.into_iter().max_by_key(|&(_, rank)| rank).map_or(0, |(cell_count, _)| cell_count)
}

fn is_comment(record: &RawRecord) -> bool {
    let first_cell = record.get_cell_bytes(0);
    let is_row_number_header = first_cell == b"#" && record.is_cell_filled(1);
    !is_row_number_header && COMMENT_PREFIXES.iter().any(|prefix| first_cell.starts_with(prefix))
}

fn count_filled_cells(record: &RawRecord) -> usize {
    record.iter_filled_columns().count()
}

fn count_distinct_cells(record: &RawRecord) -> usize {
    let cells = record.iter_filled_columns().map(|index| record.get_cell_bytes(index));
    cells.collect::<BTreeSet<_>>().len()
}

#[derive(Clone, Copy, PartialEq)]
enum CellType {
    Missing,
    /// A number or a date.
    Numeric,
    Text,
}

fn classify_cell(record: &RawRecord, column_index: usize) -> CellType {
    let cell = record.get_cell(column_index);
    let text = cell.trim();
    if is_missing(text) {
        CellType::Missing
    } else if parse_number(text, false).is_some() || is_date(text) {
        CellType::Numeric
    } else {
        CellType::Text
    }
}

/// A description of the data rows, against which the records above them are compared.
struct HeaderDetector<'a> {
    /// The records that have `column_count` cells.
    rows: Vec<&'a RawRecord>,
    column_count: usize,
    /// The maximum number of filled cells in any of `rows`.
    max_filled_count: usize,
    /// The indices of the columns of numbers or dates.
    numeric_columns: Vec<usize>,
}

impl<'a> HeaderDetector<'a> {
    fn new(records: &'a [RawRecord], column_count: usize) -> Self {
        let rows: Vec<&RawRecord> =
            records.iter().filter(|row| row.get_cell_count() == column_count).collect();
        // Only the second half is used, because the first can contain the preamble.
        let last_rows = &rows[(rows.len() / 2).max(rows.len().saturating_sub(MAX_TYPING_ROWS))..];
        let is_numeric_column = |&index: &usize| {
            let count_cells = |cell_type| {
                last_rows.iter().filter(|row| classify_cell(row, index) == cell_type).count()
            };
            count_cells(CellType::Numeric) > 2 * count_cells(CellType::Text)
        };
        let numeric_columns = (0..column_count).filter(is_numeric_column).collect();
        let max_filled_count = rows.iter().map(|row| count_filled_cells(row)).max().unwrap_or(0);
        Self { rows, column_count, max_filled_count, numeric_columns }
    }

    /// Counts the cells of `cell_type` that `record` has in the numeric columns.
    fn count_cells_of_type(&self, record: &RawRecord, cell_type: CellType) -> usize {
        self.numeric_columns
            .iter()
            .filter(|&&index| classify_cell(record, index) == cell_type)
            .count()
    }

    /// Returns whether `record` has a number or a date in a numeric column.
    fn has_numbers(&self, record: &RawRecord) -> bool {
        self.count_cells_of_type(record, CellType::Numeric) > 0
    }

    fn has_all_columns(&self, record: &RawRecord) -> bool {
        record.get_cell_count() == self.column_count
    }

    fn iter_filled_text_columns(&self, record: &RawRecord) -> impl Iterator<Item = usize> {
        record.iter_filled_columns().filter(|index| !self.numeric_columns.contains(index))
    }

    /// Counts the cells of `record` in text columns that recur in the same column of another row.
    fn count_recurring_cells(&self, record: &RawRecord) -> usize {
        let copy_count = self.rows.iter().filter(|row| row.has_same_cells(record)).count();
        let is_frequent = copy_count >= MIN_FREQUENT_ROW_COPIES
            && copy_count * FREQUENT_ROW_PERIOD > self.rows.len();
        let is_recurring = |&index: &usize| {
            let cell = record.get_cell_bytes(index).trim_ascii();
            let mut other_rows =
                self.rows.iter().filter(|row| is_frequent || !row.has_same_cells(record));
            other_rows.any(|row| row.get_cell_bytes(index).trim_ascii() == cell)
        };
        self.iter_filled_text_columns(record).filter(is_recurring).count()
    }

    fn is_data_row(&self, record: &RawRecord) -> bool {
        if !self.has_all_columns(record) {
            return false;
        }
        let numeric_count = self.count_cells_of_type(record, CellType::Numeric);
        let text_count = self.count_cells_of_type(record, CellType::Text);
        let recurring_count = self.count_recurring_cells(record);
        let filled_count = count_filled_cells(record);
        if numeric_count + text_count == 0 {
            return recurring_count * 2 > filled_count
                && filled_count * 2 > self.max_filled_count.min(MAX_REQUIRED_COLUMNS);
        }
        if text_count > 0 {
            return numeric_count > text_count && recurring_count > 0;
        }
        let is_title = filled_count * 2 <= self.max_filled_count && filled_count <= MAX_TITLE_CELLS;
        recurring_count > 0 || !(is_title || self.is_sequential_header(record))
    }

    /// Returns whether `record` is the only row of consecutive numbers: pandas' 0, 1, 2, or years.
    fn is_sequential_header(&self, record: &RawRecord) -> bool {
        let is_sequence = |row: &RawRecord| {
            let indices = self.numeric_columns.iter().filter(|&&index| row.is_cell_filled(index));
            let numbers: Option<Vec<u16>> =
                indices.map(|&index| row.get_cell(index).trim().parse().ok()).collect();
            let Some(numbers @ &[first, _, ..]) = numbers.as_deref() else { return false };
            (first == 0 || HEADER_YEARS.contains(&first))
                && numbers.iter().zip(first..).all(|(&number, expected)| number == expected)
        };
        self.column_count >= MIN_SEQUENTIAL_COLUMNS
            && is_sequence(record)
            && self.rows.iter().filter(|row| is_sequence(row)).count() == 1
    }

    /// Returns whether `record` has text and no numbers in the numeric columns, and nothing recurs.
    fn is_text_row(&self, record: &RawRecord) -> bool {
        self.has_all_columns(record)
            && !self.has_numbers(record)
            && self.count_cells_of_type(record, CellType::Text) > 0
            && self.count_recurring_cells(record) == 0
    }

    fn is_units_row(&self, record: &RawRecord) -> bool {
        self.rows.len() >= MIN_RECORDS_WITH_UNITS
            && self.is_text_row(record)
            && (self.count_cells_of_type(record, CellType::Text) > 1
                || self.iter_filled_text_columns(record).next().is_none())
    }

    /// Returns whether `record` has about one name for each column.
    fn is_plausible_header(&self, record: &RawRecord) -> bool {
        let cell_count = record.get_cell_count();
        cell_count.abs_diff(self.column_count) <= 1
            && cell_count >= self.column_count.min(2)
            && count_filled_cells(record) * 2 >= self.max_filled_count
            && (self.has_all_columns(record) || !self.has_numbers(record))
            && !record.get_cell_bytes(0).starts_with(b"sep=")
    }

    /// Returns the index of the header in `preamble`, which can also hold titles and group names.
    fn select_header(&self, preamble: &[RawRecord]) -> Option<usize> {
        // A header can look like a comment, as NumPy's does.
        let find_commented_header = || {
            preamble.iter().rposition(|record| {
                self.is_plausible_header(record) && self.has_all_columns(record)
            })
        };
        let first_index = preamble
            .iter()
            .position(|record| self.is_plausible_header(record) && !is_comment(record))
            .or_else(find_commented_header);
        let Some(first_index) = first_index else {
            // Selects names that do not match the rows, so that those are rejected and not misread.
            return (0..preamble.len())
                .filter(|&index| {
                    count_distinct_cells(&preamble[index]) > 1 && !is_comment(&preamble[index])
                })
                .max_by_key(|&index| !self.has_numbers(&preamble[index]));
        };
        (first_index + 1..preamble.len().min(first_index + HEADER_SEARCH_LENGTH))
            .find(|&index| self.is_better_header(&preamble[index], &preamble[first_index]))
            .or(Some(first_index))
    }

    /// Returns whether `later` is the header, and `earlier` a title or a row of group names.
    fn is_better_header(&self, later: &RawRecord, earlier: &RawRecord) -> bool {
        if is_comment(later) {
            return false;
        }
        let has_more_names = count_distinct_cells(later) > count_distinct_cells(earlier);
        if self.numeric_columns.is_empty() {
            let is_earlier_sparse = count_filled_cells(earlier) * 2 <= self.max_filled_count + 1;
            return is_earlier_sparse && has_more_names && self.has_all_columns(later);
        }
        let is_earlier_detached =
            later.get_line_number() > earlier.get_line_number() + 1 || !self.is_text_row(earlier);
        let has_same_shape = count_distinct_cells(later) == count_distinct_cells(earlier)
            && later.get_cell_count() == earlier.get_cell_count();
        self.is_text_row(later) && (has_more_names || (is_earlier_detached && has_same_shape))
    }
}

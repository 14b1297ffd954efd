//! Locates the table in a file's first records: its header, if it has one, and its columns.

use super::column_names::deduplicate_names;
use super::header_location::{HeaderLocation, find_modal_cell_count};
use super::limits::validate_column_count;
use super::record::RawRecord;
use crate::error::{Result, bail};
use std::collections::BTreeSet;
use std::ops::Range;

/// The position and the column names of a table within its file.
#[derive(Default)]
pub struct TableLayout {
    /// Distinct and non-empty.
    pub column_names: Vec<String>,
    pub has_header: bool,
    /// The header as read, to reject repeats of it. `None` if a data row could equal it.
    pub header_record: Option<RawRecord>,
    /// The last line before the data rows.
    pub last_preamble_line: u64,
    /// The lines of titles, comments and units in the preamble.
    pub skipped_lines: Vec<u64>,
    /// The cells of a record that belong to the table. The others are blank margins.
    pub column_range: Range<usize>,
    /// The maximum number of cells in a record, including the margins.
    pub max_cell_count: usize,
    /// Whether the first column has no name, as with the row names of R and pandas.
    pub has_row_names: bool,
}

impl TableLayout {
    /// Infers the layout from the first non-blank `records` of a file.
    pub fn from_records(records: &[RawRecord]) -> Result<Self> {
        let Some(first_record) = records.first() else {
            bail!(
                InsufficientData,
                "The file is empty. Open one with a row of column names and rows of data."
            );
        };
        let cell_count = find_modal_cell_count(records);
        let modal_record = records.iter().find(|record| record.get_cell_count() == cell_count);
        validate_column_count(cell_count, modal_record.unwrap_or(first_record).get_line_number())?;

        let location = HeaderLocation::from_records(records, cell_count);
        let (preamble, body) = records.split_at(location.first_row_index);
        let header = location.header_index.map(|index| &records[index]);
        let mut names = vec![String::new(); cell_count];
        if let Some(header) = header {
            validate_column_count(header.get_cell_count(), header.get_line_number())?;
            names = header.iter_cells().map(|name| name.trim().into()).collect();
        }

        let rows: Vec<&RawRecord> =
            body.iter().filter(|row| row.get_cell_count() == cell_count).collect();
        if names.len() + 1 == cell_count && has_unnamed_row_names(&names, &rows) {
            names.insert(0, String::new());
        }
        let is_table_column = |&index: &usize| !names[index].is_empty() || has_values(&rows, index);
        let start = (0..names.len()).find(is_table_column).unwrap_or(0);
        let end = (0..names.len()).rfind(is_table_column).map_or(names.len(), |index| index + 1);

        let skipped_lines = preamble.iter().enumerate().filter_map(|(index, record)| {
            let is_skipped =
                Some(index) != location.header_index && !record.get_cell(0).starts_with("sep=");
            is_skipped.then_some(record.get_line_number())
        });
        Ok(Self {
            column_names: deduplicate_names(&names[start..end]),
            has_header: header.is_some(),
            header_record: header.filter(|_| location.is_header_all_text).cloned(),
            last_preamble_line: preamble.last().map_or(0, RawRecord::get_line_number),
            skipped_lines: skipped_lines.collect(),
            column_range: start..end,
            max_cell_count: cell_count.max(names.len()),
            has_row_names: header.is_some() && matches!(&*names[start], "" | "Unnamed: 0"),
        })
    }

    /// Creates the layout of a format that declares its column `names`.
    pub fn from_column_names(names: &[String]) -> Self {
        Self {
            column_names: deduplicate_names(names),
            has_header: true,
            column_range: 0..names.len(),
            max_cell_count: names.len(),
            ..Self::default()
        }
    }

    /// Returns whether `record` has a cell for each column and blank margins, and is not the header.
    pub fn matches_record(&self, record: &RawRecord) -> bool {
        let Range { start, end } = self.column_range;
        let cell_count = record.get_cell_count();
        (end..=self.max_cell_count).contains(&cell_count)
            && !(0..start).chain(end..cell_count).any(|index| record.is_cell_filled(index))
            && !self.header_record.as_ref().is_some_and(|header| record.has_same_cells(header))
    }
}

fn has_values(rows: &[&RawRecord], column_index: usize) -> bool {
    rows.iter().any(|row| row.is_cell_filled(column_index))
}

/// Returns whether `rows` start with R's row names. Those are unique and have no header cell, so
/// the values extend one cell past the last of `names`.
fn has_unnamed_row_names(names: &[String], rows: &[&RawRecord]) -> bool {
    let named_count = names.iter().rposition(|name| !name.is_empty()).map_or(0, |index| index + 1);
    let first_cells: BTreeSet<&[u8]> = rows.iter().map(|row| row.get_cell_bytes(0)).collect();
    has_values(rows, named_count) && first_cells.len() == rows.len()
}

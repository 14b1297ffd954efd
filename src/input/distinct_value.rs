//! The distinct values of one column of a sample.

use super::cell_diagnostic::CellDiagnostic;
use super::parsers::cell::decode_cell;
use super::record::RawRecord;
use indexmap::IndexMap;
use std::borrow::Cow;

/// One distinct byte string in a column.
pub struct DistinctValue<'a> {
    text: Cow<'a, str>,
    /// The number of cells that hold it.
    pub occurrence_count: usize,
    /// The index in the sample of the first occurrence.
    pub first_row_index: usize,
    first_line_number: u64,
}

impl DistinctValue<'_> {
    /// Returns the trimmed text.
    pub fn get_text(&self) -> &str {
        self.text.trim()
    }

    /// Returns whether the bytes were valid UTF-8, and so needed no conversion.
    pub fn is_utf8(&self) -> bool {
        matches!(self.text, Cow::Borrowed(_))
    }

    /// Returns a diagnostic that refers to the first occurrence.
    pub fn to_diagnostic(&self) -> CellDiagnostic {
        CellDiagnostic::new(self.first_line_number, self.get_text())
    }
}

/// Returns the distinct values at `column_index` of `records`, in order of first appearance.
pub fn collect_distinct_values(
    records: &[RawRecord],
    column_index: usize,
) -> Vec<DistinctValue<'_>> {
    let mut values_by_bytes = IndexMap::<_, _, foldhash::fast::RandomState>::default();
    for (row_index, record) in records.iter().enumerate() {
        let bytes = record.get_cell_bytes(column_index);
        let value = values_by_bytes.entry(bytes).or_insert_with(|| DistinctValue {
            text: decode_cell(bytes),
            occurrence_count: 0,
            first_row_index: row_index,
            first_line_number: record.get_line_number(),
        });
        value.occurrence_count += 1;
    }
    values_by_bytes.into_values().collect()
}

/// Returns the number of cells that hold one of `values`.
pub fn count_occurrences<'a>(values: impl IntoIterator<Item = &'a DistinctValue<'a>>) -> usize {
    values.into_iter().map(|value| value.occurrence_count).sum()
}

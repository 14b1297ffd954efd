//! Rows stored by column.

use super::Class;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use std::ops::Range;

/// Rows stored by column. Each column has the same length as `labels`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// One column for each feature of the schema.
    pub columns: Vec<Vec<f64>>,
    /// The class of each row, or `None` for an unlabeled row.
    pub labels: Vec<Option<Class>>,
}

impl Block {
    /// Creates an empty block with `feature_count` columns.
    pub fn new(feature_count: usize) -> Self {
        Self { columns: vec![Vec::new(); feature_count], labels: Vec::new() }
    }

    /// Returns the number of rows.
    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// Returns whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    /// Removes every row, and keeps the allocations.
    pub fn clear(&mut self) {
        self.retain_last_rows(0);
    }

    /// Removes all but the last `row_count` rows.
    pub fn retain_last_rows(&mut self, row_count: usize) {
        let removed_count = self.len().saturating_sub(row_count);
        for column in &mut self.columns {
            column.drain(..removed_count);
        }
        self.labels.drain(..removed_count);
    }

    /// Allocates memory for exactly `row_count` more rows.
    pub fn reserve_exact(&mut self, row_count: usize) {
        for column in &mut self.columns {
            column.reserve_exact(row_count);
        }
        self.labels.reserve_exact(row_count);
    }

    /// Appends one row.
    pub fn push(&mut self, row: &[f64], label: Option<Class>) {
        for (column, &value) in self.columns.iter_mut().zip(row) {
            column.push(value);
        }
        self.labels.push(label);
    }

    /// Appends `rows`.
    pub fn extend(&mut self, rows: Rows) {
        for (feature, column) in self.columns.iter_mut().enumerate() {
            column.extend_from_slice(rows.get_column(feature));
        }
        self.labels.extend_from_slice(rows.get_labels());
    }

    /// Returns a view of all rows.
    pub fn as_rows(&self) -> Rows<'_> {
        Rows { block: self, start: 0, end: self.len() }
    }
}

/// A view of consecutive rows of a [`Block`].
#[derive(Debug, Clone, Copy)]
pub struct Rows<'a> {
    block: &'a Block,
    start: usize,
    end: usize,
}

impl<'a> Rows<'a> {
    /// Returns the number of rows.
    pub fn len(self) -> usize {
        self.end - self.start
    }

    /// Returns whether there are no rows.
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// Returns the number of features.
    pub fn get_feature_count(self) -> usize {
        self.block.columns.len()
    }

    /// Returns the values of `feature`.
    #[inline]
    pub fn get_column(self, feature: usize) -> &'a [f64] {
        &self.block.columns[feature][self.start..self.end]
    }

    /// Returns the class of each row, or `None` for an unlabeled row.
    #[inline]
    pub fn get_labels(self) -> &'a [Option<Class>] {
        &self.block.labels[self.start..self.end]
    }

    /// Returns the rows in `range`, which is relative to this view.
    pub fn slice(self, range: Range<usize>) -> Self {
        debug_assert!(range.start <= range.end && range.end <= self.len());
        Self { block: self.block, start: self.start + range.start, end: self.start + range.end }
    }

    /// Returns the last `row_count` rows, or all if there are fewer.
    pub fn take_last(self, row_count: usize) -> Self {
        self.slice(self.len().saturating_sub(row_count)..self.len())
    }

    /// Replaces the contents of `row` with the values of the row at `index`.
    #[inline]
    pub fn copy_row(self, index: usize, row: &mut Vec<f64>) {
        row.clear();
        row.extend(self.block.columns.iter().map(|column| column[self.start + index]));
    }

    /// Calls `visit` with each row's values and label, in order.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(&[f64], Option<Class>)) {
        // Transposing a tile of rows reads each column sequentially, which avoids cache misses on
        // wide tables.
        const TILE_ROW_COUNT: usize = 16;
        let feature_count = self.get_feature_count();
        let mut tile = vec![0.0; feature_count * TILE_ROW_COUNT.min(self.len())];
        for (start, labels) in
            (0..).step_by(TILE_ROW_COUNT).zip(self.get_labels().chunks(TILE_ROW_COUNT))
        {
            for feature in 0..feature_count {
                let values = &self.get_column(feature)[start..start + labels.len()];
                for (index, &value) in values.iter().enumerate() {
                    tile[index * feature_count + feature] = value;
                }
            }
            for (index, &label) in labels.iter().enumerate() {
                visit(&tile[index * feature_count..][..feature_count], label);
            }
        }
    }

    /// Returns a copy of the rows at `indices`, in that order.
    pub fn select_rows(self, indices: &[usize]) -> Block {
        let select_column =
            |feature| indices.iter().map(|&index| self.get_column(feature)[index]).collect();
        Block {
            columns: (0..self.get_feature_count()).map(select_column).collect(),
            labels: indices.iter().map(|&index| self.get_labels()[index]).collect(),
        }
    }
}

/// Serializes in the format of a [`Block`], without copying the values.
impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let columns: Vec<&[f64]> =
            (0..self.get_feature_count()).map(|feature| self.get_column(feature)).collect();
        let mut fields = serializer.serialize_struct("Block", 2)?;
        fields.serialize_field("columns", &columns)?;
        fields.serialize_field("labels", self.get_labels())?;
        fields.end()
    }
}

//! The rows from which final classifiers are fitted.

use crate::data::{Block, RowOrigin, RowSample, Rows};

/// A copy of a [`RowSample`] in shuffled order.
#[derive(Clone)]
pub struct TrainingData {
    block: Block,
    /// One for each row.
    pub(super) origins: Vec<RowOrigin>,
    /// A hash of each row's feature values.
    pub(super) value_hashes: Vec<u64>,
}

impl TrainingData {
    /// Copies `sample`.
    pub fn from_sample(sample: &RowSample) -> Self {
        let (indices, hashes) = (sample.list_shuffled_indices(), sample.compute_value_hashes());
        Self {
            block: sample.as_rows().select_rows(&indices),
            origins: indices.iter().map(|&index| sample.get_origins()[index]).collect(),
            value_hashes: indices.iter().map(|&index| hashes[index]).collect(),
        }
    }

    /// Returns all the rows.
    pub fn as_rows(&self) -> Rows<'_> {
        self.block.as_rows()
    }

    /// Returns the indices of the rows that satisfy `predicate`.
    pub(super) fn filter_indices(&self, predicate: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.origins.len()).filter(|&index| predicate(index)).collect()
    }

    /// Returns a copy of the rows that satisfy `predicate`.
    pub(super) fn filter_rows(&self, predicate: impl Fn(usize) -> bool) -> Block {
        self.as_rows().select_rows(&self.filter_indices(predicate))
    }
}

//! A weighted sample of a set of rows, which bounds the cost of a literal search.

use super::search_context::SearchContext;
use crate::rules::BitSet;

/// The sample of a dataset with many columns is reduced to about this many cells.
const MAX_SAMPLE_CELLS: usize = 50_000;
/// That reduction never goes below this many rows.
const MIN_SAMPLE_SIZE: usize = 256;

pub struct WeightedRowSample {
    pub row_indices: Vec<u32>,
    /// The weight that each sampled row represents.
    pub row_weight: f32,
    /// The weight of the whole set.
    pub total_weight: f32,
}

impl WeightedRowSample {
    /// Samples `rows`, each of which has `weight`.
    pub fn new(context: &SearchContext, rows: &BitSet, weight: f32) -> Self {
        let total_weight = rows.count_ones() as f32 * weight;
        let max_size =
            (MAX_SAMPLE_CELLS / context.dataset.columns.len().max(1)).max(MIN_SAMPLE_SIZE);
        let row_indices = rows.sample_indices(context.params.sample_size.min(max_size));
        let row_weight = total_weight / row_indices.len().max(1) as f32;
        Self { row_indices, row_weight, total_weight }
    }

    /// Returns each sampled row with the weight that it represents.
    pub fn iter_weighted_rows(&self) -> impl Iterator<Item = (usize, f32)> {
        self.row_indices.iter().map(|&row| (row as usize, self.row_weight))
    }
}

//! A bounded uniform sample of all rows: those whose row number has the smallest seeded hash.
//!
//! Unlike a reservoir's, its contents do not depend on how the rows were split into files.

use super::block::{Block, Rows};
use crate::statistics::mix_hash;
use serde::{Deserialize, Serialize};
use std::collections::BinaryHeap;

/// What is known about a sampled row besides its values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u64, u64, bool)", into = "(u64, u64, bool)")]
pub struct RowOrigin {
    /// The row's position among all rows read, counted from 1.
    pub row_number: u64,
    /// The hash of the entity that the row belongs to, or 0 for none.
    pub entity_key: u64,
    /// False for a row that was selected for labeling, and so is not typical of new rows.
    pub is_representative: bool,
}

// A tuple saves the field names of up to 100,000 rows.
impl From<(u64, u64, bool)> for RowOrigin {
    fn from((row_number, entity_key, is_representative): (u64, u64, bool)) -> Self {
        Self { row_number, entity_key, is_representative }
    }
}

impl From<RowOrigin> for (u64, u64, bool) {
    fn from(origin: RowOrigin) -> Self {
        (origin.row_number, origin.entity_key, origin.is_representative)
    }
}

/// A bounded uniform sample of rows, in no particular order.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RowSample {
    capacity: usize,
    seed: u32,
    block: Block,
    /// One for each row of `block`.
    origins: Vec<RowOrigin>,
    /// The hash and the index of each row. It is built when the sample is first full.
    #[serde(skip)]
    eviction_heap: BinaryHeap<(u64, usize)>,
}

impl RowSample {
    /// Creates an empty sample of at most `capacity` rows.
    pub fn new(feature_count: usize, capacity: usize, seed: u32) -> Self {
        let (block, eviction_heap) = (Block::new(feature_count), BinaryHeap::new());
        Self { capacity: capacity.max(1), seed, block, origins: Vec::new(), eviction_heap }
    }

    /// Returns the sampled rows.
    pub fn as_rows(&self) -> Rows<'_> {
        self.block.as_rows()
    }

    /// Returns the origin of each of [`RowSample::as_rows`].
    pub fn get_origins(&self) -> &[RowOrigin] {
        &self.origins
    }

    /// Adds the row at `row_index` of `rows` to the population.
    #[inline]
    pub fn add_row(&mut self, rows: Rows, row_index: usize, origin: RowOrigin) {
        let label = rows.get_labels()[row_index];
        if self.origins.len() < self.capacity {
            for (feature, column) in self.block.columns.iter_mut().enumerate() {
                column.push(rows.get_column(feature)[row_index]);
            }
            self.block.labels.push(label);
            self.origins.push(origin);
            return;
        }
        if self.eviction_heap.is_empty() {
            self.eviction_heap = self.iter_hashes().collect();
        }
        let hash = self.compute_hash(origin.row_number);
        if let Some(mut largest) = self.eviction_heap.peek_mut()
            && hash < largest.0
        {
            let slot = largest.1;
            largest.0 = hash;
            for (feature, column) in self.block.columns.iter_mut().enumerate() {
                column[slot] = rows.get_column(feature)[row_index];
            }
            self.block.labels[slot] = label;
            self.origins[slot] = origin;
        }
    }

    /// Returns the indices of the rows by hash, which is a seeded shuffle.
    pub fn list_shuffled_indices(&self) -> Vec<usize> {
        let mut hashes: Vec<(u64, usize)> = self.iter_hashes().collect();
        hashes.sort_unstable();
        hashes.into_iter().map(|(_, index)| index).collect()
    }

    /// Returns a copy of the rows that are typical of new rows.
    pub fn select_representative_rows(&self) -> Block {
        let indices: Vec<usize> = (0..self.origins.len())
            .filter(|&index| self.origins[index].is_representative)
            .collect();
        self.as_rows().select_rows(&indices)
    }

    /// Keeps only the rows at `indices`.
    pub fn retain_rows(&mut self, indices: &[usize]) {
        self.block = self.as_rows().select_rows(indices);
        self.origins = indices.iter().map(|&index| self.origins[index]).collect();
        self.eviction_heap.clear();
    }

    /// Marks the rows from `first_row_number` on as not representative.
    pub fn mark_unrepresentative(&mut self, first_row_number: u64) {
        for origin in &mut self.origins {
            origin.is_representative &= origin.row_number < first_row_number;
        }
    }

    /// Returns a hash of each row's feature values, which is equal for equal rows.
    pub fn compute_value_hashes(&self) -> Vec<u64> {
        let mut hashes = vec![0; self.origins.len()];
        for column in &self.block.columns {
            for (hash, value) in hashes.iter_mut().zip(column) {
                // The bits of a NaN differ between platforms.
                *hash = mix_hash(*hash, if value.is_nan() { u64::MAX } else { value.to_bits() });
            }
        }
        hashes
    }

    fn iter_hashes(&self) -> impl Iterator<Item = (u64, usize)> {
        self.origins.iter().map(|origin| self.compute_hash(origin.row_number)).zip(0..)
    }

    fn compute_hash(&self, row_number: u64) -> u64 {
        mix_hash(self.seed.into(), row_number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add_rows(sample: &mut RowSample, row_numbers: std::ops::Range<u64>) {
        for row_number in row_numbers {
            let block = Block { columns: vec![vec![row_number as f64]], labels: vec![Some(0)] };
            sample.add_row(block.as_rows(), 0, (row_number, 0, true).into());
        }
    }

    fn list_values(sample: &RowSample) -> Vec<f64> {
        sample.as_rows().select_rows(&sample.list_shuffled_indices()).columns.remove(0)
    }

    #[test]
    fn samples_and_shuffles_uniformly() {
        let mut sample = RowSample::new(1, 4000, 7);
        add_rows(&mut sample, 0..40_000);
        let values = list_values(&sample);
        assert_eq!(values.len(), 4000);
        // The standard errors are 19 rows, and a mean of 365.
        let last_tenth_count = values.iter().filter(|&&value| value >= 36_000.0).count();
        assert!(last_tenth_count.abs_diff(400) < 60, "{last_tenth_count}");
        let head_mean = values[..1000].iter().sum::<f64>() / 1000.0;
        assert!((head_mean - 20_000.0).abs() < 1200.0, "{head_mean}");
    }

    #[test]
    fn saving_between_rows_does_not_change_sample() {
        let mut expected = RowSample::new(1, 100, 7);
        add_rows(&mut expected, 0..500);
        let mut reloaded =
            serde_json::from_str(&serde_json::to_string(&expected).unwrap()).unwrap();
        add_rows(&mut expected, 500..1000);
        add_rows(&mut reloaded, 500..1000);
        assert_eq!(list_values(&reloaded), list_values(&expected));
    }
}

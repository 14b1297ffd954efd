//! A uniform sample of all rows of a run (Vitter's Algorithm R), with their row numbers.

use crate::data::{Block, Rows, SeededRng};
use rand::{RngExt, SeedableRng, seq::SliceRandom};

const MAX_ROWS: usize = 100_000;
const MAX_CELLS: usize = 4_000_000;

/// The seed is fixed, so the sample depends on the rows alone.
const RNG_SEED: u64 = 0;

/// A uniform sample of bounded size. It has every row until it is full.
pub struct HistorySample {
    block: Block,
    /// The position of each sampled row in the run, starting at 1.
    row_numbers: Vec<u64>,
    seen_count: u64,
    rng: SeededRng,
}

impl HistorySample {
    /// Creates an empty sample.
    pub fn new(feature_count: usize) -> Self {
        Self {
            block: Block::new(feature_count),
            row_numbers: Vec::new(),
            seen_count: 0,
            rng: SeededRng::seed_from_u64(RNG_SEED),
        }
    }

    /// Adds `rows` to the population.
    pub fn add_rows(&mut self, rows: Rows) {
        let capacity = MAX_ROWS.min(MAX_CELLS / rows.get_feature_count().max(1));
        let appended_count = rows.len().min(capacity - self.block.len());
        self.block.extend(rows.slice(0..appended_count));
        for (index, &label) in rows.get_labels().iter().enumerate() {
            self.seen_count += 1;
            if index < appended_count {
                self.row_numbers.push(self.seen_count);
                continue;
            }
            let slot = self.rng.random_range(0..self.seen_count);
            if slot < capacity as u64 {
                let slot = slot as usize;
                self.row_numbers[slot] = self.seen_count;
                self.block.labels[slot] = label;
                for (feature, column) in self.block.columns.iter_mut().enumerate() {
                    column[slot] = rows.get_column(feature)[index];
                }
            }
        }
    }

    /// Returns the rows in random order, so that any range of them is a uniform sample too, and
    /// their row numbers.
    pub fn to_shuffled_rows(&self) -> (Block, Vec<u64>) {
        let mut indices: Vec<usize> = (0..self.block.len()).collect();
        indices.shuffle(&mut SeededRng::seed_from_u64(RNG_SEED));
        let row_numbers = indices.iter().map(|&index| self.row_numbers[index]).collect();
        (self.block.as_rows().select_rows(&indices), row_numbers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_long_stream_uniformly() {
        let values: Vec<f64> = (1..=300_000).map(f64::from).collect();
        let block = Block { labels: vec![None; values.len()], columns: vec![values] };
        let mut sample = HistorySample::new(1);
        sample.add_rows(block.as_rows());
        let (rows, row_numbers) = sample.to_shuffled_rows();
        assert_eq!(rows.len(), MAX_ROWS);
        assert!(rows.columns[0].iter().zip(row_numbers).all(|(&x, number)| x == number as f64));
        let head_mean = rows.columns[0][..2000].iter().sum::<f64>() / 2000.0;
        assert!((head_mean - 150_000.0).abs() < 8000.0, "{head_mean}");
    }
}

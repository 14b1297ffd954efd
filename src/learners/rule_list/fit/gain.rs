//! The gain of a rule at one position in the list, relative to the rules after it.

use super::binned_dataset::BinnedDataset;
use crate::rules::BitSet;

/// The two sets of rows on which covering a row changes whether it is classified correctly.
pub struct GainEvaluator {
    /// The rows of the rule's class that the later rules misclassify.
    pub corrected_rows: BitSet,
    /// The rows of other classes that the later rules classify correctly.
    pub corrupted_rows: BitSet,
    /// The cost of one corrupted row, in corrected rows.
    pub corruption_cost: f32,
}

/// The numbers of corrected and corrupted rows in a set.
#[derive(Clone, Copy)]
pub struct GainCounts {
    pub corrected_count: f32,
    pub corrupted_count: f32,
}

/// A gain and its standard error, in corrected rows.
#[derive(Clone, Copy)]
pub struct GainEstimate {
    pub net_gain: f32,
    pub standard_error: f32,
}

impl GainEvaluator {
    /// Creates the evaluator of a rule for `class_index`. No earlier rule covers `remaining_rows`,
    /// and the later rules classify `later_correct_rows` correctly.
    pub fn new(
        dataset: &BinnedDataset,
        class_index: usize,
        remaining_rows: &BitSet,
        later_correct_rows: &BitSet,
    ) -> Self {
        let class_rows = &dataset.rows_by_class[class_index];
        let mut corrected_rows = class_rows.difference(later_correct_rows);
        let mut corrupted_rows = later_correct_rows.difference(class_rows);
        corrected_rows.intersect_with(remaining_rows);
        corrupted_rows.intersect_with(remaining_rows);
        let corruption_cost = if dataset.is_weighted() {
            // One prior row of weight 1 defines the mean of an empty set.
            let mean_weight = (dataset.sum_weights(&corrupted_rows) + 1.0)
                / (corrupted_rows.count_ones() as f32 + 1.0);
            mean_weight / dataset.class_weights[class_index]
        } else {
            1.0
        };
        Self { corrected_rows, corrupted_rows, corruption_cost }
    }

    /// Returns the evaluator with the corrected and the corrupted rows exchanged.
    pub fn into_inverse(self) -> Self {
        Self {
            corrected_rows: self.corrupted_rows,
            corrupted_rows: self.corrected_rows,
            corruption_cost: 1.0 / self.corruption_cost,
        }
    }

    pub fn count_rows(&self, rows: &BitSet) -> GainCounts {
        GainCounts {
            corrected_count: rows.count_intersection(&self.corrected_rows) as f32,
            corrupted_count: rows.count_intersection(&self.corrupted_rows) as f32,
        }
    }

    /// Returns the gain of covering `rows`.
    pub fn estimate_gain(&self, rows: &BitSet) -> GainEstimate {
        let GainCounts { corrected_count, corrupted_count } = self.count_rows(rows);
        let loss = self.corruption_cost * corrupted_count;
        GainEstimate {
            net_gain: corrected_count - loss,
            standard_error: (corrected_count + self.corruption_cost * loss).sqrt(),
        }
    }

    /// Returns the gain of covering `new_rows` instead of `old_rows`.
    pub fn estimate_gain_change(&self, old_rows: &BitSet, new_rows: &BitSet) -> GainEstimate {
        let added = self.estimate_gain(&new_rows.difference(old_rows));
        let removed = self.estimate_gain(&old_rows.difference(new_rows));
        let variance = added.standard_error * added.standard_error
            + removed.standard_error * removed.standard_error;
        GainEstimate {
            net_gain: added.net_gain - removed.net_gain,
            standard_error: variance.sqrt(),
        }
    }

    /// Returns the net gain of covering `rows`, minus the larger row weight and `z` standard
    /// errors. A negative value means that the gain is not significant.
    pub fn compute_gain_margin(&self, rows: &BitSet, z: f32) -> f32 {
        let gain = self.estimate_gain(rows);
        let max_row_weight = self.corruption_cost.max(1.0);
        gain.net_gain - max_row_weight - z * gain.standard_error
    }
}

impl GainEstimate {
    /// Returns whether the net gain exceeds `z` standard errors.
    pub fn is_significant(self, z: f32) -> bool {
        self.net_gain > z * self.standard_error
    }
}

impl GainCounts {
    /// Returns the two-proportion z-score of the fraction of corrected rows in this subset, against
    /// that in the rest of `total`. Returns 0 if it is undefined.
    pub fn compute_purity_z_score(self, total: Self) -> f32 {
        let rest_corrected_count = total.corrected_count - self.corrected_count;
        let rest_row_count = rest_corrected_count + (total.corrupted_count - self.corrupted_count);
        let row_count = self.corrected_count + self.corrupted_count;
        let pooled_fraction = total.corrected_count / (row_count + rest_row_count);
        let variance =
            pooled_fraction * (1.0 - pooled_fraction) * (1.0 / row_count + 1.0 / rest_row_count);
        if variance > 0.0 && variance.is_finite() {
            (self.corrected_count / row_count - rest_corrected_count / rest_row_count)
                / variance.sqrt()
        } else {
            0.0
        }
    }
}

//! Exponentially fading class counts of the rows that one rule decides, over four horizons.

use super::fit::FittedRuleCoverage;
use crate::data::Class;
use serde::{Deserialize, Serialize};
use std::array::from_fn;

/// The number of horizons. They are indexed from the longest to the shortest.
pub const HORIZON_COUNT: usize = 4;
pub const LONGEST_HORIZON: usize = 0;
const MEDIUM_HORIZON: usize = 1;
const SHORT_HORIZON: usize = 2;
const SHORTEST_HORIZON: usize = 3;

/// The ratio of each row's increment to the previous one. The first three horizons fade over about
/// 1,024, 30 and 4 rows. In the last, the newest label outweighs all the others.
const INCREMENT_GROWTH_FACTORS: HorizonCounts = [1.001, 1.034, 1.333, 2.5];
/// The effective number of rows in the longest horizon.
const LONGEST_HORIZON_ROWS: f32 = 1024.0;
/// Above this increment the counts are rescaled, so that they cannot overflow.
const MAX_INCREMENT: f32 = 1e24;
/// Keeps rescaled counts above the subnormal range, where arithmetic is slow.
const MIN_FADED_COUNT: f32 = 1e-12;
/// The minimum number of a rule's newest rows that initialize the shorter horizons after a fit.
const REPLAYED_ROW_COUNT: usize = 48;

/// The pseudo-counts, for and against a class, in the error rate of each horizon that has one.
const PRIOR_COUNTS: [f32; SHORTEST_HORIZON] = [1.0, 0.1, 0.01];

/// One value for each horizon.
type HorizonCounts = [f32; HORIZON_COUNT];

/// Returns whether `horizon` holds only the last few labels.
pub fn is_short_horizon(horizon: usize) -> bool {
    horizon >= SHORT_HORIZON
}

/// The increment grows instead of old counts shrinking, so that a row updates only its own class.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FadingClassCounts {
    /// Indexed by class code.
    class_counts: Vec<HorizonCounts>,
    total_counts: HorizonCounts,
    /// The amount that the newest row added.
    increments: HorizonCounts,
    /// The count of each majority class, multiplied by its class weight.
    majority_weights: HorizonCounts,
    majority_classes: [Class; HORIZON_COUNT],
}

impl FadingClassCounts {
    /// Returns the counts of a rule for `rule_class` after the rows of `coverage`. `labels` is
    /// indexed by row, and `class_weights` by class code.
    pub fn from_coverage(
        rule_class: Class,
        coverage: &FittedRuleCoverage,
        labels: &[Option<Class>],
        class_weights: &[f32],
    ) -> Self {
        let mut counts = Self {
            class_counts: vec![[0.0; HORIZON_COUNT]; class_weights.len()],
            total_counts: [0.0; HORIZON_COUNT],
            increments: [1.0; HORIZON_COUNT],
            majority_weights: [0.0; HORIZON_COUNT],
            majority_classes: [rule_class; HORIZON_COUNT],
        };
        for class in coverage.rows.iter_last(REPLAYED_ROW_COUNT).filter_map(|row| labels[row]) {
            counts.record_label(class, class_weights[usize::from(class)]);
        }
        counts.initialize_longest_horizon(&coverage.class_counts, class_weights);
        counts
    }

    #[inline]
    pub fn get_majority_classes(&self) -> [Class; HORIZON_COUNT] {
        self.majority_classes
    }

    #[inline(always)]
    pub fn record_label(&mut self, class: Class, weight: f32) {
        if self.increments[SHORTEST_HORIZON] > MAX_INCREMENT
            || usize::from(class) >= self.class_counts.len()
        {
            self.resize_and_rescale(class);
        }
        let increments: HorizonCounts =
            from_fn(|horizon| self.increments[horizon] * INCREMENT_GROWTH_FACTORS[horizon]);
        let counts = &mut self.class_counts[usize::from(class)];
        *counts = from_fn(|horizon| counts[horizon] + increments[horizon]);
        let weighted_counts = counts.map(|count| count * weight);
        let is_majority: [bool; HORIZON_COUNT] =
            from_fn(|horizon| weighted_counts[horizon] > self.majority_weights[horizon]);
        self.total_counts = from_fn(|horizon| self.total_counts[horizon] + increments[horizon]);
        self.majority_weights = from_fn(|horizon| {
            if is_majority[horizon] {
                weighted_counts[horizon]
            } else {
                self.majority_weights[horizon]
            }
        });
        // The four majority classes are updated without a branch, as the bytes of one word.
        let update_mask = u32::from_le_bytes(is_majority.map(u8::from)) * 0xff;
        let kept_classes = u32::from_le_bytes(self.majority_classes) & !update_mask;
        let new_classes = u32::from_le_bytes([class; HORIZON_COUNT]) & update_mask;
        self.majority_classes = (kept_classes | new_classes).to_le_bytes();
        self.increments = increments;
    }

    /// Returns the probability that `class` is correct. With `uses_short_horizon`, the error rate
    /// is the geometric mean of the long-term rate and the recent rate.
    #[inline]
    pub fn estimate_confidence(&self, class: Class, uses_short_horizon: bool) -> f32 {
        let long_term_rate = self.estimate_error_rate(class, LONGEST_HORIZON);
        if !uses_short_horizon {
            return 1.0 - long_term_rate;
        }
        let recent_rate_sum = self.estimate_error_rate(class, MEDIUM_HORIZON)
            + self.estimate_error_rate(class, SHORT_HORIZON);
        1.0 - (long_term_rate * recent_rate_sum / 2.0).sqrt()
    }

    pub fn get_byte_size(&self) -> u64 {
        // Besides `class_counts`, three fields have the type `HorizonCounts`.
        let array_count = self.class_counts.len() + 3;
        (array_count * size_of::<HorizonCounts>() + size_of_val(&self.majority_classes)) as u64
    }

    /// Returns the error rate of `class` over `horizon`, smoothed by [`PRIOR_COUNTS`].
    #[inline]
    fn estimate_error_rate(&self, class: Class, horizon: usize) -> f32 {
        let prior_count = PRIOR_COUNTS[horizon] * self.increments[horizon];
        let total_count = self.total_counts[horizon];
        let error_count = total_count - self.class_counts[usize::from(class)][horizon];
        (error_count.abs() + prior_count) / (total_count + 2.0 * prior_count)
    }

    /// Replaces the longest horizon with `row_counts`, scaled to at most [`LONGEST_HORIZON_ROWS`].
    fn initialize_longest_horizon(&mut self, row_counts: &[u32], class_weights: &[f32]) {
        let total_count = row_counts.iter().sum::<u32>() as f32;
        let scale =
            self.increments[LONGEST_HORIZON] * (LONGEST_HORIZON_ROWS / total_count).min(1.0);
        self.total_counts[LONGEST_HORIZON] = scale * total_count;
        self.majority_weights[LONGEST_HORIZON] = 0.0;
        for (class, (counts, &row_count)) in
            self.class_counts.iter_mut().zip(row_counts).enumerate()
        {
            counts[LONGEST_HORIZON] = scale * row_count as f32;
            let weighted_count = counts[LONGEST_HORIZON] * class_weights[class];
            if weighted_count > self.majority_weights[LONGEST_HORIZON] {
                self.majority_weights[LONGEST_HORIZON] = weighted_count;
                self.majority_classes[LONGEST_HORIZON] = class as Class;
            }
        }
    }

    /// Extends `class_counts` to include `class`, and rescales all counts to an increment of 1.
    #[cold]
    fn resize_and_rescale(&mut self, class: Class) {
        let class_count = self.class_counts.len().max(usize::from(class) + 1);
        self.class_counts.resize(class_count, [0.0; HORIZON_COUNT]);
        let increments = std::mem::replace(&mut self.increments, [1.0; HORIZON_COUNT]);
        for counts in
            self.class_counts.iter_mut().chain([&mut self.total_counts, &mut self.majority_weights])
        {
            *counts =
                from_fn(|horizon| (counts[horizon] / increments[horizon]).max(MIN_FADED_COUNT));
        }
    }
}

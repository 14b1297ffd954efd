//! The paper's numeric condition: the interval around the peak of the target class's posterior,
//! with one Gaussian for each class.
//!
//! Values are normalized to `[0, 1]`. A rank is an index into the rows sorted by value.

use super::training_set::{ClassRowRange, TrainingRowIndex};
use crate::data::Class;
use crate::statistics::approximate_negative_exp;
use std::ops::Range;

/// The minimum standard deviation of a class, as a fraction of the range of the values.
const MIN_RELATIVE_STD_DEV: f64 = 0.01;

/// The posterior is smooth, so it is first evaluated at about this many evenly spaced ranks, and
/// then at every rank only near the ends of the interval.
const PROBE_COUNT: usize = 22;

/// The number of `f32` values in a 128-bit SIMD register.
const SIMD_LANE_COUNT: usize = 4;

/// The Gaussian density of one class, times its row count, up to a factor common to all classes.
#[derive(Clone, Copy)]
struct WeightedGaussian {
    mean: f32,
    half_inverse_variance: f32,
    /// Zero if the class has only missing values.
    amplitude: f32,
}

impl WeightedGaussian {
    /// Fits the non-missing values of `rows`.
    #[inline]
    fn fit_rows(rows: &[TrainingRowIndex], get_value: impl Fn(TrainingRowIndex) -> f64) -> Self {
        // Two accumulators halve the chain of dependent additions.
        let (mut count, mut sums, mut square_sums) = (0_u32, [0.0; 2], [0.0; 2]);
        let mut add_row = |accumulator: usize, row: TrainingRowIndex| {
            let value = get_value(row);
            if !value.is_nan() {
                count += 1;
                sums[accumulator] += value;
                square_sums[accumulator] += value * value;
            }
        };
        let (pairs, remainder) = rows.as_chunks();
        for &[first_row, second_row] in pairs {
            add_row(0, first_row);
            add_row(1, second_row);
        }
        for &row in remainder {
            add_row(0, row);
        }
        let inverse_count = 1.0 / f64::from(count.max(1));
        let mean = (sums[0] + sums[1]) * inverse_count;
        let variance = (square_sums[0] + square_sums[1]) * inverse_count - mean * mean;
        let inverse_variance =
            1.0 / variance.max(MIN_RELATIVE_STD_DEV * MIN_RELATIVE_STD_DEV) as f32;
        Self {
            mean: mean as f32,
            half_inverse_variance: inverse_variance / 2.0,
            amplitude: count as f32 * inverse_variance.sqrt(),
        }
    }

    #[inline]
    fn compute_density(self, value: f32) -> f32 {
        let deviation = value - self.mean;
        self.amplitude
            * approximate_negative_exp(self.half_inverse_variance * deviation * deviation)
    }
}

/// The state and buffers for searching each numeric column over the rows of one rule.
#[derive(Default)]
pub struct IntervalSearch {
    /// For each class that occurs, its range within the rule's rows. The target class is first.
    class_ranges: Vec<Range<usize>>,
    /// The maximum drop of the posterior from its peak within the interval.
    epsilon: f32,
    /// One for each of `class_ranges`.
    gaussians: Vec<WeightedGaussian>,
    /// In ascending order.
    probe_ranks: Vec<usize>,
    /// Normalized values, which [`Self::compute_posteriors`] replaces with their posteriors.
    posteriors: Vec<f32>,
}

impl IntervalSearch {
    /// Prepares a search over `rows`, which are ascending and include a row of `target_class`.
    pub fn reset_for_rows(
        &mut self,
        rows: &[TrainingRowIndex],
        classes: &[ClassRowRange],
        target_class: Class,
        epsilon: f32,
    ) {
        self.epsilon = epsilon;
        self.class_ranges.clear();
        let mut start = 0;
        for entry in classes {
            let end = start + rows[start..].partition_point(|&row| row < entry.rows.end);
            if end > start {
                let index = if entry.class == target_class { 0 } else { self.class_ranges.len() };
                self.class_ranges.insert(index, start..end);
            }
            start = end;
        }
    }

    /// Returns the range of `sorted_rows` around the peak of the posterior over which the posterior
    /// stays within ε of the peak. It never separates equal values.
    ///
    /// `sorted_rows` holds the `rows` whose value is not missing, in ascending order of value.
    /// Returns `None` if their values are constant, or if none of them is in the target class.
    pub fn find_interval(
        &mut self,
        values: &[f64],
        sorted_rows: &[TrainingRowIndex],
        rows: &[TrainingRowIndex],
    ) -> Option<Range<usize>> {
        // Values are halved, because the difference of two finite values can overflow.
        let get_half_value = |row: TrainingRowIndex| values[usize::from(row)] / 2.0;
        let half_min = get_half_value(*sorted_rows.first()?);
        let scale = 1.0 / (get_half_value(*sorted_rows.last()?) - half_min);
        if !scale.is_finite() {
            return None;
        }
        let normalize_row = |row: TrainingRowIndex| (get_half_value(row) - half_min) * scale;

        self.gaussians.clear();
        self.gaussians.extend(
            self.class_ranges
                .iter()
                .map(|range| WeightedGaussian::fit_rows(&rows[range.clone()], normalize_row)),
        );
        let target = self.gaussians[0];
        if target.amplitude == 0.0 {
            return None;
        }

        // Coarse pass: find the peak, and the two gaps between probes in which the interval ends.
        let row_count = sorted_rows.len();
        let mean_rank =
            sorted_rows.partition_point(|&row| (normalize_row(row) as f32) < target.mean);
        self.select_probe_ranks(row_count - 1, mean_rank);
        self.posteriors.clear();
        self.posteriors
            .extend(self.probe_ranks.iter().map(|&rank| normalize_row(sorted_rows[rank]) as f32));
        self.compute_posteriors();

        // The bits of a non-negative float have the same order as its value.
        let peak_bits = self.posteriors.iter().fold(0, |max, value| max.max(value.to_bits()));
        let peak_probe = self.posteriors.iter().position(|value| value.to_bits() == peak_bits)?;
        let min_posterior = f32::from_bits(peak_bits) - self.epsilon;
        let is_outside = |posterior: &f32| *posterior < min_posterior;
        let get_gap_after = |probe: usize| self.probe_ranks[probe] + 1..self.probe_ranks[probe + 1];
        let lower_gap =
            self.posteriors[..peak_probe].iter().rposition(is_outside).map_or(0..0, get_gap_after);
        let upper_gap = self.posteriors[peak_probe..]
            .iter()
            .position(is_outside)
            .map_or(row_count..row_count, |offset| get_gap_after(peak_probe + offset - 1));

        // Fine pass: evaluate every rank in those gaps.
        self.posteriors.clear();
        for gap in [lower_gap.clone(), upper_gap.clone()] {
            self.posteriors.extend(sorted_rows[gap].iter().map(|&row| normalize_row(row) as f32));
        }
        self.compute_posteriors();
        let (lower_posteriors, upper_posteriors) = self.posteriors.split_at(lower_gap.len());
        let start_offset =
            lower_posteriors.iter().rposition(is_outside).map_or(0, |offset| offset + 1);
        let end_offset = upper_posteriors.iter().position(is_outside).unwrap_or(upper_gap.len());
        Some(lower_gap.start + start_offset..upper_gap.start + end_offset)
    }

    /// Selects evenly spaced ranks from 0 to `last_rank`. It adds `mean_rank`, the rank of the
    /// target class's mean, because a narrow Gaussian could lie between two probes.
    #[inline]
    fn select_probe_ranks(&mut self, last_rank: usize, mean_rank: usize) {
        let stride = last_rank.div_ceil(PROBE_COUNT);
        let probe_count = last_rank.div_ceil(stride) + 1;
        self.probe_ranks.clear();
        self.probe_ranks.extend((0..probe_count).map(|probe| (probe * stride).min(last_rank)));
        if stride > 1 {
            let mean_rank = mean_rank.min(last_rank);
            self.probe_ranks.insert(mean_rank.div_ceil(stride), mean_rank);
        }
    }

    /// Replaces each normalized value in `posteriors` with the target class's posterior there.
    fn compute_posteriors(&mut self) {
        let value_count = self.posteriors.len();
        self.posteriors.resize(value_count.next_multiple_of(SIMD_LANE_COUNT), 0.0);
        for values in self.posteriors.as_chunks_mut::<SIMD_LANE_COUNT>().0 {
            let target_densities = values.map(|value| self.gaussians[0].compute_density(value));
            let mut total_densities = target_densities;
            for gaussian in &self.gaussians[1..] {
                for (total, value) in total_densities.iter_mut().zip(*values) {
                    *total += gaussian.compute_density(value);
                }
            }
            *values = std::array::from_fn(|lane| target_densities[lane] / total_densities[lane]);
        }
        self.posteriors.truncate(value_count);
    }
}

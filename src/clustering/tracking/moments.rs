//! The moments of one feature in one cluster, and two-sample tests on them.

use serde::{Deserialize, Serialize};

/// The z-score of a significant difference. It is high because the tests repeat for each feature,
/// cluster and step.
const Z_THRESHOLD: f64 = 5.5;
pub const SQUARED_Z_THRESHOLD: f64 = Z_THRESHOLD * Z_THRESHOLD;

/// Smaller samples never differ, because the normal approximation does not hold for them.
const MIN_SAMPLE_SIZE: f64 = 15.0;

/// The relative increase in variance that counts as an effect size of 1.
const VARIANCE_INCREASE_PER_EFFECT_SIZE: f64 = 1.6;

/// A squared distance is reduced by this multiple of its expected value for equal means, so that
/// sampling error does not accumulate over many features.
const SAMPLING_ERROR_FACTOR: f64 = 3.0;

/// The maximum squared distance, which applies when both variances are zero.
const MAX_SQUARED_DISTANCE: f64 = 1e6;

/// The mean, and the second and fourth central moments, of the non-missing values.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CentralMoments {
    pub value_count: f64,
    mean: f64,
    pub variance: f64,
    fourth_moment: f64,
}

impl CentralMoments {
    /// Computes the moments of `column` at `row_indices`.
    pub fn from_column(column: &[f64], row_indices: &[usize]) -> Self {
        let mut values = row_indices.iter().map(|&row| column[row]).filter(|value| !value.is_nan());
        // Powers are summed about the first value, so that a large mean causes no cancellation.
        let Some(origin) = values.next() else { return Self::default() };
        let mut value_count = 1.0;
        let mut power_sums = [0.0; 4];
        for value in values {
            let offset = value - origin;
            let square = offset * offset;
            power_sums[0] += offset;
            power_sums[1] += square;
            power_sums[2] += square * offset;
            power_sums[3] += square * square;
            value_count += 1.0;
        }
        // The binomial expansion converts the raw moments into central moments.
        let [m1, m2, m3, m4] = power_sums.map(|sum| sum / value_count);
        Self {
            value_count,
            mean: origin + m1,
            variance: (m2 - m1 * m1).max(0.0),
            fourth_moment: m4 - m1 * (4.0 * m3 - m1 * (6.0 * m2 - 3.0 * m1 * m1)),
        }
    }

    /// Returns the moments of a mixture in which `other` has weight `other_fraction`. The fourth
    /// moment assumes that neither component is skewed.
    pub fn merge_with(&self, other: &Self, other_fraction: f64) -> Self {
        let mean = self.mean + other_fraction * (other.mean - self.mean);
        let value_count = self.value_count + other.value_count;
        let mut merged = Self { value_count, mean, ..Self::default() };
        for (component, fraction) in [(self, 1.0 - other_fraction), (other, other_fraction)] {
            let squared_offset = (component.mean - mean).powi(2);
            let offset_terms = squared_offset * (6.0 * component.variance + squared_offset);
            merged.variance += fraction * (component.variance + squared_offset);
            merged.fourth_moment += fraction * (component.fourth_moment + offset_terms);
        }
        merged
    }

    /// Returns whether the means or the variances differ significantly, and by about
    /// `min_effect_size` standard deviations or more.
    pub fn differs_from(&self, other: &Self, min_effect_size: f64) -> bool {
        if self.value_count.min(other.value_count) < MIN_SAMPLE_SIZE {
            return false;
        }
        let (narrow, wide) =
            if self.variance < other.variance { (self, other) } else { (other, self) };
        let min_squared_distance = (SQUARED_Z_THRESHOLD * self.sum_inverse_counts(other))
            .max(min_effect_size * min_effect_size);
        wide.has_larger_variance(narrow, min_effect_size)
            || (self.mean - other.mean).powi(2) > wide.variance * min_squared_distance
    }

    fn has_larger_variance(&self, narrow: &Self, min_effect_size: f64) -> bool {
        let squared_variance = self.variance.powi(2);
        // The `narrow` sample may only lack the rare values that increase the variance of `self`,
        // so its error is also bounded below by the moments of `self`.
        let narrow_fourth_moment =
            narrow.fourth_moment.max(self.fourth_moment - 2.0 * squared_variance);
        let squared_standard_error = (self.fourth_moment - squared_variance).max(squared_variance)
            / self.value_count
            + narrow_fourth_moment.max(squared_variance) / narrow.value_count;
        let min_ratio = 1.0 + VARIANCE_INCREASE_PER_EFFECT_SIZE * min_effect_size;
        self.variance > min_ratio * narrow.variance
            && (self.variance - narrow.variance).powi(2)
                > SQUARED_Z_THRESHOLD * squared_standard_error
    }

    /// Returns the squared difference of the means over the pooled variance, less sampling error.
    pub fn compute_squared_distance(&self, other: &Self) -> f64 {
        let squared_offset = (self.mean - other.mean).powi(2);
        let pooled_variance = (self.variance + other.variance) / 2.0;
        let sampling_error = SAMPLING_ERROR_FACTOR * self.sum_inverse_counts(other);
        if squared_offset > 0.0 {
            ((squared_offset / pooled_variance).min(MAX_SQUARED_DISTANCE) - sampling_error).max(0.0)
        } else {
            0.0
        }
    }

    /// Returns the variance of the difference of the means, for a population variance of 1.
    fn sum_inverse_counts(&self, other: &Self) -> f64 {
        1.0 / self.value_count + 1.0 / other.value_count
    }
}

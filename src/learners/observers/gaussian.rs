//! An incremental Gaussian fit to the values of one numeric feature in one class.

use crate::statistics::{approximate_ln, approximate_normal_cdf};
use serde::{Deserialize, Serialize};
use std::f64::consts::FRAC_1_PI;

/// The maximum by which one value can lower a log density. An outlier to every class then
/// penalizes all classes about equally, and the other features decide.
const MAX_LOG_DENSITY_PENALTY: f64 = 1e4;

/// The count, range, mean and variance of a series of values.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GaussianEstimator {
    pub count: f64,
    pub min: f64,
    pub max: f64,
    mean: f64,
    /// The sum of squared deviations from the mean, updated by Welford's method.
    squared_deviation_sum: f64,
    /// 1 / 2σ². It is cached, because a row updates one class but is scored against all.
    half_inverse_variance: f64,
    /// The log density at the mean, cached for the same reason.
    peak_log_density: f64,
}

impl GaussianEstimator {
    /// Every field is an `f64`, so the size is the same on every platform.
    pub const BYTE_SIZE: u64 = size_of::<Self>() as u64;

    pub const EMPTY: Self = Self {
        count: 0.0,
        min: f64::INFINITY,
        max: f64::NEG_INFINITY,
        mean: 0.0,
        squared_deviation_sum: 0.0,
        half_inverse_variance: 0.0,
        peak_log_density: -MAX_LOG_DENSITY_PENALTY,
    };

    /// Adds `value`, unless it is missing.
    #[inline]
    pub fn add_value(&mut self, value: f64) {
        if value.is_nan() {
            return;
        }
        // Plain comparisons are cheaper than `f64::min` and `f64::max`, which also handle NaN.
        self.min = if value < self.min { value } else { self.min };
        self.max = if value > self.max { value } else { self.max };
        self.count += 1.0;
        let deviation = value - self.mean;
        self.mean += deviation / self.count;
        self.squared_deviation_sum += deviation * (value - self.mean);

        let half_inverse_variance = 0.5 * (self.count - 1.0) / self.squared_deviation_sum;
        if half_inverse_variance < f64::MAX {
            self.half_inverse_variance = half_inverse_variance;
            self.peak_log_density = 0.5 * approximate_ln(half_inverse_variance * FRAC_1_PI);
        } else {
            // All values are equal: that value has density 1, and any other the maximum penalty.
            self.half_inverse_variance = f64::MAX;
            self.peak_log_density = 0.0;
        }
    }

    /// Returns the log density at `value`, or zero if `value` is missing.
    #[inline]
    pub fn compute_log_density(&self, value: f64) -> f64 {
        let deviation = value - self.mean;
        let penalty = deviation * deviation * self.half_inverse_variance;
        let clamped_penalty =
            if penalty > MAX_LOG_DENSITY_PENALTY { MAX_LOG_DENSITY_PENALTY } else { penalty };
        if value.is_nan() { 0.0 } else { self.peak_log_density - clamped_penalty }
    }

    /// Estimates, for each of `thresholds`, the number of values that do not exceed it.
    #[inline]
    pub fn estimate_cumulative_counts<const N: usize>(&self, thresholds: &[f64; N]) -> [f64; N] {
        let inverse_std_dev = (2.0 * self.half_inverse_variance).sqrt();
        let z_scores =
            thresholds.map(|threshold| ((threshold - self.mean) * inverse_std_dev) as f32);
        let probabilities = z_scores.map(approximate_normal_cdf);
        std::array::from_fn(|index| match thresholds[index] {
            threshold if threshold >= self.max => self.count,
            threshold if threshold < self.min => 0.0,
            _ => self.count * f64::from(probabilities[index]),
        })
    }
}

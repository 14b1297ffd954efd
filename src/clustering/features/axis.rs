//! The transformation of one column into an axis: robust scaling, or encoding as levels.

use super::points::{LEVEL_COUNT, NULL_LEVEL, RARE_LEVEL};
use crate::data::{FeatureKind, MISSING_CATEGORY, SeededRng};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// The maximum number of rows that an axis is fitted to.
const MAX_SAMPLE_SIZE: usize = 400;

/// The number of values that have a level to themselves: all but the null and rare levels.
const MAX_FREQUENT_VALUES: usize = LEVEL_COUNT - 2;

/// The quantiles that define the range of a column. Outliers beyond them do not affect the scale.
const RANGE_QUANTILES: [f64; 2] = [0.01, 0.99];

/// The width of that range after scaling, which maps it to `[-2, 2]`.
const SCALED_RANGE_WIDTH: f64 = 4.0;

/// The minimum scale, which keeps the reciprocal finite for a column of subnormal values.
const MIN_SCALE: f64 = 1e-300;

/// Scaled values are clamped to this magnitude, so that one outlier cannot dominate a sum.
const MAX_SCALED_VALUE: f64 = 12.0;

/// A column with a scaled quantization step up to this is continuous, and gets no jitter.
const MAX_CONTINUOUS_STEP: f32 = 0.005;

const QUARTILE_PROBABILITIES: [f64; 3] = [0.25, 0.5, 0.75];

/// The transformation of one column.
#[derive(Clone, Serialize, Deserialize)]
pub enum FeatureAxis {
    Numeric(RobustScaler),
    /// A nominal column, or a numeric column with only two distinct values.
    Nominal(LevelEncoder),
}

impl FeatureAxis {
    /// Fits an axis to a sample of `column`. Returns `None` if the sample is constant.
    pub fn fit(kind: FeatureKind, column: &[f64], rng: &mut SeededRng) -> Option<Self> {
        // Stratified sampling, because a fixed stride could alias with a periodic column.
        let stratum_size = column.len().div_ceil(MAX_SAMPLE_SIZE).max(1);
        let sample = column
            .chunks(stratum_size)
            .map(|stratum| stratum[rng.random_range(0..stratum.len() as u32) as usize])
            .collect();
        Self::from_sample(kind, sample)
    }

    /// Fits an axis to all of `sample`. Returns `None` if it is constant.
    pub fn from_sample(kind: FeatureKind, mut sample: Vec<f64>) -> Option<Self> {
        let null_code = (kind == FeatureKind::Nominal).then_some(f64::from(MISSING_CATEGORY));
        sample.retain(|&value| !is_null(value, null_code));
        sample.sort_unstable_by(f64::total_cmp);
        let runs: Vec<&[f64]> = sample.chunk_by(|left, right| left == right).collect();
        match (kind, runs.len()) {
            (_, 0 | 1) => None,
            (FeatureKind::Nominal, _) | (_, 2) => {
                Some(Self::Nominal(LevelEncoder::fit(runs, null_code)))
            }
            (FeatureKind::Numeric, _) => Some(Self::Numeric(RobustScaler::fit(&sample, &runs))),
        }
    }
}

/// An affine transformation that maps the range between [`RANGE_QUANTILES`] to `[-2, 2]`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RobustScaler {
    center: f64,
    scale: f64,
    /// The lower quartile of the differences between consecutive distinct values, scaled.
    quantization_step: f32,
    /// The scaled quartiles.
    pub quartiles: [f32; 3],
}

impl RobustScaler {
    /// Fits a scaler to `sorted_sample`, whose runs of equal values are `runs`.
    fn fit(sorted_sample: &[f64], runs: &[&[f64]]) -> Self {
        let mut steps: Vec<f64> =
            runs.array_windows().map(|[lower, upper]| upper[0] - lower[0]).collect();
        let lower_quartile_index = steps.len() / 4;
        let step = *steps.select_nth_unstable_by(lower_quartile_index, f64::total_cmp).1;
        let get_quantile = |probability: f64| {
            sorted_sample[(probability * (sorted_sample.len() - 1) as f64).round() as usize]
        };
        let [min, max] = RANGE_QUANTILES.map(get_quantile);
        let center = (min + max) / 2.0;
        let scale = ((max - min + step) / SCALED_RANGE_WIDTH).max(MIN_SCALE);
        let quartiles = QUARTILE_PROBABILITIES
            .map(|probability| ((get_quantile(probability) - center) / scale) as f32);
        Self { center, scale, quantization_step: (step / scale) as f32, quartiles }
    }

    /// Returns the scaled values of `column`. Missing values remain NaN.
    pub fn scale_column(&self, column: &[f64]) -> Vec<f32> {
        let inverse_scale = 1.0 / self.scale;
        let scale_value = |value: &f64| {
            let scaled = (value - self.center) * inverse_scale;
            scaled.clamp(-MAX_SCALED_VALUE, MAX_SCALED_VALUE) as f32
        };
        column.iter().map(scale_value).collect()
    }

    /// Adds uniform noise of one quantization step to the scaled `values`. Without it, every
    /// distinct value of a rounded column would be a mode.
    pub fn add_jitter(&self, values: &mut [f32], rng: &mut SeededRng) {
        if self.quantization_step > MAX_CONTINUOUS_STEP {
            for value in values {
                *value += self.quantization_step * (rng.random::<f32>() - 0.5);
            }
        }
    }
}

/// A mapping from the values of a column to levels.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelEncoder {
    /// The values of levels 1 and up, in descending order of frequency.
    values: Vec<f64>,
    /// The value other than NaN that means missing.
    null_code: Option<f64>,
}

impl LevelEncoder {
    /// Fits an encoder to a sample, given as `runs` of equal values.
    fn fit(mut runs: Vec<&[f64]>, null_code: Option<f64>) -> Self {
        runs.sort_by_key(|run| Reverse(run.len()));
        let values = runs.iter().take(MAX_FREQUENT_VALUES).map(|run| run[0]).collect();
        Self { values, null_code }
    }

    /// Returns the level of each value of `column`.
    pub fn encode_column(&self, column: &[f64]) -> Vec<u8> {
        let encode_value = |&value: &f64| match self.values.iter().position(|&x| x == value) {
            Some(rank) => rank as u8 + 1,
            None if is_null(value, self.null_code) => NULL_LEVEL as u8,
            None => RARE_LEVEL as u8,
        };
        column.iter().map(encode_value).collect()
    }
}

fn is_null(value: f64, null_code: Option<f64>) -> bool {
    value.is_nan() || Some(value) == null_code
}

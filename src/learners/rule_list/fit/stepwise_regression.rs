//! Forward stepwise least squares by incremental Cholesky factorization, with integer weights.

use crate::rules::Summand;
use crate::statistics::find_argmax;

const MAX_SUMMANDS: usize = 6;
/// The maximum magnitude of an integer weight.
const MAX_WEIGHT: u32 = 10;
/// The minimum increase of R² for a further input, as a fraction of the current R².
const MIN_RELATIVE_R_SQUARED_GAIN: f64 = 0.015;
/// The minimum chi-squared statistic for a further input.
const MIN_CHI_SQUARED: f64 = 7.0;
/// The chi-squared statistic, per summand, that smaller weights or a previous sum may lose.
const CHI_SQUARED_TOLERANCE: f64 = 2.0;
/// An input is collinear if the selected inputs leave at most this fraction of its variance.
const MIN_RESIDUAL_VARIANCE: f64 = 0.01;
/// The maximum percentage of missing values in an input. A sum is missing if any summand is.
const MAX_MISSING_PERCENT: usize = 5;
/// The number of independent partial sums in a dot product. It fixes the order of the additions,
/// so the loop is vectorized and still gives the same result on every target.
const LANE_COUNT: usize = 8;

/// Returns the decrease from `r_squared` that is not significant for `summand_count` weights that
/// were fitted to `row_count` rows.
pub fn compute_r_squared_tolerance(r_squared: f64, summand_count: usize, row_count: usize) -> f64 {
    CHI_SQUARED_TOLERANCE * summand_count as f64 * (1.0 - r_squared) / row_count as f64
}

/// Values with mean 0 and norm 1, so that a dot product is a correlation.
pub struct CenteredUnitVector {
    values: Vec<f32>,
    /// The norm after centering and before scaling.
    original_norm: f64,
}

impl CenteredUnitVector {
    /// Imputes each NaN with the mean. Returns `None` if `values` are constant, or if more than
    /// [`MAX_MISSING_PERCENT`] percent are NaN.
    pub fn new(values: impl Iterator<Item = f64>) -> Option<Self> {
        let values: Vec<f64> = values.collect();
        let (sum, present_count) = values
            .iter()
            .filter(|value| !value.is_nan())
            .fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
        if 100 * (values.len() - present_count) > MAX_MISSING_PERCENT * values.len() {
            return None;
        }
        let mean = sum / present_count as f64;
        let center_value = |value: &f64| if value.is_nan() { 0.0 } else { (value - mean) as f32 };
        let mut vector =
            Self { values: values.iter().map(center_value).collect(), original_norm: 1.0 };
        vector.original_norm = vector.compute_dot_product(&vector).sqrt();
        let scale = 1.0 / vector.original_norm as f32;
        vector.values.iter_mut().for_each(|value| *value *= scale);
        scale.is_normal().then_some(vector)
    }

    /// Unlike [`crate::statistics::compute_dot_product`], adds the partial sums in `f64`.
    pub fn compute_dot_product(&self, other: &Self) -> f64 {
        let (left_chunks, left_remainder) = self.values.as_chunks::<LANE_COUNT>();
        let (right_chunks, right_remainder) = other.values.as_chunks::<LANE_COUNT>();
        let mut sums = [0.0; LANE_COUNT];
        for (left, right) in left_chunks.iter().zip(right_chunks) {
            sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
        }
        let remainder_products = left_remainder.iter().zip(right_remainder).map(|(x, y)| x * y);
        sums.into_iter().chain(remainder_products).map(f64::from).sum()
    }
}

/// The sampled values of one numeric feature.
pub struct RegressionInput {
    pub feature: usize,
    pub vector: CenteredUnitVector,
}

/// A least-squares fit on the inputs that forward selection chose.
pub struct StepwiseRegression<'a> {
    row_count: usize,
    /// In order of selection.
    regressors: Vec<SelectedRegressor<'a>>,
}

/// A selected input. Its *axis* is its unit component orthogonal to all earlier regressors.
struct SelectedRegressor<'a> {
    input_index: usize,
    input: &'a RegressionInput,
    target_correlation: f64,
    /// The projection of every input on the axis, which is one row of the Cholesky factor.
    cholesky_row: Vec<f64>,
    /// The projection of the target on the axis.
    target_projection: f64,
}

impl<'a> StepwiseRegression<'a> {
    /// Selects up to [`MAX_SUMMANDS`] of `inputs`, each time the one that increases R² most.
    pub fn new(inputs: &'a [RegressionInput], target: &CenteredUnitVector) -> Self {
        let row_count = target.values.len();
        let correlations: Vec<f64> =
            inputs.iter().map(|input| input.vector.compute_dot_product(target)).collect();
        // Each input's covariance with the target, and its variance, given the regressors so far.
        let mut covariances = correlations.clone();
        let mut variances = vec![1.0; inputs.len()];
        let mut regressors: Vec<SelectedRegressor> = Vec::new();
        let mut r_squared = 0.0;
        while regressors.len() < MAX_SUMMANDS {
            let compute_gain = |index: usize| {
                if variances[index] > MIN_RESIDUAL_VARIANCE {
                    covariances[index].powi(2) / variances[index]
                } else {
                    0.0
                }
            };
            let Some(input_index) = find_argmax((0..inputs.len()).map(compute_gain)) else { break };
            let gain = compute_gain(input_index);
            let significant_gain = MIN_CHI_SQUARED * (1.0 - r_squared) / row_count as f64;
            if gain <= significant_gain.max(MIN_RELATIVE_R_SQUARED_GAIN * r_squared) {
                break;
            }
            r_squared += gain;

            let input = &inputs[input_index];
            let pivot = variances[input_index].sqrt();
            let project_on_axis = |(index, other): (usize, &RegressionInput)| {
                let explained_covariance: f64 = regressors
                    .iter()
                    .map(|earlier| earlier.cholesky_row[index] * earlier.cholesky_row[input_index])
                    .sum();
                (other.vector.compute_dot_product(&input.vector) - explained_covariance) / pivot
            };
            let cholesky_row: Vec<f64> = inputs.iter().enumerate().map(project_on_axis).collect();
            let target_projection = covariances[input_index] / pivot;
            for (index, projection) in cholesky_row.iter().enumerate() {
                covariances[index] -= projection * target_projection;
                variances[index] -= projection * projection;
            }
            regressors.push(SelectedRegressor {
                input_index,
                input,
                target_correlation: correlations[input_index],
                cholesky_row,
                target_projection,
            });
        }
        Self { row_count, regressors }
    }

    /// Returns the R² of the best single input, or 0 if none was selected.
    pub fn get_single_input_r_squared(&self) -> f64 {
        self.regressors.first().map_or(0.0, |regressor| regressor.target_correlation.powi(2))
    }

    /// Returns the smallest nonzero integer weights that are not significantly worse than the best
    /// integer weights, and their R². Returns `None` if no input was selected.
    pub fn find_integer_weights(&self) -> Option<(Vec<Summand>, f64)> {
        let exact_weights = self.solve_weights();
        let dominant_weight =
            exact_weights[find_argmax(exact_weights.iter().map(|weight| weight.abs()))?];
        let round_weights = |max_weight: u32| {
            let weights: Vec<f64> = exact_weights
                .iter()
                .map(|weight| (weight / dominant_weight * f64::from(max_weight)).round())
                .collect();
            (self.compute_r_squared(&weights), weights)
        };
        let candidates: Vec<(f64, Vec<f64>)> = (1..=MAX_WEIGHT).map(round_weights).collect();
        let max_r_squared = candidates.iter().map(|&(r_squared, _)| r_squared).fold(0.0, f64::max);
        let tolerance =
            compute_r_squared_tolerance(max_r_squared, exact_weights.len(), self.row_count);
        let (r_squared, weights) = candidates
            .into_iter()
            .find(|&(r_squared, _)| r_squared >= max_r_squared - tolerance)?;
        let summands = std::iter::zip(&self.regressors, weights)
            .filter(|&(_, weight)| weight != 0.0)
            .map(|(regressor, weight)| Summand { feature: regressor.input.feature, weight });
        Some((summands.collect(), r_squared))
    }

    /// Returns the least-squares weights in the features' original units, by back substitution.
    fn solve_weights(&self) -> Vec<f64> {
        let mut weights = vec![0.0; self.regressors.len()];
        for (index, regressor) in self.regressors.iter().enumerate().rev() {
            let solved_sum: f64 = std::iter::zip(&self.regressors, &weights)
                .map(|(other, weight)| regressor.cholesky_row[other.input_index] * weight)
                .sum();
            weights[index] = (regressor.target_projection - solved_sum)
                / regressor.cholesky_row[regressor.input_index];
        }
        for (weight, regressor) in weights.iter_mut().zip(&self.regressors) {
            *weight /= regressor.input.vector.original_norm;
        }
        weights
    }

    /// Returns the fraction of the target's variance that the sum with `weights` explains.
    fn compute_r_squared(&self, weights: &[f64]) -> f64 {
        let project_sum = |get_projection: &dyn Fn(&SelectedRegressor) -> f64| -> f64 {
            std::iter::zip(&self.regressors, weights)
                .map(|(regressor, weight)| {
                    weight * regressor.input.vector.original_norm * get_projection(regressor)
                })
                .sum()
        };
        let variance: f64 = self
            .regressors
            .iter()
            .map(|axis| project_sum(&|regressor| axis.cholesky_row[regressor.input_index]).powi(2))
            .sum();
        project_sum(&|regressor| regressor.target_correlation).powi(2) / variance
    }
}

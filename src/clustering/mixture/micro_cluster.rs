//! A micro-cluster: a Gaussian over the numeric axes, times an independent categorical
//! distribution over each nominal axis.
//!
//! A squared distance here is the squared Mahalanobis distance plus the costs of the row's levels.

use super::covariance::CovarianceMatrix;
use super::marginalization::NullMarginalization;
use crate::clustering::features::{
    LEVEL_COUNT, LevelTable, MAX_NUMERIC_AXES, NULL_LEVEL, ScaledPoints, get_level_index,
};
use crate::data::SeededRng;
use crate::statistics::compute_dot_product;
use serde::{Deserialize, Serialize};

/// The number of rows in one iteration of the vectorized distance loop.
const LANE_COUNT: usize = 32;

/// The minimum total weight, which prevents a division by zero.
const MIN_WEIGHT: f32 = 1e-3;

/// The pseudocount of each level is this base plus a fraction of the total weight. The fraction
/// bounds the cost of an unseen level, however large the micro-cluster is.
const PSEUDOCOUNT_BASE: f32 = 0.25;
const PSEUDOCOUNT_FRACTION: f32 = 0.002;

/// The number of pseudocounts in the denominator of a level's probability.
const PRIOR_LEVEL_COUNT: f32 = 4.0;

/// The weight at which a level counts as a fitted parameter.
const MIN_FITTED_LEVEL_WEIGHT: f32 = 1.0;

/// The covariance divergence that is tolerated in addition to the sampling error.
const BASE_DIVERGENCE_TOLERANCE: f32 = 0.1;

/// Added to the parameter count in the sampling error of that divergence, whose relative variance
/// is high when there are few axes.
const DIVERGENCE_PARAMETER_MARGIN: f32 = 8.0;

/// With `k` degrees of freedom, the outlier threshold is `k + SLOPE * sqrt(k) + OFFSET`. This
/// approximates the chi-square quantile with a tail probability of 1 in 100,000.
const OUTLIER_QUANTILE_SLOPE: f32 = 6.0;
const OUTLIER_QUANTILE_OFFSET: f32 = 13.0;

/// The degrees of freedom that a nominal axis adds to `k`.
const NOMINAL_AXIS_DEGREES_OF_FREEDOM: usize = 2;

/// The weight at which the outlier threshold doubles, to allow for the error of a small sample.
const OUTLIER_SMALL_SAMPLE_WEIGHT: f32 = 4.0;

/// One component of the mixture, fitted to weighted rows.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MicroCluster {
    /// The sum of the row weights.
    pub weight: f32,
    pub mean: Vec<f32>,
    pub covariance: CovarianceMatrix,
    /// For each nominal axis, the term that each level adds to a row's squared distance.
    pub level_costs: Vec<LevelTable>,
    /// For each nominal axis, the fraction of the weight at each level.
    pub level_fractions: Vec<LevelTable>,
    /// The logarithm of `weight` times the density at the mode, up to a constant.
    pub log_peak_density: f32,
    /// The number of fitted parameters, in which shrunk correlations count fractionally.
    pub effective_parameter_count: f32,
}

impl MicroCluster {
    /// Fits a micro-cluster to `points`, with one of `weights` for each row.
    pub fn fit(points: &ScaledPoints, weights: &[f32]) -> Self {
        let weight = weights.iter().sum::<f32>().max(MIN_WEIGHT);
        let axes = &points.numeric_axes;
        let mean: Vec<f32> =
            axes.iter().map(|axis| compute_dot_product(axis, weights) / weight).collect();
        let (covariance, correlation_factor) =
            CovarianceMatrix::fit(points, &mean, weights, weight);
        let peak_density = f64::from(weight) * covariance.get_whitening_determinant();
        // The weight, the means and the variances, and then the correlations.
        let dimension = axes.len();
        let effective_parameter_count = (1 + 2 * dimension) as f32
            + correlation_factor * (dimension * dimension - dimension) as f32 / 2.0;
        let mut micro_cluster = Self {
            weight,
            mean,
            covariance,
            level_costs: Vec::new(),
            level_fractions: Vec::new(),
            log_peak_density: libm::log(peak_density) as f32,
            effective_parameter_count,
        };
        for levels in &points.nominal_axes {
            micro_cluster.fit_nominal_axis(levels, weights);
        }
        micro_cluster
    }

    fn fit_nominal_axis(&mut self, levels: &[u8], weights: &[f32]) {
        let mut level_weights = [0.0; LEVEL_COUNT];
        for (&level, weight) in levels.iter().zip(weights) {
            level_weights[get_level_index(level)] += weight;
        }
        let observed = &level_weights[NULL_LEVEL + 1..];
        let total_weight: f32 = observed.iter().sum();
        let mode_weight = observed.iter().copied().fold(0.0, f32::max);
        let fitted_level_count =
            observed.iter().filter(|&&weight| weight >= MIN_FITTED_LEVEL_WEIGHT).count();
        self.effective_parameter_count += fitted_level_count.saturating_sub(1) as f32;

        let pseudocount = PSEUDOCOUNT_BASE + PSEUDOCOUNT_FRACTION * total_weight;
        let smoothed_mode_weight = mode_weight + pseudocount;
        let log_mode_probability =
            libm::logf(smoothed_mode_weight / (total_weight + PRIOR_LEVEL_COUNT * pseudocount));
        let mut costs = level_weights
            .map(|weight| -2.0 * libm::logf((weight + pseudocount) / smoothed_mode_weight));
        // Cancels this axis's term in the peak density, so a null favors no micro-cluster.
        costs[NULL_LEVEL] = 2.0 * log_mode_probability;
        self.level_costs.push(costs);
        self.level_fractions.push(level_weights.map(|weight| weight / self.weight));
        self.log_peak_density += log_mode_probability;
    }

    /// Multiplies the weight by `factor`, without changing the distribution.
    pub fn scale_weight(&mut self, factor: f32) {
        self.weight *= factor;
        self.log_peak_density += libm::logf(factor);
    }

    /// Returns the weighted log density of a row at `squared_distance`.
    #[inline]
    pub fn compute_log_density(&self, squared_distance: f32) -> f32 {
        self.log_peak_density - squared_distance / 2.0
    }

    /// Returns the squared distance of each of `points`, with missing values marginalized out.
    pub fn compute_squared_distances(&self, points: &ScaledPoints) -> Vec<f32> {
        let mut distances = self.compute_squared_mahalanobis_distances(points);
        for (row, &null_mask) in points.null_masks.iter().enumerate() {
            if null_mask != 0 {
                distances[row] += self.marginalize_nulls(points, row).compute_distance_correction();
            }
        }
        points.add_level_terms(&self.level_costs, &mut distances);
        distances
    }

    fn compute_squared_mahalanobis_distances(&self, points: &ScaledPoints) -> Vec<f32> {
        let mut distances = vec![0.0; points.len()];
        let mut deviations = [[0.0; LANE_COUNT]; MAX_NUMERIC_AXES];
        for (chunk_index, chunk) in distances.chunks_mut(LANE_COUNT).enumerate() {
            let mut sums = [0.0; LANE_COUNT];
            for (axis, values) in points.numeric_axes.iter().enumerate() {
                let (values, mean) = (&values[chunk_index * LANE_COUNT..], self.mean[axis]);
                // A full chunk has a constant length, so its loop is unrolled.
                if let Some(values) = values.first_chunk::<LANE_COUNT>() {
                    (0..LANE_COUNT).for_each(|lane| deviations[axis][lane] = values[lane] - mean);
                } else {
                    for (deviation, value) in deviations[axis].iter_mut().zip(values) {
                        *deviation = value - mean;
                    }
                }
                let mut whitened = [0.0; LANE_COUNT];
                let coefficients = &self.covariance.get_whitening_row(axis)[..=axis];
                for (coefficient, axis_deviations) in coefficients.iter().zip(&deviations) {
                    for lane in 0..LANE_COUNT {
                        whitened[lane] += coefficient * axis_deviations[lane];
                    }
                }
                for lane in 0..LANE_COUNT {
                    sums[lane] += whitened[lane] * whitened[lane];
                }
            }
            chunk.copy_from_slice(&sums[..chunk.len()]);
        }
        distances
    }

    /// Returns the squared Mahalanobis distance of the mean of `other`, plus the expected cost of
    /// its levels under `self` minus their expected cost under `other`.
    pub fn compute_squared_distance_to(&self, other: &Self) -> f32 {
        let dimension = self.mean.len();
        let mut offsets = [0.0; MAX_NUMERIC_AXES];
        for (axis, offset) in offsets[..dimension].iter_mut().enumerate() {
            *offset = other.mean[axis] - self.mean[axis];
        }
        let numeric_terms = (0..dimension).map(|axis| {
            let coefficients = self.covariance.get_whitening_row(axis);
            let whitened = compute_dot_product(coefficients, &offsets[..dimension]);
            whitened * whitened
        });
        let cost_pairs = self.level_costs.iter().zip(&other.level_costs);
        let nominal_terms = other.level_fractions.iter().zip(cost_pairs).map(
            |(fractions, (costs, other_costs))| {
                compute_dot_product(fractions, costs) - compute_dot_product(fractions, other_costs)
            },
        );
        numeric_terms.chain(nominal_terms).sum()
    }

    /// Estimates the distance to `other` in standard deviations of the wider of the two, without
    /// reading any row.
    pub fn estimate_distance(&self, other: &Self) -> f32 {
        let squared_distance =
            self.compute_squared_distance_to(other).min(other.compute_squared_distance_to(self));
        squared_distance.max(0.0).sqrt()
    }

    /// Returns whether the covariances are equal to within `tolerance_factor` times the tolerance
    /// for their sample sizes. Returns `false` if there are no numeric axes.
    pub fn has_similar_covariance(&self, other: &Self, tolerance_factor: f32) -> bool {
        let error_per_parameter = 2.0 / self.weight + 2.0 / other.weight;
        let parameter_count = self.effective_parameter_count.max(other.effective_parameter_count);
        let tolerance = BASE_DIVERGENCE_TOLERANCE
            + error_per_parameter * (parameter_count + DIVERGENCE_PARAMETER_MARGIN);
        !self.mean.is_empty()
            && self.covariance.compute_divergence(&other.covariance) < tolerance_factor * tolerance
    }

    /// Returns the expected squared distance of a row of this micro-cluster.
    pub fn compute_mean_squared_distance(&self) -> f32 {
        let axes = self.level_fractions.iter().zip(&self.level_costs);
        let level_cost: f32 =
            axes.map(|(fractions, costs)| compute_dot_product(fractions, costs)).sum();
        self.mean.len() as f32 + level_cost
    }

    /// Returns the squared distance beyond which a row is an outlier.
    pub fn compute_outlier_threshold(&self) -> f32 {
        let degrees_of_freedom =
            (self.mean.len() + NOMINAL_AXIS_DEGREES_OF_FREEDOM * self.level_costs.len()) as f32;
        let quantile = degrees_of_freedom
            + OUTLIER_QUANTILE_SLOPE * degrees_of_freedom.sqrt()
            + OUTLIER_QUANTILE_OFFSET;
        quantile * (1.0 + OUTLIER_SMALL_SAMPLE_WEIGHT / self.weight)
    }

    /// Samples the missing values of `row`, conditional on its observed values.
    pub fn impute_null_values(&self, points: &mut ScaledPoints, row: usize, rng: &mut SeededRng) {
        self.marginalize_nulls(points, row).resample_null_values(points, row, rng);
    }

    fn marginalize_nulls(&self, points: &ScaledPoints, row: usize) -> NullMarginalization {
        NullMarginalization::new(&self.mean, &self.covariance, points, row)
    }
}

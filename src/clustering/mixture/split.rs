//! A penalized likelihood ratio test of two micro-clusters against one, and the search for a pair
//! that passes it.

use super::membership::MIN_NEW_CLUSTER_ROWS;
use super::micro_cluster::MicroCluster;
use super::split_initialization::{partition_by_projection, partition_by_random_centers};
use crate::clustering::features::ScaledPoints;
use crate::data::SeededRng;
use crate::statistics::approximate_exp;

/// The terms of the penalty on a split, in units of log-likelihood. The term per row sets a minimum
/// effect size, so that a large sample is not split over a small departure from normality.
const BASE_PENALTY: f32 = 6.0;
const PENALTY_PER_PARAMETER: f32 = 1.2;
const PENALTY_PER_ROW: f32 = 0.01;

/// A split needs a score above this, that is, a gain above its penalty.
const MIN_SPLIT_SCORE: f32 = 1.0;

/// The maximum number of expectation-maximization (EM) iterations for one initial partition.
const MAX_EM_ITERATIONS: usize = 8;

/// EM has converged when an iteration improves the score by less than this fraction.
const CONVERGENCE_TOLERANCE: f32 = 0.03;

/// A running product is converted to a logarithm above this value, before it can overflow.
const MAX_RUNNING_PRODUCT: f64 = 1e300;

/// Two micro-clusters that can replace one.
pub struct MicroClusterSplit {
    /// The gain in log-likelihood, divided by its penalty.
    pub score: f32,
    pub components: [MicroCluster; 2],
}

/// The test on one set of rows, with the null model fitted to them.
pub struct SplitTest<'a> {
    points: &'a ScaledPoints,
    /// All of `points` as one micro-cluster.
    null_model: MicroCluster,
    null_log_likelihood: f64,
}

impl<'a> SplitTest<'a> {
    pub fn new(points: &'a ScaledPoints) -> Self {
        let null_model = MicroCluster::fit(points, &vec![1.0; points.len()]);
        let distance_sum: f64 =
            null_model.compute_squared_distances(points).into_iter().map(f64::from).sum();
        let log_peak = f64::from(null_model.log_peak_density - libm::logf(null_model.weight));
        let null_log_likelihood = points.len() as f64 * log_peak - distance_sum / 2.0;
        Self { points, null_model, null_log_likelihood }
    }

    /// Returns the log-likelihood gain of `first` and `second` over the null model, divided by its
    /// penalty, and each row's posterior probability of `second` (its responsibility).
    pub fn score_pair(&self, first: &MicroCluster, second: &MicroCluster) -> (f32, Vec<f32>) {
        let points = self.points;
        let log_total_weight = libm::logf(first.weight + second.weight);
        let first_distances = first.compute_squared_distances(points);
        let second_distances = second.compute_squared_distances(points);
        let mut log_likelihood = 0.0;
        // Multiplying the `1 + odds` terms of the log-sum-exp avoids a logarithm for each row.
        let mut running_product = 1.0;
        let mut responsibilities = Vec::with_capacity(points.len());
        for (&first_distance, &second_distance) in first_distances.iter().zip(&second_distances) {
            let first_log_density = first.compute_log_density(first_distance);
            let second_log_density = second.compute_log_density(second_distance);
            let odds = approximate_exp(-(first_log_density - second_log_density).abs());
            log_likelihood +=
                f64::from(first_log_density.max(second_log_density) - log_total_weight);
            running_product *= f64::from(1.0 + odds);
            if running_product > MAX_RUNNING_PRODUCT {
                log_likelihood += libm::log(running_product);
                running_product = 1.0;
            }
            let numerator = if second_log_density > first_log_density { 1.0 } else { odds };
            responsibilities.push(numerator / (1.0 + odds));
        }
        let gain = (log_likelihood + libm::log(running_product) - self.null_log_likelihood) as f32;
        (gain / self.compute_penalty(first, second), responsibilities)
    }

    fn compute_penalty(&self, first: &MicroCluster, second: &MicroCluster) -> f32 {
        let added_parameter_count = first.effective_parameter_count
            + second.effective_parameter_count
            - self.null_model.effective_parameter_count;
        // A second component has at least a weight and a location on each axis.
        let axis_count = self.points.numeric_axes.len() + self.points.nominal_axes.len();
        BASE_PENALTY
            + PENALTY_PER_PARAMETER * added_parameter_count.max((1 + axis_count) as f32)
            + PENALTY_PER_ROW * self.points.len() as f32
    }

    /// Searches for a pair that passes the test: from a projection, then from random centers.
    pub fn find_split(&self, rng: &mut SeededRng) -> Option<MicroClusterSplit> {
        partition_by_projection(self.points, &self.null_model, rng)
            .and_then(|responsibilities| self.refine_split(responsibilities))
            .or_else(|| {
                self.refine_split(partition_by_random_centers(self.points, &self.null_model, rng))
            })
    }

    /// Runs EM from `responsibilities`, and returns the last pair that passed the test.
    fn refine_split(&self, mut responsibilities: Vec<f32>) -> Option<MicroClusterSplit> {
        let mut split = None;
        let mut previous_score = f32::NEG_INFINITY;
        for iteration in 0..MAX_EM_ITERATIONS {
            let complements: Vec<f32> = responsibilities.iter().map(|p| 1.0 - p).collect();
            let first = MicroCluster::fit(self.points, &complements);
            let second = MicroCluster::fit(self.points, &responsibilities);
            if first.weight.min(second.weight) < MIN_NEW_CLUSTER_ROWS as f32 {
                break;
            }
            let score;
            (score, responsibilities) = self.score_pair(&first, &second);
            if score > MIN_SPLIT_SCORE {
                split = Some(MicroClusterSplit { score, components: [first, second] });
            }
            let improvement = score - previous_score;
            previous_score = score;
            // Assumes that the improvement decays linearly over the remaining iterations.
            let final_score = score + improvement * (MAX_EM_ITERATIONS - iteration) as f32 / 2.0;
            if final_score < MIN_SPLIT_SCORE || improvement < CONVERGENCE_TOLERANCE * score {
                break;
            }
        }
        split
    }
}

//! Tests two micro-clusters for a density dip between them, along Fisher's linear discriminant.
//!
//! Distances are in pooled standard deviations of the discriminant scores.

use super::features::{LEVEL_COUNT, LevelTable, NULL_LEVEL, ScaledPoints};
use super::mixture::MicroCluster;
use crate::statistics::{HistogramDip, build_histogram, compute_mean_and_std_dev, find_argmax};

/// Nearer micro-clusters are never separated: an equal mixture of two such Gaussians is unimodal.
const MIN_BIMODAL_DISTANCE: f32 = 2.0;

/// Micro-clusters at this distance are separated without a dip test.
const SEPARATION_DISTANCE: f32 = 5.5;

/// Above this estimated distance, micro-clusters without nominal axes are separated without reading
/// their rows. The margin allows for the error of the estimate.
const ESTIMATED_SEPARATION_DISTANCE: f32 = 1.5 * SEPARATION_DISTANCE;

/// The maximum magnitude of a level's log odds, so that one rare level cannot dominate a score.
const MAX_LEVEL_LOG_ODDS: f32 = 4.0;

/// The minimum standard deviation of the scores, as a fraction of its theoretical value. A score is
/// a log odds, whose variance within a Gaussian equals the difference of the mean scores. Scores
/// from a few nominal axes can vary less, and would show spurious dips.
const MIN_STD_DEV_FRACTION: f32 = 0.7;

/// A tail starts at this distance from the mean, and holds this fraction of a Gaussian.
const TAIL_DISTANCE: f32 = 2.0;
const GAUSSIAN_TAIL_FRACTION: f32 = 0.023;

/// The tail test fails if fewer rows than this are expected in the tail.
const MIN_EXPECTED_TAIL_COUNT: f32 = 2.0;

/// The dip histogram extends this distance beyond each mean.
const HISTOGRAM_MARGIN: f32 = 1.0;

/// The resolution of that histogram, and its smoothing width in bins.
const BINS_PER_STD_DEV: usize = 4;

/// Its maximum width, which must exceed [`SEPARATION_DISTANCE`] plus both margins.
const HISTOGRAM_WIDTH: usize = 8;

/// The z-score that a dip needs. It falls linearly to 0 over the last [`DIP_TAPER_DISTANCE`] before
/// [`SEPARATION_DISTANCE`].
const DIP_Z_THRESHOLD: f32 = 3.6;
const DIP_TAPER_DISTANCE: f32 = 1.5;

/// The thresholds that depend on whether a pair was in two clusters at the last reclustering.
struct SeparationThresholds {
    /// The factor on [`DIP_Z_THRESHOLD`].
    dip_z_factor: f32,
    /// The maximum height of a dip, relative to the lower peak.
    max_dip_height_ratio: f32,
    /// The maximum relative error of a tail count.
    max_tail_error: f32,
    /// The maximum difference between the two standard deviations, relative to the pooled one.
    max_std_dev_difference: f32,
    /// The factor on the tolerance for equal covariances.
    covariance_tolerance_factor: f32,
}

/// The thresholds for a new separation.
const STRICT_THRESHOLDS: SeparationThresholds = SeparationThresholds {
    dip_z_factor: 1.0,
    max_dip_height_ratio: 0.78,
    max_tail_error: 0.6,
    max_std_dev_difference: 0.18,
    covariance_tolerance_factor: 1.0,
};

/// The thresholds for an existing separation. The hysteresis keeps a borderline pair stable.
const RELAXED_THRESHOLDS: SeparationThresholds = SeparationThresholds {
    dip_z_factor: 0.65,
    max_dip_height_ratio: 0.82,
    max_tail_error: 0.7,
    max_std_dev_difference: 0.3,
    covariance_tolerance_factor: 2.0,
};

/// The result of the test for one pair of micro-clusters.
pub struct SeparationTest {
    pub distance: f32,
    /// Whether the pair is distant, or has a significant dip.
    pub is_separated: bool,
    /// Whether the pair is consistent with two Gaussians of equal covariance.
    pub is_homoscedastic: bool,
}

impl SeparationTest {
    /// Tests two micro-clusters, whose rows are `points`. `was_separated` relaxes the thresholds.
    pub fn run(
        [first, second]: [&MicroCluster; 2],
        points: [&ScaledPoints; 2],
        was_separated: bool,
    ) -> Self {
        let thresholds = if was_separated { &RELAXED_THRESHOLDS } else { &STRICT_THRESHOLDS };
        let estimated_distance = first.estimate_distance(second);
        let is_distant =
            estimated_distance > ESTIMATED_SEPARATION_DISTANCE && first.level_costs.is_empty();
        let mut test = if is_distant {
            Self::from_distance(estimated_distance)
        } else {
            let discriminant = LinearDiscriminant::new(first, second);
            Self::from_scores(points.map(|points| discriminant.compute_scores(points)), thresholds)
        };
        test.is_homoscedastic = test.is_homoscedastic
            && first.has_similar_covariance(second, thresholds.covariance_tolerance_factor);
        test
    }

    /// Returns the result for a `distance` that is conclusive without a dip test.
    fn from_distance(distance: f32) -> Self {
        let is_separated = distance >= SEPARATION_DISTANCE;
        Self { distance, is_separated, is_homoscedastic: is_separated }
    }

    /// Tests the discriminant scores of the two micro-clusters, the lower-scoring one first.
    fn from_scores(scores: [Vec<f32>; 2], thresholds: &SeparationThresholds) -> Self {
        let [lower_scores, upper_scores] = &scores;
        let (lower_mean, lower_std_dev) = compute_mean_and_std_dev(lower_scores);
        let (upper_mean, upper_std_dev) = compute_mean_and_std_dev(upper_scores);
        let min_std_dev = MIN_STD_DEV_FRACTION * (upper_mean - lower_mean).max(1.0).sqrt();
        let std_dev = ((lower_std_dev + upper_std_dev) / 2.0).max(min_std_dev);
        let distance = (upper_mean - lower_mean) / std_dev;
        if !(MIN_BIMODAL_DISTANCE..SEPARATION_DISTANCE).contains(&distance) {
            return Self::from_distance(distance);
        }

        // A part of a distribution with a sharp boundary has no outer tail.
        let has_gaussian_tail = |scores: &[f32], mean: f32, sign: f32| {
            let is_in_tail = |score: f32| (score - mean) * sign > TAIL_DISTANCE * std_dev;
            let observed = scores.iter().filter(|&&score| is_in_tail(score)).count() as f32;
            let expected = GAUSSIAN_TAIL_FRACTION * scores.len() as f32;
            expected >= MIN_EXPECTED_TAIL_COUNT
                && (observed - expected).abs() < expected * thresholds.max_tail_error
        };
        let std_dev_difference = (lower_std_dev - upper_std_dev).abs() / std_dev;
        let is_homoscedastic = std_dev_difference < thresholds.max_std_dev_difference
            && has_gaussian_tail(lower_scores, lower_mean, -1.0)
            && has_gaussian_tail(upper_scores, upper_mean, 1.0);

        let dip = find_dip(scores.concat(), (lower_mean + upper_mean) / 2.0, distance, std_dev);
        let taper = ((SEPARATION_DISTANCE - distance) / DIP_TAPER_DISTANCE).min(1.0);
        let is_separated = dip.z_score > thresholds.dip_z_factor * (DIP_Z_THRESHOLD * taper)
            && dip.height_ratio < thresholds.max_dip_height_ratio;
        Self { distance, is_separated, is_homoscedastic }
    }
}

/// Returns the most significant dip in `scores` between two means that are `distance` apart and
/// centered on `midpoint`.
fn find_dip(scores: Vec<f32>, midpoint: f32, distance: f32, std_dev: f32) -> HistogramDip {
    let start = midpoint - (distance / 2.0 + HISTOGRAM_MARGIN) * std_dev;
    let end = start + HISTOGRAM_WIDTH as f32 * std_dev;
    let counts: [u32; HISTOGRAM_WIDTH * BINS_PER_STD_DEV] = build_histogram(scores, start, end);
    let last_bin = ((distance + 2.0 * HISTOGRAM_MARGIN) * BINS_PER_STD_DEV as f32) as usize;
    HistogramDip::find_most_significant(&counts[..=last_bin], BINS_PER_STD_DEV)
}

/// The log odds of one micro-cluster against another, up to a constant: Fisher's discriminant on
/// the numeric axes, plus the log odds of each level.
struct LinearDiscriminant {
    direction: Vec<f32>,
    level_log_odds: Vec<LevelTable>,
}

impl LinearDiscriminant {
    /// Creates the discriminant that gives higher scores to `second`.
    fn new(first: &MicroCluster, second: &MicroCluster) -> Self {
        let precision = first.covariance.compute_pooled_precision(&second.covariance);
        let multiply_by_offset = |precision_row: &[f64]| {
            let offsets = second.mean.iter().zip(&first.mean).map(|(x, y)| f64::from(x - y));
            precision_row.iter().zip(offsets).map(|(x, y)| x * y).sum::<f64>() as f32
        };
        Self {
            direction: precision.chunks(first.mean.len().max(1)).map(multiply_by_offset).collect(),
            level_log_odds: compute_level_log_odds(first, second),
        }
    }

    fn compute_scores(&self, points: &ScaledPoints) -> Vec<f32> {
        let mut scores = points.project_onto(&self.direction);
        points.add_level_terms(&self.level_log_odds, &mut scores);
        scores
    }
}

/// Returns the log odds of `second` against `first` for each level of each nominal axis.
///
/// The most discriminative axis is zeroed. Any one nominal axis partitions the rows perfectly, so a
/// cluster needs evidence from another axis.
fn compute_level_log_odds(first: &MicroCluster, second: &MicroCluster) -> Vec<LevelTable> {
    let compute_table = |(first_costs, second_costs): (&LevelTable, &LevelTable)| {
        std::array::from_fn(|level| {
            let cost_difference =
                first_costs[level] - first_costs[NULL_LEVEL] - second_costs[level]
                    + second_costs[NULL_LEVEL];
            (cost_difference / 2.0).clamp(-MAX_LEVEL_LOG_ODDS, MAX_LEVEL_LOG_ODDS)
        })
    };
    let mut tables: Vec<LevelTable> =
        first.level_costs.iter().zip(&second.level_costs).map(compute_table).collect();
    let mean_score_differences = tables.iter().enumerate().map(|(axis, table)| {
        let fractions = second.level_fractions[axis].iter().zip(&first.level_fractions[axis]);
        fractions.zip(table).map(|((x, y), log_odds)| (x - y) * log_odds).sum::<f32>()
    });
    if let Some(axis) = find_argmax(mean_score_differences) {
        tables[axis] = [0.0; LEVEL_COUNT];
    }
    tables
}

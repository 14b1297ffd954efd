//! Initial partitions for the split search. A partition has a 0 or a 1 for each row.

use super::membership::MIN_NEW_CLUSTER_ROWS;
use super::micro_cluster::MicroCluster;
use crate::clustering::features::ScaledPoints;
use crate::data::SeededRng;
use crate::statistics::{build_histogram, compute_dot_product};
use rand::RngExt;
use std::ops::Range;

/// The iteration counts of the two direction searches. EM refines the partition afterward, so an
/// approximate direction is sufficient.
const POWER_ITERATION_COUNT: usize = 8;
const FAST_ICA_ITERATION_COUNT: usize = 8;

/// The kurtosis of a Gaussian.
const GAUSSIAN_KURTOSIS: f32 = 3.0;

/// The minimum sum of squares in a normalization, which prevents a division by zero.
const MIN_SQUARED_NORM: f32 = 1e-12;

/// The number of bins in the histogram of a projection. Thresholds lie on the bin edges.
const HISTOGRAM_BIN_COUNT: usize = 48;

/// That histogram extends this many standard deviations to each side of the mean.
const HISTOGRAM_RADIUS: f32 = 6.0;

/// Values are clamped to this magnitude, so that the outer bins count the tails.
const MAX_HISTOGRAM_VALUE: f32 = HISTOGRAM_RADIUS - 0.01;

/// The fraction of a Gaussian's variance that a threshold at its mean explains.
const GAUSSIAN_EXPLAINED_VARIANCE: f32 = 2.0 / std::f32::consts::PI;

/// The maximum explained fraction, which keeps the logarithm of the residual variance finite.
const MAX_EXPLAINED_VARIANCE: f32 = 0.999;

/// A threshold is balanced if the fraction of rows below it is in this range.
const BALANCED_FRACTIONS: Range<f32> = 0.1..0.9;

/// The log-likelihood gain per row above which it can be the score of an unbalanced threshold.
const MIN_UNBALANCED_GAIN: f32 = 0.02;

/// A threshold on one standardized projection.
struct ProjectionThreshold {
    score: f32,
    value: f32,
}

/// Partitions `points` at the best threshold on any of several projections. `null_model` is fitted
/// to all of `points`. Returns `None` if there are no numeric axes.
///
/// The projections are the principal direction, an independent component, and each original and
/// whitened axis. Whitening matters for parallel elongated clusters, which are separated along a
/// direction of low variance.
pub fn partition_by_projection(
    points: &ScaledPoints,
    null_model: &MicroCluster,
    rng: &mut SeededRng,
) -> Option<Vec<f32>> {
    let dimension = null_model.mean.len();
    if dimension == 0 {
        return None;
    }
    let project_and_standardize = |direction: &[f32]| {
        let mut projection = points.project_onto(direction);
        let center = compute_dot_product(direction, &null_model.mean);
        projection.iter_mut().for_each(|value| *value -= center);
        scale_to_unit_variance(projection)
    };
    let whitening_rows =
        (0..dimension).map(|axis| &null_model.covariance.get_whitening_row(axis)[..=axis]);
    let whitened = ScaledPoints {
        numeric_axes: whitening_rows.map(project_and_standardize).collect(),
        nominal_axes: Vec::new(),
        null_masks: points.null_masks.clone(),
    };
    let mut projections = vec![
        project_and_standardize(&find_principal_direction(null_model, rng)),
        project_on_independent_component(&whitened, rng),
    ];
    for (values, mean) in points.numeric_axes.iter().zip(&null_model.mean) {
        projections.push(scale_to_unit_variance(values.iter().map(|value| value - mean).collect()));
    }
    // The whitening matrix is triangular, so the first whitened axis is the first original axis.
    projections.extend(whitened.numeric_axes.into_iter().skip(1));
    let (threshold, projection) = projections
        .iter()
        .map(|projection| (find_best_threshold(projection), projection))
        .max_by(|(left, _), (right, _)| left.score.total_cmp(&right.score))?;
    Some(projection.iter().map(|&value| f32::from(value >= threshold.value)).collect())
}

/// Partitions `points` by the nearer of two random rows. `null_model` supplies the variances.
pub fn partition_by_random_centers(
    points: &ScaledPoints,
    null_model: &MicroCluster,
    rng: &mut SeededRng,
) -> Vec<f32> {
    let [first, second] =
        std::array::from_fn(|_| rng.random_range(0..points.len() as u32) as usize);
    // A positive margin means that the row is nearer to `second`.
    let mut margins = vec![0.0; points.len()];
    for (axis, values) in points.numeric_axes.iter().enumerate() {
        let variance = null_model.covariance.get_variance(axis) as f32;
        let difference = values[second] - values[first];
        let midpoint = (values[second] + values[first]) / 2.0;
        for (margin, value) in margins.iter_mut().zip(values) {
            *margin += (value - midpoint) * difference / variance;
        }
    }
    for levels in &points.nominal_axes {
        for (margin, &level) in margins.iter_mut().zip(levels) {
            *margin += f32::from(level == levels[second]) - f32::from(level == levels[first]);
        }
    }
    margins.into_iter().map(|margin| f32::from(margin > 0.0)).collect()
}

/// Scales `values` to a mean square of 1, which is their variance if they are centered.
fn scale_to_unit_variance(mut values: Vec<f32>) -> Vec<f32> {
    let squared_norm = compute_dot_product(&values, &values).max(MIN_SQUARED_NORM);
    let factor = (values.len() as f32 / squared_norm).sqrt();
    values.iter_mut().for_each(|value| *value *= factor);
    values
}

fn sample_direction(dimension: usize, rng: &mut SeededRng) -> Vec<f32> {
    (0..dimension).map(|_| rng.random::<f32>() - 0.5).collect()
}

/// Returns the direction of maximum variance, by power iteration.
fn find_principal_direction(micro_cluster: &MicroCluster, rng: &mut SeededRng) -> Vec<f32> {
    let dimension = micro_cluster.mean.len();
    let covariance: Vec<f32> =
        micro_cluster.covariance.as_slice().iter().map(|&entry| entry as f32).collect();
    let mut direction = sample_direction(dimension, rng);
    for _ in 0..POWER_ITERATION_COUNT {
        let product = covariance.chunks(dimension).map(|row| compute_dot_product(row, &direction));
        direction = scale_to_unit_variance(product.collect());
    }
    direction
}

/// Projects `whitened` onto a direction of extreme kurtosis, by FastICA (Hyvärinen, 1999).
fn project_on_independent_component(whitened: &ScaledPoints, rng: &mut SeededRng) -> Vec<f32> {
    let axes = &whitened.numeric_axes;
    let mut direction = sample_direction(axes.len(), rng);
    for _ in 0..FAST_ICA_ITERATION_COUNT {
        let projection = scale_to_unit_variance(whitened.project_onto(&direction));
        let contrast: Vec<f32> =
            projection.iter().map(|x| x * (x * x - GAUSSIAN_KURTOSIS)).collect();
        let gradient = axes.iter().map(|axis| compute_dot_product(axis, &contrast));
        direction = scale_to_unit_variance(gradient.collect());
    }
    scale_to_unit_variance(whitened.project_onto(&direction))
}

/// Returns the best threshold on the standardized `projection`. Its score is negative infinity if
/// no threshold has [`MIN_NEW_CLUSTER_ROWS`] rows on each side.
fn find_best_threshold(projection: &[f32]) -> ProjectionThreshold {
    let row_count = projection.len();
    let clamped = projection.iter().map(|x| x.clamp(-MAX_HISTOGRAM_VALUE, MAX_HISTOGRAM_VALUE));
    let counts: [u32; HISTOGRAM_BIN_COUNT] =
        build_histogram(clamped, -HISTOGRAM_RADIUS, HISTOGRAM_RADIUS);
    let get_value_at =
        |position: f32| (position / HISTOGRAM_BIN_COUNT as f32 * 2.0 - 1.0) * HISTOGRAM_RADIUS;
    let compute_bin_moment =
        |bin: usize| counts[bin] as f32 * get_value_at(bin as f32 + 0.5) / row_count as f32;
    let mean: f32 = (0..HISTOGRAM_BIN_COUNT).map(compute_bin_moment).sum();

    let mut best = ProjectionThreshold { score: f32::NEG_INFINITY, value: 0.0 };
    let (mut lower_count, mut lower_moment) = (0, 0.0);
    for (bin, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
        lower_count += count as usize;
        lower_moment += compute_bin_moment(bin);
        if lower_count.min(row_count - lower_count) < MIN_NEW_CLUSTER_ROWS {
            continue;
        }
        let fraction = lower_count as f32 / row_count as f32;
        let between_variance =
            (lower_moment - fraction * mean).powi(2) / (fraction * (1.0 - fraction));
        let score = score_threshold(fraction, between_variance.min(MAX_EXPLAINED_VARIANCE));
        if score > best.score {
            best = ProjectionThreshold { score, value: get_value_at(bin as f32 + 1.0) };
        }
    }
    best
}

/// Scores a threshold that has `fraction` of the rows below it. The explained variance detects two
/// clusters of similar size, and the likelihood gain detects a small, distant cluster.
fn score_threshold(fraction: f32, explained_variance: f32) -> f32 {
    let variance_score = explained_variance - GAUSSIAN_EXPLAINED_VARIANCE;
    if BALANCED_FRACTIONS.contains(&fraction) {
        return variance_score;
    }
    let entropy = -fraction * libm::logf(fraction) - (1.0 - fraction) * libm::logf(1.0 - fraction);
    let gain = -0.5 * libm::logf(1.0 - explained_variance) - entropy;
    if gain > MIN_UNBALANCED_GAIN { variance_score.max(gain) } else { variance_score }
}

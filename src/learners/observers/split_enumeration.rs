//! Enumerates the split candidates of a leaf or a rule. All candidates of one enumeration share a
//! buffer, so a visitor clones the one that it keeps.

use super::histogram::HistogramObserver;
use super::instance_encoder::InstanceEncoder;
use super::split_candidate::{CandidateSplitTest, SplitCandidate, ThresholdInterval};
use super::sufficient_statistics::SufficientStatistics;

/// The number of thresholds tried on a numeric feature, evenly spaced over its range, as in MOA.
const THRESHOLD_COUNT: usize = 10;

/// The maximum shift of a threshold by rounding, as a fraction of the distance to the next one.
const ROUNDING_TOLERANCE: f64 = 0.05;

/// Calls `visit` with each candidate on the features of `encoder`. The candidates of one feature
/// are consecutive.
pub fn visit_split_candidates(
    statistics: &SufficientStatistics,
    encoder: &InstanceEncoder,
    mut visit: impl FnMut(&SplitCandidate),
) {
    let mut candidate = SplitCandidate::new_buffer(statistics.get_class_count());
    visit_gaussian_splits(statistics, encoder, &mut candidate, &mut visit);
    visit_nominal_splits(statistics, encoder, &mut candidate, &mut visit);
}

/// Visits [`THRESHOLD_COUNT`] candidates for each non-constant numeric feature, with class counts
/// estimated from the Gaussians.
fn visit_gaussian_splits(
    statistics: &SufficientStatistics,
    encoder: &InstanceEncoder,
    candidate: &mut SplitCandidate,
    visit: &mut impl FnMut(&SplitCandidate),
) {
    let classes = &statistics.class_statistics;
    let mut cumulative_counts = Vec::with_capacity(classes.len());
    for (numeric_index, &feature) in encoder.numeric_features.iter().enumerate() {
        let gaussians = classes.iter().map(|entry| &entry.gaussians[numeric_index]);
        let min = gaussians.clone().map(|gaussian| gaussian.min).fold(f64::INFINITY, f64::min);
        let max = gaussians.clone().map(|gaussian| gaussian.max).fold(f64::NEG_INFINITY, f64::max);
        if min >= max {
            continue;
        }
        let spacing = (max - min) / (THRESHOLD_COUNT + 1) as f64;
        let tolerance = ROUNDING_TOLERANCE * spacing;
        let thresholds: [f64; THRESHOLD_COUNT] =
            std::array::from_fn(|index| min + spacing * (index + 1) as f64);
        cumulative_counts.clear();
        cumulative_counts.extend(
            gaussians.clone().map(|gaussian| gaussian.estimate_cumulative_counts(&thresholds)),
        );
        candidate.feature = feature;
        for (threshold_index, &threshold) in thresholds.iter().enumerate() {
            let (lower_counts, upper_counts) = candidate.get_binary_branches_mut();
            for (class_index, gaussian) in gaussians.clone().enumerate() {
                let lower_count = cumulative_counts[class_index][threshold_index];
                lower_counts[class_index] = lower_count;
                upper_counts[class_index] = gaussian.count - lower_count;
            }
            candidate.test = CandidateSplitTest::Threshold(ThresholdInterval {
                lower: threshold - tolerance,
                upper: threshold + tolerance,
            });
            visit(candidate);
        }
    }
}

/// Visits one multiway candidate for each nominal feature with at least two observed categories.
fn visit_nominal_splits(
    statistics: &SufficientStatistics,
    encoder: &InstanceEncoder,
    candidate: &mut SplitCandidate,
    visit: &mut impl FnMut(&SplitCandidate),
) {
    for (id_map, &cardinality) in encoder.nominal_features.iter().zip(&statistics.cardinalities) {
        if cardinality <= 1.0 {
            continue;
        }
        let mut codes = Vec::with_capacity(cardinality as usize);
        candidate.branch_class_counts.clear();
        for (code, id) in id_map.iter_categories() {
            let counts =
                statistics.class_statistics.iter().map(|entry| entry.get_category_count(id));
            if counts.clone().any(|count| count > 0) {
                codes.push(code);
                candidate.branch_class_counts.extend(counts.map(f64::from));
            }
        }
        candidate.feature = id_map.feature;
        candidate.test = CandidateSplitTest::Categories(codes);
        visit(candidate);
    }
}

/// Calls `visit` with the candidate at each cut point of `histogram` but the last. `histogram` and
/// `statistics` must have counted the same rows.
pub fn visit_histogram_splits(
    statistics: &SufficientStatistics,
    feature: usize,
    histogram: &HistogramObserver,
    visit: &mut impl FnMut(&SplitCandidate),
) {
    let class_bins =
        statistics.class_statistics.iter().map(|entry| histogram.get_bin_counts(entry.class));
    let mut candidate = SplitCandidate::new_buffer(statistics.get_class_count());
    candidate.feature = feature;
    // All rows start in the upper branch, and each cut point moves one bin to the lower branch.
    let (_, upper_counts) = candidate.get_binary_branches_mut();
    for (upper_count, bin_counts) in upper_counts.iter_mut().zip(class_bins.clone()) {
        *upper_count = bin_counts.iter().copied().map(f64::from).sum();
    }
    for (bin, &[cut_point, next_cut_point]) in
        histogram.get_cut_points().array_windows().enumerate()
    {
        let (lower_counts, upper_counts) = candidate.get_binary_branches_mut();
        for (class_index, bin_counts) in class_bins.clone().enumerate() {
            let count = bin_counts.get(bin).copied().map_or(0.0, f64::from);
            lower_counts[class_index] += count;
            upper_counts[class_index] -= count;
        }
        candidate.test = CandidateSplitTest::Threshold(ThresholdInterval {
            lower: cut_point,
            upper: (1.0 - ROUNDING_TOLERANCE) * cut_point + ROUNDING_TOLERANCE * next_cut_point,
        });
        visit(&candidate);
    }
}

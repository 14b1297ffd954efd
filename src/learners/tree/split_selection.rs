//! Selects a leaf's split by information gain and the Hoeffding bound.

use crate::learners::observers::{
    InstanceEncoder, SplitCandidate, SufficientStatistics, visit_split_candidates,
};
use crate::statistics::WeightedEntropy;

/// A split needs two branches that each take more than this fraction of the rows.
const MIN_BRANCH_FRACTION: f64 = 0.01;

/// A smaller gain, in bits, is approximation error.
const MIN_INFORMATION_GAIN: f64 = 1e-4;

/// Branch counts are estimates, so only a shortfall of more rows than this means missing values.
const ROW_COUNT_TOLERANCE: f64 = 0.5;

/// Returns the candidate with the highest information gain, if it leads both the best candidate of
/// any other feature and the unsplit leaf by at least `min_margin` bits.
pub fn select_best_split(
    statistics: &SufficientStatistics,
    encoder: &InstanceEncoder,
    min_margin: f64,
) -> Option<SplitCandidate> {
    // The leaf's entropy is an upper bound on every gain.
    let leaf_entropy = WeightedEntropy::from_counts(&statistics.list_row_counts());
    if leaf_entropy.compute_bits_per_row() <= min_margin.max(MIN_INFORMATION_GAIN) {
        return None;
    }
    let mut best_candidate: Option<SplitCandidate> = None;
    let mut best_gain = MIN_INFORMATION_GAIN;
    let mut second_gain = 0.0_f64;
    let mut count_buffer = Vec::new();
    visit_split_candidates(statistics, encoder, |candidate| {
        let gain = compute_information_gain(candidate, leaf_entropy, &mut count_buffer);
        if best_candidate.as_ref().is_some_and(|best| best.feature != candidate.feature) {
            second_gain = second_gain.max(gain.min(best_gain));
        }
        if gain > best_gain {
            best_candidate = Some(candidate.clone());
            best_gain = gain;
        }
    });
    best_candidate.filter(|_| best_gain - second_gain >= min_margin)
}

/// Returns the gain in bits per row of the leaf. Rows with a missing value gain nothing, which
/// penalizes a feature that is often missing.
#[inline]
fn compute_information_gain(
    candidate: &SplitCandidate,
    leaf_entropy: WeightedEntropy,
    count_buffer: &mut Vec<f64>,
) -> f64 {
    let row_count = leaf_entropy.row_count;
    let (mut non_missing_count, mut bits_after, mut large_branch_count) = (0.0, 0.0, 0);
    for branch in candidate.iter_branches().map(WeightedEntropy::from_counts) {
        non_missing_count += branch.row_count;
        bits_after += branch.total_bits;
        large_branch_count += usize::from(branch.row_count > MIN_BRANCH_FRACTION * row_count);
    }
    if large_branch_count < 2 {
        return 0.0;
    }
    let bits_before = if non_missing_count < row_count - ROW_COUNT_TOLERANCE {
        sum_branch_counts(candidate, count_buffer);
        WeightedEntropy::from_counts(count_buffer).total_bits
    } else {
        leaf_entropy.total_bits
    };
    (bits_before - bits_after) / row_count
}

/// Overwrites `totals` with each class's count over all branches of `candidate`.
fn sum_branch_counts(candidate: &SplitCandidate, totals: &mut Vec<f64>) {
    totals.clear();
    for class_counts in candidate.iter_branches() {
        totals.resize(class_counts.len(), 0.0);
        for (total, count) in totals.iter_mut().zip(class_counts) {
            *total += count;
        }
    }
}

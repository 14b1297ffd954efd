//! Moves a threshold on a sum away from the sums that equal it up to floating-point rounding.
//!
//! `308.7 - 300.1` and `308.6 - 300.0` lie on either side of 8.6, so that threshold would give
//! equal differences different predictions. A threshold of 8.55 or 8.65 does not.

use super::binned_column::BinnedColumnSource;
use super::binned_dataset::BinnedDataset;
use super::candidate_rule::CandidateRule;
use super::literal::{SearchLiteral, find_covered_rows, find_covered_rows_without};
use super::literal_test::LiteralTest;
use crate::rules::{BitSet, Summand, find_roundest_between};

/// A bound on the rounding error of a sum, relative to the sum of the magnitudes of its terms.
const RELATIVE_TOLERANCE: f64 = 16.0 * f64::EPSILON;
/// A term that is a multiple of this power of two is assumed to have no rounding error.
const EXACT_TERM_UNIT: f64 = 1.0 / 16.0;
/// The maximum distance that a threshold moves toward a side on which there is no other sum.
const OPEN_END_DISTANCE: f64 = 1.0;

/// Moves the thresholds of `rule` that are tied with a sum, and recomputes its covered rows.
pub fn separate_sum_thresholds(dataset: &BinnedDataset, rule: &mut CandidateRule) {
    for index in 0..rule.literals.len() {
        let SearchLiteral { column_index, ref test, .. } = rule.literals[index];
        let column = &dataset.columns[column_index];
        let (
            BinnedColumnSource::Sum(summands),
            &(LiteralTest::Above(threshold) | LiteralTest::AtMost(threshold)),
        ) = (&column.source, test)
        else {
            continue;
        };
        let rule_rows = find_covered_rows_without(&dataset.all_rows, &rule.literals, index);
        if let Some(moved) =
            find_untied_threshold(dataset, summands, &column.values, &rule_rows, threshold)
        {
            let test = match test {
                LiteralTest::Above(_) => LiteralTest::Above(moved),
                _ => LiteralTest::AtMost(moved),
            };
            rule.literals[index] = SearchLiteral::new(dataset, column_index, test);
        }
    }
    rule.covered_rows = find_covered_rows(&dataset.all_rows, &rule.literals);
}

/// Returns the roundest number between the `sums` that are tied with `threshold` and the next sum,
/// or `None` if there is no tie or no rounding. Most tied rows of `rule_rows` keep their side.
fn find_untied_threshold(
    dataset: &BinnedDataset,
    summands: &[Summand],
    sums: &[f64],
    rule_rows: &BitSet,
    threshold: f64,
) -> Option<f64> {
    let iter_terms = |row: usize| {
        (summands.iter())
            .map(move |summand| summand.weight * dataset.rows.get_column(summand.feature)[row])
    };
    let compute_tolerance = |row| RELATIVE_TOLERANCE * iter_terms(row).map(f64::abs).sum::<f64>();
    let tied_rows = dataset.all_rows.clone().filter_indices(|row| {
        sums[row].is_finite() && (sums[row] - threshold).abs() <= compute_tolerance(row)
    });
    if tied_rows.iter().flat_map(iter_terms).all(|term| (term / EXACT_TERM_UNIT).fract() == 0.0) {
        return None;
    }
    let tied_rule_rows = tied_rows.intersection(rule_rows);
    let above_count = tied_rule_rows.iter().filter(|&row| sums[row] > threshold).count();
    let direction = if 2 * above_count > tied_rule_rows.count_ones() as usize { -1.0 } else { 1.0 };

    let margin = 2.0 * tied_rows.iter().map(compute_tolerance).fold(0.0, f64::max);
    let distance = (sums.iter().map(|sum| direction * (sum - threshold)))
        .filter(|&distance| distance.is_finite() && distance > 2.0 * margin)
        .reduce(f64::min)
        .unwrap_or(OPEN_END_DISTANCE.max(4.0 * margin));
    let [near, far] = [margin, distance - margin].map(|offset| threshold + direction * offset);
    Some(find_roundest_between(near.min(far), near.max(far)))
}

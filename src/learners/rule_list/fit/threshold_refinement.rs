//! Moves each threshold from a bin edge to the roundest number whose gain is near the optimum.

use super::binned_column::ColumnBinning;
use super::candidate_rule::CandidateRule;
use super::gain::GainEvaluator;
use super::literal::{SearchLiteral, find_covered_rows_without};
use super::literal_test::LiteralTest;
use super::search_context::SearchContext;
use crate::rules::find_roundest_between;
use crate::statistics::find_argmax;

/// The number of standard errors that a round threshold may lose against the optimal one.
const ROUNDING_Z: f32 = 1.3;
/// The tolerance is scaled down if the optimal threshold misclassifies less than one in this many
/// of the nearby rows. It is zero if that threshold separates them perfectly.
const NOISE_SCALE: f32 = 12.0;
/// If no row lies above a threshold, it may increase by this fraction of its magnitude.
const OPEN_END_MARGIN: f64 = 1.0 / 16.0;

/// The value of a row, and the gain of having that row at or below the threshold.
struct RowGain {
    value: f64,
    gain: f32,
}

/// The thresholds from `start` up to the next distinct value, which all split the rows equally.
struct ThresholdCandidate {
    start: f64,
    /// The sum of the gains of the rows at or below `start`.
    gain: f32,
    /// The sum of their squared gains.
    variance: f32,
}

/// Refines each threshold of `rule` on the exact values of the rows in the adjacent bins.
pub fn refine_thresholds(
    context: &SearchContext,
    rule: &mut CandidateRule,
    evaluator: &GainEvaluator,
) {
    let relevant_rows = evaluator.corrected_rows.union(&evaluator.corrupted_rows);
    for index in 0..rule.literals.len() {
        let SearchLiteral { column_index, ref test, .. } = rule.literals[index];
        let column = &context.dataset.columns[column_index];
        let (
            ColumnBinning::Numeric(edges),
            &(LiteralTest::Above(threshold) | LiteralTest::AtMost(threshold)),
        ) = (&column.binning, test)
        else {
            continue;
        };
        let is_at_most = matches!(test, LiteralTest::AtMost(_));

        // The search spans one whole bin on each side, plus the threshold's bin unless at an edge.
        let bin = edges.find_bin(threshold);
        let lower_bin =
            bin.saturating_sub(if edges.get_upper_edge(bin) == threshold { 1 } else { 2 });
        let upper_bin = (bin + 1).min(edges.get_bin_count() - 1);
        let limits = (edges.get_upper_edge(lower_bin), edges.get_upper_edge(upper_bin));
        let mut covered_rows =
            find_covered_rows_without(context.active_rows, &rule.literals, index);
        let mut nearby_rows =
            column.get_bin_mask(lower_bin).difference(column.get_bin_mask(upper_bin));
        nearby_rows.intersect_with(&covered_rows);
        nearby_rows.intersect_with(&relevant_rows);

        let sign = if is_at_most { 1.0 } else { -1.0 };
        let compute_row_gain = |row| {
            let gain = if evaluator.corrected_rows.contains(row) {
                1.0
            } else {
                -evaluator.corruption_cost
            };
            RowGain { value: column.values[row], gain: sign * gain }
        };
        let mut rows: Vec<RowGain> = nearby_rows.iter().map(compute_row_gain).collect();
        rows.sort_unstable_by(|a, b| a.value.total_cmp(&b.value));
        let Some(rounded) = find_rounded_threshold(&rows, limits, threshold) else { continue };

        let test =
            if is_at_most { LiteralTest::AtMost(rounded) } else { LiteralTest::Above(rounded) };
        rule.literals[index] = SearchLiteral::new(context.dataset, column_index, test);
        covered_rows.intersect_with(&rule.literals[index].covered_rows);
        rule.covered_rows = covered_rows;
    }
}

/// Returns the roundest near-optimal threshold, or `None` if `threshold` already is one.
fn find_rounded_threshold(rows: &[RowGain], limits: (f64, f64), threshold: f64) -> Option<f64> {
    let (start, end) = find_near_optimal_range(rows, limits, threshold);
    let rounded = find_roundest_between(start, end);
    let keeps_threshold = rounded == threshold
        || ((start..end).contains(&threshold)
            && count_significant_digits(threshold) <= count_significant_digits(rounded));
    (!keeps_threshold).then_some(rounded)
}

/// Returns the half-open range of thresholds within `limits` whose gain is not significantly below
/// the optimum. `rows` must be sorted by value.
fn find_near_optimal_range(rows: &[RowGain], limits: (f64, f64), threshold: f64) -> (f64, f64) {
    // An infinite limit is replaced by a value near the rows, so that the test excludes some rows.
    let (mut start, mut end) = limits;
    if !start.is_finite() {
        start = rows.first().map_or(threshold, |row| row.value.min(threshold));
    }
    if !end.is_finite() {
        end = match rows.last() {
            Some(row) if row.value > threshold => row.value,
            _ => threshold.next_up() + threshold.abs() * OPEN_END_MARGIN,
        };
    }

    let mut splits = Vec::with_capacity(rows.len() + 1);
    splits.push(ThresholdCandidate { start, gain: 0.0, variance: 0.0 });
    let (mut gain, mut variance, mut total_weight) = (0.0, 0.0, 0.0);
    for row in rows.iter().take_while(|row| row.value < end) {
        gain += row.gain;
        variance += row.gain * row.gain;
        total_weight += row.gain.abs();
        splits.pop_if(|split| split.start == row.value);
        splits.push(ThresholdCandidate { start: row.value, gain, variance });
    }

    let best_index = find_argmax(splits.iter().map(|split| split.gain)).unwrap_or_default();
    let best = &splits[best_index];
    let perfect_gain = (total_weight + gain) / 2.0;
    let noise_level =
        (NOISE_SCALE * (perfect_gain - best.gain) / (total_weight + 1.0)).clamp(0.0, 1.0);
    let is_near_optimal = |split: &ThresholdCandidate| {
        let standard_error = (noise_level * (split.variance - best.variance).abs()).sqrt();
        best.gain - split.gain <= ROUNDING_Z * standard_error
    };
    let first_split = splits.iter().find(|split| is_near_optimal(split));
    let last_index = splits.iter().rposition(is_near_optimal).unwrap_or(best_index);
    (
        first_split.map_or(threshold, |split| split.start),
        splits.get(last_index + 1).map_or(end, |split| split.start),
    )
}

/// Returns the number of digits in the shortest decimal mantissa of `number`, or 0 for zero.
fn count_significant_digits(number: f64) -> usize {
    if number == 0.0 {
        return 0;
    }
    format!("{number:e}")
        .bytes()
        .take_while(|&byte| byte != b'e')
        .filter(u8::is_ascii_digit)
        .count()
}

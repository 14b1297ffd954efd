//! Finds sums of two features whose oblique boundary outperforms a rule's two thresholds on them.
//!
//! Such a sum may matter only among the rows that pass the rule's other literals, so a regression
//! on all rows would miss it.

use super::binned_column::BinnedColumnSource;
use super::binned_dataset::BinnedDataset;
use super::candidate_list::CandidateRuleList;
use super::candidate_rule::CandidateRule;
use super::literal::{SearchLiteral, find_covered_rows};
use super::literal_test::LiteralTest;
use super::row_sample::WeightedRowSample;
use super::search_context::SearchContext;
use super::search_params::SearchParams;
use super::sum_columns::{MAX_SUM_COLUMNS, build_sum_column, iter_sums, sort_summands};
use crate::rules::{BitSet, Summand};

/// The number of rules, from the first, whose pairs of literals are searched.
const MAX_SEARCHED_RULES: usize = 12;
/// The weight magnitudes that are tried, simplest first. Unequal pairs are then tried in reverse.
const CANDIDATE_WEIGHTS: [[f64; 2]; 7] =
    [[1.0, 1.0], [1.0, 2.0], [1.0, 3.0], [1.0, 4.0], [1.0, 5.0], [2.0, 3.0], [1.0, 10.0]];
/// The gain that a sum needs over the two thresholds, in standard errors of their error count.
const MIN_GAIN_Z: f32 = 1.5;
/// The further gain, in rows, by which a pair of weights must exceed the best so far.
const MIN_IMPROVEMENT_ROWS: f32 = 1.0;

struct PairwiseSum {
    summands: [Summand; 2],
    /// The gain over the two thresholds, in rows.
    gain: f32,
}

/// Adds the sums with the highest gains to `dataset`, at most one for each pair of features.
pub fn add_pairwise_sums(
    dataset: &mut BinnedDataset,
    list: &CandidateRuleList,
    params: SearchParams,
) {
    let context = SearchContext::new(dataset, params);
    let mut sums = Vec::new();
    for rule in list.rules.iter().take(MAX_SEARCHED_RULES) {
        for (index, second) in rule.literals.iter().enumerate() {
            for first in &rule.literals[..index] {
                sums.extend(find_pairwise_sum(&context, rule, [first, second]));
            }
        }
    }
    sums.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    let mut used_pairs: Vec<[usize; 2]> = Vec::new();
    for PairwiseSum { mut summands, .. } in sums {
        let mut features = summands.map(|summand| summand.feature);
        features.sort_unstable();
        if used_pairs.len() < MAX_SUM_COLUMNS && !used_pairs.contains(&features) {
            used_pairs.push(features);
            normalize_sign(dataset, &mut summands);
            sort_summands(&mut summands);
            let column = build_sum_column(dataset, summands.to_vec(), params.max_bins);
            dataset.columns.extend(column);
        }
    }
}

/// Negates `summands` if both weights are negative, or if they form a difference that is negative
/// on most rows. The positive form is easier to read.
fn normalize_sign(dataset: &BinnedDataset, summands: &mut [Summand; 2]) {
    let is_mostly_negative = match summands.map(|summand| summand.weight < 0.0) {
        [true, true] => true,
        [false, false] => false,
        _ => {
            let sample = &dataset.quantile_sample;
            2 * iter_sums(dataset, summands, sample).filter(|&sum| sum < 0.0).count() > sample.len()
        }
    };
    if is_mostly_negative {
        summands.iter_mut().for_each(|summand| summand.weight = -summand.weight);
    }
}

/// Returns the best sum to replace the `pair` of literals of `rule`, if its gain is significant.
fn find_pairwise_sum(
    context: &SearchContext,
    rule: &CandidateRule,
    pair: [&SearchLiteral; 2],
) -> Option<PairwiseSum> {
    let dataset = context.dataset;
    let first = build_signed_summand(dataset, pair[0])?;
    let second = build_signed_summand(dataset, pair[1])?;
    if first.feature == second.feature {
        return None;
    }
    let column_indices = pair.map(|literal| literal.column_index);
    let other_literals =
        rule.literals.iter().filter(|literal| !column_indices.contains(&literal.column_index));
    let rows = find_covered_rows(context.active_rows, other_literals);
    let class_rows = &dataset.rows_by_class[rule.class_index];
    let sample_rows = |rows: &BitSet| {
        let mean_weight = dataset.sum_weights(rows) / rows.count_ones().max(1) as f32;
        WeightedRowSample::new(context, rows, mean_weight)
    };
    let positives = sample_rows(&rows.intersection(class_rows));
    let negatives = sample_rows(&rows.difference(class_rows));
    let row_gains: Vec<(usize, f32)> = positives
        .iter_weighted_rows()
        .chain(negatives.iter_weighted_rows().map(|(row, weight)| (row, -weight)))
        .collect();
    let baseline_gain: f32 = row_gains
        .iter()
        .filter(|&&(row, _)| rule.covered_rows.contains(row))
        .map(|(_, gain)| gain)
        .sum();
    let margin = MIN_GAIN_Z * (positives.total_weight - baseline_gain).max(1.0).sqrt();

    let [first_values, second_values] = column_indices.map(|index| &*dataset.columns[index].values);
    let reversed_weights = CANDIDATE_WEIGHTS[1..].iter().map(|&[a, b]| [b, a]);
    let (mut best_gain, mut best_summands) = (baseline_gain + margin, None);
    for [first_scale, second_scale] in CANDIDATE_WEIGHTS.into_iter().chain(reversed_weights) {
        let first = Summand { weight: first_scale * first.weight, ..first };
        let second = Summand { weight: second_scale * second.weight, ..second };
        let gain = compute_max_threshold_gain(row_gains.iter().map(|&(row, gain)| {
            (first.weight * first_values[row] + second.weight * second_values[row], gain)
        }));
        if gain > best_gain + MIN_IMPROVEMENT_ROWS {
            (best_gain, best_summands) = (gain, Some([first, second]));
        }
    }
    Some(PairwiseSum { summands: best_summands?, gain: best_gain - baseline_gain })
}

/// Returns the maximum total gain of the `rows` above any threshold. Each is a value and a gain.
fn compute_max_threshold_gain(rows: impl Iterator<Item = (f64, f32)>) -> f32 {
    let mut rows: Vec<(f64, f32)> = rows.filter(|(value, _)| value.is_finite()).collect();
    // Among equal values the losses come first, so that splitting a tie cannot inflate the maximum.
    rows.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.total_cmp(&b.1)));
    let (mut total_gain, mut max_gain) = (0.0, 0.0_f32);
    for (_, gain) in rows {
        total_gain += gain;
        max_gain = max_gain.max(total_gain);
    }
    max_gain
}

/// Returns the feature of `literal` with the sign under which larger values pass, or `None` unless
/// it is a threshold on a single feature.
fn build_signed_summand(dataset: &BinnedDataset, literal: &SearchLiteral) -> Option<Summand> {
    let BinnedColumnSource::Feature(feature) = dataset.columns[literal.column_index].source else {
        return None;
    };
    match literal.test {
        LiteralTest::Above(_) => Some(Summand { feature, weight: 1.0 }),
        LiteralTest::AtMost(_) => Some(Summand { feature, weight: -1.0 }),
        LiteralTest::InSet { .. } => None,
    }
}

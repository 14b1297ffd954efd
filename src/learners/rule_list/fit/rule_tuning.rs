//! Removes, replaces and adds literals of one rule, given the rules after it.

use super::candidate_rule::CandidateRule;
use super::gain::GainEvaluator;
use super::literal::{count_conditions, find_covered_rows_without};
use super::literal_search::find_best_literal;
use super::row_sample::WeightedRowSample;
use super::search_context::SearchContext;
use super::search_heuristic::SearchHeuristic;

/// The gain that a literal needs besides `prune_z` standard errors, in rows of the lower weight.
const MIN_LITERAL_GAIN: f32 = 1.0;
/// The number of standard errors that an added literal, or one on another column, must gain.
const OTHER_COLUMN_Z: f32 = 1.5;
/// The number of standard errors that a replacement on the same column must gain.
const SAME_COLUMN_Z: f32 = 0.5;
/// A search is skipped unless a perfect literal would gain more than this many rows.
const MIN_POTENTIAL_GAIN: f32 = 8.0;

/// Removes the literals without a significant gain, from last to first. At least one remains.
pub fn prune_literals(
    context: &SearchContext,
    rule: &mut CandidateRule,
    evaluator: &GainEvaluator,
) {
    let min_gain = MIN_LITERAL_GAIN * evaluator.corruption_cost.min(1.0);
    for index in (0..rule.literals.len()).rev() {
        if rule.literals.len() == 1 {
            return;
        }
        let generalized_rows =
            find_covered_rows_without(context.active_rows, &rule.literals, index);
        let removal = evaluator.estimate_gain(&generalized_rows.difference(&rule.covered_rows));
        let literal_gain = -removal.net_gain;
        if literal_gain < min_gain + context.params.prune_z * removal.standard_error {
            rule.literals.remove(index);
            rule.covered_rows = generalized_rows;
        }
    }
}

/// Replaces each literal in turn, and then appends one, wherever the gain is significant.
pub fn revise_literals(
    context: &SearchContext,
    rule: &mut CandidateRule,
    evaluator: &GainEvaluator,
) {
    rule.is_tuned = true;
    for index in 0..rule.literals.len() {
        revise_literal(context, rule, evaluator, index);
    }
    if count_conditions(&rule.literals) < context.options.max_conditions {
        revise_literal(context, rule, evaluator, rule.literals.len());
    }
}

/// Searches for a better literal at `index`. An `index` past the last literal appends one.
fn revise_literal(
    context: &SearchContext,
    rule: &mut CandidateRule,
    evaluator: &GainEvaluator,
    index: usize,
) {
    let mut rows = find_covered_rows_without(context.active_rows, &rule.literals, index);
    let positive_rows = rows.intersection(&evaluator.corrected_rows);
    let current_gain = evaluator.estimate_gain(&rule.covered_rows).net_gain;
    if positive_rows.count_ones() as f32 - current_gain <= MIN_POTENTIAL_GAIN {
        return;
    }
    let negative_rows = rows.intersection(&evaluator.corrupted_rows);
    let positives = WeightedRowSample::new(context, &positive_rows, 1.0);
    let negatives = WeightedRowSample::new(context, &negative_rows, evaluator.corruption_cost);
    let Some(literal) =
        find_best_literal(context.dataset, &positives, &negatives, SearchHeuristic::NetGain)
    else {
        return;
    };
    rows.intersect_with(&literal.covered_rows);
    let is_same_column =
        rule.literals.get(index).is_some_and(|old| old.column_index == literal.column_index);
    let z = if is_same_column { SAME_COLUMN_Z } else { OTHER_COLUMN_Z };
    if !evaluator.estimate_gain_change(&rule.covered_rows, &rows).is_significant(z) {
        return;
    }
    let mut literals = rule.literals.clone();
    match literals.get_mut(index) {
        Some(old_literal) => *old_literal = literal,
        None => literals.push(literal),
    }
    if count_conditions(&literals) <= context.options.max_conditions {
        (rule.literals, rule.covered_rows) = (literals, rows);
    }
}

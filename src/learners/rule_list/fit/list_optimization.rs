//! Local search on a list: tunes each rule, inserts exceptions, appends rules and prunes rules.

use super::binned_dataset::rank_classes_by_weight;
use super::candidate_list::CandidateRuleList;
use super::candidate_rule::CandidateRule;
use super::gain::GainEvaluator;
use super::rule_growth::grow_literals;
use super::rule_tuning::{prune_literals, revise_literals};
use super::search_context::SearchContext;
use super::threshold_refinement::refine_thresholds;
use crate::rules::BitSet;
use crate::statistics::find_argmax;

/// The minimum number of a rule's errors on one class for which an exception is searched.
const MIN_EXCEPTION_ERRORS: f32 = 16.0;
/// The number of standard errors that an exception must gain.
const EXCEPTION_Z: f32 = 2.0;
/// The number of classes, in descending order of a rule's errors, that may get an exception.
const MAX_EXCEPTION_CLASSES: usize = 3;
/// The number of rules that may be grown beyond `max_rules`, before the weakest are pruned.
pub const MAX_EXCESS_RULES: usize = 8;
/// Rule growth assumes that at least the rule capacity divided by this value is still free.
const MIN_FREE_SLOT_DIVISOR: usize = 4;

/// What a pass over the list does besides tuning literals.
#[derive(Clone, Copy, PartialEq)]
enum TuningPass {
    InsertExceptions,
    RefineThresholds,
}

/// Grows and tunes the rules of `list`, and keeps those with a significant gain.
pub fn optimize_list(context: &SearchContext, list: &mut CandidateRuleList) {
    if list.rules.is_empty() {
        append_rules(context, list, context.active_rows.clone());
    }
    for _ in 0..context.params.round_count {
        list.rules.iter_mut().for_each(|rule| rule.is_tuned = false);
        let uncovered_rows = tune_rules(context, list, TuningPass::InsertExceptions);
        append_rules(context, list, uncovered_rows);
        tune_rules(context, list, TuningPass::RefineThresholds);
        prune_rules(context, list);
    }
}

/// Tunes each rule against the later rules, removes it unless its gain is significant, and updates
/// the default class. Returns the rows that no rule covers.
fn tune_rules(context: &SearchContext, list: &mut CandidateRuleList, pass: TuningPass) -> BitSet {
    let dataset = context.dataset;
    let correct_by_suffix = list.find_correct_rows_by_suffix(dataset);
    let mut remaining_rows = context.active_rows.clone();
    let rules = std::mem::take(&mut list.rules);
    for (mut rule, later_correct_rows) in rules.into_iter().zip(&correct_by_suffix[1..]) {
        let evaluator =
            GainEvaluator::new(dataset, rule.class_index, &remaining_rows, later_correct_rows);
        prune_literals(context, &mut rule, &evaluator);
        if !rule.is_tuned {
            revise_literals(context, &mut rule, &evaluator);
            prune_literals(context, &mut rule, &evaluator);
        }
        if pass == TuningPass::RefineThresholds {
            refine_thresholds(context, &mut rule, &evaluator);
        }
        if evaluator.compute_gain_margin(&rule.covered_rows, context.params.rule_z) < 0.0 {
            continue;
        }
        if pass == TuningPass::InsertExceptions
            && let Some(exception) =
                find_exception_rule(context, list, &rule, &remaining_rows, later_correct_rows)
        {
            remaining_rows.difference_with(&exception.covered_rows);
            list.rules.push(exception);
        }
        remaining_rows.difference_with(&rule.covered_rows);
        list.rules.push(rule);
    }
    if context.options.explained_class.is_none() {
        let class_totals = dataset.sum_weights_by_class(&remaining_rows);
        if let Some(majority_class) = find_argmax(&class_totals)
            && class_totals[majority_class] > class_totals[list.default_class_index]
        {
            list.default_class_index = majority_class;
        }
    }
    remaining_rows
}

/// Appends rules for `uncovered_rows` by sequential covering, until no class yields another.
fn append_rules(context: &SearchContext, list: &mut CandidateRuleList, mut uncovered_rows: BitSet) {
    let dataset = context.dataset;
    // `max_rules` includes the default rule.
    let capacity = context.options.max_rules - 1;
    let excess_count = MAX_EXCESS_RULES.min(capacity);
    let max_length = (capacity + excess_count).max(list.rules.len() + excess_count / 2);
    let default_class_rows = &dataset.rows_by_class[list.default_class_index];
    let mut is_exhausted = vec![false; dataset.get_class_count()];
    is_exhausted[list.default_class_index] = true;
    while list.rules.len() < max_length {
        let class_totals = dataset.sum_weights_by_class(&uncovered_rows);
        let Some(class_index) = rank_classes_by_weight(&class_totals)
            .into_iter()
            .find(|&index| !is_exhausted[index] && class_totals[index] > 0.0)
        else {
            return;
        };
        // Growth also penalizes rows of a third class, because later rules could not reach them.
        let other_class_rows = context.active_rows.difference(&dataset.rows_by_class[class_index]);
        let one_vs_rest =
            GainEvaluator::new(dataset, class_index, &uncovered_rows, &other_class_rows);
        let free_slot_count = count_free_slots(capacity, list.rules.len());
        let literals =
            grow_literals(context, &one_vs_rest, &one_vs_rest.corrected_rows, free_slot_count);
        let rule = CandidateRule::new(context, literals, class_index);
        let evaluator =
            GainEvaluator::new(dataset, class_index, &uncovered_rows, default_class_rows);
        if rule.literals.is_empty()
            || evaluator.compute_gain_margin(&rule.covered_rows, context.params.rule_z) < 0.0
        {
            is_exhausted[class_index] = true;
        } else {
            uncovered_rows.difference_with(&rule.covered_rows);
            list.rules.push(rule);
        }
    }
}

/// Returns the number of free slots that rule growth assumes in a list of `rule_count` rules.
pub fn count_free_slots(capacity: usize, rule_count: usize) -> usize {
    capacity.saturating_sub(rule_count).max(capacity.div_ceil(MIN_FREE_SLOT_DIVISOR))
}

/// Removes the rule with the lowest gain margin while that is negative or the list is too long.
fn prune_rules(context: &SearchContext, list: &mut CandidateRuleList) {
    let dataset = context.dataset;
    loop {
        let correct_by_suffix = list.find_correct_rows_by_suffix(dataset);
        let partition = list.partition_rows(context.active_rows);
        let compute_weighted_margin = |(index, rule): (usize, &CandidateRule)| {
            let rows = &partition[index];
            GainEvaluator::new(dataset, rule.class_index, rows, &correct_by_suffix[index + 1])
                .compute_gain_margin(rows, context.params.rule_z)
                * dataset.class_weights[rule.class_index]
        };
        let margins: Vec<f32> =
            list.rules.iter().enumerate().map(compute_weighted_margin).collect();
        let is_too_long = list.rules.len() >= context.options.max_rules;
        match find_argmax(margins.iter().map(|margin| -margin)) {
            Some(index) if is_too_long || margins[index] < 0.0 => list.rules.remove(index),
            _ => return,
        };
    }
}

/// Returns a rule to insert before `rule` that corrects its errors on one class. `remaining_rows`
/// reach `rule`, and the rules after it classify `later_correct_rows` correctly.
fn find_exception_rule(
    context: &SearchContext,
    list: &CandidateRuleList,
    rule: &CandidateRule,
    remaining_rows: &BitSet,
    later_correct_rows: &BitSet,
) -> Option<CandidateRule> {
    let dataset = context.dataset;
    let decided_rows = remaining_rows.intersection(&rule.covered_rows);
    let mut error_weights = dataset.sum_weights_by_class(&decided_rows);
    error_weights[rule.class_index] = 0.0;
    if !list.allows_default_class_exceptions || context.options.explained_class.is_some() {
        error_weights[list.default_class_index] = 0.0;
    }
    let correct_rows =
        rule.covered_rows.select_bits(&dataset.rows_by_class[rule.class_index], later_correct_rows);
    let grow_exception = |class_index: usize| {
        let evaluator = GainEvaluator::new(dataset, class_index, remaining_rows, &correct_rows);
        let positive_rows = decided_rows.intersection(&evaluator.corrected_rows);
        let literals =
            grow_literals(context, &evaluator, &positive_rows, context.options.max_rules);
        let exception = CandidateRule::new(context, literals, class_index);
        let gain = evaluator.estimate_gain(&exception.covered_rows);
        (!exception.literals.is_empty() && gain.is_significant(EXCEPTION_Z)).then_some(exception)
    };
    rank_classes_by_weight(&error_weights)
        .into_iter()
        .take(MAX_EXCEPTION_CLASSES)
        .filter(|&index| {
            error_weights[index] >= MIN_EXCEPTION_ERRORS * dataset.class_weights[index]
        })
        .find_map(grow_exception)
}

//! Fills the free slots of a list with specializations: copies of a rule with one more literal.
//!
//! A specialization keeps its rule's class, but separates rows of high and low precision, so that
//! the abstention policy can answer the former and abstain on the latter.

use super::candidate_list::CandidateRuleList;
use super::candidate_rule::CandidateRule;
use super::gain::GainEvaluator;
use super::literal::count_conditions;
use super::literal_search::find_best_literal;
use super::row_sample::WeightedRowSample;
use super::search_context::SearchContext;
use super::search_heuristic::SearchHeuristic;
use super::threshold_refinement::refine_thresholds;
use crate::learners::rule_list::first_match::take_covered_rows;
use crate::rules::BitSet;
use crate::statistics::{compute_information_gain, find_argmax};

/// The minimum information that a specialization must give about the errors of its rule.
const MIN_INFORMATION_GAIN_BITS: f32 = 10.0;

struct Specialization {
    rule: CandidateRule,
    gain_bits: f32,
}

/// Repeatedly inserts the most informative specialization before its rule, up to `max_rules`.
pub fn insert_specializations(context: &SearchContext, list: &mut CandidateRuleList) {
    let mut partition = list.partition_rows(context.active_rows);
    // The default is temporarily an explicit rule, so that it can be specialized too.
    list.rules.push(CandidateRule::new(context, Vec::new(), list.default_class_index));
    let mut candidates: Vec<Option<Specialization>> = std::iter::zip(&list.rules, &partition)
        .map(|(rule, rows)| find_best_specialization(context, rule, rows))
        .collect();
    while list.rules.len() < context.options.max_rules {
        let gains = candidates
            .iter()
            .map(|candidate| candidate.as_ref().map_or(0.0, |best| best.gain_bits));
        let Some(index) = find_argmax(gains) else { break };
        let Some(Specialization { rule, .. }) = candidates[index].take() else { break };
        let decided_rows = take_covered_rows(&mut partition[index], &rule.covered_rows);
        candidates[index] =
            find_best_specialization(context, &list.rules[index], &partition[index]);
        candidates.insert(index, find_best_specialization(context, &rule, &decided_rows));
        partition.insert(index, decided_rows);
        list.rules.insert(index, rule);
    }
    list.rules.pop();
}

/// Returns the specialization of `rule` that best separates its correct and its misclassified
/// `decided_rows`, or `None` if none gains [`MIN_INFORMATION_GAIN_BITS`].
fn find_best_specialization(
    context: &SearchContext,
    rule: &CandidateRule,
    decided_rows: &BitSet,
) -> Option<Specialization> {
    let SearchContext { dataset, options, .. } = context;
    // With an explained class, only the default rule may predict another class.
    let is_pooled_default = options.explained_class.is_some() && rule.literals.is_empty();
    if is_pooled_default || count_conditions(&rule.literals) >= options.max_conditions {
        return None;
    }
    let class_rows = &dataset.rows_by_class[rule.class_index];
    let correct_rows = decided_rows.intersection(class_rows);
    let error_rows = decided_rows.difference(class_rows);
    let positives = WeightedRowSample::new(context, &correct_rows, 1.0);
    let negatives = WeightedRowSample::new(context, &error_rows, 1.0);
    if positives.total_weight == 0.0 || negatives.total_weight == 0.0 {
        return None;
    }
    let literal =
        find_best_literal(dataset, &positives, &negatives, SearchHeuristic::InformationGain)?;

    // At this cost, a subset has a positive gain if its precision exceeds that of `rule`. The
    // evaluator is inverted if `literal` selects the less precise side.
    let mut evaluator = GainEvaluator {
        corrected_rows: correct_rows,
        corrupted_rows: error_rows,
        corruption_cost: positives.total_weight / negatives.total_weight,
    };
    if evaluator.estimate_gain(&literal.covered_rows).net_gain <= 0.0 {
        evaluator = evaluator.into_inverse();
    }
    let mut split = CandidateRule::new(context, vec![literal], rule.class_index);
    refine_thresholds(context, &mut split, &evaluator);
    let subset = evaluator.count_rows(&split.covered_rows);
    let total = evaluator.count_rows(decided_rows);
    let gain_bits = compute_information_gain(
        (subset.corrected_count, subset.corrupted_count),
        (total.corrected_count, total.corrupted_count),
    );
    (gain_bits >= MIN_INFORMATION_GAIN_BITS).then(|| {
        let literals = rule.literals.iter().cloned().chain(split.literals).collect();
        Specialization { rule: CandidateRule::new(context, literals, rule.class_index), gain_bits }
    })
}

//! Searches for the list that answers the most rows at a precision of `min-precision` on new rows.
//!
//! The candidates are the most accurate list with its specializations, and the covering lists of a
//! bisection on the cost of an error. In each, any number of the least confident rules may abstain.

use super::binned_dataset::{EXPLAINED_CLASS_INDEX, POOLED_CLASS_INDEX};
use super::candidate_list::CandidateRuleList;
use super::candidate_rule::{CandidateRule, find_uncovered_rows};
use super::inner_validation::{InnerFold, ValidatedList, split_inner_folds};
use super::list_search::find_best_list;
use super::search_context::SearchContext;
use super::selective_covering::SelectiveCovering;
use super::selective_list::{SelectiveList, SelectiveRule};
use super::specialization::insert_specializations;
use crate::statistics::find_argmax;

const BISECTION_STEP_COUNT: usize = 5;
/// The maximum cost of an error, relative to the odds of the target precision.
const MAX_COST_FACTOR: f32 = 4.0;
/// Limits the target precision in that cost, so that its odds are finite.
const MAX_COST_PRECISION: f32 = 0.995;
/// If no list reaches the target, the most precise list must have this recall: the correctly
/// answered fraction of the weight of the group's classes.
const MIN_USEFUL_RECALL: f32 = 0.1;
/// A list with a lower recall almost always abstains, so it does not reach the target.
const MIN_TARGET_RECALL: f32 = 0.02;
/// The penalty for each rule and literal, in correctly answered rows.
const COMPLEXITY_PENALTY_ROWS: f32 = 1.0;

/// The predictions whose pooled precision must reach the target.
#[derive(Clone, Copy, PartialEq)]
enum PredictionGroup {
    AllClasses,
    ExplainedClass,
    /// The predictions of the other class, on the rows that no rule of the explained class covers.
    PooledClass,
}

/// The rank of a candidate list, in ascending order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum CandidateRank {
    LowRecall { correct_weight: f32 },
    BelowTarget { precision_bound: f32 },
    ReachesTarget { score: f32 },
}

/// The search for the rules of one group, and its best list so far.
struct PrecisionSearch<'a> {
    context: &'a SearchContext<'a>,
    group: PredictionGroup,
    /// The maximum number of rules, excluding the default rule.
    capacity: usize,
    target_precision: f32,
    folds: Vec<InnerFold>,
    best: Option<(CandidateRank, SelectiveList)>,
}

/// Returns a list that ends in a default rule. If no list reaches `target_precision`, returns the
/// most precise one with a useful recall. `accurate_list` is the result of a fit without one.
pub fn find_precise_list(
    context: &SearchContext,
    accurate_list: CandidateRuleList,
    target_precision: f32,
) -> SelectiveList {
    let dataset = context.dataset;
    let capacity = context.options.max_rules - 1;
    let accurate_rules = specialize_rules(context, accurate_list);
    let is_explaining = context.options.explained_class.is_some();
    let mut list = if is_explaining && dataset.get_class_count() > 1 {
        let search_explanation = |explained_capacity| {
            find_explanation(context, accurate_rules.clone(), explained_capacity, target_precision)
        };
        let (list, reaches_target) = search_explanation(capacity);
        // The explained class may have taken the slots that the other rows need.
        let needs_slots = !reaches_target && capacity > 1 && list.rules.len() >= capacity;
        match needs_slots.then(|| search_explanation(capacity.div_ceil(2))) {
            Some((shorter_list, true)) => shorter_list,
            _ => list,
        }
    } else {
        let group = PredictionGroup::AllClasses;
        PrecisionSearch::new(context, group, capacity, target_precision).find_list(accurate_rules).0
    };
    if list.rules.last().is_none_or(|last| !last.rule.literals.is_empty()) {
        let class_totals =
            dataset.sum_weights_by_class(&list.find_uncovered_rows(context.active_rows));
        let class_index = find_argmax(class_totals).filter(|_| !is_explaining);
        let rule =
            CandidateRule::new(context, Vec::new(), class_index.unwrap_or(POOLED_CLASS_INDEX));
        list.rules.push(SelectiveRule { rule, is_abstaining: true });
    }
    list
}

/// Returns at most `explained_capacity` rules for the explained class, followed by rules for the
/// remaining rows, and whether both groups reach `target_precision`.
fn find_explanation(
    context: &SearchContext,
    accurate_rules: Vec<CandidateRule>,
    explained_capacity: usize,
    target_precision: f32,
) -> (SelectiveList, bool) {
    let dataset = context.dataset;
    let (mut list, reaches_target) = PrecisionSearch::new(
        context,
        PredictionGroup::ExplainedClass,
        explained_capacity,
        target_precision,
    )
    .find_list(accurate_rules);
    let active_rows = &list.find_uncovered_rows(context.active_rows);
    let labels = dataset.rows.get_labels();
    if labels.iter().flatten().any(|label| !dataset.class_codes.contains(label)) {
        // The search cannot distinguish the pooled classes, but the default rule names only one.
        let default_label = Some(dataset.class_codes[POOLED_CLASS_INDEX]);
        let correct_count = active_rows.iter().filter(|&row| labels[row] == default_label).count();
        let is_abstaining =
            (correct_count as f32) < target_precision * active_rows.count_ones() as f32;
        let rule = CandidateRule::new(context, Vec::new(), POOLED_CLASS_INDEX);
        list.rules.push(SelectiveRule { rule, is_abstaining });
        return (list, reaches_target);
    }
    let free_slot_count = context.options.max_rules - 1 - list.rules.len();
    let pooled_context = SearchContext { active_rows, ..*context };
    let (pooled_list, pooled_reaches_target) = PrecisionSearch::new(
        &pooled_context,
        PredictionGroup::PooledClass,
        free_slot_count,
        target_precision,
    )
    .find_list(Vec::new());
    list.rules.extend(pooled_list.rules);
    (list, reaches_target && pooled_reaches_target)
}

/// Returns the rules of `list` with their specializations. They include the default rule, unless
/// a class is explained: then the default rule belongs to another group.
fn specialize_rules(context: &SearchContext, mut list: CandidateRuleList) -> Vec<CandidateRule> {
    insert_specializations(context, &mut list);
    if context.options.explained_class.is_none() {
        list.rules.push(CandidateRule::new(context, Vec::new(), list.default_class_index));
    }
    list.rules
}

impl<'a> PrecisionSearch<'a> {
    fn new(
        context: &'a SearchContext<'a>,
        group: PredictionGroup,
        capacity: usize,
        target_precision: f32,
    ) -> Self {
        let folds = split_inner_folds(context);
        Self { context, group, capacity, target_precision, folds, best: None }
    }

    /// Returns the best list, and whether it reaches the target.
    fn find_list(mut self, accurate_rules: Vec<CandidateRule>) -> (SelectiveList, bool) {
        let list = self.validate_rules(accurate_rules, |context| match self.group {
            PredictionGroup::PooledClass => Vec::new(),
            _ => specialize_rules(context, find_best_list(context, &[])),
        });
        self.record_candidates(&list);
        let is_sufficient =
            list.estimate_precision_bound(list.rules.len()) >= self.target_precision;
        if !is_sufficient && self.capacity > 0 && !self.context.dataset.columns.is_empty() {
            self.bisect_error_cost(!list.rules.is_empty());
        }
        self.best.map_or_default(|(rank, list)| {
            (list, matches!(rank, CandidateRank::ReachesTarget { .. }))
        })
    }

    /// Records the covering lists of error costs that approach the lowest that reaches the target.
    fn bisect_error_cost(&mut self, has_accurate_rules: bool) {
        let class_indices = self.list_class_indices();
        let capacity = self.capacity;
        let (mut low_cost, mut high_cost) = self.compute_cost_range(has_accurate_rules);
        for _ in 0..BISECTION_STEP_COUNT {
            let error_cost = (low_cost * high_cost).sqrt();
            let find_rules = |context: &SearchContext| {
                SelectiveCovering { context, class_indices: &class_indices, capacity, error_cost }
                    .find_rules()
            };
            let rules = find_rules(self.context);
            let rule_count = rules.len();
            let is_too_lenient = rule_count > 0 && {
                let list = self.validate_rules(rules, find_rules);
                self.record_candidates(&list);
                list.estimate_precision_bound(rule_count) < self.target_precision
            };
            if is_too_lenient {
                low_cost = error_cost;
            } else {
                high_cost = error_cost;
            }
        }
    }

    /// Returns the lowest and the highest error cost of the bisection.
    fn compute_cost_range(&self, has_accurate_rules: bool) -> (f32, f32) {
        let dataset = self.context.dataset;
        let weights = &dataset.class_weights;
        let low_cost = match self.group {
            // `miss-cost` and `balance` favor the explained class, but must not restrict the other.
            PredictionGroup::PooledClass => {
                weights[POOLED_CLASS_INDEX] / weights[EXPLAINED_CLASS_INDEX]
            }
            // The class is nowhere the most probable, so any odds above its prior odds are tried.
            PredictionGroup::ExplainedClass if !has_accurate_rules => {
                let totals = dataset.sum_weights_by_class(self.context.active_rows);
                (totals[EXPLAINED_CLASS_INDEX] / totals[POOLED_CLASS_INDEX]).min(1.0)
            }
            // At lower odds, a class cannot be the most probable.
            _ => 1.0 / (dataset.get_class_count() - 1) as f32,
        };
        // A class weight divides the cost, so the highest cost must compensate for it.
        let max_weight =
            self.list_class_indices().iter().map(|&index| weights[index]).fold(0.0, f32::max);
        let weight_ratio = max_weight / weights.iter().copied().fold(max_weight, f32::min);
        let precision = self.target_precision.min(MAX_COST_PRECISION);
        (low_cost, MAX_COST_FACTOR * (weight_ratio * precision / (1.0 - precision)).max(low_cost))
    }

    fn list_class_indices(&self) -> Vec<usize> {
        match self.group {
            PredictionGroup::AllClasses => (0..self.context.dataset.get_class_count()).collect(),
            PredictionGroup::ExplainedClass => vec![EXPLAINED_CLASS_INDEX],
            PredictionGroup::PooledClass => vec![POOLED_CLASS_INDEX],
        }
    }

    /// Validates `rules`, which `find_rules` finds again on each fold, followed by a default rule.
    fn validate_rules(
        &self,
        rules: Vec<CandidateRule>,
        find_rules: impl Fn(&SearchContext) -> Vec<CandidateRule>,
    ) -> ValidatedList {
        let rules = self.append_default_rule(self.context, rules);
        ValidatedList::new(self.context, &self.folds, rules, |context| {
            self.append_default_rule(context, find_rules(context))
        })
    }

    /// Appends the majority class of the uncovered rows, unless the group is the explained class.
    fn append_default_rule(
        &self,
        context: &SearchContext,
        mut rules: Vec<CandidateRule>,
    ) -> Vec<CandidateRule> {
        if rules.last().is_some_and(|rule| rule.literals.is_empty()) {
            return rules;
        }
        rules.truncate(self.capacity);
        let class_index = match self.group {
            PredictionGroup::ExplainedClass => return rules,
            PredictionGroup::PooledClass => POOLED_CLASS_INDEX,
            PredictionGroup::AllClasses => {
                let rows = find_uncovered_rows(context.active_rows, &rules);
                find_argmax(context.dataset.sum_weights_by_class(&rows)).unwrap_or_default()
            }
        };
        rules.push(CandidateRule::new(context, Vec::new(), class_index));
        rules
    }

    /// Updates `best` with each number of answering rules of `validated_list`.
    fn record_candidates(&mut self, validated_list: &ValidatedList) {
        let SearchContext { dataset, active_rows, .. } = *self.context;
        let class_totals = dataset.sum_weights_by_class(active_rows);
        let total_weight: f32 =
            self.list_class_indices().iter().map(|&index| class_totals[index]).sum();
        for answering_count in (1..=validated_list.rules.len()).rev() {
            let precision_bound = validated_list.estimate_precision_bound(answering_count);
            let mut list = validated_list.select_rules(answering_count);
            let correct_weight = list.sum_correct_weights(dataset, active_rows);
            let reaches_target = precision_bound >= self.target_precision
                && correct_weight >= MIN_TARGET_RECALL * total_weight;
            let mut rank = CandidateRank::LowRecall { correct_weight };
            if reaches_target {
                list.remove_redundant_rules(active_rows);
                let penalty = COMPLEXITY_PENALTY_ROWS * list.compute_complexity() as f32;
                rank = CandidateRank::ReachesTarget { score: correct_weight - penalty };
            } else if correct_weight >= MIN_USEFUL_RECALL * total_weight {
                rank = CandidateRank::BelowTarget { precision_bound };
            }
            if self.best.as_ref().is_none_or(|(best_rank, _)| rank > *best_rank) {
                list.remove_redundant_rules(active_rows);
                self.best = Some((rank, list));
            }
            // Fewer answering rules would only answer fewer rows.
            if reaches_target {
                return;
            }
        }
    }
}

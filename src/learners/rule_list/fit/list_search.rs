//! Optimizes a warm start and cold starts, and selects the best resulting list.

use super::binned_dataset::{EXPLAINED_CLASS_INDEX, POOLED_CLASS_INDEX, rank_classes_by_weight};
use super::candidate_list::CandidateRuleList;
use super::candidate_rule::CandidateRule;
use super::list_optimization::optimize_list;
use super::mdl::passes_mdl_test;
use super::rule_growth::grow_rule_with_lookahead;
use super::search_context::SearchContext;
use crate::rules::Rule;

/// The second class is also tried as the default if its row count exceeds this fraction of the
/// first class's.
const MIN_ALTERNATE_DEFAULT_FRACTION: f32 = 0.7;

/// Returns the list with the highest score, or an empty list if none passes the MDL test.
pub fn find_best_list(context: &SearchContext, previous_rules: &[Rule]) -> CandidateRuleList {
    let SearchContext { dataset, options, params, .. } = context;
    let class_totals = dataset.sum_weights_by_class(context.active_rows);
    let is_explaining = options.explained_class.is_some();
    let ranked_classes = if is_explaining {
        vec![POOLED_CLASS_INDEX, EXPLAINED_CLASS_INDEX]
    } else {
        rank_classes_by_weight(&class_totals)
    };
    let first_class = ranked_classes[0];
    if dataset.columns.is_empty() || options.max_rules == 1 {
        return CandidateRuleList::new(Vec::new(), first_class);
    }
    // A dataset with columns has at least two classes.
    let second_class = ranked_classes[1];

    let mut initial_lists = Vec::from_iter(build_warm_start_list(context, previous_rules));
    if params.uses_cold_start || initial_lists.is_empty() {
        initial_lists.push(CandidateRuleList::new(Vec::new(), first_class));
        let count_rows =
            |class_index: usize| dataset.rows_by_class[class_index].count_ones() as f32;
        if !is_explaining
            && count_rows(second_class) > MIN_ALTERNATE_DEFAULT_FRACTION * count_rows(first_class)
        {
            initial_lists.push(CandidateRuleList::new(Vec::new(), second_class));
        }
    }

    // If the explained class outweighs the others, the best rules are too general to pass the MDL
    // test. They are still better than never predicting that class.
    let skips_mdl_test =
        is_explaining && class_totals[EXPLAINED_CLASS_INDEX] > class_totals[POOLED_CLASS_INDEX];
    let optimize_and_test = |mut list: CandidateRuleList| {
        optimize_list(context, &mut list);
        let is_accepted =
            (skips_mdl_test && !list.rules.is_empty()) || passes_mdl_test(context, &list);
        is_accepted.then_some(list)
    };
    // In a final fit, a tie goes to the list whose rules name the rarer classes: it explains more.
    let compute_rank = |list: &CandidateRuleList| {
        let wins_tie = params.compares_without_sums && list.default_class_index == first_class;
        (list.compute_score(context), wins_tie)
    };
    let best_list = initial_lists
        .into_iter()
        .filter_map(optimize_and_test)
        .reduce(|best, list| if compute_rank(&list) > compute_rank(&best) { list } else { best });
    if let Some(list) = best_list {
        return list;
    }
    if params.uses_cold_start
        && let Some(rule) = grow_rule_with_lookahead(context, second_class)
        && let Some(list) = optimize_and_test(CandidateRuleList::new(vec![rule], first_class))
    {
        return list;
    }
    CandidateRuleList::new(Vec::new(), first_class)
}

/// Returns the `previous_rules` whose classes and columns are in the dataset, or `None` if no rule
/// but the default remains.
fn build_warm_start_list(
    context: &SearchContext,
    previous_rules: &[Rule],
) -> Option<CandidateRuleList> {
    let find_class_index =
        |rule: &Rule| context.dataset.class_codes.iter().position(|&code| code == rule.class);
    let (default_rule, rules) = previous_rules.split_last()?;
    let default_class_index = match context.options.explained_class {
        Some(_) => POOLED_CLASS_INDEX,
        None => find_class_index(default_rule)?,
    };
    let rules: Vec<CandidateRule> = rules
        .iter()
        .filter_map(|rule| {
            CandidateRule::from_conditions(context, &rule.conditions, find_class_index(rule)?)
        })
        .collect();
    (!rules.is_empty()).then(|| CandidateRuleList::new(rules, default_class_index))
}

//! The stages of one fit: binning, sum columns, list search, ensemble selection, and abstention.

use super::binned_dataset::BinnedDataset;
use super::candidate_list::CandidateRuleList;
use super::ensemble::{compute_ensemble_size, select_consensus_list};
use super::fitted_list::FittedRuleList;
use super::list_search::find_best_list;
use super::pairwise_sums::add_pairwise_sums;
use super::precision_search::find_precise_list;
use super::regression_sums::add_regression_sums;
use super::search_context::SearchContext;
use super::search_params::SearchParams;
use super::selective_list::SelectiveList;
use super::specialization::insert_specializations;
use super::sum_thresholds::separate_sum_thresholds;
use crate::data::Rows;
use crate::learners::rule_list::options::RuleListOptions;
use crate::rules::Rule;

/// The margin by which a list with sums must outscore the plain list, in standard errors of the
/// plain list's error count.
const SUM_Z: f32 = 0.7;

/// Fits a list to `rows`, which must all be labeled. Each of `previous_rules` is kept unless
/// another rule is better. With `min-precision`, the caller decides which rules abstain.
pub fn fit_online_list(
    rows: Rows,
    previous_rules: &[Rule],
    options: &RuleListOptions,
    params: SearchParams,
) -> FittedRuleList {
    if rows.is_empty() {
        return FittedRuleList::default();
    }
    let mut dataset = BinnedDataset::new(rows, options, params);
    let mut list = find_accurate_list(&mut dataset, previous_rules, params);
    if options.min_precision.is_some() {
        insert_specializations(&SearchContext::new(&dataset, params), &mut list);
    }
    FittedRuleList::new(&dataset, &list)
}

/// Fits a list that will be frozen. With `min-precision`, its rules are searched for that target,
/// and those that must abstain are marked.
pub fn fit_final_list(
    rows: Rows,
    previous_rules: &[Rule],
    options: &RuleListOptions,
    params: SearchParams,
) -> FittedRuleList {
    if rows.is_empty() {
        return FittedRuleList::default();
    }
    let mut dataset = BinnedDataset::new(rows, options, params);
    let accurate_list = find_accurate_list(&mut dataset, previous_rules, params);
    let context = SearchContext::new(&dataset, SearchParams::PRECISION_SEARCH);
    let mut list = match options.min_precision {
        Some(precision) => find_precise_list(&context, accurate_list, precision),
        None => SelectiveList::from_candidate_list(&context, accurate_list),
    };
    // A range whose two thresholds were tied with the same sum becomes empty.
    list.rules.retain_mut(|entry| {
        separate_sum_thresholds(&dataset, &mut entry.rule);
        entry.rule.covered_rows.count_ones() > 0
    });
    FittedRuleList::from_selective_list(&dataset, list)
}

/// Returns the list with the lowest weighted error, and adds its sum columns to `dataset`.
fn find_accurate_list(
    dataset: &mut BinnedDataset,
    previous_rules: &[Rule],
    params: SearchParams,
) -> CandidateRuleList {
    let uses_sums = dataset.options.allows_sums && !dataset.columns.is_empty();
    let list = if uses_sums && params.compares_without_sums {
        select_plain_or_sum_list(dataset, previous_rules, params)
    } else {
        if uses_sums {
            add_regression_sums(dataset, previous_rules, params);
        }
        find_best_list(&SearchContext::new(dataset, params), previous_rules)
    };
    let uses_ensemble = params.uses_ensemble && !list.rules.is_empty();
    let ensemble_size = if uses_ensemble { compute_ensemble_size(dataset, &list) } else { 0 };
    if ensemble_size > 0 { select_consensus_list(dataset, list, ensemble_size) } else { list }
}

/// Fits one list without sums and one with them. Returns the plain list, and removes the sum
/// columns from `dataset`, unless the other list is significantly better.
fn select_plain_or_sum_list(
    dataset: &mut BinnedDataset,
    previous_rules: &[Rule],
    params: SearchParams,
) -> CandidateRuleList {
    let plain_list = find_best_list(&SearchContext::new(dataset, params), previous_rules);
    let plain_column_count = dataset.columns.len();
    add_regression_sums(dataset, previous_rules, params);
    if dataset.columns.len() == plain_column_count {
        add_pairwise_sums(dataset, &plain_list, params);
    }
    if dataset.columns.len() > plain_column_count {
        let context = SearchContext::new(dataset, params);
        let sum_list = find_best_list(&context, previous_rules);
        let margin = SUM_Z * plain_list.compute_weighted_error(&context).sqrt();
        if sum_list.compute_score(&context) > plain_list.compute_score(&context) + margin {
            return sum_list;
        }
    }
    dataset.columns.truncate(plain_column_count);
    plain_list
}

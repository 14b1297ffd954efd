//! Stabilizes a fit by selecting among lists that are grown on random subsamples of the rows.
//!
//! Many lists fit the rows about equally well, and the top score is partly noise. The list that
//! also agrees most with the others is more accurate on new rows, and changes less when a few
//! training rows change.

use super::binned_dataset::BinnedDataset;
use super::candidate_list::CandidateRuleList;
use super::candidate_rule::CandidateRule;
use super::list_optimization::optimize_list;
use super::search_context::SearchContext;
use super::search_params::SearchParams;
use crate::data::SeededRng;
use crate::rules::BitSet;
use crate::statistics::find_argmax;
use rand::{RngExt, SeedableRng};

/// The maximum number of lists that are grown besides the initial one.
const MAX_ENSEMBLE_SIZE: u64 = 24;
/// The approximate number of cells that all members may read. A larger fit gets fewer members.
const CELL_READ_BUDGET: u64 = 60_000_000;
/// In the cost estimate, the maximum number of rows that one literal search reads of each column.
const SAMPLED_ROWS_PER_SEARCH: u64 = 1024;
/// In the cost estimate, the number of rows whose bit set operations cost as much as one cell.
const BIT_SET_ROWS_PER_CELL: u64 = 2;
/// In the cost estimate, the number of searches for each class beyond the list's complexity.
const SEARCHES_PER_CLASS: usize = 4;

/// The seed is constant, so that a fit is a function of its rows.
const SUBSAMPLE_SEED: u64 = 0;
/// The probability that a row is in the subsample of a member.
const SUBSAMPLE_FRACTION: f64 = 0.7;
/// The score of agreeing with all members on a row, relative to classifying a row correctly.
const AGREEMENT_WEIGHT: f32 = 0.3;
/// The penalty for each row by which a class's prediction count differs from the members' mean.
const IMBALANCE_PENALTY: f32 = 0.25;

/// Returns the number of lists like `initial_list` that [`CELL_READ_BUDGET`] allows. It can be 0.
pub fn compute_ensemble_size(dataset: &BinnedDataset, initial_list: &CandidateRuleList) -> u64 {
    let row_count = dataset.rows.len() as u64;
    let cells_per_search = dataset.columns.len() as u64 * row_count.min(SAMPLED_ROWS_PER_SEARCH)
        + row_count / BIT_SET_ROWS_PER_CELL;
    let search_count =
        initial_list.compute_complexity() + SEARCHES_PER_CLASS * dataset.get_class_count();
    (CELL_READ_BUDGET / (cells_per_search * search_count as u64)).min(MAX_ENSEMBLE_SIZE)
}

/// Grows `ensemble_size` lists besides `initial_list`, and returns the one with the highest sum of
/// score and agreement.
pub fn select_consensus_list(
    dataset: &BinnedDataset,
    initial_list: CandidateRuleList,
    ensemble_size: u64,
) -> CandidateRuleList {
    let context = SearchContext::new(dataset, SearchParams::ENSEMBLE_REFINEMENT);
    let mut rng = SeededRng::seed_from_u64(SUBSAMPLE_SEED);
    let default_class_index = initial_list.default_class_index;
    let mut members = vec![initial_list];
    for member_index in 0..ensemble_size {
        let mut list = CandidateRuleList::new(Vec::new(), default_class_index);
        list.allows_default_class_exceptions = member_index.is_multiple_of(2);
        grow_member(&context, &mut list, &mut rng);
        members.push(list);
    }

    let predictions: Vec<Vec<BitSet>> =
        members.iter().map(|list| group_rows_by_prediction(dataset, list)).collect();
    let min_class_weight = dataset.class_weights.iter().copied().fold(1.0, f32::min);
    let scores = members.iter().zip(&predictions).map(|(list, predicted_rows)| {
        list.compute_score(&context)
            + min_class_weight * compute_agreement(predicted_rows, &predictions)
    });
    let best_index = find_argmax(scores).unwrap_or_default();
    members.swap_remove(best_index)
}

/// Optimizes `list` on a random subsample, and then on all rows with the parameters of `context`.
fn grow_member(context: &SearchContext, list: &mut CandidateRuleList, rng: &mut SeededRng) {
    let is_sampled: Vec<bool> =
        (0..context.dataset.rows.len()).map(|_| rng.random_bool(SUBSAMPLE_FRACTION)).collect();
    let subsample_context = SearchContext {
        active_rows: &BitSet::from_predicate(&is_sampled, std::convert::identity),
        params: SearchParams::ENSEMBLE_SUBSAMPLE,
        ..*context
    };
    optimize_list(&subsample_context, list);
    // Extends the coverage of each rule from the subsample to all rows.
    for rule in &mut list.rules {
        *rule = CandidateRule::new(context, std::mem::take(&mut rule.literals), rule.class_index);
    }
    optimize_list(context, list);
}

/// Returns, for each class index, the rows for which `list` predicts it.
fn group_rows_by_prediction(dataset: &BinnedDataset, list: &CandidateRuleList) -> Vec<BitSet> {
    let empty_set = dataset.all_rows.difference(&dataset.all_rows);
    let mut predicted_rows = vec![empty_set; dataset.get_class_count()];
    for (class_index, rows) in list.iter_class_indices().zip(list.partition_rows(&dataset.all_rows))
    {
        predicted_rows[class_index] = predicted_rows[class_index].union(&rows);
    }
    predicted_rows
}

/// Returns the agreement of one member with all `members`, minus its imbalance penalty. Each member
/// is given by its [`group_rows_by_prediction`].
fn compute_agreement(predicted_rows: &[BitSet], members: &[Vec<BitSet>]) -> f32 {
    let compute_class_agreement = |(class_index, rows): (usize, &BitSet)| {
        let compute_mean = |count_rows: &dyn Fn(&BitSet) -> u32| {
            let counts = members.iter().map(|member| count_rows(&member[class_index]) as f32);
            counts.sum::<f32>() / members.len() as f32
        };
        let mean_overlap = compute_mean(&|member_rows| member_rows.count_intersection(rows));
        let imbalance = (rows.count_ones() as f32 - compute_mean(&BitSet::count_ones)).abs();
        AGREEMENT_WEIGHT * mean_overlap - IMBALANCE_PENALTY * imbalance
    };
    predicted_rows.iter().enumerate().map(compute_class_agreement).sum()
}

//! The read-only inputs of a search.

use super::binned_dataset::BinnedDataset;
use super::search_params::SearchParams;
use crate::learners::rule_list::options::RuleListOptions;
use crate::rules::BitSet;

/// A dataset, the subset of its rows that a search trains on, and the parameters of that search.
pub struct SearchContext<'a> {
    pub dataset: &'a BinnedDataset<'a>,
    pub options: &'a RuleListOptions,
    /// All rows, or the subsample of an ensemble member.
    pub active_rows: &'a BitSet,
    pub params: SearchParams,
}

impl<'a> SearchContext<'a> {
    /// Creates the context of a search on all rows of `dataset`.
    pub fn new(dataset: &'a BinnedDataset<'a>, params: SearchParams) -> Self {
        Self { dataset, options: dataset.options, active_rows: &dataset.all_rows, params }
    }
}

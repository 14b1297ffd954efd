//! Batch induction of an ordered rule list, by improving the previous list and empty ones.
//!
//! Start at `pipeline`. The files form these layers, and none imports from a later layer:
//!
//! | Layer | Files |
//! |---|---|
//! | Data | `search_params`, `literal_test`, `binned_column`, `binned_dataset`, `search_context` |
//! | Candidates | `literal`, `candidate_rule`, `candidate_list`, `gain` |
//! | One literal | `row_sample`, `search_heuristic`, `literal_search` |
//! | One rule | `rule_growth`, `rule_tuning`, `threshold_refinement`, `sum_thresholds` |
//! | Sum columns | `sum_columns`, `stepwise_regression`, `regression_sums`, `pairwise_sums` |
//! | One list | `list_optimization`, `mdl`, `list_search`, `ensemble`, `specialization` |
//! | Precision | `selective_list`, `selective_covering`, `inner_validation`, `precision_search` |
//! | Result | `fitted_list`, `pipeline` |

mod binned_column;
mod binned_dataset;
mod candidate_list;
mod candidate_rule;
mod ensemble;
mod fitted_list;
mod gain;
mod inner_validation;
mod list_optimization;
mod list_search;
mod literal;
mod literal_search;
mod literal_test;
mod mdl;
mod pairwise_sums;
mod pipeline;
mod precision_search;
mod regression_sums;
mod row_sample;
mod rule_growth;
mod rule_tuning;
mod search_context;
mod search_heuristic;
mod search_params;
mod selective_covering;
mod selective_list;
mod specialization;
mod stepwise_regression;
mod sum_columns;
mod sum_thresholds;
mod threshold_refinement;

pub use fitted_list::{FittedRuleCoverage, FittedRuleList};
pub use pipeline::{fit_final_list, fit_online_list};
pub use search_params::SearchParams;

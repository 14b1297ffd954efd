//! Detached fits, which produce frozen rules and leave the learner unchanged.

use super::fit::{SearchParams, fit_final_list};
use super::options::MAX_RULE_COUNT;
use super::state::RuleList;
use crate::data::Rows;
use crate::rules::{Rule, RuleId, RuleSet};

/// The lowest id of a new rule of a detached fit, far above the ids of the online rules.
const FIRST_DETACHED_RULE_ID: RuleId = 1 << 30;
/// Detached fits at different row counts use different blocks of [`MAX_RULE_COUNT`] ids. The blocks
/// repeat after this many rows, so that every id stays below 2³¹.
const DETACHED_ID_BLOCK_COUNT: u64 = 1 << 24;

impl RuleList {
    /// Fits the final rules to the rows of the stable concept.
    pub(super) fn fit_stable_concept(&self) -> RuleSet {
        let params = if self.options.is_time_ordered {
            SearchParams::FINAL_STREAM
        } else {
            SearchParams::FINAL_UNORDERED
        };
        let (rows, previous_rules) = self.find_stable_concept();
        let fitted = fit_final_list(rows, previous_rules, &self.options, params);
        let id_block = (self.learned_row_count % DETACHED_ID_BLOCK_COUNT) as RuleId;
        let first_id = FIRST_DETACHED_RULE_ID + id_block * MAX_RULE_COUNT as RuleId;
        let rules = self.assign_rule_ids(&fitted, first_id);
        self.build_rule_set(fitted.merge_redundant_rules(rules, rows), rows.len() as u64)
    }

    /// Returns the training rows for rules that will be frozen, and the rules of the warm start.
    fn find_stable_concept(&self) -> (Rows<'_>, &[Rule]) {
        let (first_row_number, rules): (u64, &[Rule]) = if self.is_using_short_horizon() {
            // The current concept would end before its rules were used, so all rows count.
            (0, &self.rules)
        } else if let Some(model) = self.find_recovered_model() {
            (model.concept_row_range.start, &model.rules)
        } else {
            (self.refit_schedule.get_concept_start(), &self.rules)
        };
        (self.get_rows_since(first_row_number), rules)
    }
}

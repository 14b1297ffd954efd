//! Online fits, which replace the learner's rules as rows arrive.

use super::compiled_rules::CompiledRules;
use super::fading_class_counts::FadingClassCounts;
use super::fit::{FittedRuleList, SearchParams, fit_online_list};
use super::pre_drift_model::PreDriftModel;
use super::state::RuleList;
use crate::rules::{Rule, RuleId};

/// One online fit in this many also starts from an empty list.
const COLD_START_INTERVAL: u64 = 3;
/// A list with more rules than this gets no periodic cold start.
const MAX_COLD_START_RULES: usize = 8;

impl RuleList {
    /// Fits the rules to the rows of the current concept, and schedules the next fit.
    pub(super) fn refit_rules(&mut self) {
        let restored_rules = self.restore_recovered_model();
        self.fit_count += 1;
        let uses_cold_start = self.fit_count.is_multiple_of(COLD_START_INTERVAL)
            && self.rules.len() <= MAX_COLD_START_RULES;
        let rows = self.get_rows_since(self.refit_schedule.get_concept_start());
        let row_count = rows.len();
        let previous_rules = restored_rules.as_deref().unwrap_or(&self.rules);
        let params = SearchParams { uses_cold_start, ..SearchParams::ONLINE };
        let fitted = fit_online_list(rows, previous_rules, &self.options, params);

        let (labels, class_weights) = (rows.get_labels(), &fitted.class_weights);
        self.fading_counts = std::iter::zip(&fitted.rules, &fitted.coverages)
            .map(|(rule, coverage)| {
                FadingClassCounts::from_coverage(rule.class, coverage, labels, class_weights)
            })
            .collect();
        let mut rules = self.assign_rule_ids(&fitted, self.next_rule_id);
        if let Some(policy) = &self.abstention_policy {
            let row_counts: Vec<u32> =
                fitted.coverages.iter().map(|coverage| coverage.rows.count_ones()).collect();
            policy.mark_abstaining_rules(&mut rules, &row_counts);
        }
        self.next_rule_id =
            rules.iter().map(|rule| rule.id + 1).fold(self.next_rule_id, RuleId::max);
        self.rules = CompiledRules::new(rules);
        self.class_weights = fitted.class_weights;
        self.fitted_row_range = self.learned_row_count - row_count as u64..self.learned_row_count;
        self.refit_schedule.record_fit(self.learned_row_count, row_count, &self.options);
    }

    /// Returns the pre-drift model if the drift has proved transient.
    pub(super) fn find_recovered_model(&self) -> Option<&PreDriftModel> {
        let model =
            self.pre_drift_model.as_ref().filter(|model| self.count_recoverable_rows(model) > 0)?;
        let holdout_start = self.fitted_row_range.end.max(self.refit_schedule.get_concept_start());
        model.has_recovered(&self.rules, self.get_rows_since(holdout_start)).then_some(model)
    }

    /// Returns the rules of `fitted`. An unchanged rule keeps its id, and the others are numbered
    /// from `first_new_id`.
    pub(super) fn assign_rule_ids(
        &self,
        fitted: &FittedRuleList,
        first_new_id: RuleId,
    ) -> Vec<Rule> {
        let mut rules = fitted.rules.clone();
        let mut next_id = first_new_id;
        for rule in &mut rules {
            let is_same =
                |old: &&Rule| old.class == rule.class && old.conditions == rule.conditions;
            if let Some(old_rule) = self.rules.iter().find(is_same) {
                rule.id = old_rule.id;
            } else {
                rule.id = next_id;
                next_id += 1;
            }
        }
        rules
    }

    /// After a transient drift, resumes the pre-drift concept and detector, and returns its rules.
    fn restore_recovered_model(&mut self) -> Option<Vec<Rule>> {
        self.find_recovered_model()?;
        let model = self.pre_drift_model.take()?;
        self.refit_schedule.start_concept(model.concept_row_range.start);
        self.drift_detector = model.drift_detector;
        Some(model.rules)
    }
}

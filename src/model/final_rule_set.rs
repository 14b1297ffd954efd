//! The rules that a final model applies.

use super::editable_rules::{EditableRules, RuleEdit};
use super::estimate::EditEffect;
use super::scoring_rows::ScoringRows;
use crate::error::{Result, bail};
use crate::evaluation::CumulativeMetrics;
use crate::rules::{Prediction, RuleMatcher, RuleScore, RuleSet};
use crate::statistics::compute_fraction;
use std::sync::OnceLock;

/// The enabled rules of a final model, with their numbers and scores.
#[derive(Clone)]
pub struct FinalRuleSet {
    rule_set: RuleSet,
    rule_numbers: Vec<u32>,
    is_edited: bool,
    source: RuleSource,
    /// Built on first use, since a large tree has thousands of rules and may never predict.
    matcher: OnceLock<RuleMatcher>,
}

#[derive(Clone)]
enum RuleSource {
    /// A learner's final fit. `scores` is computed on first use.
    Learner { editable: EditableRules, scoring_rows: ScoringRows, scores: OnceLock<Vec<RuleScore>> },
    /// A JSON export, which has no rows. `scores` has one entry for each rule, or is empty.
    Export { scores: Vec<RuleScore> },
}

impl FinalRuleSet {
    /// Derives the enabled rules from `editable`.
    pub(super) fn from_editable(editable: EditableRules, scoring_rows: ScoringRows) -> Self {
        Self {
            rule_set: editable.build_enabled_rules(),
            rule_numbers: editable.list_enabled_numbers(),
            is_edited: editable.is_edited(),
            source: RuleSource::Learner { editable, scoring_rows, scores: OnceLock::new() },
            matcher: OnceLock::new(),
        }
    }

    /// Takes the rules of a JSON export.
    pub(super) fn from_export(
        rule_set: RuleSet,
        rule_numbers: Vec<u32>,
        is_edited: bool,
        scores: Vec<RuleScore>,
    ) -> Self {
        let source = RuleSource::Export { scores };
        Self { rule_set, rule_numbers, is_edited, source, matcher: OnceLock::new() }
    }

    /// Returns the enabled rules, with the user's thresholds.
    pub fn get_rule_set(&self) -> &RuleSet {
        &self.rule_set
    }

    /// Returns each enabled rule's number. Numbers start at 1, and skip disabled rules.
    pub fn get_rule_numbers(&self) -> &[u32] {
        &self.rule_numbers
    }

    /// Returns whether the user has changed the rules since they were learned.
    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// Returns the score of each enabled rule, or nothing for an export without scores.
    pub fn get_scores(&self) -> &[RuleScore] {
        match &self.source {
            RuleSource::Learner { scoring_rows, scores, .. } => scores.get_or_init(|| {
                self.rule_set.score_rules(scoring_rows.select_rows(&self.rule_set))
            }),
            RuleSource::Export { scores } => scores,
        }
    }

    /// Returns the state that a checkpoint saves. Rules from a JSON export have none.
    pub fn get_editable(&self) -> Option<&EditableRules> {
        match &self.source {
            RuleSource::Learner { editable, .. } => Some(editable),
            RuleSource::Export { .. } => None,
        }
    }

    /// Returns the rows that the scores come from. Rules from a JSON export have none.
    pub(super) fn get_scoring_rows(&self) -> Option<&ScoringRows> {
        match &self.source {
            RuleSource::Learner { scoring_rows, .. } => Some(scoring_rows),
            RuleSource::Export { .. } => None,
        }
    }

    /// Returns the outcomes before and after the edits, or `None` if there are no edits or no rows.
    pub(super) fn measure_edit_effect(&self) -> Option<EditEffect> {
        let learned = self.get_editable().filter(|_| self.is_edited)?.get_learned_rules();
        let rows = self.get_scoring_rows()?.select_rows(&self.rule_set);
        let measure_outcomes = |rule_set: &RuleSet| {
            CumulativeMetrics::from_predictions(&rule_set.predict_batch(rows), rows.get_labels())
        };
        let count_used_conditions = |rule_set: &RuleSet| {
            let rules = rule_set.rules.iter().zip(rule_set.score_rules(rows));
            let used_rules = rules.filter(|(_, score)| score.first_match.row_count > 0);
            used_rules.map(|(rule, _)| rule.conditions.len()).sum::<usize>() as f64
        };
        let condition_fraction =
            compute_fraction(count_used_conditions(&self.rule_set), count_used_conditions(learned));
        let (learned, edited) = (measure_outcomes(learned), measure_outcomes(&self.rule_set));
        let [learned_answers, edited_answers] =
            [&learned, &edited].map(|outcomes| outcomes.compute_answered_counts().row_count as f64);
        let answer_fraction = compute_fraction(edited_answers, learned_answers).unwrap_or(0.0);
        let retained_fraction = condition_fraction.unwrap_or(0.0).min(answer_fraction).min(1.0);
        Some(EditEffect { learned, edited, retained_fraction })
    }

    /// Applies `edit`, and derives everything else again, so that nothing can be stale.
    pub(super) fn apply_edit(&mut self, edit: &RuleEdit) -> Result<()> {
        let RuleSource::Learner { editable, scoring_rows, .. } = &self.source else {
            bail!(InvalidOperation, "Rules from a JSON export cannot be edited.");
        };
        let mut editable = editable.clone();
        editable.apply_edit(edit, scoring_rows.select_rows(&self.rule_set))?;
        *self = Self::from_editable(editable, scoring_rows.clone());
        Ok(())
    }

    /// Returns the prediction for `row`, and the index of the rule that decided it.
    #[inline]
    pub(super) fn predict(&self, row: &[f64]) -> (Prediction, Option<usize>) {
        let matcher = self.matcher.get_or_init(|| RuleMatcher::new(&self.rule_set.rules));
        match matcher.find_first_match(row) {
            Some(rule_index) => (self.rule_set.rules[rule_index].to_prediction(), Some(rule_index)),
            None => (Prediction::new_abstention(self.rule_set.fallback_class), None),
        }
    }
}

//! The saved state of a learner's final rules: as learned, as edited, and their matches in other fits.

use crate::data::{Class, Rows};
use crate::error::{Result, bail, format_error};
use crate::rules::{BitSet, Bounds, Condition, Rule, RuleId, RuleSet};
use crate::statistics::compute_laplace_estimate;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use tsify::Tsify;

/// Matching takes quadratic time, so the leaves of a large tree are not matched.
const MAX_MATCHED_RULES: usize = 256;
/// Two rules of one class match if the Jaccard index of their covered rows is at least this.
const MIN_JACCARD_INDEX: f64 = 0.5;

/// A user's change to the final rules.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RuleEdit {
    /// Enables or disables a rule.
    SetEnabled {
        /// The rule's id.
        rule_id: u32,
        /// False to skip the rule in every prediction and export.
        is_enabled: bool,
    },
    /// Replaces the thresholds of one condition.
    SetBounds {
        /// The rule's id.
        rule_id: u32,
        /// The index of the condition in the rule.
        condition_index: usize,
        /// The new thresholds.
        bounds: Bounds,
    },
    /// Reverts every edit.
    Reset,
}

/// A learner's final rules, with what is needed to edit them and to revert the edits.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EditableRules {
    learned: RuleSet,
    /// The rules of `learned` in the same order, with the user's thresholds.
    edited: RuleSet,
    disabled_ids: BTreeSet<RuleId>,
    /// For each cross-validation fold, whether each rule has a match in it.
    resample_matches: Vec<Vec<bool>>,
    /// The duration of the final fit and its validation.
    pub fit_seconds: f64,
}

impl EditableRules {
    /// Takes the `learned` rules, and matches each with the rules of each of `fold_rules`, by their
    /// coverage of `rows`.
    pub fn new(learned: RuleSet, fold_rules: &[RuleSet], rows: Rows, fit_seconds: f64) -> Self {
        let is_comparable = fold_rules.len() > 1 && learned.rules.len() <= MAX_MATCHED_RULES;
        let resample_matches = match is_comparable {
            true => match_rules(&learned, fold_rules, rows),
            false => Vec::new(),
        };
        Self {
            edited: learned.clone(),
            learned,
            disabled_ids: BTreeSet::new(),
            resample_matches,
            fit_seconds,
        }
    }

    /// Returns the rules as they were learned.
    pub fn get_learned_rules(&self) -> &RuleSet {
        &self.learned
    }

    /// Returns the number of other fits that the rules were matched with.
    pub fn get_resample_count(&self) -> u32 {
        self.resample_matches.len() as u32
    }

    /// Returns the number of other fits in which the rule at `rule_index` has a match. It is `None`
    /// without other fits, and for a default or a modified rule.
    pub fn count_recurrences(&self, rule_index: usize) -> Option<u32> {
        let is_comparable =
            !self.is_modified(rule_index) && !self.learned.rules[rule_index].conditions.is_empty();
        let matches = self.resample_matches.iter().filter(|matches| matches[rule_index]);
        (is_comparable && !self.resample_matches.is_empty()).then(|| matches.count() as u32)
    }

    /// Returns the rules with the user's thresholds, including the disabled ones.
    pub fn get_all_rules(&self) -> &RuleSet {
        &self.edited
    }

    /// Returns the enabled rules with the user's thresholds.
    pub fn build_enabled_rules(&self) -> RuleSet {
        let mut rule_set = self.edited.clone();
        rule_set.rules.retain(|rule| !self.is_disabled(rule));
        rule_set
    }

    /// Returns the number of each enabled rule. Disabling a rule does not renumber the later ones.
    pub fn list_enabled_numbers(&self) -> Vec<u32> {
        let numbered_rules = self.edited.rules.iter().zip(1..);
        numbered_rules
            .filter(|(rule, _)| !self.is_disabled(rule))
            .map(|(_, number)| number)
            .collect()
    }

    /// Returns whether the user has disabled `rule`.
    pub fn is_disabled(&self, rule: &Rule) -> bool {
        self.disabled_ids.contains(&rule.id)
    }

    /// Returns whether the user has changed a threshold of the rule at `rule_index`.
    pub fn is_modified(&self, rule_index: usize) -> bool {
        self.learned.rules[rule_index].conditions != self.edited.rules[rule_index].conditions
    }

    /// Returns whether any rule is disabled or modified.
    pub fn is_edited(&self) -> bool {
        !self.disabled_ids.is_empty()
            || (0..self.learned.rules.len()).any(|rule_index| self.is_modified(rule_index))
    }

    /// Applies `edit`, and estimates the confidences again on `scoring_rows`. An error changes nothing.
    pub fn apply_edit(&mut self, edit: &RuleEdit, scoring_rows: Rows) -> Result<()> {
        match *edit {
            RuleEdit::SetEnabled { rule_id, is_enabled } => {
                self.find_rule_mut(rule_id)?;
                match is_enabled {
                    true => self.disabled_ids.remove(&rule_id),
                    false => self.disabled_ids.insert(rule_id),
                };
            }
            RuleEdit::SetBounds { rule_id, condition_index, bounds: new_bounds } => {
                validate_bounds(new_bounds)?;
                match self.find_rule_mut(rule_id)?.conditions.get_mut(condition_index) {
                    Some(Condition::Range { bounds, .. } | Condition::Sum { bounds, .. }) => {
                        *bounds = new_bounds;
                    }
                    _ => bail!(
                        InvalidArgument,
                        "The condition at index {condition_index} has no threshold to change."
                    ),
                }
            }
            RuleEdit::Reset => {
                self.edited = self.learned.clone();
                self.disabled_ids.clear();
            }
        }
        self.update_confidences(scoring_rows);
        Ok(())
    }

    /// Estimates the confidence again for each rule that now decides other rows than it did.
    fn update_confidences(&mut self, scoring_rows: Rows) {
        let learned_scores = self.learned.score_rules(scoring_rows);
        let mut scores = self.build_enabled_rules().score_rules(scoring_rows).into_iter();
        let learned_rules = self.learned.rules.iter().zip(learned_scores);
        for (rule, (learned_rule, learned_score)) in self.edited.rules.iter_mut().zip(learned_rules)
        {
            let score = (!self.disabled_ids.contains(&rule.id)).then(|| scores.next()).flatten();
            rule.confidence = match score.map(|score| score.first_match) {
                Some(counts) if counts != learned_score.first_match => {
                    compute_laplace_estimate(counts.correct_count as f64, counts.row_count as f64)
                }
                _ => learned_rule.confidence,
            };
        }
    }

    fn find_rule_mut(&mut self, rule_id: RuleId) -> Result<&mut Rule> {
        let rule = self.edited.rules.iter_mut().find(|rule| rule.id == rule_id);
        rule.ok_or_else(|| format_error!(InvalidArgument, "No final rule has the id {rule_id}."))
    }
}

/// Returns, for each of `other_sets`, whether each rule of `rule_set` has a match in it.
fn match_rules(rule_set: &RuleSet, other_sets: &[RuleSet], rows: Rows) -> Vec<Vec<bool>> {
    let list_coverages = |rule_set: &RuleSet| -> Vec<Option<(Class, BitSet)>> {
        let compute_coverage = |rule: &Rule| {
            (!rule.conditions.is_empty()).then(|| (rule.class, rule.compute_coverage(rows)))
        };
        rule_set.rules.iter().take(MAX_MATCHED_RULES).map(compute_coverage).collect()
    };
    let coverages = list_coverages(rule_set);
    let match_set = |other_set: &RuleSet| {
        let candidates = list_coverages(other_set);
        let has_match = |(class, coverage): &(Class, BitSet)| {
            (candidates.iter().flatten()).any(|(other_class, other_coverage)| {
                other_class == class && is_similar(coverage, other_coverage)
            })
        };
        coverages.iter().map(|entry| entry.as_ref().is_some_and(has_match)).collect()
    };
    other_sets.iter().map(match_set).collect()
}

fn is_similar(left: &BitSet, right: &BitSet) -> bool {
    let intersection_count = left.count_intersection(right);
    let union_count = left.count_ones() + right.count_ones() - intersection_count;
    intersection_count > 0
        && f64::from(intersection_count) >= MIN_JACCARD_INDEX * f64::from(union_count)
}

fn validate_bounds(Bounds { above, at_most }: Bounds) -> Result<()> {
    if let Some(threshold) = above.into_iter().chain(at_most).find(|value| !value.is_finite()) {
        bail!(InvalidArgument, "A threshold must be a finite number, not {threshold}.");
    }
    match (above, at_most) {
        (None, None) => bail!(InvalidArgument, "A condition needs at least one threshold."),
        (Some(above), Some(at_most)) if above >= at_most => bail!(
            InvalidArgument,
            "No value is above {above} and at most {at_most}. Make the first threshold the lower one."
        ),
        _ => Ok(()),
    }
}

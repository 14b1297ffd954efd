//! Rules, and the immutable rule sets that are displayed, applied and exported.

use super::bit_set::BitSet;
use super::condition::Condition;
use super::prediction::{Prediction, RuleId};
use crate::data::{Class, Rows};
use serde::{Deserialize, Serialize};

/// IF all `conditions` hold THEN `class`. A rule without conditions covers every row.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// The identifier, which is unique within the learner.
    pub id: RuleId,
    /// The antecedent.
    pub conditions: Vec<Condition>,
    /// The consequent.
    pub class: Class,
    /// The learner's estimate of the probability that `class` is correct.
    pub confidence: f32,
    /// Whether the rule withholds `class`, because its confidence is too low.
    pub is_abstaining: bool,
}

impl Rule {
    /// Returns whether `row` satisfies every condition.
    #[inline]
    pub fn covers_row(&self, row: &[f64]) -> bool {
        self.conditions.iter().all(|condition| condition.matches_row(row))
    }

    /// Returns the indices of the `rows` that satisfy every condition.
    pub fn compute_coverage(&self, rows: Rows) -> BitSet {
        let mut covered_rows = BitSet::new_full(rows.len());
        for condition in &self.conditions {
            covered_rows.intersect_with(&condition.compute_coverage(rows));
        }
        covered_rows
    }

    /// Returns the prediction for a row that the rule covers.
    pub fn to_prediction(&self) -> Prediction {
        Prediction {
            is_answered: !self.is_abstaining,
            step_count: self.conditions.len() as u16,
            rule_id: Some(self.id),
            ..Prediction::from_class(self.class, self.confidence)
        }
    }
}

/// A snapshot of a learner's rules. The first rule that covers a row decides it, and the set
/// abstains on a row that no rule covers.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleSet {
    /// The rules, in matching order.
    pub rules: Vec<Rule>,
    /// True for a decision list: each rule was learned on the rows that no earlier rule covers, and
    /// reads as ELSE IF. False if the rules are independent, and the order only resolves conflicts.
    pub is_ordered: bool,
    /// The class that the abstention withholds when no rule covers a row.
    pub fallback_class: Option<Class>,
    /// The number of newest training rows that the rules were learned from, or `None` for all rows.
    pub training_row_count: Option<u64>,
}

impl RuleSet {
    /// Returns the prediction for `row`.
    pub fn predict(&self, row: &[f64]) -> Prediction {
        match self.iter_predictions().find(|(rule, _)| rule.covers_row(row)) {
            Some((_, prediction)) => prediction,
            None => Prediction::new_abstention(self.fallback_class),
        }
    }

    /// Returns the prediction for each of `rows`.
    pub fn predict_batch(&self, rows: Rows) -> Vec<Prediction> {
        let mut predictions = vec![Prediction::new_abstention(self.fallback_class); rows.len()];
        let mut remaining_rows = BitSet::new_full(rows.len());
        for (rule, prediction) in self.iter_predictions() {
            let mut decided_rows = rule.compute_coverage(rows);
            decided_rows.intersect_with(&remaining_rows);
            decided_rows.iter().for_each(|row_index| predictions[row_index] = prediction);
            remaining_rows.difference_with(&decided_rows);
        }
        predictions
    }

    /// Returns each rule with its prediction as the first match. In a decision list that prediction
    /// also depends on every earlier rule failing, so their conditions count as steps.
    pub fn iter_predictions(&self) -> impl Iterator<Item = (&Rule, Prediction)> {
        let mut earlier_step_count = 0;
        self.rules.iter().map(move |rule| {
            let mut prediction = rule.to_prediction();
            if self.is_ordered {
                prediction.step_count = prediction.step_count.saturating_add(earlier_step_count);
                earlier_step_count = prediction.step_count;
            }
            (rule, prediction)
        })
    }

    /// Returns the total number of conditions.
    pub fn count_conditions(&self) -> usize {
        self.rules.iter().map(|rule| rule.conditions.len()).sum()
    }

    /// Returns the indices of the features that any rule reads, in ascending order.
    pub fn list_features(&self) -> Vec<usize> {
        let conditions = self.rules.iter().flat_map(|rule| &rule.conditions);
        let mut features: Vec<usize> = conditions.flat_map(Condition::list_features).collect();
        features.sort_unstable();
        features.dedup();
        features
    }
}

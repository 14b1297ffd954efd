//! Selective classification: abstains so that the answered predictions reach `min-precision`.

use super::precision_controller::PrecisionController;
use crate::data::Class;
use crate::rules::{Prediction, Rule};
use serde::{Deserialize, Serialize};

/// Enforces the target precision separately for `explained_class` and for the other classes.
/// Otherwise the many correct predictions of the default rule would offset false positives.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbstentionPolicy {
    explained_class: Option<Class>,
    /// Index 1 controls the predictions of `explained_class`, and index 0 all others.
    controllers: [PrecisionController; 2],
}

impl AbstentionPolicy {
    pub fn new(target_precision: f32, explained_class: Option<Class>) -> Self {
        let controllers = std::array::from_fn(|_| PrecisionController::new(target_precision));
        Self { explained_class, controllers }
    }

    /// Returns whether an online prediction of `class` with `confidence` may be answered.
    #[inline]
    pub fn allows_prediction(&self, class: Class, confidence: f32) -> bool {
        self.controllers[self.get_controller_index(Some(class))].allows_prediction(confidence)
    }

    /// Records the outcome of an online `prediction`, whether or not it was answered.
    pub fn record_outcome(&mut self, prediction: &Prediction, is_correct: bool) {
        self.controllers[self.get_controller_index(prediction.predicted_class)]
            .record_outcome(prediction, is_correct);
    }

    /// Records the outcome of the static class of `rule` on a row that it was not fitted to.
    pub fn record_rule_outcome(&mut self, rule: &Rule, is_correct: bool) {
        self.controllers[self.get_controller_index(Some(rule.class))]
            .record_rule_outcome(rule.confidence, is_correct);
    }

    /// Sets `is_abstaining` on the `rules` that would lower the precision below the target.
    /// `row_counts` holds the number of training rows that each rule decides.
    pub fn mark_abstaining_rules(&self, rules: &mut [Rule], row_counts: &[u32]) {
        for (index, controller) in self.controllers.iter().enumerate() {
            let controlled_rules = std::iter::zip(&mut *rules, row_counts.iter().copied())
                .filter(|(rule, _)| self.get_controller_index(Some(rule.class)) == index);
            controller.mark_abstaining_rules(controlled_rules.collect());
        }
    }

    #[inline]
    fn get_controller_index(&self, predicted_class: Option<Class>) -> usize {
        usize::from(self.explained_class.is_some() && predicted_class == self.explained_class)
    }
}

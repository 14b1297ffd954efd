//! The persistence baseline, which is hard to beat when labels are autocorrelated.

use super::rule_builders::build_unconditional_rule;
use super::{Learner, LearnerContext, ModelSize};
use crate::data::Class;
use crate::rules::{Prediction, Rule, RuleSet};
use crate::settings::{ComponentRole, ComponentSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

/// One class and two counters.
const BYTE_SIZE: u64 = (size_of::<Class>() + 2 * size_of::<u64>()) as u64;

/// A learner that predicts the last label that it learned.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoChange {
    last_class: Option<Class>,
    row_count: u64,
    /// The number of rows whose label equaled the previous label.
    repeat_count: u64,
}

impl NoChange {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "no-change",
        role: ComponentRole::PersistenceBaseline,
        name: "Repeat the last label",
        summary: "A baseline: guesses that each row has the label of the one before.",
        settings: &[],
    };

    pub fn new(_settings: &ValidatedSettings, _context: &LearnerContext) -> Self {
        Self::default()
    }

    /// Returns the model as one rule, whose confidence is the smoothed rate of repeated labels.
    fn to_rule(&self) -> Option<Rule> {
        let confidence = (self.repeat_count + 1) as f32 / (self.row_count + 1) as f32;
        Some(build_unconditional_rule(self.last_class?, confidence))
    }
}

impl Learner for NoChange {
    fn predict_one(&self, _row: &[f64]) -> Prediction {
        self.to_rule().map_or_default(|rule| rule.to_prediction())
    }

    fn learn_one(&mut self, _row: &[f64], class: Class) {
        self.repeat_count += u64::from(self.last_class == Some(class));
        self.row_count += 1;
        self.last_class = Some(class);
    }

    fn get_rules(&self) -> Option<RuleSet> {
        let rules = self.to_rule().into_iter().collect();
        Some(RuleSet { rules, training_row_count: Some(1), ..RuleSet::default() })
    }

    fn get_size(&self) -> ModelSize {
        ModelSize {
            rule_count: self.last_class.is_some().into(),
            condition_count: 0,
            byte_size: BYTE_SIZE,
        }
    }
}

//! The majority-class baseline, which is also the example of how to add a learner:
//!
//! 1. Define a struct that holds all learned state. A checkpoint stores it through serde.
//! 2. Give it the `SPEC` and `new` that the registry calls.
//! 3. Implement [`Learner`]. Four of its methods are required.
//! 4. Declare the module in `mod.rs`, and list the struct in `any_learner.rs`.
//!
//! The learner then has a `--learner` id, a settings form, checkpoints and exports, and the suite
//! in `tests/` runs on it.

use super::rule_builders::build_unconditional_rule;
use super::{Learner, LearnerContext, ModelSize};
use crate::data::Class;
use crate::rules::{Prediction, Rule, RuleSet};
use crate::settings::{ComponentRole, ComponentSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

/// A learner that predicts the most frequent class so far.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Majority {
    /// Indexed by class. It grows on demand, because a new class can appear at any row.
    class_counts: Vec<u64>,
    row_count: u64,
    /// The first class that reached the highest count, or `None` before the first label.
    majority_class: Option<Class>,
}

impl Majority {
    /// The id, display text and settings. A learner that reads the features has the role
    /// [`ComponentRole::Standard`].
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "majority",
        role: ComponentRole::MajorityBaseline,
        name: "Always the commonest",
        summary: "A baseline: always guesses the commonest class so far.",
        settings: &[],
    };

    /// Creates an untrained learner. It cannot fail, because the registry has already validated
    /// the settings against [`Self::SPEC`].
    pub fn new(_settings: &ValidatedSettings, _context: &LearnerContext) -> Self {
        Self::default()
    }

    fn get_class_count(&self, class: Class) -> u64 {
        self.class_counts[usize::from(class)]
    }

    /// Returns the model as one rule, or `None` before the first label. Predictions and exports
    /// both use it, so they cannot disagree.
    fn to_rule(&self) -> Option<Rule> {
        let class = self.majority_class?;
        let confidence = self.get_class_count(class) as f32 / self.row_count as f32;
        Some(build_unconditional_rule(class, confidence))
    }
}

impl Learner for Majority {
    fn predict_one(&self, _row: &[f64]) -> Prediction {
        self.to_rule().map_or_default(|rule| rule.to_prediction())
    }

    fn learn_one(&mut self, _row: &[f64], class: Class) {
        let class_index = usize::from(class);
        if class_index >= self.class_counts.len() {
            self.class_counts.resize(class_index + 1, 0);
        }
        self.class_counts[class_index] += 1;
        self.row_count += 1;

        let majority_count = self.majority_class.map_or(0, |class| self.get_class_count(class));
        if self.get_class_count(class) > majority_count {
            self.majority_class = Some(class);
        }
    }

    fn get_rules(&self) -> Option<RuleSet> {
        Some(RuleSet { rules: self.to_rule().into_iter().collect(), ..RuleSet::default() })
    }

    fn get_size(&self) -> ModelSize {
        ModelSize {
            rule_count: self.majority_class.is_some().into(),
            condition_count: 0,
            byte_size: size_of_val(self.class_counts.as_slice()) as u64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn predict_after(labels: &[Class]) -> (Option<Class>, f32) {
        let mut learner = Majority::default();
        for &class in labels {
            learner.learn_one(&[], class);
        }
        let prediction = learner.predict_one(&[]);
        (prediction.get_answered_class(), prediction.confidence)
    }

    #[test]
    fn predicts_most_frequent_class_with_its_frequency() {
        assert_eq!(predict_after(&[0, 2, 2, 2]), (Some(2), 0.75));
    }

    #[test]
    fn tie_keeps_previous_prediction() {
        assert_eq!(predict_after(&[1, 0]), (Some(1), 0.5));
        assert_eq!(predict_after(&[0, 1]), (Some(0), 0.5));
    }
}

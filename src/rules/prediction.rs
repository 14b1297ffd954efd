//! The output of a learner or a rule set for one row.

use crate::data::Class;
use crate::formatting::round_fraction;
use serde::{Deserialize, Serialize};

/// The identifier of a rule, which is stable for its lifetime. A learner never reuses one.
pub type RuleId = u32;

/// The output of a learner or a rule set for one row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prediction {
    /// The most likely class, even in an abstention. It is `None` only before the first label.
    pub predicted_class: Option<Class>,
    /// False for an abstention, which withholds `predicted_class`.
    pub is_answered: bool,
    /// The class of the rules as written. It differs from `predicted_class` only for a learner
    /// that adapts a rule's class to the latest labels.
    pub static_class: Option<Class>,
    /// The number of classification steps: the conditions, or the tests on a tree's path, that
    /// `predicted_class` depends on.
    pub step_count: u16,
    /// The estimated probability that `predicted_class` is correct.
    pub confidence: f32,
    /// The rule or leaf that produced `predicted_class`.
    pub rule_id: Option<RuleId>,
}

impl Prediction {
    /// Creates an answer that does not come from a rule.
    pub fn from_class(class: Class, confidence: f32) -> Self {
        Self { is_answered: true, confidence, ..Self::new_abstention(Some(class)) }
    }

    /// Creates an abstention that withholds `predicted_class`.
    pub fn new_abstention(predicted_class: Option<Class>) -> Self {
        Self { predicted_class, static_class: predicted_class, ..Self::default() }
    }

    /// Returns the confidence at the precision with which it is displayed and exported.
    pub fn get_rounded_confidence(&self) -> f64 {
        round_fraction(self.confidence.into())
    }

    /// Returns the predicted class, or `None` for an abstention.
    pub fn get_answered_class(&self) -> Option<Class> {
        self.predicted_class.filter(|_| self.is_answered)
    }
}

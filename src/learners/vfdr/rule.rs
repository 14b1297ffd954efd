//! One VFDR rule.

use super::attribute_observers::AttributeObservers;
use crate::learners::conjunction::CONDITION_BYTE_SIZE;
use crate::learners::observers::ClassDistribution;
use crate::learners::rule_builders::build_rule_prediction;
use crate::rules::{Condition, Prediction, Rule, RuleId};
use serde::{Deserialize, Serialize};

/// A conjunction, and the statistics of the rows that it has covered since its last expansion.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VfdrRule {
    pub id: RuleId,
    pub conditions: Vec<Condition>,
    /// It includes the counts inherited at the last expansion.
    pub class_distribution: ClassDistribution,
    /// `None` once the rule is deactivated to save memory. It then never expands again.
    pub observers: Option<AttributeObservers>,
    pub rows_since_expansion_attempt: u32,
}

impl VfdrRule {
    /// The size of `id` and `rows_since_expansion_attempt`.
    const FIXED_BYTE_SIZE: u64 = (size_of::<RuleId>() + size_of::<u32>()) as u64;

    pub fn new(
        id: RuleId,
        conditions: Vec<Condition>,
        class_distribution: ClassDistribution,
    ) -> Self {
        Self {
            id,
            conditions,
            class_distribution,
            observers: Some(AttributeObservers::default()),
            rows_since_expansion_attempt: 0,
        }
    }

    /// Returns the prediction for a covered row, or `None` if the rule has no rows.
    pub fn to_prediction(&self) -> Option<Prediction> {
        let class = self.class_distribution.get_majority_class()?;
        let confidence = self.class_distribution.compute_laplace_confidence();
        Some(build_rule_prediction(self.id, &self.conditions, class, confidence))
    }

    /// Returns the exported rule, or `None` if the rule has no rows.
    pub fn to_rule(&self) -> Option<Rule> {
        self.class_distribution.build_majority_rule(self.id, self.conditions.clone())
    }

    pub fn get_observer_byte_size(&self) -> u64 {
        self.observers.as_ref().map_or(0, AttributeObservers::get_byte_size)
    }

    pub fn get_byte_size(&self) -> u64 {
        Self::FIXED_BYTE_SIZE
            + CONDITION_BYTE_SIZE * self.conditions.len() as u64
            + self.class_distribution.get_byte_size()
            + self.get_observer_byte_size()
    }
}

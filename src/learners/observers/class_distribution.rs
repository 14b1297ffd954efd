//! The class distribution of a leaf or a rule.

use crate::data::Class;
use crate::learners::rule_builders::build_rule;
use crate::rules::{Condition, Rule, RuleId};
use crate::statistics::compute_laplace_estimate;
use serde::{Deserialize, Serialize};

/// The weight of each class. A row has weight 1, and weights inherited from a split are fractional
/// estimates.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassDistribution {
    /// Indexed by class.
    class_weights: Vec<f64>,
    total_weight: f64,
    /// Meaningless while `total_weight` is zero.
    majority_class: Class,
}

impl ClassDistribution {
    #[inline]
    pub fn add_weight(&mut self, class: Class, weight: f64) {
        let class_index = usize::from(class);
        if class_index >= self.class_weights.len() {
            self.class_weights.resize(class_index + 1, 0.0);
        }
        self.class_weights[class_index] += weight;
        self.total_weight += weight;
        if self.class_weights[class_index] > self.get_majority_weight() {
            self.majority_class = class;
        }
    }

    pub fn add_distribution(&mut self, other: &Self) {
        for (class, &weight) in (0..=Class::MAX).zip(&other.class_weights) {
            self.add_weight(class, weight);
        }
    }

    pub fn get_total_weight(&self) -> f64 {
        self.total_weight
    }

    /// Returns the first class that reached the highest weight, or `None` if there are no rows.
    #[inline]
    pub fn get_majority_class(&self) -> Option<Class> {
        (self.total_weight > 0.0).then_some(self.majority_class)
    }

    #[inline]
    fn get_majority_weight(&self) -> f64 {
        self.class_weights.get(usize::from(self.majority_class)).copied().unwrap_or(0.0)
    }

    /// Returns the weight of all classes but the majority class.
    pub fn get_misclassified_weight(&self) -> f64 {
        self.total_weight - self.get_majority_weight()
    }

    /// Returns the Laplace estimate of the probability of the majority class.
    #[inline]
    pub fn compute_laplace_confidence(&self) -> f32 {
        compute_laplace_estimate(self.get_majority_weight(), self.total_weight)
    }

    /// Returns the rule that predicts the majority class, or `None` if there are no rows.
    pub fn build_majority_rule(&self, id: RuleId, conditions: Vec<Condition>) -> Option<Rule> {
        let class = self.get_majority_class()?;
        Some(build_rule(id, conditions, class, self.compute_laplace_confidence()))
    }

    /// Returns the size of the class weights and their total.
    pub fn get_byte_size(&self) -> u64 {
        (size_of::<f64>() * (self.class_weights.len() + 1)) as u64
    }
}

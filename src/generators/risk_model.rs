//! The true concept of a scenario generator: a decision list of event probabilities.

use super::concept_text::{format_concept_rule, format_default_rule};
use super::sampling::{quantize_value, sample_bernoulli};
use crate::data::{Class, SeededRng};

/// Scenarios round their fractional features to halves, so that learned thresholds are short.
const MEASUREMENT_STEPS_PER_UNIT: f64 = 2.0;

/// A condition under which a scenario's event, such as a cancellation, has its own probability.
pub struct RiskRule<Instance> {
    /// The text of `predicate`, with the feature names of the schema.
    pub condition_text: &'static str,
    pub predicate: fn(&Instance) -> bool,
    /// The probability of the event, given `predicate`.
    pub probability: f64,
}

/// A decision list: the first rule that covers an instance gives the probability of the event.
pub struct RiskModel<Instance: 'static> {
    pub rules: &'static [RiskRule<Instance>],
    /// The probability of the event for an instance that no rule covers.
    pub default_probability: f64,
}

impl<Instance> RiskModel<Instance> {
    /// Returns class 1 if the event occurs for `instance`, and class 0 otherwise.
    pub fn sample_class(&self, rng: &mut SeededRng, instance: &Instance) -> Class {
        let rule = self.rules.iter().find(|rule| (rule.predicate)(instance));
        let probability = rule.map_or(self.default_probability, |rule| rule.probability);
        Class::from(sample_bernoulli(rng, probability))
    }

    /// Formats the rules, given the names of class 0 and class 1.
    pub fn format_rules(&self, [default_class, event_class]: [&str; 2]) -> Vec<String> {
        let rules = self.rules.iter().map(|rule| {
            format_concept_rule(rule.condition_text, &format_outcome(event_class, rule.probability))
        });
        let default_outcome = format_outcome(default_class, 1.0 - self.default_probability);
        rules.chain([format_default_rule(&default_outcome)]).collect()
    }
}

/// Rounds a fractional feature of a scenario to the nearest half.
#[inline]
pub fn round_measurement(value: f64) -> f64 {
    quantize_value(value, MEASUREMENT_STEPS_PER_UNIT)
}

/// Formats `probability` with at most one decimal place, as in `late (97% of the time)`.
fn format_outcome(class_name: &str, probability: f64) -> String {
    let percent = (probability * 1000.0).round() / 10.0;
    format!("{class_name} ({percent}% of the time)")
}

//! The explanation of one prediction: which rules were tried, and which conditions hold.

use super::final_model::FinalModel;
use crate::data::Schema;
use crate::rules::{Condition, Rule};
use serde::Serialize;
use tsify::Tsify;

/// A model's prediction for one row, and the rules that led to it.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Explanation {
    /// The class, unless the model abstains.
    pub prediction: Option<String>,
    /// The estimated probability that the prediction is correct.
    pub confidence: Option<f64>,
    /// The rules that were tried, in order. Only the last can match, and then it decides.
    #[serde(rename = "tried")]
    pub tried_rules: Vec<RuleCheck>,
}

/// One rule, tested on one row.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct RuleCheck {
    /// The rule's number in the list.
    pub number: u32,
    /// The whole rule as text.
    pub text: String,
    /// Whether every condition holds.
    #[serde(rename = "fits")]
    pub is_match: bool,
    /// The result of each condition.
    pub conditions: Vec<ConditionCheck>,
}

/// One condition, tested on one row.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ConditionCheck {
    /// The condition as text.
    pub text: String,
    /// Whether the row satisfies it.
    #[serde(rename = "holds")]
    pub is_satisfied: bool,
    /// Whether it fails because a number is missing.
    #[serde(rename = "lacks_number")]
    pub has_missing_value: bool,
}

/// Explains the prediction of `model` for an encoded `row`.
pub fn explain_row(model: &FinalModel, row: &[f64]) -> Explanation {
    let schema = model.get_schema();
    let (prediction, rule_index) = model.predict(row);
    let class = prediction.get_answered_class();
    let tried_rules = (model.get_rules().into_iter())
        .flat_map(|rules| rules.get_rule_set().rules.iter().zip(rules.get_rule_numbers()))
        .take(rule_index.map_or(usize::MAX, |index| index + 1))
        .map(|(rule, &number)| check_rule(rule, number, row, schema));
    Explanation {
        prediction: class.map(|class| schema.get_class_name(class).into()),
        confidence: class.map(|_| prediction.get_rounded_confidence()),
        tried_rules: tried_rules.collect(),
    }
}

fn check_rule(rule: &Rule, number: u32, row: &[f64], schema: &Schema) -> RuleCheck {
    let check_condition = |condition: &Condition| ConditionCheck {
        text: condition.format_text(schema),
        is_satisfied: condition.matches_row(row),
        has_missing_value: condition.list_features().iter().any(|&feature| row[feature].is_nan()),
    };
    RuleCheck {
        number,
        text: rule.format_text(schema),
        is_match: rule.covers_row(row),
        conditions: rule.conditions.iter().map(check_condition).collect(),
    }
}

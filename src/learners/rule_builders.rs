//! Builds the rules and predictions of the learners whose rules never abstain.

use crate::data::Class;
use crate::rules::{Condition, Prediction, Rule, RuleId};

/// Returns the rule that answers `class` for the rows that satisfy all `conditions`.
pub fn build_rule(id: RuleId, conditions: Vec<Condition>, class: Class, confidence: f32) -> Rule {
    Rule { id, conditions, class, confidence, is_abstaining: false }
}

/// Returns the only rule of a baseline, which covers every row. It does not allocate.
pub fn build_unconditional_rule(class: Class, confidence: f32) -> Rule {
    build_rule(0, Vec::new(), class, confidence)
}

/// Returns the prediction of the rule that [`build_rule`] would build, without cloning
/// `conditions`.
#[inline]
pub fn build_rule_prediction(
    id: RuleId,
    conditions: &[Condition],
    class: Class,
    confidence: f32,
) -> Prediction {
    Prediction {
        step_count: conditions.len() as u16,
        rule_id: Some(id),
        ..Prediction::from_class(class, confidence)
    }
}

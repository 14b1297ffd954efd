//! The content of an export, independent of its format.

use crate::data::Schema;
use crate::rules::{Rule, RuleScore, RuleSet};
use std::sync::Arc;

const EDITED_NOTICE: &str = "These rules were edited after they were learned.";

/// A rule set with the schema and the metadata that an export needs.
#[derive(Debug, Clone)]
pub struct RuleDocument {
    /// The features and classes that the rules refer to. It may also have unused ones.
    pub schema: Arc<Schema>,
    /// The enabled rules.
    pub rule_set: RuleSet,
    /// The displayed number of each rule. Numbers start at 1, and skip the disabled rules.
    pub rule_numbers: Vec<u32>,
    /// The id of the learner that produced the rules.
    pub learner_id: String,
    /// Whether the user has edited the rules.
    pub is_edited: bool,
    /// The score of each rule. It is empty if the rules are not scored.
    pub scores: Vec<RuleScore>,
}

impl RuleDocument {
    /// Returns the displayed number, the rule and the score of each rule, in matching order.
    pub fn iter_rules(&self) -> impl Iterator<Item = (u32, &Rule, Option<RuleScore>)> {
        (self.rule_set.rules.iter().enumerate())
            .map(|(index, rule)| (self.rule_numbers[index], rule, self.scores.get(index).copied()))
    }

    /// Returns the sentence that marks an export of edited rules, or `None` if they are unedited.
    pub fn get_edited_notice(&self) -> Option<&'static str> {
        self.is_edited.then_some(EDITED_NOTICE)
    }
}

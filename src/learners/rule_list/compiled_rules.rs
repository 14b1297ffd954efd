//! The current rules together with the lookup structures that are derived from them.

use super::options::MAX_RULE_COUNT;
use crate::data::Rows;
use crate::rules::{Rule, RuleMatcher, RuleSet};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::Deref;

/// The counted size of a rule without its conditions.
const RULE_BYTE_SIZE: u64 = 10;
/// The counted size of a condition of any kind.
const CONDITION_BYTE_SIZE: u64 = 24;

/// Returns the counted size of `rules`, which is the same on every platform.
pub fn compute_rules_byte_size(rules: &[Rule]) -> u64 {
    rules
        .iter()
        .map(|rule| RULE_BYTE_SIZE + CONDITION_BYTE_SIZE * rule.conditions.len() as u64)
        .sum()
}

/// An ordered list of at most [`MAX_RULE_COUNT`] rules, prepared for prediction. Only the rules are
/// saved, and the rest is rebuilt on load.
#[derive(Clone)]
pub struct CompiledRules {
    rules: Vec<Rule>,
    step_counts: Vec<u16>,
    matcher: RuleMatcher,
}

impl CompiledRules {
    pub fn new(rules: Vec<Rule>) -> Self {
        let matcher = RuleMatcher::new(&rules);
        let rule_set = RuleSet { rules, is_ordered: true, ..RuleSet::default() };
        let step_counts =
            rule_set.iter_predictions().map(|(_, prediction)| prediction.step_count).collect();
        Self { rules: rule_set.rules, step_counts, matcher }
    }

    /// Returns the number of conditions in the rules up to and including `rule_index`.
    #[inline]
    pub fn get_step_count(&self, rule_index: usize) -> u16 {
        self.step_counts[rule_index]
    }

    /// Returns the index of the first rule that covers `row`, or 0 if the list is empty.
    #[inline]
    pub fn find_first_match(&self, row: &[f64]) -> usize {
        self.rules.iter().position(|rule| rule.covers_row(row)).unwrap_or_default()
    }

    /// Replaces the contents of `masks` with one word for each of `rows`, whose lowest set bit is
    /// the index of the first rule that covers the row.
    pub fn match_rows(&self, rows: Rows, masks: &mut Vec<u64>) {
        self.matcher.match_rows(rows, masks);
    }

    pub fn get_matcher_byte_size(&self) -> u64 {
        self.matcher.get_byte_size()
    }
}

impl Deref for CompiledRules {
    type Target = [Rule];

    #[inline]
    fn deref(&self) -> &[Rule] {
        &self.rules
    }
}

impl Serialize for CompiledRules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rules.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CompiledRules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rules = Vec::<Rule>::deserialize(deserializer)?;
        if rules.len() > MAX_RULE_COUNT {
            return Err(D::Error::custom(format_args!(
                "the rule list has {} rules, and the maximum is {MAX_RULE_COUNT}",
                rules.len()
            )));
        }
        Ok(Self::new(rules))
    }
}

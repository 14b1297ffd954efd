//! The current rules: conflict resolution, validation and eviction.

use super::params::HoeffdingRulesParams;
use crate::data::Class;
use crate::learners::ModelSize;
use crate::learners::conjunction::CONDITION_BYTE_SIZE;
use crate::learners::rule_builders::{build_rule, build_rule_prediction};
use crate::rules::{Condition, Prediction, Rule, RuleId, RuleMatcher, for_each_match};
use crate::statistics::compute_laplace_estimate;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// A rule's counts are halved when it has covered this many rows, so that a long history cannot
/// keep it active after a drift.
const COUNT_HALVING_THRESHOLD: f32 = 200.0;

/// The confidence that marks a removed rule. It is below every Laplace estimate.
const INACTIVE_CONFIDENCE: f32 = 0.0;

/// A rule and its accuracy on the rows since its creation.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRule {
    id: RuleId,
    conditions: Vec<Condition>,
    class: Class,
    correct_count: f32,
    covered_count: f32,
    /// The index of the window in which the rule was created or last covered a labeled row.
    last_used_window: u32,
    /// The Laplace estimate of the accuracy, or [`INACTIVE_CONFIDENCE`].
    confidence: f32,
}

impl StoredRule {
    /// The size of `class`, and of the five 4-byte fields.
    const FIXED_BYTE_SIZE: u64 = (size_of::<Class>() + 5 * size_of::<u32>()) as u64;

    fn is_active(&self) -> bool {
        self.confidence > INACTIVE_CONFIDENCE
    }

    fn get_byte_size(&self) -> u64 {
        Self::FIXED_BYTE_SIZE + CONDITION_BYTE_SIZE * self.conditions.len() as u64
    }

    /// Counts a covered row of `class`, and deactivates the rule if its accuracy is too low.
    #[inline]
    fn record_label(&mut self, class: Class, params: &HoeffdingRulesParams) {
        self.covered_count += 1.0;
        self.correct_count += f32::from(self.class == class);
        // Halving must not take the count below `min_tries`, which would suspend validation.
        if self.covered_count >= COUNT_HALVING_THRESHOLD.max(2.0 * params.min_tries) {
            self.covered_count /= 2.0;
            self.correct_count /= 2.0;
        }
        let has_failed = (self.covered_count >= params.min_tries)
            & (self.correct_count < params.min_accuracy * self.covered_count);
        self.confidence = if has_failed {
            INACTIVE_CONFIDENCE
        } else {
            compute_laplace_estimate(self.correct_count.into(), self.covered_count.into())
        };
    }
}

/// The rules and their matcher. A `match_bits` parameter is one row's output of that matcher.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleStore {
    /// Oldest first. An inactive rule stays until the next `add_rules`, to keep `matcher` valid.
    rules: Vec<StoredRule>,
    next_id: RuleId,
    window_count: u32,
    /// Built on first use, over all of `rules`.
    #[serde(skip)]
    matcher: OnceLock<RuleMatcher>,
}

impl RuleStore {
    /// Returns whether no rule has ever been added.
    pub fn is_untrained(&self) -> bool {
        self.next_id == 0
    }

    pub fn get_matcher(&self) -> &RuleMatcher {
        self.matcher.get_or_init(|| {
            RuleMatcher::from_conditions(self.rules.iter().map(|rule| rule.conditions.as_slice()))
        })
    }

    /// Returns the prediction of the matching active rule with the highest confidence. The oldest
    /// rule wins a tie.
    #[inline]
    pub fn predict_from_matches(&self, match_bits: &[u64]) -> Option<Prediction> {
        // A key holds the confidence bits, which have the order of a non-negative float, above the
        // inverted index. A branchless maximum then finds the rule. Without a match, the key 0
        // decodes to an index that is out of range.
        let mut best_key = 0;
        for_each_match(match_bits, |index| {
            let confidence_bits = u64::from(self.rules[index].confidence.to_bits());
            best_key = best_key.max(confidence_bits << u32::BITS | u64::from(!(index as u32)));
        });
        let best_index = !(best_key as u32) as usize;
        let rule = self.rules.get(best_index).filter(|rule| rule.is_active())?;
        Some(build_rule_prediction(rule.id, &rule.conditions, rule.class, rule.confidence))
    }

    /// Records `class` for each matching active rule, and returns whether there was one.
    #[inline]
    pub fn validate_matching_rules(
        &mut self,
        match_bits: &[u64],
        class: Class,
        params: &HoeffdingRulesParams,
    ) -> bool {
        let mut is_covered = false;
        for_each_match(match_bits, |index| {
            let rule = &mut self.rules[index];
            if rule.is_active() {
                is_covered = true;
                rule.last_used_window = self.window_count;
                rule.record_label(class, params);
            }
        });
        is_covered
    }

    /// Adds the rules of one window. None can duplicate an active rule, because each covers a row
    /// that no active rule covers.
    pub fn add_rules(
        &mut self,
        new_rules: Vec<(Vec<Condition>, Class)>,
        params: &HoeffdingRulesParams,
    ) {
        self.rules.retain(StoredRule::is_active);
        for (conditions, class) in new_rules {
            self.rules.push(StoredRule {
                id: self.next_id,
                conditions,
                class,
                correct_count: 0.0,
                covered_count: 0.0,
                last_used_window: self.window_count,
                confidence: compute_laplace_estimate(0.0, 0.0),
            });
            self.next_id = self.next_id.wrapping_add(1);
        }
        self.window_count = self.window_count.saturating_add(1);
        self.evict_least_recently_used(params);
        self.matcher.take();
    }

    /// Removes rules until both limits hold: the least recently used first, then those that covered
    /// the fewest rows. By coverage alone, obsolete rules would block all new ones.
    fn evict_least_recently_used(&mut self, params: &HoeffdingRulesParams) {
        let is_within_limits = |rule_count, byte_size| {
            rule_count <= params.max_rules && byte_size <= params.max_rule_bytes
        };
        let mut rule_count = self.rules.len();
        let mut byte_size: u64 = self.rules.iter().map(StoredRule::get_byte_size).sum();
        if is_within_limits(rule_count, byte_size) {
            return;
        }
        let mut eviction_order: Vec<&mut StoredRule> = self.rules.iter_mut().collect();
        // The sort is stable, so the oldest rule goes first in a tie.
        eviction_order.sort_by_key(|rule| (rule.last_used_window, rule.covered_count.to_bits()));
        for rule in eviction_order {
            if is_within_limits(rule_count, byte_size) {
                break;
            }
            rule.confidence = INACTIVE_CONFIDENCE;
            byte_size -= rule.get_byte_size();
            rule_count -= 1;
        }
        self.rules.retain(StoredRule::is_active);
    }

    fn iter_active_rules(&self) -> impl Iterator<Item = &StoredRule> {
        self.rules.iter().filter(|rule| rule.is_active())
    }

    /// Returns the active rules in the order of precedence of [`Self::predict_from_matches`].
    pub fn export_rules(&self) -> Vec<Rule> {
        let mut rules: Vec<Rule> = self
            .iter_active_rules()
            .map(|rule| build_rule(rule.id, rule.conditions.clone(), rule.class, rule.confidence))
            .collect();
        rules.sort_by(|left, right| right.confidence.total_cmp(&left.confidence));
        rules
    }

    pub fn get_size(&self) -> ModelSize {
        let mut size = ModelSize::default();
        for rule in self.iter_active_rules() {
            size.rule_count += 1;
            size.condition_count += rule.conditions.len() as u64;
            size.byte_size += rule.get_byte_size();
        }
        size
    }
}

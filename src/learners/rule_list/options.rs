//! The settings of the rule list, and the options that are derived from them.

use crate::data::{Class, FeatureKind};
use crate::learners::LearnerContext;
use crate::rules::Rule;
use crate::settings::{SettingSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

/// The maximum number of rules in a list, so that a set of rules fits in one `u64`.
pub const MAX_RULE_COUNT: usize = 64;

const MIN_PRECISION: SettingSpec = SettingSpec::new_float(
    "min-precision",
    0.0,
    [0.0, 1.0],
    "Answer only where the answers are right at least this share of the time. 0 always answers.",
);
const MAX_RULES: SettingSpec = SettingSpec::new_integer(
    "max-rules",
    MAX_RULE_COUNT as u32,
    [1, MAX_RULE_COUNT as u32],
    "The most rules in the list, counting the default rule.",
);
const BALANCE: SettingSpec = SettingSpec::new_boolean(
    "balance",
    false,
    "Make every class count the same, however rare it is.",
);
const PLAIN_CONDITIONS: SettingSpec = SettingSpec::new_boolean(
    "plain-conditions",
    false,
    "Test one column at a time, and never a sum of columns.",
);
const MISS_COST: SettingSpec = SettingSpec::new_float(
    "miss-cost",
    1.0,
    [0.01, 100.0],
    "How many false alarms are as bad as missing one case of the class being explained.",
);
const MAX_CONDITIONS: SettingSpec =
    SettingSpec::new_integer("max-conditions", 5, [1, 5], "The most conditions in one rule.");
const FIT_ROWS: SettingSpec = SettingSpec::new_integer(
    "fit-rows",
    32_768,
    [64, 1 << 20],
    "In time order, the rules are fitted to at most this many of the newest rows.",
);
const FIXED_CLASSES: SettingSpec = SettingSpec::new_boolean(
    "fixed-classes",
    false,
    "Always answer with the class that a rule names, and never follow the latest labels.",
);

pub const SETTINGS: &[SettingSpec] = &[
    MIN_PRECISION,
    MAX_RULES,
    BALANCE,
    PLAIN_CONDITIONS,
    MISS_COST,
    MAX_CONDITIONS,
    FIT_ROWS,
    FIXED_CLASSES,
];

/// The window capacity for rows without time order, unless the memory limit lowers it.
const MAX_UNORDERED_ROWS: usize = 1 << 20;
/// The memory reserved for the rules and their counts. At most half of the limit is reserved.
const MAX_RESERVED_BYTES: u64 = 1 << 19;

/// Returns the size of one row of the window: an `f64` for each feature, and a 2-byte label.
pub fn compute_row_byte_size(feature_count: usize) -> u64 {
    8 * feature_count as u64 + 2
}

/// The settings and the [`LearnerContext`], resolved to the values that the learner uses.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleListOptions {
    pub feature_kinds: Vec<FeatureKind>,
    pub is_time_ordered: bool,
    pub explained_class: Option<Class>,
    /// `None` if the learner never abstains for precision.
    pub min_precision: Option<f32>,
    /// Includes the default rule.
    pub max_rules: usize,
    pub max_conditions: usize,
    pub is_class_balanced: bool,
    pub allows_sums: bool,
    /// The cost of a false negative of `explained_class`, relative to a false positive.
    pub miss_cost: f32,
    /// Whether a rule may predict the majority of its recent labels instead of its static class.
    pub allows_adaptive_classes: bool,
    /// The maximum number of rows in the window.
    pub window_capacity: usize,
}

impl RuleListOptions {
    pub fn new(settings: &ValidatedSettings, context: &LearnerContext) -> Self {
        let requested_row_count = if context.is_time_ordered {
            settings.get_integer(&FIT_ROWS)
        } else {
            MAX_UNORDERED_ROWS
        };
        let reserved_bytes = (context.memory_limit / 2).min(MAX_RESERVED_BYTES);
        let window_bytes = context.memory_limit - reserved_bytes;
        let max_row_count = window_bytes / compute_row_byte_size(context.feature_kinds.len());
        Self {
            feature_kinds: context.feature_kinds.clone(),
            is_time_ordered: context.is_time_ordered,
            explained_class: context.explained_class,
            min_precision: Some(settings.get_float(&MIN_PRECISION) as f32)
                .filter(|&precision| precision > 0.0),
            max_rules: settings.get_integer(&MAX_RULES),
            max_conditions: settings.get_integer(&MAX_CONDITIONS),
            is_class_balanced: settings.is_enabled(&BALANCE),
            allows_sums: !settings.is_enabled(&PLAIN_CONDITIONS),
            miss_cost: settings.get_float(&MISS_COST) as f32,
            allows_adaptive_classes: context.is_time_ordered
                && context.explained_class.is_none()
                && !settings.is_enabled(&FIXED_CLASSES),
            window_capacity: max_row_count.clamp(1, requested_row_count as u64) as usize,
        }
    }

    /// Returns whether `rule` must always abstain: it is a default rule for the explained class,
    /// which explains nothing. Such a rule exists only until another class has been seen.
    pub fn is_rule_forbidden(&self, rule: &Rule) -> bool {
        rule.conditions.is_empty() && self.explained_class == Some(rule.class)
    }
}

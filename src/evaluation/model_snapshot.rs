//! The state of a model at one row, and the rule lifetimes that a sequence of states implies.

use super::confusion_matrix::ConfusionMatrix;
use crate::learners::ModelSize;
use crate::rules::{CoverageCounts, Rule, RuleId, RuleSet};
use foldhash::fast::FixedState;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// A learner's model and cumulative counts after one row.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelSnapshot {
    /// The last row processed, counted from 1.
    pub row: u64,
    /// The time spent in prediction and training up to `row`.
    pub elapsed_seconds: f64,
    /// The size of the model.
    pub model_size: ModelSize,
    /// The rules, or `None` if the learner has no rule set or too many rules to store.
    pub rule_set: Option<RuleSet>,
    /// For each rule, the prequential counts of the rows that it has predicted since its creation.
    pub rule_counts: Vec<CoverageCounts>,
    /// The number of labeled rows of each class up to `row`.
    pub class_counts: Vec<u64>,
    /// The confusion matrix up to `row`, or `None` if there are too many classes to store it.
    pub confusion_matrix: Option<ConfusionMatrix>,
}

impl ModelSnapshot {
    /// Iterates over the rules, each with its entry of `rule_counts`.
    pub fn iter_rules_with_counts(&self) -> impl Iterator<Item = (&Rule, CoverageCounts)> {
        let rules = self.rule_set.iter().flat_map(|rule_set| &rule_set.rules);
        rules.zip(self.rule_counts.iter().copied())
    }
}

/// The range of rows in which a rule existed, at the resolution of the snapshots.
#[derive(Debug, Clone, Copy)]
pub struct RuleLifetime<'a> {
    /// The rule in the last snapshot that contains it.
    pub rule: &'a Rule,
    /// The row of the first snapshot that contains the rule.
    pub created_row: u64,
    /// The row of the snapshot after the last one that contains the rule, if there is one.
    pub removed_row: Option<u64>,
    /// The counts of the rows that the rule predicted in its lifetime.
    pub counts: CoverageCounts,
}

impl<'a> RuleLifetime<'a> {
    /// Returns the lifetime of every rule in `snapshots`, in order of creation.
    pub fn collect_from_snapshots(snapshots: &[&'a ModelSnapshot]) -> Vec<Self> {
        let mut lifetimes: IndexMap<RuleId, Self, FixedState> = IndexMap::default();
        for (index, snapshot) in snapshots.iter().enumerate() {
            let removed_row = snapshots.get(index + 1).map(|next| next.row);
            for (rule, counts) in snapshot.iter_rules_with_counts() {
                let created_row =
                    lifetimes.get(&rule.id).map_or(snapshot.row, |lifetime| lifetime.created_row);
                lifetimes.insert(rule.id, Self { rule, created_row, removed_row, counts });
            }
        }
        lifetimes.into_values().collect()
    }
}

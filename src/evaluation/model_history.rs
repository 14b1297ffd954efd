//! Evenly spaced snapshots of a model, in bounded memory.

use super::confusion_matrix::ConfusionMatrix;
use super::model_snapshot::ModelSnapshot;
use crate::data::Class;
use crate::learners::Learner;
use crate::rules::{CoverageCounts, Prediction, RuleId};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

/// The number of rows between two snapshots, until the history first exceeds its capacity.
const INITIAL_SNAPSHOT_INTERVAL: u64 = 100;
const MAX_SNAPSHOTS: usize = 256;
/// The maximum number of rules in all snapshots together. A large model thus has fewer snapshots.
const MAX_TOTAL_RULES: usize = 16_384;
/// A snapshot of a model with more rules, which is a large tree, omits the rule set.
const MAX_RULES_PER_SNAPSHOT: u64 = 1024;
/// A snapshot with more classes omits the confusion matrix, whose size is quadratic.
const MAX_CLASSES_PER_SNAPSHOT: usize = 32;
/// The maximum number of rows between two deletions of the counts of removed rules. It is a
/// power-of-two multiple of the initial interval, so it divides every larger snapshot interval.
const MAX_CLEANUP_INTERVAL: u64 = INITIAL_SNAPSHOT_INTERVAL * 256;

/// The snapshots of one learner. When they exceed the capacity, `snapshot_interval` doubles and
/// every other snapshot is discarded.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ModelHistory {
    snapshots: Vec<ModelSnapshot>,
    snapshot_interval: u64,
    /// The counts of the rows that each rule has predicted, scored by its static class.
    counts_by_rule: HashMap<RuleId, CoverageCounts>,
}

impl Default for ModelHistory {
    fn default() -> Self {
        Self {
            snapshots: Vec::new(),
            snapshot_interval: INITIAL_SNAPSHOT_INTERVAL,
            counts_by_rule: HashMap::default(),
        }
    }
}

impl ModelHistory {
    pub fn get_snapshots(&self) -> &[ModelSnapshot] {
        &self.snapshots
    }

    /// Returns the first row after `row` at which [`Self::record_snapshot`] must be called.
    pub fn compute_next_snapshot_row(&self, row: u64) -> u64 {
        (row + 1).next_multiple_of(self.snapshot_interval.min(MAX_CLEANUP_INTERVAL))
    }

    /// Adds one row to the counts of the rule that made `prediction`, if a rule made it.
    #[inline]
    pub fn record_prediction(&mut self, prediction: &Prediction, true_class: Class) {
        if let Some(rule_id) = prediction.rule_id {
            let is_correct = prediction.static_class == Some(true_class);
            self.counts_by_rule.entry(rule_id).or_default().add_row(is_correct);
        }
    }

    /// Returns a snapshot of the current state of `learner`, without storing it.
    pub fn capture_snapshot(
        &self,
        learner: &dyn Learner,
        row: u64,
        elapsed_seconds: f64,
        confusion_matrix: &ConfusionMatrix,
    ) -> ModelSnapshot {
        let model_size = learner.get_size();
        let rule_set = if model_size.rule_count <= MAX_RULES_PER_SNAPSHOT {
            learner.get_rules()
        } else {
            None
        };
        let rule_counts = rule_set
            .iter()
            .flat_map(|rule_set| &rule_set.rules)
            .map(|rule| self.counts_by_rule.get(&rule.id).copied().unwrap_or_default())
            .collect();
        let is_matrix_stored = confusion_matrix.get_class_count() <= MAX_CLASSES_PER_SNAPSHOT;
        ModelSnapshot {
            row,
            elapsed_seconds,
            model_size,
            rule_set,
            rule_counts,
            class_counts: confusion_matrix.count_rows_by_class(),
            confusion_matrix: is_matrix_stored.then(|| confusion_matrix.clone()),
        }
    }

    /// Deletes the counts of the rules that `snapshot` does not contain, and stores `snapshot` if
    /// its row is a multiple of `snapshot_interval`.
    pub fn record_snapshot(&mut self, snapshot: ModelSnapshot) {
        self.counts_by_rule.clear();
        self.counts_by_rule
            .extend(snapshot.iter_rules_with_counts().map(|(rule, counts)| (rule.id, counts)));
        if snapshot.row.is_multiple_of(self.snapshot_interval) {
            self.snapshots.push(snapshot);
        }
        while self.is_over_capacity() {
            self.snapshot_interval *= 2;
            self.snapshots.retain(|snapshot| snapshot.row.is_multiple_of(self.snapshot_interval));
        }
    }

    fn is_over_capacity(&self) -> bool {
        let total_rule_count: usize =
            self.snapshots.iter().map(|snapshot| snapshot.rule_counts.len()).sum();
        self.snapshots.len() > MAX_SNAPSHOTS || total_rule_count > MAX_TOTAL_RULES
    }
}

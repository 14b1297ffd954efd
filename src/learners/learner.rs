//! The interface that every learner implements.

use crate::data::{Class, FeatureKind, Rows};
use crate::rules::{Condition, Prediction, RuleSet};
use crate::settings::{ComponentConfig, SettingValue};
use serde::{Deserialize, Serialize};

/// The properties of the stream and the run that a learner receives besides its settings.
#[derive(Debug, Clone)]
pub struct LearnerContext {
    /// The kind of each feature. New categories and classes can still appear at any row.
    pub feature_kinds: Vec<FeatureKind>,
    /// `false` for the shuffled rows of a table, which cannot drift.
    pub is_time_ordered: bool,
    /// The class that the user asked to have explained, if any.
    pub explained_class: Option<Class>,
    /// The maximum of [`ModelSize::byte_size`].
    pub memory_limit: u64,
}

impl LearnerContext {
    /// The default of `memory_limit`: 64 MiB.
    pub const DEFAULT_MEMORY_LIMIT: u64 = 64 << 20;

    /// Creates the context of a time-ordered stream, with the default memory limit.
    pub fn new(feature_kinds: Vec<FeatureKind>) -> Self {
        Self {
            feature_kinds,
            is_time_ordered: true,
            explained_class: None,
            memory_limit: Self::DEFAULT_MEMORY_LIMIT,
        }
    }
}

/// The size of a model.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelSize {
    /// The number of rules, or of a tree's leaves.
    pub rule_count: u64,
    /// The number of conditions in all rules, or of tests on all root-to-leaf paths.
    pub condition_count: u64,
    /// The size of the learner's state. The learner counts it instead of querying the allocator,
    /// so that it is the same on every platform and after resuming.
    pub byte_size: u64,
}

/// A node of an exported decision tree, with its subtree.
#[derive(Debug, Clone, PartialEq)]
pub struct TreeNode {
    /// The condition of the incoming branch. It is `None` for the root, and for the branch of the
    /// rows whose tested numeric value is missing.
    pub condition: Option<Condition>,
    /// The most frequent class in the subtree.
    pub majority_class: Class,
    /// The estimated number of rows that have reached the node.
    pub row_count: u64,
    /// Empty for a leaf.
    pub children: Vec<TreeNode>,
}

/// Returns the `min-precision` of a learner's `config`, if it has a positive one.
pub fn get_min_precision(config: &ComponentConfig) -> Option<f64> {
    match config.settings.get("min-precision")? {
        &SettingValue::Number(precision) if precision > 0.0 => Some(precision),
        _ => None,
    }
}

/// The numbers of labeled rows in the concepts after and before a drift.
#[derive(Debug, Clone, Copy)]
pub struct ConceptLengths {
    pub current: u64,
    /// 0 if it is not known.
    pub previous: u64,
}

/// An incremental classifier.
pub trait Learner {
    /// Returns the prediction for `row`.
    fn predict_one(&self, row: &[f64]) -> Prediction;

    /// Records that `prediction` was made for a row of `class`. It is called just before
    /// [`Self::learn_one`] for that row, which is many rows after the prediction if labels are
    /// delayed.
    fn record_outcome(&mut self, _prediction: &Prediction, _class: Class) {}

    /// Updates the model with one labeled row.
    fn learn_one(&mut self, row: &[f64], class: Class);

    /// Appends each row's prediction to `predictions`, then records the outcome and learns the row
    /// if it is labeled. An override may be faster, but must give exactly the same result.
    fn test_then_train(&mut self, rows: Rows, predictions: &mut Vec<Prediction>) {
        rows.for_each(|row, label| {
            let prediction = self.predict_one(row);
            predictions.push(prediction);
            if let Some(class) = label {
                self.record_outcome(&prediction, class);
                self.learn_one(row, class);
            }
        });
    }

    /// Returns the current rules, or `None` if the model cannot be expressed as rules.
    fn get_rules(&self) -> Option<RuleSet>;

    /// Returns the rules of the final model, which may come from one more fit.
    fn fit_final_rules(&self) -> Option<RuleSet> {
        self.get_rules()
    }

    /// Returns the maximum number of stored rows, if [`Learner::fit_final_rules`] is a batch fit to
    /// them. Such a learner can also be fitted to a sample of all history.
    fn get_batch_capacity(&self) -> Option<usize> {
        None
    }

    /// Returns the lengths of the concepts around the latest drift, if the learner has detected one.
    fn get_concept_lengths(&self) -> Option<ConceptLengths> {
        None
    }

    /// Returns the prediction for each of `rows`, without learning.
    fn predict_rows(&self, rows: Rows) -> Vec<Prediction> {
        let mut predictions = Vec::with_capacity(rows.len());
        rows.for_each(|row, _| predictions.push(self.predict_one(row)));
        predictions
    }

    /// Returns the model as a tree, or `None` if it is not a tree or has learned no row.
    fn get_tree(&self) -> Option<TreeNode> {
        None
    }

    /// Returns the current size of the model.
    fn get_size(&self) -> ModelSize;
}

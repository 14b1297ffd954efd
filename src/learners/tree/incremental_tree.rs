//! The tree as a [`Learner`].

use super::adaptation::AdaptiveUpdate;
use super::export::{add_subtree_size, export_rules, export_tree};
use super::node::HoeffdingNode;
use super::trainer::{TrainingInstance, TreeTrainer};
use crate::data::{Class, Rows};
use crate::learners::observers::{ClassDistribution, EncodedInstance};
use crate::learners::{Learner, LearnerContext, ModelSize, TreeNode};
use crate::rules::{Prediction, RuleSet};
use crate::settings::ValidatedSettings;
use serde::{Deserialize, Serialize};

/// A Hoeffding Tree, optionally adaptive.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IncrementalTree {
    root: HoeffdingNode,
    trainer: TreeTrainer,
}

impl IncrementalTree {
    /// Creates a tree of one empty leaf. With a `drift_delta`, which is the δ of each node's ADWIN,
    /// the tree replaces subtrees whose error rate rises.
    pub fn new(
        settings: &ValidatedSettings,
        context: &LearnerContext,
        drift_delta: Option<f64>,
    ) -> Self {
        let mut trainer = TreeTrainer::new(settings, context, drift_delta);
        Self { root: trainer.create_leaf(ClassDistribution::default()), trainer }
    }

    /// Learns `row`, and returns its prediction from before the update. `encoded` is a buffer.
    #[inline]
    fn test_then_train_one(
        &mut self,
        row: &[f64],
        class: Class,
        encoded: &mut EncodedInstance,
    ) -> Prediction {
        let Self { root, trainer } = self;
        trainer.encoder.register_and_encode_row(row, encoded);
        trainer.memory_budget.register_class(class);
        let instance = &TrainingInstance { row, encoded, class };
        let prediction = match trainer.drift_delta {
            Some(drift_delta) => AdaptiveUpdate { trainer, instance, drift_delta }.train_tree(root),
            None => {
                let (node, depth) = root.find_terminal_node_mut(row);
                trainer.train_node(node, instance, depth)
            }
        };
        trainer.memory_budget.enforce_limit(root, trainer.encoder.get_byte_size());
        prediction
    }
}

impl Learner for IncrementalTree {
    fn predict_one(&self, row: &[f64]) -> Prediction {
        let (node, depth) = self.root.find_terminal_node(row);
        let encoded = self.trainer.encoder.encode_row(row);
        node.build_prediction(self.trainer.predict_naive_bayes(&node.leaf, &encoded), depth)
    }

    fn learn_one(&mut self, row: &[f64], class: Class) {
        self.test_then_train_one(row, class, &mut EncodedInstance::default());
    }

    /// Encodes each labeled row and traverses the tree only once.
    fn test_then_train(&mut self, rows: Rows, predictions: &mut Vec<Prediction>) {
        let mut encoded = EncodedInstance::default();
        rows.for_each(|row, label| {
            predictions.push(match label {
                Some(class) => self.test_then_train_one(row, class, &mut encoded),
                None => self.predict_one(row),
            });
        });
    }

    fn get_rules(&self) -> Option<RuleSet> {
        Some(export_rules(&self.root))
    }

    fn get_tree(&self) -> Option<TreeNode> {
        export_tree(&self.root)
    }

    fn get_size(&self) -> ModelSize {
        let byte_size = self.trainer.memory_budget.compute_tree_bytes(&self.root)
            + self.trainer.encoder.get_byte_size();
        let mut size = ModelSize { byte_size, ..ModelSize::default() };
        add_subtree_size(&self.root, 0, &mut size);
        size
    }
}

//! Trains a leaf, and decides when it splits.

use super::leaf::LeafState;
use super::memory_budget::MemoryBudget;
use super::node::{HoeffdingNode, NodeSplit, NodeSplitTest};
use super::settings::{GRACE_PERIOD, MAX_DEPTH, NAIVE_BAYES, SPLIT_DELTA, TIE_THRESHOLD};
use super::split_selection::select_best_split;
use crate::data::Class;
use crate::learners::LearnerContext;
use crate::learners::observers::{
    ClassDistribution, EncodedInstance, InstanceEncoder, NaiveBayesPrediction,
};
use crate::rules::{Prediction, RuleId};
use crate::settings::ValidatedSettings;
use crate::statistics::HoeffdingBound;
use serde::{Deserialize, Serialize};

/// The number of nodes that the smallest split adds.
const MIN_BRANCH_COUNT: usize = 2;

/// One labeled row: raw for routing, and encoded for the leaf's statistics.
pub struct TrainingInstance<'a> {
    pub row: &'a [f64],
    pub encoded: &'a EncodedInstance,
    pub class: Class,
}

/// The parameters and state that all nodes of a tree share. It is separate from the nodes so that
/// both can be borrowed mutably.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TreeTrainer {
    grace_period: u32,
    split_delta: f64,
    tie_threshold: f64,
    max_depth: u16,
    is_naive_bayes_enabled: bool,
    /// `None` unless the tree is adaptive.
    pub drift_delta: Option<f64>,
    pub encoder: InstanceEncoder,
    pub memory_budget: MemoryBudget,
    next_id: RuleId,
}

impl TreeTrainer {
    pub fn new(
        settings: &ValidatedSettings,
        context: &LearnerContext,
        drift_delta: Option<f64>,
    ) -> Self {
        Self {
            grace_period: settings.get_integer(&GRACE_PERIOD) as u32,
            split_delta: settings.get_float(&SPLIT_DELTA),
            tie_threshold: settings.get_float(&TIE_THRESHOLD),
            max_depth: settings.get_integer(&MAX_DEPTH) as u16,
            is_naive_bayes_enabled: settings.is_enabled(&NAIVE_BAYES),
            drift_delta,
            encoder: InstanceEncoder::new(context),
            memory_budget: MemoryBudget::new(context.memory_limit, drift_delta.is_some()),
            next_id: 0,
        }
    }

    /// Creates a leaf with the next id, and charges it to the memory budget.
    pub fn create_leaf(&mut self, inherited_distribution: ClassDistribution) -> HoeffdingNode {
        let leaf = Box::new(LeafState::new(self.next_id, inherited_distribution));
        self.next_id = self.next_id.wrapping_add(1);
        self.memory_budget.add_node();
        HoeffdingNode { split: None, leaf, adaptation: None }
    }

    /// Returns the naive Bayes prediction of `leaf`, or `None` if naive Bayes is disabled or the
    /// leaf has no statistics.
    #[inline]
    pub fn predict_naive_bayes(
        &self,
        leaf: &LeafState,
        instance: &EncodedInstance,
    ) -> Option<NaiveBayesPrediction> {
        if !self.is_naive_bayes_enabled {
            return None;
        }
        leaf.statistics.as_ref()?.predict_naive_bayes(instance)
    }

    /// Trains `node`, which is the last on the path of `instance`, and returns its prediction from
    /// before the update.
    #[inline]
    pub fn train_node(
        &mut self,
        node: &mut HoeffdingNode,
        instance: &TrainingInstance,
        depth: u16,
    ) -> Prediction {
        let naive_bayes = self.predict_naive_bayes(&node.leaf, instance.encoded);
        let prediction = node.build_prediction(naive_bayes, depth);
        if let Some(split) = &mut node.split {
            self.add_branch(split, instance, depth);
            return prediction;
        }
        let previous_byte_size = node.leaf.get_statistics_byte_size();
        node.leaf.learn_one(instance.encoded, instance.class, naive_bayes);
        self.memory_budget.record_leaf_update(&mut node.leaf, previous_byte_size);
        if node.leaf.rows_since_split_attempt >= self.grace_period {
            node.leaf.rows_since_split_attempt = 0;
            node.leaf.discard_inherited_weights();
            if depth < self.max_depth && self.memory_budget.has_capacity_for(MIN_BRANCH_COUNT) {
                self.attempt_split(node);
            }
        }
        prediction
    }

    /// Adds and trains a leaf for a new category, or for the first missing value.
    #[cold]
    fn add_branch(&mut self, split: &mut NodeSplit, instance: &TrainingInstance, depth: u16) {
        let Err(branch) = split.search_branch(instance.row) else { return };
        if !self.memory_budget.has_capacity_for(1) {
            return;
        }
        if let NodeSplitTest::Categories(codes) = &mut split.test {
            let code = instance.row[split.feature] as u32;
            if !self.encoder.is_category_tracked(code) {
                return;
            }
            codes.insert(branch, code);
        }
        split.children.insert(branch, self.create_leaf(ClassDistribution::default()));
        self.train_node(&mut split.children[branch], instance, depth + 1);
    }

    /// Splits `node` if the best candidate leads by the Hoeffding bound ε, or if ε is below the tie
    /// threshold.
    #[inline(never)]
    fn attempt_split(&mut self, node: &mut HoeffdingNode) {
        let Some(statistics) = &node.leaf.statistics else { return };
        let gain_range = libm::log2(statistics.get_class_count() as f64);
        let epsilon = HoeffdingBound::new(self.split_delta)
            .compute_epsilon(gain_range, node.leaf.total_weight);
        let min_margin = if epsilon < self.tie_threshold { 0.0 } else { epsilon };
        let Some(candidate) = select_best_split(statistics, &self.encoder, min_margin) else {
            return;
        };
        if !self.memory_budget.has_capacity_for(candidate.iter_branches().len()) {
            return;
        }
        let children = candidate
            .iter_branches()
            .map(|class_counts| self.create_leaf(statistics.build_class_distribution(class_counts)))
            .collect();
        node.split =
            Some(NodeSplit { feature: candidate.feature, test: candidate.test.into(), children });
        node.leaf.statistics = None;
    }
}

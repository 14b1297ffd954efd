//! The structure of a tree, and the routing of a row through it.

use super::leaf::LeafState;
use crate::drift::AdaptiveWindow;
use crate::learners::observers::{CandidateSplitTest, NaiveBayesPrediction};
use crate::rules::{Condition, Prediction};
use serde::{Deserialize, Serialize};

/// The branch of a threshold test that takes missing values. It is added on first use.
const MISSING_VALUE_BRANCH: usize = 2;

/// A leaf, or an internal node with its subtree.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HoeffdingNode {
    /// `None` for a leaf.
    pub split: Option<NodeSplit>,
    /// An internal node keeps only the class distribution that it had when it split.
    pub leaf: Box<LeafState>,
    /// `None` unless the tree is adaptive.
    pub adaptation: Option<Box<AdaptationState>>,
}

/// The drift monitoring of one node of an adaptive tree.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AdaptationState {
    /// The ADWIN window over the prediction errors of the node's subtree.
    pub error_window: AdaptiveWindow,
    /// The candidate replacement for the node, started when its error rate rose.
    pub alternate_subtree: Option<HoeffdingNode>,
}

/// The test and the children of an internal node.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NodeSplit {
    pub feature: usize,
    pub test: NodeSplitTest,
    pub children: Vec<HoeffdingNode>,
}

/// The mapping from a feature value to a branch.
#[derive(Clone, Serialize, Deserialize)]
pub enum NodeSplitTest {
    /// Branch 0 takes the values up to the threshold, branch 1 those above it, and
    /// [`MISSING_VALUE_BRANCH`] the missing ones.
    Threshold(f64),
    /// The category code of each branch, in ascending order.
    Categories(Vec<u32>),
}

impl From<CandidateSplitTest> for NodeSplitTest {
    fn from(test: CandidateSplitTest) -> Self {
        match test {
            CandidateSplitTest::Threshold(interval) => {
                Self::Threshold(interval.to_rounded_threshold())
            }
            CandidateSplitTest::Categories(codes) => Self::Categories(codes),
        }
    }
}

impl NodeSplit {
    /// Returns the index of the branch of `row`. Like `binary_search`, it returns the insertion
    /// index as an error if that branch does not exist yet.
    #[inline]
    pub fn search_branch(&self, row: &[f64]) -> Result<usize, usize> {
        let value = row[self.feature];
        match &self.test {
            NodeSplitTest::Threshold(_) if value.is_nan() => {
                let has_branch = self.children.len() > MISSING_VALUE_BRANCH;
                if has_branch { Ok(MISSING_VALUE_BRANCH) } else { Err(MISSING_VALUE_BRANCH) }
            }
            NodeSplitTest::Threshold(threshold) => Ok(usize::from(value > *threshold)),
            NodeSplitTest::Categories(codes) => {
                // Codes start at 1 and usually all have a branch, which makes the search needless.
                let code = value as u32;
                let dense_index = code.wrapping_sub(1) as usize;
                if codes.get(dense_index) == Some(&code) {
                    Ok(dense_index)
                } else {
                    codes.binary_search(&code)
                }
            }
        }
    }

    /// Returns the condition that leads to `branch`, or `None` for the branch of missing values,
    /// which no condition can express.
    pub fn get_branch_condition(&self, branch: usize) -> Option<Condition> {
        match &self.test {
            NodeSplitTest::Threshold(threshold) => (branch < MISSING_VALUE_BRANCH)
                .then(|| Condition::from_threshold(self.feature, *threshold, branch == 1)),
            NodeSplitTest::Categories(codes) => {
                Some(Condition::from_category(self.feature, codes[branch]))
            }
        }
    }
}

impl HoeffdingNode {
    pub fn get_children(&self) -> &[Self] {
        self.split.as_ref().map_or(&[], |split| &split.children)
    }

    pub fn get_children_mut(&mut self) -> &mut [Self] {
        self.split.as_mut().map_or(&mut [], |split| &mut split.children)
    }

    /// Returns the index of the child that takes `row`, if there is one.
    #[inline]
    pub fn find_branch(&self, row: &[f64]) -> Option<usize> {
        self.split.as_ref()?.search_branch(row).ok()
    }

    /// Returns the last node on the path of `row`, and its depth. That node is a leaf, or an
    /// internal node without a branch for `row`.
    pub fn find_terminal_node(&self, row: &[f64]) -> (&Self, u16) {
        let (mut node, mut depth) = (self, 0);
        while let Some(branch) = node.find_branch(row) {
            node = &node.get_children()[branch];
            depth += 1;
        }
        (node, depth)
    }

    /// Returns the same node and depth as [`Self::find_terminal_node`], mutably.
    #[inline]
    pub fn find_terminal_node_mut(&mut self, row: &[f64]) -> (&mut Self, u16) {
        let (mut node, mut depth) = (self, 0);
        while let Some(branch) = node.find_branch(row) {
            node = &mut node.get_children_mut()[branch];
            depth += 1;
        }
        (node, depth)
    }

    /// Returns the prediction for a row whose path ends here: `naive_bayes` if the leaf prefers
    /// it, and the majority class otherwise.
    #[inline]
    pub fn build_prediction(
        &self,
        naive_bayes: Option<NaiveBayesPrediction>,
        depth: u16,
    ) -> Prediction {
        let distribution = &self.leaf.class_distribution;
        let Some(majority_class) = distribution.get_majority_class() else {
            return Prediction::default();
        };
        let (class, confidence) = match naive_bayes {
            Some(bayes) if self.leaf.is_naive_bayes_preferred() => (bayes.class, bayes.confidence),
            _ => (majority_class, distribution.compute_laplace_confidence()),
        };
        Prediction {
            static_class: Some(majority_class),
            step_count: depth,
            rule_id: self.split.is_none().then_some(self.leaf.id),
            ..Prediction::from_class(class, confidence)
        }
    }

    /// Calls `visit` on every node of the subtree, including those of alternate subtrees.
    pub fn visit_nodes(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        let alternate = self.adaptation.iter().flat_map(|state| &state.alternate_subtree);
        for node in self.get_children().iter().chain(alternate) {
            node.visit_nodes(visit);
        }
    }

    /// Calls `visit` on the leaf state of each node that [`Self::visit_nodes`] visits.
    pub fn visit_leaf_states_mut(&mut self, visit: &mut impl FnMut(&mut LeafState)) {
        visit(&mut self.leaf);
        let children = self.split.iter_mut().flat_map(|split| &mut split.children);
        let alternate = self.adaptation.iter_mut().flat_map(|state| &mut state.alternate_subtree);
        for node in children.chain(alternate) {
            node.visit_leaf_states_mut(visit);
        }
    }
}

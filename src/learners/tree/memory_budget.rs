//! Enforces a tree's memory limit, as VFDT does. The leaves with the fewest errors are deactivated,
//! which drops their statistics, and are reactivated if their errors grow.

use super::leaf::LeafState;
use super::node::HoeffdingNode;
use crate::data::Class;
use crate::learners::observers::SufficientStatistics;
use crate::rules::RuleId;
use serde::{Deserialize, Serialize};

/// The counted size of a node, without its class weights and statistics.
const NODE_BYTE_SIZE: u64 = 96;

/// The counted size of an ADWIN window of typical width.
const ADWIN_WINDOW_BYTE_SIZE: u64 = 640;

/// Nodes cannot be deactivated, so they may use only `1 / NODE_BUDGET_DIVISOR` of the limit.
const NODE_BUDGET_DIVISOR: u64 = 2;

/// Deactivation leaves `1 / HEADROOM_DIVISOR` of the statistics' budget free, so that it is rare.
const HEADROOM_DIVISOR: u64 = 4;

/// A leaf is reactivated when its errors exceed this multiple of the deactivation threshold.
const REACTIVATION_FACTOR: f64 = 2.0;

/// The memory accounting of one tree.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MemoryBudget {
    max_bytes: u64,
    bytes_per_node: u64,
    node_count: u64,
    class_count: u64,
    /// An upper bound on the size of all leaves' statistics. Those dropped by a split or with a
    /// subtree are subtracted only when [`Self::deactivate_leaves`] recounts.
    statistics_bytes: u64,
    /// The highest misclassified weight among the leaves that were last deactivated.
    deactivation_threshold: f64,
}

impl MemoryBudget {
    pub fn new(max_bytes: u64, is_adaptive: bool) -> Self {
        Self {
            max_bytes,
            bytes_per_node: NODE_BYTE_SIZE + if is_adaptive { ADWIN_WINDOW_BYTE_SIZE } else { 0 },
            node_count: 0,
            class_count: 0,
            statistics_bytes: 0,
            deactivation_threshold: 0.0,
        }
    }

    #[inline]
    pub fn register_class(&mut self, class: Class) {
        self.class_count = self.class_count.max(u64::from(class) + 1);
    }

    pub fn add_node(&mut self) {
        self.node_count += 1;
    }

    pub fn remove_subtree(&mut self, subtree: &HoeffdingNode) {
        subtree.visit_nodes(&mut |_| self.node_count -= 1);
    }

    /// Returns the size of `node_count` nodes, each with a weight for every class.
    #[inline]
    fn compute_node_bytes(&self, node_count: u64) -> u64 {
        node_count * (self.bytes_per_node + size_of::<f64>() as u64 * self.class_count)
    }

    /// Returns the size of the nodes and statistics of the tree at `root`.
    pub fn compute_tree_bytes(&self, root: &HoeffdingNode) -> u64 {
        let mut byte_size = self.compute_node_bytes(self.node_count);
        root.visit_nodes(&mut |node| byte_size += node.leaf.get_statistics_byte_size());
        byte_size
    }

    pub fn has_capacity_for(&self, added_node_count: usize) -> bool {
        self.compute_node_bytes(self.node_count + added_node_count as u64)
            <= self.max_bytes / NODE_BUDGET_DIVISOR
    }

    /// Accounts for the growth of the statistics of `leaf` from `previous_byte_size`, and
    /// reactivates the leaf if it is due.
    #[inline]
    pub fn record_leaf_update(&mut self, leaf: &mut LeafState, previous_byte_size: u64) {
        self.statistics_bytes += leaf.get_statistics_byte_size() - previous_byte_size;
        if leaf.statistics.is_none()
            && leaf.class_distribution.get_misclassified_weight()
                > REACTIVATION_FACTOR * self.deactivation_threshold
        {
            leaf.statistics = Some(SufficientStatistics::default());
        }
    }

    /// Deactivates leaves if the tree and `encoder_bytes` together exceed the limit.
    #[inline]
    pub fn enforce_limit(&mut self, root: &mut HoeffdingNode, encoder_bytes: u64) {
        let fixed_bytes = encoder_bytes + self.compute_node_bytes(self.node_count);
        let available_bytes = self.max_bytes.saturating_sub(fixed_bytes);
        if self.statistics_bytes > available_bytes {
            self.deactivate_leaves(root, available_bytes - available_bytes / HEADROOM_DIVISOR);
        }
    }

    /// Recounts the statistics, and deactivates leaves in ascending order of priority until the
    /// remaining statistics fit in `target_bytes`.
    #[cold]
    fn deactivate_leaves(&mut self, root: &mut HoeffdingNode, target_bytes: u64) {
        let mut active_leaves = Vec::new();
        root.visit_nodes(&mut |node| {
            if let Some(statistics) = &node.leaf.statistics {
                active_leaves.push((LeafPriority::new(&node.leaf), statistics.get_byte_size()));
            }
        });
        active_leaves.sort_unstable();
        self.statistics_bytes = active_leaves.iter().map(|&(_, byte_size)| byte_size).sum();

        let mut cutoff = None;
        for (priority, byte_size) in active_leaves {
            if self.statistics_bytes <= target_bytes {
                break;
            }
            self.statistics_bytes -= byte_size;
            cutoff = Some(priority);
        }
        let Some(cutoff) = cutoff else { return };
        self.deactivation_threshold = f64::from_bits(cutoff.misclassified_weight_bits);
        root.visit_leaf_states_mut(&mut |leaf| {
            if LeafPriority::new(leaf) <= cutoff {
                leaf.statistics = None;
                leaf.rows_since_split_attempt = 0;
            }
        });
    }
}

/// A sort key that orders leaves by misclassified weight, then by id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LeafPriority {
    /// The bits of a non-negative float have the same order as its value.
    misclassified_weight_bits: u64,
    id: RuleId,
}

impl LeafPriority {
    fn new(leaf: &LeafState) -> Self {
        let misclassified_weight = leaf.class_distribution.get_misclassified_weight().max(0.0);
        Self { misclassified_weight_bits: misclassified_weight.to_bits(), id: leaf.id }
    }
}

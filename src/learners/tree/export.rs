//! Read-only views of a tree: its rules, its outline and its size. None includes alternate
//! subtrees, or leaves that have no rows.

use super::node::HoeffdingNode;
use crate::learners::conjunction::add_condition;
use crate::learners::observers::ClassDistribution;
use crate::learners::{ModelSize, TreeNode};
use crate::rules::{Condition, RuleSet};

/// Returns one rule for each leaf. No condition can test for a missing value, so the leaves of such
/// a branch follow their siblings, and the rule set becomes ordered.
pub fn export_rules(root: &HoeffdingNode) -> RuleSet {
    let fallback_class = root.leaf.class_distribution.get_majority_class();
    let mut rule_set = RuleSet { fallback_class, ..RuleSet::default() };
    collect_leaf_rules(root, Vec::new(), &mut rule_set);
    rule_set
}

/// Appends the rules of the subtree at `node`, to which the conditions of `path` lead.
fn collect_leaf_rules(node: &HoeffdingNode, path: Vec<Condition>, rule_set: &mut RuleSet) {
    let Some(split) = &node.split else {
        let rule = node.leaf.class_distribution.build_majority_rule(node.leaf.id, path);
        rule_set.rules.extend(rule);
        return;
    };
    for (branch, child) in split.children.iter().enumerate() {
        let mut child_path = Vec::with_capacity(path.len() + 1);
        child_path.extend_from_slice(&path);
        match split.get_branch_condition(branch) {
            Some(condition) => add_condition(&mut child_path, condition),
            None => rule_set.is_ordered = true,
        }
        collect_leaf_rules(child, child_path, rule_set);
    }
}

/// Returns the outline of the tree, or `None` if it has no rows.
pub fn export_tree(root: &HoeffdingNode) -> Option<TreeNode> {
    export_subtree(root, None).map(|(tree, _)| tree)
}

/// Returns the outline of the subtree at `node`, and the sum of its leaves' class distributions.
fn export_subtree(
    node: &HoeffdingNode,
    condition: Option<Condition>,
) -> Option<(TreeNode, ClassDistribution)> {
    let mut children = Vec::new();
    let mut distribution = ClassDistribution::default();
    let mut row_count = 0_u64;
    if let Some(split) = &node.split {
        for (branch, child) in split.children.iter().enumerate() {
            let child_condition = split.get_branch_condition(branch);
            if let Some((subtree, child_distribution)) = export_subtree(child, child_condition) {
                distribution.add_distribution(&child_distribution);
                row_count = row_count.saturating_add(subtree.row_count);
                children.push(subtree);
            }
        }
    } else {
        distribution.add_distribution(&node.leaf.class_distribution);
        row_count = node.leaf.total_weight.round() as u64;
    }
    let majority_class = distribution.get_majority_class()?;
    Some((TreeNode { condition, majority_class, row_count, children }, distribution))
}

/// Adds to `size` the leaves of the subtree at `node`, and the tests on their paths from the root.
pub fn add_subtree_size(node: &HoeffdingNode, depth: u64, size: &mut ModelSize) {
    if node.split.is_none() && node.leaf.class_distribution.get_majority_class().is_some() {
        size.rule_count += 1;
        size.condition_count += depth;
    }
    for child in node.get_children() {
        add_subtree_size(child, depth + 1, size);
    }
}

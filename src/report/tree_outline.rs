//! The top levels of a learner's decision tree, as text.

use crate::data::Schema;
use crate::error::Result;
use crate::experiment::Experiment;
use crate::learners::TreeNode;
use serde::Serialize;
use tsify::Tsify;

/// A drawing cannot display deeper levels, or more branches of one node.
const MAX_DEPTH: usize = 5;
const MAX_BRANCHES: usize = 8;

/// A node of a decision tree, with its displayed descendants.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct TreeOutline {
    /// The condition of the branch that leads to the node.
    pub text: String,
    /// The node's majority class.
    pub class: u8,
    /// Empty for a leaf.
    pub children: Vec<TreeOutline>,
    /// The number of branches that are omitted from `children`.
    pub hidden_count: usize,
}

/// Returns the outline of the learner at `learner_index`, or `None` if it is not a tree.
pub fn build_tree_outline(
    experiment: &Experiment,
    learner_index: usize,
) -> Result<Option<TreeOutline>> {
    let root = experiment.get_evaluation(learner_index)?.learner.get_tree();
    Ok(root.map(|root| outline_node(&root, &experiment.context.schema, 0)))
}

fn outline_node(node: &TreeNode, schema: &Schema, depth: usize) -> TreeOutline {
    let text = match &node.condition {
        Some(condition) => condition.format_text(schema),
        None if depth == 0 => "All rows".into(),
        None => "missing".into(),
    };
    let reached = node.children.iter().filter(|child| child.row_count > 0);
    let children: Vec<TreeOutline> = (reached.clone())
        .take(if depth < MAX_DEPTH { MAX_BRANCHES } else { 0 })
        .map(|child| outline_node(child, schema, depth + 1))
        .collect();
    let hidden_count = reached.count() - children.len();
    TreeOutline { text, class: node.majority_class, children, hidden_count }
}

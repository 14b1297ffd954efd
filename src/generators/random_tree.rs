//! The random tree generator: uniform rows that a random decision tree labels (Domingos and
//! Hulten, 2000).

use super::Generator;
use super::common_settings::CONCEPT_SEED_RANGE;
use super::concept_text::format_concept_rule;
use super::sampling::{
    create_concept_rng, sample_bernoulli, sample_category, sample_index, sample_uniform,
    sample_unit_interval,
};
use super::schema_builders::{
    build_labeled_schema, build_nominal_feature, build_numbered_names, build_numbered_target,
    build_numeric_features,
};
use crate::data::{Class, Schema, SeededRng};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};

const TREE_SEED: SettingSpec =
    SettingSpec::new_integer("tree", 1, CONCEPT_SEED_RANGE, "Picks the tree.");
const CLASS_COUNT: SettingSpec =
    SettingSpec::new_integer("classes", 4, [2, 256], "The number of classes.");
const NOMINAL_FEATURE_COUNT: SettingSpec =
    SettingSpec::new_integer("nominal", 5, [0, 500], "Columns of categories.");
const NUMERIC_FEATURE_COUNT: SettingSpec =
    SettingSpec::new_integer("numeric", 5, [1, 1000], "Columns of numbers.");
const CATEGORY_COUNT: SettingSpec =
    SettingSpec::new_integer("values", 5, [2, 100], "Categories in each nominal column.");
const MAX_DEPTH: SettingSpec =
    SettingSpec::new_integer("depth", 5, [1, 20], "The most tests on a path to a leaf.");
const MIN_LEAF_DEPTH: SettingSpec = SettingSpec::new_integer(
    "first-leaf-level",
    3,
    [1, 20],
    "The fewest tests on a path to a leaf.",
);
const LEAF_FRACTION: SettingSpec = SettingSpec::new_float(
    "leaf-fraction",
    0.15,
    [0.0, 1.0],
    "The share of nodes that are leaves, at each level from the first leaf level on.",
);

/// No node is split once the tree has this size, because valid settings can exceed the memory.
const MAX_NODE_COUNT: usize = 50_000;

/// A tree with more leaves than this has no description.
const MAX_DESCRIBED_LEAF_COUNT: usize = 12;

const ROOT_INDEX: usize = 0;

/// A node. The children of a split are contiguous from `first_child_index`: one for each category
/// of a nominal feature, or one below `threshold` and one at or above it.
#[derive(Clone, Copy)]
enum RandomTreeNode {
    Leaf(Class),
    NominalSplit { feature_index: usize, first_child_index: usize },
    NumericSplit { feature_index: usize, first_child_index: usize, threshold: f64 },
}

use RandomTreeNode::{Leaf, NominalSplit, NumericSplit};

/// The value of a node between its allocation and its turn in the breadth-first order.
const PLACEHOLDER_NODE: RandomTreeNode = Leaf(0);

/// One edge of the path between the root and a node.
struct RandomTreeEdge {
    parent: RandomTreeNode,
    child_index: usize,
}

#[derive(Clone)]
pub struct RandomTreeGenerator {
    nodes: Vec<RandomTreeNode>,
    class_count: usize,
    /// The nominal features precede the numeric features in a row.
    nominal_feature_count: usize,
    numeric_feature_count: usize,
    category_count: usize,
}

impl RandomTreeGenerator {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "random-tree",
        role: ComponentRole::Standard,
        name: "Random tree",
        summary: "Random categories and numbers, labelled by a random decision tree.",
        settings: &[
            TREE_SEED,
            CLASS_COUNT,
            NOMINAL_FEATURE_COUNT,
            NUMERIC_FEATURE_COUNT,
            CATEGORY_COUNT,
            MAX_DEPTH,
            MIN_LEAF_DEPTH,
            LEAF_FRACTION,
        ],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        let mut generator = Self {
            nodes: vec![PLACEHOLDER_NODE],
            class_count: settings.get_integer(&CLASS_COUNT),
            nominal_feature_count: settings.get_integer(&NOMINAL_FEATURE_COUNT),
            numeric_feature_count: settings.get_integer(&NUMERIC_FEATURE_COUNT),
            category_count: settings.get_integer(&CATEGORY_COUNT),
        };
        generator.grow_tree(settings);
        generator
    }

    /// Samples the nodes breadth first, so that [`MAX_NODE_COUNT`] truncates all branches evenly.
    fn grow_tree(&mut self, settings: &ValidatedSettings) {
        let rng = &mut create_concept_rng(settings.get_integer(&TREE_SEED));
        let max_depth = settings.get_integer(&MAX_DEPTH);
        let min_leaf_depth = settings.get_integer(&MIN_LEAF_DEPTH);
        let leaf_fraction = settings.get_float(&LEAF_FRACTION);
        let mut parent_indices = vec![ROOT_INDEX];
        let mut path = Vec::new();
        let mut node_index = ROOT_INDEX;
        while node_index < self.nodes.len() {
            path.clear();
            let mut child_index = node_index;
            while child_index != ROOT_INDEX {
                let parent_index = parent_indices[child_index];
                path.push(RandomTreeEdge { parent: self.nodes[parent_index], child_index });
                child_index = parent_index;
            }
            let is_leaf = path.len() >= max_depth
                || self.nodes.len() >= MAX_NODE_COUNT
                || (path.len() >= min_leaf_depth && sample_bernoulli(rng, leaf_fraction));
            self.nodes[node_index] = if is_leaf {
                Leaf(sample_index(rng, self.class_count) as Class)
            } else {
                self.sample_split(rng, &path)
            };
            parent_indices.resize(self.nodes.len(), node_index);
            node_index += 1;
        }
    }

    /// Samples a split whose outcome `path` does not determine, and allocates its children.
    fn sample_split(&mut self, rng: &mut SeededRng, path: &[RandomTreeEdge]) -> RandomTreeNode {
        let feature_count = self.nominal_feature_count + self.numeric_feature_count;
        let mut feature_index = sample_index(rng, feature_count);
        while has_nominal_split(path, feature_index) {
            feature_index = sample_index(rng, feature_count);
        }
        let first_child_index = self.nodes.len();
        if feature_index < self.nominal_feature_count {
            self.nodes.resize(first_child_index + self.category_count, PLACEHOLDER_NODE);
            NominalSplit { feature_index, first_child_index }
        } else {
            self.nodes.extend([PLACEHOLDER_NODE; 2]);
            let threshold = sample_uniform(rng, compute_feature_range(path, feature_index));
            NumericSplit { feature_index, first_child_index, threshold }
        }
    }

    /// Returns a rule for each leaf under `node_index`, whose path has `path_conditions`.
    fn format_subtree_rules(&self, node_index: usize, path_conditions: &[&str]) -> Vec<String> {
        let (first_child_index, child_conditions): (_, Vec<_>) = match self.nodes[node_index] {
            Leaf(class) => {
                let class_name = format!("class{}", usize::from(class) + 1);
                return vec![format_concept_rule(&path_conditions.join(" AND "), &class_name)];
            }
            NominalSplit { feature_index, first_child_index } => {
                let conditions = build_numbered_names("value", self.category_count)
                    .map(|category| format!("nominal{} is {category}", feature_index + 1));
                (first_child_index, conditions.collect())
            }
            NumericSplit { feature_index, first_child_index, threshold } => {
                let feature_number = feature_index - self.nominal_feature_count + 1;
                let conditions = ["<", "≥"]
                    .map(|operator| format!("numeric{feature_number} {operator} {threshold:.3}"));
                (first_child_index, conditions.into())
            }
        };
        let mut rules = Vec::new();
        for (child_index, condition) in (first_child_index..).zip(&child_conditions) {
            let conditions = [path_conditions, &[condition]].concat();
            rules.extend(self.format_subtree_rules(child_index, &conditions));
        }
        rules
    }
}

impl Generator for RandomTreeGenerator {
    fn build_schema(&self) -> Schema {
        let features = build_numbered_names("nominal", self.nominal_feature_count)
            .map(|name| build_nominal_feature(&name, "value", self.category_count))
            .chain(build_numeric_features("numeric", self.numeric_feature_count));
        build_labeled_schema(features, build_numbered_target(self.class_count))
    }

    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class {
        let (nominal_values, numeric_values) = row.split_at_mut(self.nominal_feature_count);
        nominal_values.fill_with(|| sample_category(rng, self.category_count));
        numeric_values.fill_with(|| sample_unit_interval(rng));
        let mut node_index = ROOT_INDEX;
        loop {
            node_index = match self.nodes[node_index] {
                Leaf(class) => return class,
                NominalSplit { feature_index, first_child_index } => {
                    // Category codes start at 1.
                    first_child_index + row[feature_index] as usize - 1
                }
                NumericSplit { feature_index, first_child_index, threshold } => {
                    first_child_index + usize::from(row[feature_index] >= threshold)
                }
            };
        }
    }

    fn describe_concept(&self) -> Vec<String> {
        let mut leaves = self.nodes.iter().filter(|node| matches!(node, Leaf(_)));
        if leaves.nth(MAX_DESCRIBED_LEAF_COUNT).is_some() {
            return Vec::new();
        }
        self.format_subtree_rules(ROOT_INDEX, &[])
    }
}

/// Returns whether `path` has a nominal split on the feature at `index`.
fn has_nominal_split(path: &[RandomTreeEdge], index: usize) -> bool {
    path.iter().any(
        |edge| matches!(edge.parent, NominalSplit { feature_index, .. } if feature_index == index),
    )
}

/// Returns the range of the numeric feature at `index` among the rows that follow `path`.
fn compute_feature_range(path: &[RandomTreeEdge], index: usize) -> [f64; 2] {
    let (mut min, mut max) = (0.0_f64, 1.0_f64);
    for edge in path {
        if let NumericSplit { feature_index, first_child_index, threshold } = edge.parent
            && feature_index == index
        {
            if edge.child_index == first_child_index {
                max = max.min(threshold);
            } else {
                min = min.max(threshold);
            }
        }
    }
    [min, max]
}

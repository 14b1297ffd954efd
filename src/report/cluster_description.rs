//! Describes a cluster with a few rules, which `rule-list` learns for it against the other rows.

use super::rule_metrics::RuleMetrics;
use crate::clustering::{Cluster, ClusterSet};
use crate::data::{Block, Class, Schema, Target};
use crate::experiment::format_cluster_name;
use crate::learners::{AnyLearner, LearnerContext};
use crate::rules::RuleSet;
use serde::Serialize;
use tsify::Tsify;

const LEARNER_CONFIG: &str = "rule-list:max-rules=4,max-conditions=3,plain-conditions";
/// The rules are learned from this many of the last rows, which are a uniform sample or the newest.
const TRAINING_ROWS: usize = 2000;
/// Earlier rows of a small cluster are added, until it has this many.
const MIN_TRAINING_MEMBERS: usize = 60;
/// Each rule after the first must add this fraction of the cluster to be worth reading.
const MIN_RECALL: f64 = 0.04;
/// A rule that mostly covers other rows does not describe the cluster.
const MIN_PRECISION: f64 = 0.5;
const MEMBER_CLASS: Class = 1;

/// One sufficient condition for membership of a cluster.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ClusterRule {
    /// The whole rule as text.
    #[serde(rename = "words")]
    pub text: String,
    /// Each condition as text.
    pub conditions: Vec<String>,
    /// The metrics of this rule alone, on all measured rows.
    #[serde(rename = "figures")]
    pub metrics: RuleMetrics,
}

/// Returns the rules that distinguish `cluster` from all other rows of `clusters`.
pub fn describe_cluster(
    schema: &Schema,
    clusters: &ClusterSet,
    cluster: &Cluster,
) -> Vec<ClusterRule> {
    let (schema, block) = label_members(schema, clusters, cluster);
    let start = block.len().saturating_sub(TRAINING_ROWS);
    let last_members = cluster.row_indices.iter().rev().take(MIN_TRAINING_MEMBERS).copied();
    let mut training_indices: Vec<usize> =
        last_members.filter(|&row| row < start).chain(start..block.len()).collect();
    training_indices.sort_unstable();
    let training_rows = block.as_rows().select_rows(&training_indices);
    let mut rule_set = fit_membership_rules(&schema, &training_rows).unwrap_or_default();
    rule_set.rules.retain(|rule| rule.class == MEMBER_CLASS && !rule.conditions.is_empty());
    let mut scores = rule_set.score_rules(block.as_rows()).into_iter();
    rule_set.rules.retain(|_| {
        scores.next().and_then(|score| score.standalone.compute_precision()) >= Some(MIN_PRECISION)
    });
    let scores = rule_set.score_rules(block.as_rows());
    let min_added_count = MIN_RECALL * cluster.row_indices.len() as f64;
    (rule_set.rules.iter().zip(scores).enumerate())
        .filter(|(index, (_, score))| {
            *index == 0 || score.first_match.correct_count as f64 >= min_added_count
        })
        .map(|(_, (rule, score))| ClusterRule {
            text: rule.format_text(&schema),
            conditions: (rule.conditions.iter())
                .map(|condition| condition.format_text(&schema))
                .collect(),
            metrics: RuleMetrics::new(score.standalone, score.baseline),
        })
        .collect()
}

/// Returns the rows of `clusters` in the features that it uses, labeled by membership of `cluster`.
fn label_members(schema: &Schema, clusters: &ClusterSet, cluster: &Cluster) -> (Schema, Block) {
    let mut feature_indices = clusters.get_feature_indices();
    feature_indices.sort_unstable();
    let rows = clusters.get_rows();
    let block = Block {
        columns: feature_indices.iter().map(|&index| rows.get_column(index).to_vec()).collect(),
        labels: (clusters.iter_cluster_ids())
            .map(|id| Some((id == Some(cluster.id)).into()))
            .collect(),
    };
    let schema = Schema {
        features: feature_indices.iter().map(|&index| schema.features[index].clone()).collect(),
        target: Some(Target::new("cluster", &["another", &format_cluster_name(cluster.id)])),
    };
    (schema, block)
}

fn fit_membership_rules(schema: &Schema, block: &Block) -> Option<RuleSet> {
    let context = LearnerContext {
        is_time_ordered: false,
        explained_class: Some(MEMBER_CLASS),
        ..LearnerContext::new(schema.get_feature_kinds())
    };
    let mut learner = AnyLearner::new(&LEARNER_CONFIG.parse().ok()?, &context).ok()?;
    block.as_rows().for_each(|row, label| learner.learn_one(row, label.unwrap_or_default()));
    learner.fit_final_rules()
}

//! The report of a clustering run. It is the same on every platform.

use super::classification::list_true_drifts;
use super::cluster_description::{ClusterRule, describe_cluster};
use crate::clustering::{Cluster, ClusterSet, Transition, TransitionKind};
use crate::data::{Class, FeatureKind, Schema};
use crate::evaluation::GroundTruthDrift;
use crate::experiment::{
    ClusterPoint, ClusterScope, ClusteringExperiment, ClusteringResult, ValidityMetrics,
    format_cluster_name,
};
use crate::preprocessing::{ColumnInfo, Order, Warning};
use crate::statistics::{compute_median, find_mode};
use serde::Serialize;
use tsify::Tsify;

/// The results of a clustering run.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ClusterReport {
    /// The number of rows read.
    #[serde(rename = "rows")]
    pub row_count: u64,
    /// The number of rows that the clusterer learned, which is the end of the curve.
    #[serde(rename = "streamed_rows")]
    pub streamed_row_count: u64,
    /// The label against which the clusters are evaluated, if any.
    pub target: Option<String>,
    /// Whether the rows were learned in input order, or sampled and shuffled.
    pub order: Order,
    /// Every column of the input.
    pub columns: Vec<ColumnInfo>,
    /// The warnings about the input.
    pub warnings: Vec<Warning>,
    /// Why the run ended before its input did.
    #[serde(rename = "stopped")]
    pub stop_reason: Option<String>,
    /// The true drifts of a generated stream.
    pub drifts: Vec<GroundTruthDrift>,
    /// The features that the clusters depend on.
    pub features: Vec<String>,
    /// The rows that the clusters come from, and are measured on.
    pub scope: ClusterScope,
    /// The number of rows that the clusters come from: a sample of all rows, or the latest rows.
    #[serde(rename = "window")]
    pub window_size: usize,
    /// The number of rows on which the sizes, the rules, the centers and `validity` are measured.
    #[serde(rename = "measured_rows")]
    pub measured_row_count: usize,
    /// The number of rows in no cluster, estimated if the rows were sampled. Null during a run.
    #[serde(rename = "outliers")]
    pub outlier_count: Option<u64>,
    /// The clusters.
    pub clusters: Vec<ClusterView>,
    /// The changes that led to them. Shuffled rows have none.
    pub transitions: Vec<TransitionView>,
    /// The validity of the clusters on the measured rows.
    pub validity: ValidityMetrics,
    /// The mean prequential validity over a stream. For a table, it equals `validity`.
    pub mean_validity: ValidityMetrics,
    /// The clusters' sizes and prequential validity, through time. A table has none.
    pub curve: Vec<ClusterPoint>,
}

/// One cluster, with its description.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ClusterView {
    /// The cluster's number. Final clusters are numbered from 1, without gaps.
    pub id: u32,
    /// Its display name.
    pub name: String,
    /// Its fraction of the measured rows.
    #[serde(rename = "share")]
    pub fraction: f64,
    /// The rules that distinguish it from the other rows.
    pub rules: Vec<ClusterRule>,
    /// Its central value for each of the report's features.
    #[serde(rename = "centre")]
    pub center: Vec<CenterValue>,
    /// The most frequent label of its rows, and that label's fraction of its labeled rows.
    pub label: Option<(String, f64)>,
}

/// The median of a numeric feature, or the mode of a nominal one.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(untagged)]
pub enum CenterValue {
    /// The median, unless every value is missing.
    Number(Option<f64>),
    /// The name of the most frequent category.
    Category(String),
}

/// A transition, with its description.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct TransitionView {
    /// What happened, to which cluster, and when it was reported.
    #[serde(flatten)]
    pub transition: Transition,
    /// The same as a sentence, without the row.
    #[serde(rename = "words")]
    pub text: String,
}

/// Returns the results of `experiment` so far.
pub fn build_cluster_report(experiment: &ClusteringExperiment) -> ClusterReport {
    let result = experiment.get_result();
    let mut report = summarize_result(experiment, &result);
    if report.clusters.len() > 1 {
        for (view, cluster) in report.clusters.iter_mut().zip(result.clusters.get_clusters()) {
            view.rules = describe_cluster(&experiment.context.schema, &result.clusters, cluster);
        }
    }
    report
}

/// Returns the report without the clusters' rules, which take far longer than the other fields.
pub fn build_cluster_overview(experiment: &ClusteringExperiment) -> ClusterReport {
    summarize_result(experiment, &experiment.get_result())
}

fn summarize_result(experiment: &ClusteringExperiment, result: &ClusteringResult) -> ClusterReport {
    let (context, clusters) = (&experiment.context, &result.clusters);
    let feature_names = (clusters.get_feature_indices().into_iter())
        .map(|feature_index| context.schema.features[feature_index].name.clone());
    let validity = ValidityMetrics {
        silhouette: clusters.compute_silhouette(),
        representative_silhouette: clusters.compute_representative_silhouette(),
        rand_index: clusters.compute_rand_index(),
        outlier_fraction: clusters.compute_outlier_fraction(),
    };
    let row_count = context.get_row_count();
    ClusterReport {
        row_count,
        streamed_row_count: experiment.learned_row_count,
        target: context.schema.target.as_ref().map(|target| target.column.clone()),
        order: context.order,
        columns: context.columns.clone(),
        warnings: context.warnings.clone(),
        stop_reason: context.stop_reason.clone(),
        drifts: list_true_drifts(&context.setup),
        features: feature_names.collect(),
        scope: result.scope,
        window_size: match result.scope {
            ClusterScope::CurrentConcept => experiment.clusterer.get_window_rows().len(),
            ClusterScope::AllRows | ClusterScope::LatestRows => clusters.get_rows().len(),
        },
        measured_row_count: clusters.get_rows().len(),
        outlier_count: (result.outlier_fraction)
            .map(|fraction| (fraction * row_count as f64).round() as u64),
        clusters: (clusters.get_clusters().iter())
            .map(|cluster| build_cluster_view(&context.schema, clusters, cluster))
            .collect(),
        transitions: result.timeline.transitions.iter().map(describe_transition).collect(),
        validity,
        mean_validity: match context.order {
            Order::Time => experiment.evaluation.compute_mean_validity(),
            Order::None => validity,
        },
        curve: result.timeline.curve.clone(),
    }
}

fn build_cluster_view(schema: &Schema, clusters: &ClusterSet, cluster: &Cluster) -> ClusterView {
    let rows = clusters.get_rows();
    let compute_center = |feature_index: usize| {
        let feature = &schema.features[feature_index];
        let values = cluster.row_indices.iter().map(|&row| rows.get_column(feature_index)[row]);
        match feature.kind {
            FeatureKind::Numeric => CenterValue::Number(compute_median(
                values.filter(|value| !value.is_nan()).collect(),
            )),
            FeatureKind::Nominal => {
                let code = find_mode(values.collect()).map_or(0.0, |(code, _)| code);
                CenterValue::Category(feature.categories.get_name(code as u32).into())
            }
        }
    };
    let labels = cluster.row_indices.iter().filter_map(|&row| rows.get_labels()[row]);
    ClusterView {
        id: cluster.id,
        name: format_cluster_name(cluster.id),
        fraction: cluster.row_indices.len() as f64 / rows.len() as f64,
        rules: Vec::new(),
        center: clusters.get_feature_indices().into_iter().map(compute_center).collect(),
        label: find_mode(labels.map(f64::from).collect())
            .map(|(class, fraction)| (schema.get_class_name(class as Class).into(), fraction)),
    }
}

fn describe_transition(&transition: &Transition) -> TransitionView {
    let cluster = format_cluster_name(transition.cluster);
    let other = transition.other.map_or_default(format_cluster_name);
    let text = match transition.kind {
        TransitionKind::Appear => format!("{cluster} appeared"),
        TransitionKind::Disappear => format!("{cluster} disappeared"),
        TransitionKind::Split => format!("{other} split from {cluster}"),
        TransitionKind::Merge => format!("{other} merged into {cluster}"),
        TransitionKind::Move => format!("{cluster} moved"),
    };
    TransitionView { transition, text }
}

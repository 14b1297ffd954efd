//! The state of a clustering run. A label, if there is one, only evaluates the clusters.

use super::cluster_evaluation::ClusteringEvaluation;
use super::cluster_timeline::ClusterTimeline;
use super::context::RunContext;
use crate::clustering::{
    Cluster, ClusterId, ClusterSet, Clusterer, HistorySample, MIN_NEW_CLUSTER_ROWS, PALETTE_SIZE,
};
use crate::data::{Block, Rows};
use crate::error::{Result, bail};
use crate::formatting::format_plural;
use crate::preprocessing::Order;
use serde::Serialize;
use std::borrow::Cow;
use tsify::Tsify;

/// If a stream ends during a change and its last clusters exclude more than this fraction of its
/// rows, they are transient, and all rows are clustered instead.
const MAX_TRANSIENT_OUTLIER_FRACTION: f64 = 0.5;

/// The rows that the clusters come from, and the rows that they are measured on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum ClusterScope {
    /// Fitted to all rows, and measured on all rows.
    AllRows,
    /// Fitted to the latest rows of a stream that changed, and measured on all rows.
    CurrentConcept,
    /// Fitted to the latest rows, and measured on them: during a run, or if the sample of a long
    /// stream has too few rows of some cluster.
    LatestRows,
}

/// The clusters of a run. The report, the charts and the output rows all read this value.
#[derive(Clone)]
pub struct ClusteringResult {
    pub scope: ClusterScope,
    pub clusters: ClusterSet,
    pub timeline: ClusterTimeline,
    /// The fraction of all rows that are in no cluster. `None` during a run.
    pub outlier_fraction: Option<f64>,
}

/// The clusterer of a clustering run, with its evaluation.
pub struct ClusteringExperiment {
    pub(crate) context: RunContext,
    /// Follows the rows in time order. It receives no row of a table.
    pub(crate) clusterer: Clusterer,
    pub(crate) evaluation: ClusteringEvaluation,
    pub(crate) learned_row_count: u64,
    sample: HistorySample,
    final_result: Option<ClusteringResult>,
}

impl ClusteringExperiment {
    pub(crate) fn new(context: RunContext) -> Result<Self> {
        if context.schema.features.is_empty() {
            bail!(
                InsufficientData,
                "Every column is left out, so there is nothing to find groups in. Keep one."
            );
        }
        if let Some(count) = context.setup.clusters
            && !(1..=PALETTE_SIZE).contains(&count)
        {
            bail!(
                InvalidArgument,
                "The cluster count must be from 1 to {PALETTE_SIZE}, not {count}."
            );
        }
        Ok(Self {
            clusterer: Clusterer::new(context.schema.get_feature_kinds()),
            evaluation: ClusteringEvaluation::default(),
            learned_row_count: 0,
            sample: HistorySample::new(context.schema.features.len()),
            final_result: None,
            context,
        })
    }

    /// Returns the setup, and what is known about the input.
    pub fn get_context(&self) -> &RunContext {
        &self.context
    }

    pub(crate) fn learn_rows(&mut self, rows: Rows) {
        self.learned_row_count += rows.len() as u64;
        self.sample.add_rows(rows);
        if self.context.order == Order::Time {
            self.evaluation.process_rows(&mut self.clusterer, rows);
        }
    }

    /// Computes the final clusters from the rows so far.
    pub(crate) fn fit_final_clusters(&mut self) {
        if self.learned_row_count < MIN_NEW_CLUSTER_ROWS as u64 {
            return;
        }
        let (rows, row_numbers) = self.sample.to_shuffled_rows();
        self.final_result = self.measure_current_concept(&rows).or_else(|| {
            let cluster_count = self.context.setup.clusters.map(|count| count as usize);
            let kinds = self.context.schema.get_feature_kinds();
            let clusters = ClusterSet::fit_table(&kinds, rows, cluster_count);
            let curve = self.evaluation.build_curve(&self.clusterer);
            Some(ClusteringResult {
                scope: ClusterScope::AllRows,
                timeline: ClusterTimeline::from_memberships(&clusters, &row_numbers, curve),
                outlier_fraction: clusters.compute_outlier_fraction(),
                clusters,
            })
        });
    }

    /// Returns an error if there are no final clusters, or fewer than the setup requests.
    pub(crate) fn validate_clusters(&self) -> Result<()> {
        let found_count = self.get_result().clusters.get_clusters().len();
        if found_count == 0 {
            bail!(
                InsufficientData,
                "{} rows are too few to find groups in. Give at least {MIN_NEW_CLUSTER_ROWS}.",
                self.context.get_row_count()
            );
        }
        if let Some(count) = self.context.setup.clusters.filter(|&x| found_count < x as usize) {
            bail!(
                InsufficientData,
                "Cannot form {count} clusters from {}. Set the cluster count to at most {found_count}.",
                format_plural(found_count as u64, "distinct row")
            );
        }
        Ok(())
    }

    /// Returns the final clusters. Before those exist, it returns the clusterer's current ones,
    /// whose IDs are stable during the run and can have gaps.
    pub(crate) fn get_result(&self) -> Cow<'_, ClusteringResult> {
        self.final_result.as_ref().map_or_else(|| Cow::Owned(self.measure_window()), Cow::Borrowed)
    }

    fn measure_window(&self) -> ClusteringResult {
        let mut rows = Block::new(self.context.schema.features.len());
        rows.extend(self.clusterer.get_window_rows());
        let kinds = self.context.schema.get_feature_kinds();
        ClusteringResult {
            scope: ClusterScope::LatestRows,
            clusters: ClusterSet::from_clusterer(&self.clusterer, &kinds, rows),
            timeline: ClusterTimeline {
                curve: self.evaluation.build_curve(&self.clusterer),
                transitions: self.evaluation.transitions.clone(),
            },
            outlier_fraction: None,
        }
    }

    /// Returns the clusterer's last clusters, measured on `sample`. Returns `None` if all rows are
    /// to be clustered as one table: the count is fixed, or no concept has replaced an earlier one.
    fn measure_current_concept(&self, sample: &Block) -> Option<ClusteringResult> {
        if self.context.setup.clusters.is_some() || self.evaluation.transitions.is_empty() {
            return None;
        }
        let mut result = self.measure_window();
        let kinds = self.context.schema.get_feature_kinds();
        let overall = ClusterSet::from_clusterer(&self.clusterer, &kinds, sample.clone());
        result.outlier_fraction = overall.compute_outlier_fraction();
        let is_transient = self.clusterer.is_changing()
            && result.outlier_fraction > Some(MAX_TRANSIENT_OUTLIER_FRACTION);
        if is_transient || result.clusters.get_clusters().is_empty() {
            return None;
        }
        let is_sampled = |cluster: &Cluster| {
            (overall.get_clusters().iter())
                .any(|x| x.id == cluster.id && x.row_indices.len() >= MIN_NEW_CLUSTER_ROWS)
        };
        if sample.len() as u64 == self.learned_row_count
            || result.clusters.get_clusters().iter().all(is_sampled)
        {
            (result.scope, result.clusters) = (ClusterScope::CurrentConcept, overall);
        }
        result.clusters.renumber_clusters();
        result.timeline.renumber_clusters(&result.clusters);
        Some(result)
    }
}

/// Returns the display name of a cluster.
pub fn format_cluster_name(cluster_id: ClusterId) -> String {
    format!("Group {cluster_id}")
}

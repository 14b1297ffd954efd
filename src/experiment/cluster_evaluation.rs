//! Prequential evaluation of a clusterer: each row is scored against the clusters before it.

use crate::clustering::{ClusterAssignment, Clusterer, Transition, compute_adjusted_rand_index};
use crate::data::{Class, Rows};
use crate::evaluation::{CurvePoint, DownsampledCurve};
use crate::statistics::compute_fraction;
use serde::Serialize;
use std::collections::VecDeque;
use tsify::Tsify;

/// The size of the sliding window over which validity is measured.
const WINDOW_SIZE: usize = 1000;
/// The number of rows between two points of the curve.
const CURVE_INTERVAL: u64 = 500;
/// Only the newest transitions are retained, so that memory is bounded.
const MAX_TRANSITIONS: usize = 5000;

/// How well the clusters fit some rows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Tsify)]
pub struct ValidityMetrics {
    /// The mean silhouette coefficient, from -1 to 1. It needs two clusters.
    pub silhouette: Option<f64>,
    /// The silhouette coefficient of the micro-clusters.
    pub representative_silhouette: Option<f64>,
    /// The adjusted Rand index against the label, if there is one.
    pub rand_index: Option<f64>,
    /// The fraction of rows that were far from every cluster.
    #[serde(rename = "strangers")]
    pub outlier_fraction: Option<f64>,
}

impl ValidityMetrics {
    fn to_array(self) -> [Option<f64>; 4] {
        [self.silhouette, self.representative_silhouette, self.rand_index, self.outlier_fraction]
    }
}

/// The clusters at one row, and their validity over the window before it.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ClusterPoint {
    /// The number of rows so far.
    pub row: u64,
    /// The validity over the window.
    #[serde(flatten)]
    pub validity: ValidityMetrics,
    /// Each cluster's id, and its fraction of the recent rows.
    #[serde(rename = "shares")]
    pub fractions: Vec<(u32, f64)>,
}

impl CurvePoint for ClusterPoint {
    fn get_row(&self) -> u64 {
        self.row
    }

    fn get_peak_values(&self) -> impl IntoIterator<Item = Option<f64>> {
        let ValidityMetrics { silhouette, rand_index, outlier_fraction, .. } = self.validity;
        [silhouette.map(|value| -value), rand_index.map(|value| -value), outlier_fraction]
    }
}

#[derive(Clone, Copy, Default)]
struct RunningMean {
    sum: f64,
    count: f64,
}

impl RunningMean {
    fn with_value(self, value: f64) -> Self {
        Self { sum: self.sum + value, count: self.count + 1.0 }
    }

    fn compute_mean(self) -> Option<f64> {
        compute_fraction(self.sum, self.count)
    }
}

/// The validity and the transitions of a clusterer over the rows so far.
#[derive(Default)]
pub struct ClusteringEvaluation {
    row_count: u64,
    pub transitions: Vec<Transition>,
    /// The features, ranked by how well they separated the first clusters.
    pub initial_feature_ranking: Option<Vec<usize>>,
    curve: DownsampledCurve<ClusterPoint>,
    window: VecDeque<(ClusterAssignment, Option<Class>)>,
    /// The mean of each of [`ValidityMetrics::to_array`] over the curve's points.
    metric_means: [RunningMean; 4],
    /// Reused between calls, to avoid allocation.
    assignment_buffer: Vec<ClusterAssignment>,
}

impl ClusteringEvaluation {
    /// Tests and then trains `clusterer` on each of `rows`.
    pub fn process_rows(&mut self, clusterer: &mut Clusterer, mut rows: Rows) {
        while !rows.is_empty() {
            let rows_until_point = CURVE_INTERVAL - self.row_count % CURVE_INTERVAL;
            let batch = rows.slice(0..rows.len().min(rows_until_point as usize));
            self.transitions.extend(clusterer.test_then_train(batch, &mut self.assignment_buffer));
            let scored = self.assignment_buffer.drain(..).zip(batch.get_labels().iter().copied());
            self.window.extend(scored.filter(|(assignment, _)| assignment.cluster_id.is_some()));
            self.window.drain(..self.window.len().saturating_sub(WINDOW_SIZE));
            self.row_count += batch.len() as u64;
            if self.row_count.is_multiple_of(CURVE_INTERVAL) {
                self.record_point(clusterer);
            }
            rows = rows.slice(batch.len()..rows.len());
        }
        self.transitions.drain(..self.transitions.len().saturating_sub(MAX_TRANSITIONS));
    }

    /// Returns the curve up to the latest row.
    pub fn build_curve(&self, clusterer: &Clusterer) -> Vec<ClusterPoint> {
        self.curve.to_points_with_latest(self.compute_point(clusterer))
    }

    /// Returns each metric's mean over the whole stream.
    pub fn compute_mean_validity(&self) -> ValidityMetrics {
        let [silhouette, representative_silhouette, rand_index, outlier_fraction] =
            self.metric_means.map(RunningMean::compute_mean);
        ValidityMetrics { silhouette, representative_silhouette, rand_index, outlier_fraction }
    }

    /// Returns the current cluster sizes and validity.
    fn compute_point(&self, clusterer: &Clusterer) -> ClusterPoint {
        let assignments = || self.window.iter().map(|(assignment, _)| assignment);
        let silhouettes =
            assignments().filter_map(|assignment| assignment.silhouette.map(f64::from));
        let outlier_count = assignments().filter(|assignment| assignment.is_outlier()).count();
        let labeled_ids = (self.window.iter())
            .filter_map(|(assignment, label)| assignment.cluster_id.zip(label.map(u32::from)));
        let validity = ValidityMetrics {
            silhouette: silhouettes
                .fold(RunningMean::default(), RunningMean::with_value)
                .compute_mean(),
            representative_silhouette: clusterer.compute_representative_silhouette(),
            rand_index: compute_adjusted_rand_index(labeled_ids),
            outlier_fraction: compute_fraction(outlier_count as f64, self.window.len() as f64),
        };
        ClusterPoint { row: self.row_count, validity, fractions: clusterer.get_cluster_fractions() }
    }

    fn record_point(&mut self, clusterer: &Clusterer) {
        let point = self.compute_point(clusterer);
        for (mean, value) in self.metric_means.iter_mut().zip(point.validity.to_array()) {
            *mean = value.map_or(*mean, |value| mean.with_value(value));
        }
        if self.row_count >= Clusterer::WARM_UP_ROWS && point.fractions.len() > 1 {
            self.initial_feature_ranking
                .get_or_insert_with(|| clusterer.rank_features_by_separation());
        }
        self.curve.push(point);
    }
}

//! One point of a learning curve.

use super::downsampled_curve::CurvePoint;
use super::metrics::Metrics;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The maximum number of classes whose precision and recall a point stores.
const MAX_CLASSES_PER_POINT: usize = 12;

/// The [`Metrics`] of the most recent rows, up to and including `row`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct MetricsPoint {
    /// The row at which the point was measured, counted from 1.
    pub row: u64,
    /// See [`Metrics::accuracy`].
    pub accuracy: Option<f64>,
    /// See [`Metrics::tentative_accuracy`].
    pub tentative_accuracy: Option<f64>,
    /// See [`Metrics::abstain_rate`].
    pub abstain_rate: Option<f64>,
    /// See [`Metrics::kappa`].
    pub kappa: Option<f64>,
    /// See [`Metrics::temporal_kappa`].
    pub temporal_kappa: Option<f64>,
    /// See [`Metrics::mean_condition_count`].
    #[serde(rename = "steps")]
    pub mean_condition_count: Option<f64>,
    /// The Hoeffding Rules paper's ζ: the first learner's tentative accuracy minus this learner's.
    pub loss_band: Option<f64>,
    /// The precision of each of the first 12 classes.
    pub precision: Vec<Option<f64>>,
    /// The recall of each of the first 12 classes.
    pub recall: Vec<Option<f64>>,
}

impl MetricsPoint {
    /// Creates a point without a loss band.
    pub(super) fn new(row: u64, metrics: &Metrics) -> Self {
        let class_metrics = metrics.class_metrics.iter().take(MAX_CLASSES_PER_POINT);
        Self {
            row,
            accuracy: metrics.accuracy,
            tentative_accuracy: metrics.tentative_accuracy,
            abstain_rate: metrics.abstain_rate,
            kappa: metrics.kappa,
            temporal_kappa: metrics.temporal_kappa,
            mean_condition_count: metrics.mean_condition_count,
            loss_band: None,
            precision: class_metrics.clone().map(|class| class.precision).collect(),
            recall: class_metrics.map(|class| class.recall).collect(),
        }
    }

    /// Sets `loss_band` from `reference_accuracy`, the first learner's tentative accuracy at `row`.
    pub(super) fn with_loss_band(self, reference_accuracy: Option<f64>) -> Self {
        let accuracies = reference_accuracy.zip(self.tentative_accuracy);
        Self { loss_band: accuracies.map(|(reference, accuracy)| reference - accuracy), ..self }
    }
}

impl CurvePoint for MetricsPoint {
    fn get_row(&self) -> u64 {
        self.row
    }

    fn get_peak_values(&self) -> impl IntoIterator<Item = Option<f64>> {
        let negate = |value: Option<f64>| value.map(|value| -value);
        [self.abstain_rate, self.accuracy, negate(self.accuracy), negate(self.tentative_accuracy)]
    }
}

//! Metrics over all the labeled rows that a learner was tested on.

use super::confusion_matrix::ConfusionMatrix;
use super::metrics::Metrics;
use super::outcome_counts::{OutcomeCounts, PredictionOutcome};
use crate::data::Class;
use crate::rules::{CoverageCounts, Prediction};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The number of equal-width bins over the confidence range from 0 to 1.
const CONFIDENCE_BIN_COUNT: usize = 200;
/// The minimum coverage of a point on the precision-coverage curve. The precision of fewer answers
/// is mostly noise, and would determine the range of the chart's axis.
const MIN_CURVE_COVERAGE: f64 = 0.01;

/// The result of answering only at or above one confidence threshold.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct PrecisionCoveragePoint {
    /// The fraction of all rows that are answered.
    #[serde(rename = "answered")]
    pub coverage: f64,
    /// The fraction of those answers that are correct.
    pub precision: f64,
}

/// An accumulator of prediction outcomes, in which all rows have equal weight.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CumulativeMetrics {
    outcome_counts: OutcomeCounts,
    confusion_matrix: ConfusionMatrix,
    prediction_counts: CoverageCounts,
    /// The counts of the answered rows, in ascending order of confidence.
    confidence_bins: Vec<CoverageCounts>,
    /// The label of the last recorded row, for the temporal kappa.
    previous_class: Option<Class>,
}

impl Default for CumulativeMetrics {
    fn default() -> Self {
        Self {
            outcome_counts: OutcomeCounts::default(),
            confusion_matrix: ConfusionMatrix::default(),
            prediction_counts: CoverageCounts::default(),
            confidence_bins: vec![CoverageCounts::default(); CONFIDENCE_BIN_COUNT],
            previous_class: None,
        }
    }
}

impl CumulativeMetrics {
    /// Scores `predictions` against `labels`. Rows without a label are skipped.
    pub fn from_predictions(predictions: &[Prediction], labels: &[Option<Class>]) -> Self {
        let mut metrics = Self::default();
        for (prediction, label) in predictions.iter().zip(labels) {
            if let Some(true_class) = *label {
                metrics.record_prediction(prediction, true_class);
            }
        }
        metrics
    }

    /// Scores `prediction` against `true_class`, and returns the outcome for other accumulators.
    #[inline]
    pub(super) fn record_prediction(
        &mut self,
        prediction: &Prediction,
        true_class: Class,
    ) -> PredictionOutcome {
        let previous_class = self.previous_class.replace(true_class);
        let outcome = PredictionOutcome::new(prediction, true_class, previous_class);
        self.outcome_counts.add_outcome(outcome);
        self.confusion_matrix.record_prediction(true_class, prediction.get_answered_class());
        self.prediction_counts.add_row(outcome.is_correct());
        if outcome.is_answered {
            let bin_index = (prediction.confidence * CONFIDENCE_BIN_COUNT as f32) as usize;
            let bin = &mut self.confidence_bins[bin_index.min(CONFIDENCE_BIN_COUNT - 1)];
            bin.add_row(outcome.is_correct());
        }
        outcome
    }

    /// Returns the metrics of all recorded rows.
    pub fn compute_metrics(&self) -> Metrics {
        self.outcome_counts.compute_metrics()
    }

    /// Returns the metrics of a linear combination: `weight` times these outcomes, plus each of
    /// `others`, scaled to the same number of rows, times its weight. The weights must sum to 1.
    pub fn blend_metrics(&self, weight: f64, others: &[(&Self, f64)]) -> Metrics {
        let row_count = self.prediction_counts.row_count as f64;
        let terms = others.iter().map(|(other, weight)| {
            let scale = row_count / other.prediction_counts.row_count.max(1) as f64;
            (&other.outcome_counts, weight * scale)
        });
        let metrics = OutcomeCounts::sum_scaled(terms.chain([(&self.outcome_counts, weight)]))
            .compute_metrics();
        let abstain_rate = metrics.abstain_rate.map(|rate| rate.clamp(0.0, 1.0));
        Metrics { abstain_rate, temporal_kappa: None, ..metrics }
    }

    /// Returns the confusion matrix of all recorded rows.
    pub fn get_confusion_matrix(&self) -> &ConfusionMatrix {
        &self.confusion_matrix
    }

    /// Returns the numbers of rows and of correct predictions, abstentions included.
    pub fn get_prediction_counts(&self) -> CoverageCounts {
        self.prediction_counts
    }

    /// Returns the numbers of answered rows and of correct answers.
    pub fn compute_answered_counts(&self) -> CoverageCounts {
        self.iter_cumulative_bins().last().unwrap_or_default()
    }

    /// Returns one point for each distinct confidence threshold, in ascending order of coverage.
    pub fn compute_precision_coverage_curve(&self) -> Vec<PrecisionCoveragePoint> {
        let total_row_count = self.prediction_counts.row_count as f64;
        let build_point = |counts: CoverageCounts| {
            let coverage = counts.row_count as f64 / total_row_count;
            let precision = counts.compute_precision()?;
            (coverage >= MIN_CURVE_COVERAGE)
                .then_some(PrecisionCoveragePoint { coverage, precision })
        };
        let mut points: Vec<_> = self.iter_cumulative_bins().filter_map(build_point).collect();
        points.dedup();
        points
    }

    /// Iterates over the running totals of `confidence_bins`, from the highest confidence down.
    fn iter_cumulative_bins(&self) -> impl Iterator<Item = CoverageCounts> {
        self.confidence_bins.iter().rev().scan(CoverageCounts::default(), |total, bin| {
            total.row_count += bin.row_count;
            total.correct_count += bin.correct_count;
            Some(*total)
        })
    }
}

//! The evaluation of one learner.

use super::batch_results::BatchResults;
use super::cumulative_metrics::CumulativeMetrics;
use super::downsampled_curve::DownsampledCurve;
use super::drift_monitor::{DriftAlarm, DriftMonitor};
use super::label_scheduler::LabelScheduler;
use super::metrics_point::MetricsPoint;
use super::model_history::ModelHistory;
use super::model_snapshot::ModelSnapshot;
use super::outcome_counts::OutcomeCounts;
use super::protocol::EvaluationProtocol;
use super::rolling_metrics::RollingMetrics;
use crate::Result;
use crate::data::Rows;
use crate::learners::{AnyLearner, LearnerContext};
use crate::settings::ComponentConfig;
use serde::{Deserialize, Serialize};
use web_time::Instant;

/// A learner with its metrics, curves, drift alarms and model history.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LearnerEvaluation {
    /// The id and settings that `learner` was created from.
    pub learner_config: ComponentConfig,
    /// The learner under evaluation.
    pub learner: AnyLearner,
    /// The metrics over all labeled rows.
    pub cumulative_metrics: CumulativeMetrics,
    /// The time spent in prediction and training. Scoring and drift detection are excluded.
    pub elapsed_seconds: f64,
    /// The evaluator appends the points, because their loss band depends on the first learner.
    pub(super) learning_curve: DownsampledCurve<MetricsPoint>,
    rolling_metrics: RollingMetrics,
    /// The outcomes of the periodic holdout that is in progress.
    holdout_counts: OutcomeCounts,
    holdout_curve: DownsampledCurve<MetricsPoint>,
    label_scheduler: LabelScheduler,
    drift_monitor: DriftMonitor,
    history: ModelHistory,
}

impl LearnerEvaluation {
    pub(super) fn new(
        learner_config: &ComponentConfig,
        context: &LearnerContext,
        detector_configs: &[ComponentConfig],
        seed: u32,
    ) -> Result<Self> {
        Ok(Self {
            learner_config: learner_config.clone(),
            learner: AnyLearner::new(learner_config, context)?,
            cumulative_metrics: CumulativeMetrics::default(),
            elapsed_seconds: 0.0,
            learning_curve: DownsampledCurve::default(),
            rolling_metrics: RollingMetrics::default(),
            holdout_counts: OutcomeCounts::default(),
            holdout_curve: DownsampledCurve::default(),
            label_scheduler: LabelScheduler::new(seed),
            drift_monitor: DriftMonitor::new(detector_configs)?,
            history: ModelHistory::default(),
        })
    }

    /// Tests and trains the learner on `rows`, and returns the new points of its learning curve.
    ///
    /// `rows` is split into batches that end at the snapshot rows.
    pub(super) fn process_rows(
        &mut self,
        mut rows: Rows,
        mut row_offset: u64,
        protocol: &EvaluationProtocol,
        results: &mut BatchResults,
    ) -> Vec<MetricsPoint> {
        let mut points = Vec::new();
        while !rows.is_empty() {
            let snapshot_row = self.history.compute_next_snapshot_row(row_offset);
            let batch_size = (snapshot_row - row_offset).min(rows.len() as u64) as usize;
            let batch = rows.slice(0..batch_size);

            let start_time = Instant::now();
            let learner = &mut *self.learner;
            self.label_scheduler.process_batch(learner, batch, row_offset, protocol, results);
            self.elapsed_seconds += start_time.elapsed().as_secs_f64();

            self.drift_monitor.observe_batch(results, row_offset);
            self.score_batch(batch, row_offset, protocol, results, &mut points);

            row_offset += batch_size as u64;
            rows = rows.slice(batch_size..rows.len());
            if row_offset == snapshot_row {
                self.history.record_snapshot(self.capture_snapshot(snapshot_row));
            }
        }
        points
    }

    /// Scores `results` against the labels of `batch`, and appends the learning curve's new points
    /// to `points`.
    fn score_batch(
        &mut self,
        batch: Rows,
        row_offset: u64,
        protocol: &EvaluationProtocol,
        results: &BatchResults,
        points: &mut Vec<MetricsPoint>,
    ) {
        let mut next_point_row = (row_offset + 1).next_multiple_of(protocol.curve_interval);
        let labeled_predictions = results.predictions.iter().zip(batch.get_labels());
        for (row, (prediction, label)) in (row_offset + 1..).zip(labeled_predictions) {
            if let Some(true_class) = *label {
                let outcome = self.cumulative_metrics.record_prediction(prediction, true_class);
                self.rolling_metrics.add_outcome(outcome, protocol);
                self.history.record_prediction(prediction, true_class);
                if protocol.is_holdout_row(row) {
                    self.holdout_counts.add_outcome(outcome);
                }
            }
            if row == next_point_row {
                points.push(self.compute_metrics_point(row));
                next_point_row += protocol.curve_interval;
            }
            if protocol.is_last_holdout_row(row) {
                let metrics = std::mem::take(&mut self.holdout_counts).compute_metrics();
                self.holdout_curve.push(MetricsPoint::new(row, &metrics));
            }
        }
    }

    /// Returns the current rolling metrics as a point at `row`, without a loss band.
    pub(super) fn compute_metrics_point(&self, row: u64) -> MetricsPoint {
        MetricsPoint::new(row, &self.rolling_metrics.compute_metrics())
    }

    /// Returns a snapshot of the current model. `row` is the number of rows processed so far.
    pub fn capture_snapshot(&self, row: u64) -> ModelSnapshot {
        let confusion_matrix = self.cumulative_metrics.get_confusion_matrix();
        self.history.capture_snapshot(&*self.learner, row, self.elapsed_seconds, confusion_matrix)
    }

    /// Returns the stored snapshots, in ascending order of row.
    pub fn get_snapshots(&self) -> &[ModelSnapshot] {
        self.history.get_snapshots()
    }

    /// Returns one point for each periodic holdout, downsampled if there are many.
    pub fn get_holdout_points(&self) -> &[MetricsPoint] {
        self.holdout_curve.get_points()
    }

    /// Returns the newest alarms of the learner's detectors, in ascending order of row.
    pub fn get_alarms(&self) -> &[DriftAlarm] {
        self.drift_monitor.get_alarms()
    }

    /// Returns the number of labels that the learner was trained on.
    pub fn get_learned_label_count(&self) -> u64 {
        self.label_scheduler.get_learned_label_count()
    }
}

//! Prequential (test-then-train) evaluation: protocols, metrics, learning curves, drift alarms and
//! model history.
//!
//! Throughout this module, `row` is a row's number in the stream, counted from 1, and `row_offset`
//! is the number of rows before a batch.

mod batch_results;
mod confusion_matrix;
mod cumulative_metrics;
mod detector_metrics;
mod downsampled_curve;
mod drift_monitor;
mod label_scheduler;
mod learner_evaluation;
mod metrics;
mod metrics_point;
mod model_history;
mod model_snapshot;
mod outcome_counts;
mod prequential_evaluator;
mod protocol;
mod rolling_metrics;

pub use confusion_matrix::ConfusionMatrix;
pub use cumulative_metrics::{CumulativeMetrics, PrecisionCoveragePoint};
pub use detector_metrics::{DetectorMetrics, GroundTruthDrift};
pub use downsampled_curve::{CurvePoint, DownsampledCurve};
pub use drift_monitor::DriftAlarm;
pub use learner_evaluation::LearnerEvaluation;
pub use metrics::Metrics;
pub use metrics_point::MetricsPoint;
pub use model_snapshot::{ModelSnapshot, RuleLifetime};
pub use prequential_evaluator::PrequentialEvaluator;
pub use protocol::EvaluationProtocol;

#[cfg(test)]
mod tests;

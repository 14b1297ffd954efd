//! Prequential evaluation of several learners on the same rows.

use super::batch_results::BatchResults;
use super::learner_evaluation::LearnerEvaluation;
use super::metrics_point::MetricsPoint;
use super::protocol::EvaluationProtocol;
use crate::Result;
use crate::clustering::Clusterer;
use crate::data::Rows;
use crate::drift::{AnyDetector, DriftSignal};
use crate::learners::LearnerContext;
use crate::settings::ComponentConfig;
use serde::{Deserialize, Serialize};

/// The evaluations of several learners under one protocol. The first learner is the reference for
/// the loss band.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrequentialEvaluator {
    protocol: EvaluationProtocol,
    learner_evaluations: Vec<LearnerEvaluation>,
    row_count: u64,
    /// Present only if a detector's input signal is [`DriftSignal::ClusterTransitions`].
    clusterer: Option<Clusterer>,
    #[serde(skip)]
    batch_results: BatchResults,
}

impl PrequentialEvaluator {
    /// Creates the learners, each with a separate instance of every detector.
    pub fn new(
        learner_configs: &[ComponentConfig],
        context: &LearnerContext,
        detector_configs: &[ComponentConfig],
        protocol: EvaluationProtocol,
        seed: u32,
    ) -> Result<Self> {
        let learner_evaluations = learner_configs
            .iter()
            .map(|config| LearnerEvaluation::new(config, context, detector_configs, seed))
            .collect::<Result<_>>()?;
        let clusterer = detector_configs
            .iter()
            .any(requires_clusterer)
            .then(|| Clusterer::new(context.feature_kinds.clone()));
        Ok(Self {
            protocol,
            learner_evaluations,
            row_count: 0,
            clusterer,
            batch_results: BatchResults::default(),
        })
    }

    /// Tests and then trains every learner on each of `rows`. The results do not depend on how the
    /// stream is divided into calls.
    pub fn process_rows(&mut self, rows: Rows) {
        let results = &mut self.batch_results;
        if let Some(clusterer) = &mut self.clusterer {
            let transitions = clusterer.test_then_train(rows, &mut Vec::new());
            results.transition_rows = transitions.iter().map(|transition| transition.row).collect();
        }
        let mut reference_accuracies = Vec::new();
        for (index, evaluation) in self.learner_evaluations.iter_mut().enumerate() {
            let points = evaluation.process_rows(rows, self.row_count, &self.protocol, results);
            if index == 0 {
                reference_accuracies.extend(points.iter().map(|point| point.tentative_accuracy));
            }
            for (point, &reference_accuracy) in points.into_iter().zip(&reference_accuracies) {
                evaluation.learning_curve.push(point.with_loss_band(reference_accuracy));
            }
        }
        self.row_count += rows.len() as u64;
    }

    /// Returns the number of rows processed, labeled or not.
    pub fn get_row_count(&self) -> u64 {
        self.row_count
    }

    /// Returns whether every label reaches the learners at once.
    pub fn is_standard_prequential(&self) -> bool {
        self.protocol.is_standard_prequential()
    }

    /// Returns the number of newest rows whose labels are not yet due.
    pub fn count_delayed_rows(&self) -> u64 {
        self.protocol.label_delay.min(self.row_count)
    }

    /// Returns the evaluations, in the order of the `learner_configs` given to [`Self::new`].
    pub fn get_learner_evaluations(&self) -> &[LearnerEvaluation] {
        &self.learner_evaluations
    }

    /// Returns the learning curve of `evaluation`, with a final point at the latest row.
    pub fn build_learning_curve(&self, evaluation: &LearnerEvaluation) -> Vec<MetricsPoint> {
        let reference_accuracy = self.learner_evaluations.first().and_then(|reference| {
            reference.compute_metrics_point(self.row_count).tentative_accuracy
        });
        let latest_point =
            evaluation.compute_metrics_point(self.row_count).with_loss_band(reference_accuracy);
        evaluation.learning_curve.to_points_with_latest(latest_point)
    }
}

fn requires_clusterer(detector_config: &ComponentConfig) -> bool {
    AnyDetector::new(detector_config, &())
        .is_ok_and(|detector| detector.get_input_signal() == DriftSignal::ClusterTransitions)
}

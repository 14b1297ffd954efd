//! The expected score of a final model on new rows.

use crate::estimation::{Validation, ValidationMethod};
use crate::evaluation::{ConfusionMatrix, CumulativeMetrics, Metrics};
use crate::statistics::{Z_95, compute_sample_variance, compute_wilson_interval};

/// The expected score of a final model on new rows.
#[derive(Debug, Clone)]
pub struct Estimate {
    pub method: ValidationMethod,
    /// The number of tested rows.
    pub row_count: u64,
    pub metrics: Metrics,
    /// The 95% interval of the accuracy.
    pub interval: Option<[f64; 2]>,
    /// The 95% interval of the tentative accuracy.
    pub tentative_interval: Option<[f64; 2]>,
    pub confusion: ConfusionMatrix,
}

/// The outcomes of a rule set on its training rows, before and after the user's edits.
pub struct EditEffect {
    pub learned: CumulativeMetrics,
    pub edited: CumulativeMetrics,
    /// The fraction of the learned conditions that still decide any row, or of the answers if that is less.
    pub retained_fraction: f64,
}

impl Estimate {
    /// Takes the `outcomes` of the model itself on a holdout set.
    pub(super) fn from_holdout(
        outcomes: &CumulativeMetrics,
        validation: Option<&Validation>,
    ) -> Self {
        let design_effect = validation.map_or(1.0, |validation| validation.design_effect);
        Self::from_metrics(outcomes.compute_metrics(), outcomes, design_effect)
    }

    /// Takes the `validation` of the procedure that fitted the model.
    ///
    /// Edited rules have no validation of their own. They get their score on the training rows,
    /// corrected by the optimism that the validation found, in proportion to the retained conditions.
    pub(super) fn from_validation(
        validation: &Validation,
        edit_effect: Option<EditEffect>,
    ) -> Self {
        let Validation { method, outcomes, design_effect } = validation;
        let mut estimate = match &edit_effect {
            None => Self::from_metrics(outcomes.compute_metrics(), outcomes, *design_effect),
            Some(EditEffect { learned, edited, retained_fraction: weight }) => {
                let metrics = outcomes.blend_metrics(*weight, &[(edited, 1.0), (learned, -weight)]);
                let confusion = edited.get_confusion_matrix().clone();
                Self { confusion, ..Self::from_metrics(metrics, outcomes, *design_effect) }
            }
        };
        if let ValidationMethod::Backtest { segment_accuracies, .. } = method {
            let get_segments =
                |index: usize| segment_accuracies.iter().filter_map(move |pair| pair[index]);
            let Metrics { accuracy, tentative_accuracy, .. } = estimate.metrics;
            estimate.interval = widen_interval(estimate.interval, accuracy, get_segments(0));
            estimate.tentative_interval =
                widen_interval(estimate.tentative_interval, tentative_accuracy, get_segments(1));
        }
        Self { method: method.clone(), ..estimate }
    }

    fn from_metrics(metrics: Metrics, outcomes: &CumulativeMetrics, design_effect: f64) -> Self {
        let row_count = outcomes.get_prediction_counts().row_count;
        let compute_interval = |proportion: Option<f64>, tested_fraction: f64| {
            let effective_count = (row_count as f64 * tested_fraction / design_effect).max(1.0);
            proportion.map(|proportion| {
                let [lower, upper] = compute_wilson_interval(proportion, effective_count, Z_95);
                // At 0 and 1, rounding can leave the proportion outside.
                [lower.min(proportion), upper.max(proportion)]
            })
        };
        let answered_fraction = 1.0 - metrics.abstain_rate.unwrap_or(0.0);
        Self {
            method: ValidationMethod::Holdout,
            row_count,
            interval: compute_interval(metrics.accuracy, 1.0),
            tentative_interval: compute_interval(metrics.tentative_accuracy, answered_fraction),
            confusion: outcomes.get_confusion_matrix().clone(),
            metrics,
        }
    }
}

/// Widens `interval` to a normal prediction interval around `score`, since the next segment will
/// differ as `segment_scores` do.
fn widen_interval(
    interval: Option<[f64; 2]>,
    score: Option<f64>,
    segment_scores: impl Iterator<Item = f64>,
) -> Option<[f64; 2]> {
    let ([lower, upper], score) = interval.zip(score)?;
    let scores: Vec<f64> = segment_scores.collect();
    let count = scores.len() as f64;
    let variance =
        compute_sample_variance(&scores).map_or(0.0, |variance| variance * (1.0 + 1.0 / count));
    let margin = Z_95 * variance.sqrt();
    Some([lower.min(score - margin).max(0.0), upper.max(score + margin).min(1.0)])
}

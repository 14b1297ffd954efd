//! Metrics of the most recent rows: over a sliding window, or with a fading factor.

use super::metrics::Metrics;
use super::outcome_counts::{OutcomeCounts, PredictionOutcome};
use super::protocol::EvaluationProtocol;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// An accumulator of prediction outcomes that discards or discounts the older ones.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RollingMetrics {
    outcome_counts: OutcomeCounts,
    /// The outcomes in the sliding window, oldest first. It is empty with a fading factor.
    window: VecDeque<PredictionOutcome>,
}

impl RollingMetrics {
    #[inline]
    pub fn add_outcome(&mut self, outcome: PredictionOutcome, protocol: &EvaluationProtocol) {
        if let Some(factor) = protocol.fading_factor {
            self.outcome_counts.apply_fading_factor(factor);
        } else {
            if self.window.len() == protocol.window_size
                && let Some(oldest) = self.window.pop_front()
            {
                self.outcome_counts.remove_outcome(oldest);
            }
            self.window.push_back(outcome);
        }
        self.outcome_counts.add_outcome(outcome);
    }

    pub fn compute_metrics(&self) -> Metrics {
        self.outcome_counts.compute_metrics()
    }
}

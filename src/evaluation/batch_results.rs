//! The per-row results of one batch.

use crate::rules::Prediction;

/// Buffers for the results of one learner on one batch, reused to avoid allocations.
#[derive(Debug, Clone, Default)]
pub(super) struct BatchResults {
    /// The prediction for each row.
    pub predictions: Vec<Prediction>,
    /// For each row, whether the label delivered after it showed a prediction error, or `None` if
    /// no label was delivered. With a label delay, that label belongs to an earlier row.
    pub error_flags: Vec<Option<bool>>,
    /// The rows at which the clusterer reported a transition. They are the same for all learners.
    pub transition_rows: Vec<u64>,
}

//! The interface of a drift detector, and the setting that several detectors share.

use crate::settings::SettingSpec;

/// The rows that a detector observes, at the start and after each alarm, before it can alarm.
pub const WARM_UP_ROW_COUNT: SettingSpec = SettingSpec::new_integer(
    "warm-up",
    30,
    [1, 1_000_000],
    "The rows that it waits before it can alarm.",
);

/// The binary event that a detector receives for each row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DriftSignal {
    /// Whether the predicted class was incorrect. Defined only when a label arrives.
    Errors,
    /// Whether the learner abstained. Defined for every row.
    Abstentions,
    /// Whether the clusterer reported a transition. Defined for every row.
    ClusterTransitions,
}

/// A detector that raises an alarm when the rate of a binary event increases.
pub trait DriftDetector {
    /// Returns the signal whose events [`Self::observe_event`] expects.
    fn get_input_signal(&self) -> DriftSignal {
        DriftSignal::Errors
    }

    /// Observes the next value of the signal, and returns whether it raises an alarm.
    fn observe_event(&mut self, is_positive: bool) -> bool;
}

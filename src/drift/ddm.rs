//! The Drift Detection Method (DDM).
//!
//! Gama, Medas, Castillo and Rodrigues, "Learning with drift detection", 2004.

use super::detector::{DriftDetector, WARM_UP_ROW_COUNT};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

const DRIFT_THRESHOLD: SettingSpec = SettingSpec::new_float(
    "deviations",
    3.0,
    [1.0, 100.0],
    "How many standard deviations above its lowest point the error rate must rise.",
);

/// An error rate and its binomial standard deviation.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DdmErrorEstimate {
    error_rate: f64,
    standard_deviation: f64,
}

impl DdmErrorEstimate {
    fn new(error_count: f64, row_count: f64) -> Self {
        let error_rate = error_count / row_count;
        let variance = error_rate * (1.0 - error_rate) / row_count;
        Self { error_rate, standard_deviation: variance.sqrt() }
    }

    /// Returns the error rate plus `deviation_count` standard deviations.
    fn compute_upper_bound(self, deviation_count: f64) -> f64 {
        self.error_rate + deviation_count * self.standard_deviation
    }
}

/// A detector that raises an alarm when `p + s > p_min + drift_threshold · s_min`, where `p` is
/// the error rate since the last alarm and `s` is its standard deviation.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ddm {
    warm_up_row_count: f64,
    drift_threshold: f64,
    row_count: f64,
    error_count: f64,
    /// The estimate with the minimum `p + s` since the warm-up ended.
    min_estimate: Option<DdmErrorEstimate>,
}

impl Ddm {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "ddm",
        role: ComponentRole::Standard,
        name: "DDM",
        summary: "Compares the error rate since the last alarm with its lowest point.",
        settings: &[WARM_UP_ROW_COUNT, DRIFT_THRESHOLD],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        Self {
            warm_up_row_count: settings.get_float(&WARM_UP_ROW_COUNT),
            drift_threshold: settings.get_float(&DRIFT_THRESHOLD),
            row_count: 0.0,
            error_count: 0.0,
            min_estimate: None,
        }
    }

    fn reset_statistics(&mut self) {
        self.row_count = 0.0;
        self.error_count = 0.0;
        self.min_estimate = None;
    }
}

impl DriftDetector for Ddm {
    fn observe_event(&mut self, is_error: bool) -> bool {
        self.row_count += 1.0;
        self.error_count += f64::from(is_error);
        if self.row_count <= self.warm_up_row_count {
            return false;
        }

        let estimate = DdmErrorEstimate::new(self.error_count, self.row_count);
        let upper_bound = estimate.compute_upper_bound(1.0);
        let min_estimate = match self.min_estimate {
            Some(previous) if previous.compute_upper_bound(1.0) < upper_bound => previous,
            _ => estimate,
        };
        self.min_estimate = Some(min_estimate);

        let is_drift = upper_bound > min_estimate.compute_upper_bound(self.drift_threshold);
        if is_drift {
            self.reset_statistics();
        }
        is_drift
    }
}

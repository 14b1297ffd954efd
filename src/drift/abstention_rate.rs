//! Unsupervised drift detection from the abstention rate. After a drift, a learner removes the
//! rules that no longer fit, so the rate increases.

use super::detector::{DriftDetector, DriftSignal};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

const FADING_WINDOW: SettingSpec = SettingSpec::new_integer(
    "span",
    1000,
    [10, 1_000_000],
    "The rows over which the recent rate fades.",
);
const INCREASE_THRESHOLD: SettingSpec = SettingSpec::new_float(
    "rise",
    0.12,
    [0.001, 1.0],
    "How far the recent rate of abstention must climb above the usual one.",
);

/// The time constant of `baseline_rate` while it increases, as a multiple of `fading_window`.
const BASELINE_INCREASE_WINDOW_FACTOR: f64 = 16.0;
/// The multiple while it decreases. It is smaller, so that the abstentions of an untrained learner
/// do not mask an early drift.
const BASELINE_DECREASE_WINDOW_FACTOR: f64 = 2.0;

/// A detector that raises one alarm each time `recent_rate` exceeds `baseline_rate` by
/// `increase_threshold`. Both rates are exponential moving averages.
///
/// Abstentions are autocorrelated, because they follow the creation and removal of rules. A test
/// that assumes independent rows would alarm constantly, so this one has a fixed threshold.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbstentionRateDetector {
    /// The time constant of `recent_rate`, in rows. It is also the length of the warm-up.
    fading_window: f64,
    increase_threshold: f64,
    row_count: f64,
    recent_rate: f64,
    baseline_rate: f64,
    /// Suppresses further alarms until `recent_rate` returns to `baseline_rate`.
    is_alarm_active: bool,
}

impl AbstentionRateDetector {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "abstention",
        role: ComponentRole::Standard,
        name: "Abstention",
        summary: "Watches for a jump in the share of rows that get no answer. Needs no labels.",
        settings: &[FADING_WINDOW, INCREASE_THRESHOLD],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        Self {
            fading_window: settings.get_float(&FADING_WINDOW),
            increase_threshold: settings.get_float(&INCREASE_THRESHOLD),
            row_count: 0.0,
            recent_rate: 0.0,
            baseline_rate: 0.0,
            is_alarm_active: false,
        }
    }
}

impl DriftDetector for AbstentionRateDetector {
    fn get_input_signal(&self) -> DriftSignal {
        DriftSignal::Abstentions
    }

    fn observe_event(&mut self, is_abstention: bool) -> bool {
        self.row_count += 1.0;
        self.recent_rate +=
            (f64::from(is_abstention) - self.recent_rate) / self.row_count.min(self.fading_window);
        if self.row_count <= self.fading_window {
            self.baseline_rate = self.recent_rate;
            return false;
        }

        let rate_increase = self.recent_rate - self.baseline_rate;
        let is_above_baseline = rate_increase > 0.0;
        let window_factor = if is_above_baseline {
            BASELINE_INCREASE_WINDOW_FACTOR
        } else {
            BASELINE_DECREASE_WINDOW_FACTOR
        };
        self.baseline_rate += rate_increase / (self.fading_window * window_factor);

        let is_drift = !self.is_alarm_active && rate_increase > self.increase_threshold;
        self.is_alarm_active = is_drift || (self.is_alarm_active && is_above_baseline);
        is_drift
    }
}

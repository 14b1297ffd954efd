//! The ADWIN (adaptive windowing) drift detector.
//!
//! Bifet and Gavaldà, "Learning from time-changing data with adaptive windowing", 2007.

use super::adaptive_window::AdaptiveWindow;
use super::detector::DriftDetector;
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

const DELTA: SettingSpec = SettingSpec::new_float(
    "delta",
    AdaptiveWindow::DEFAULT_DELTA,
    [1e-12, 0.5],
    "The chance of a false alarm that each test allows.",
);
const TWO_SIDED: SettingSpec =
    SettingSpec::new_boolean("falls", false, "Also raise an alarm when errors fall.");

/// A detector that raises an alarm when the error rates of an older and a newer subwindow differ
/// significantly. An alarm clears the window.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Adwin {
    delta: f64,
    /// Whether a decrease of the error rate also raises an alarm.
    is_two_sided: bool,
    window: AdaptiveWindow,
}

impl Adwin {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "adwin",
        role: ComponentRole::Standard,
        name: "ADWIN",
        summary: "Compares the errors in the older and newer parts of a window that sizes itself.",
        settings: &[DELTA, TWO_SIDED],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        Self {
            delta: settings.get_float(&DELTA),
            is_two_sided: settings.is_enabled(&TWO_SIDED),
            window: AdaptiveWindow::default(),
        }
    }
}

impl DriftDetector for Adwin {
    fn observe_event(&mut self, is_error: bool) -> bool {
        let Some(previous_mean) = self.window.add_event(is_error, self.delta) else {
            return false;
        };
        let is_drift = self.is_two_sided || self.window.get_mean() > previous_mean;
        if is_drift {
            self.window = AdaptiveWindow::default();
        }
        is_drift
    }
}

//! The Page-Hinkley test, with a fading factor on its cumulative sum.
//!
//! Page, "Continuous inspection schemes", 1954.

use super::detector::{DriftDetector, WARM_UP_ROW_COUNT};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

const TOLERANCE: SettingSpec = SettingSpec::new_float(
    "tolerance",
    0.005,
    [0.0, 1.0],
    "The rise in the error rate that it ignores.",
);
const THRESHOLD: SettingSpec = SettingSpec::new_float(
    "threshold",
    50.0,
    [0.0, 1e6],
    "The excess of errors that raises an alarm.",
);
const FADING_FACTOR: SettingSpec = SettingSpec::new_float(
    "fading",
    0.9999,
    [0.0, 1.0],
    "The share of the sum that outlasts each row.",
);

/// A detector that sums the deviations of the errors from their running mean, minus `tolerance`
/// for each row. It raises an alarm when the sum exceeds its minimum by more than `threshold`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PageHinkley {
    warm_up_row_count: f64,
    tolerance: f64,
    threshold: f64,
    fading_factor: f64,
    statistics: PageHinkleyStatistics,
}

/// The state since the last alarm.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PageHinkleyStatistics {
    row_count: f64,
    error_count: f64,
    cumulative_deviation: f64,
    min_cumulative_deviation: f64,
}

impl PageHinkley {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "page-hinkley",
        role: ComponentRole::Standard,
        name: "Page-Hinkley",
        summary: "Adds up the errors in excess of their mean, until there are too many.",
        settings: &[WARM_UP_ROW_COUNT, TOLERANCE, THRESHOLD, FADING_FACTOR],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        Self {
            warm_up_row_count: settings.get_float(&WARM_UP_ROW_COUNT),
            tolerance: settings.get_float(&TOLERANCE),
            threshold: settings.get_float(&THRESHOLD),
            fading_factor: settings.get_float(&FADING_FACTOR),
            statistics: PageHinkleyStatistics::default(),
        }
    }
}

impl DriftDetector for PageHinkley {
    fn observe_event(&mut self, is_error: bool) -> bool {
        let statistics = &mut self.statistics;
        let error = f64::from(is_error);
        statistics.row_count += 1.0;
        statistics.error_count += error;

        let error_rate = statistics.error_count / statistics.row_count;
        let faded_deviation = self.fading_factor * statistics.cumulative_deviation;
        let deviation = faded_deviation + error - error_rate - self.tolerance;
        statistics.cumulative_deviation = deviation;
        statistics.min_cumulative_deviation = statistics.min_cumulative_deviation.min(deviation);

        let is_drift = statistics.row_count >= self.warm_up_row_count
            && deviation - statistics.min_cumulative_deviation > self.threshold;
        if is_drift {
            *statistics = PageHinkleyStatistics::default();
        }
        is_drift
    }
}

//! Scores a detector's alarms against the known drifts of a generated stream.

use super::drift_monitor::DriftAlarm;
use crate::statistics::compute_fraction;
use serde::Serialize;
use tsify::Tsify;

/// The maximum number of rows between the end of a drift and an alarm that detects it.
const MAX_DETECTION_DELAY_ROWS: u64 = 5000;

/// A drift that is known to be in the stream.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
pub struct GroundTruthDrift {
    /// The row at the center of the drift.
    pub row: u64,
    /// The number of rows over which most of the change occurs.
    pub width: u64,
}

impl GroundTruthDrift {
    fn is_in_detection_window(&self, alarm_row: u64) -> bool {
        let first_row = self.row.saturating_sub(self.width);
        let last_row = self.row + self.width + MAX_DETECTION_DELAY_ROWS;
        (first_row..=last_row).contains(&alarm_row)
    }
}

/// The score of one detector against the known drifts.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct DetectorMetrics {
    /// The detector's name, as in [`DriftAlarm::detector`].
    pub detector: String,
    /// The number of drifts with at least one alarm.
    #[serde(rename = "found")]
    pub detected_count: u64,
    /// The number of drifts without an alarm.
    #[serde(rename = "missed")]
    pub missed_count: u64,
    /// The number of alarms outside the detection window of every drift.
    #[serde(rename = "false_alarms")]
    pub false_alarm_count: u64,
    /// The mean number of rows from a drift's center to its first alarm. It can be negative,
    /// because a gradual drift starts before its center.
    #[serde(rename = "delay")]
    pub mean_delay: Option<f64>,
}

impl DetectorMetrics {
    /// Scores those of `alarms` that `detector` raised against `drifts`.
    pub fn new(detector: &str, alarms: &[DriftAlarm], drifts: &[GroundTruthDrift]) -> Self {
        let alarm_rows: Vec<u64> = alarms
            .iter()
            .filter(|alarm| alarm.detector == detector)
            .map(|alarm| alarm.row)
            .collect();
        // An alarm in two detection windows is attributed to the later drift.
        let find_drift = |row: u64| drifts.iter().rfind(|drift| drift.is_in_detection_window(row));
        let compute_delay = |drift| {
            let first_alarm_row = alarm_rows.iter().find(|&&row| find_drift(row) == Some(drift))?;
            Some(*first_alarm_row as f64 - drift.row as f64)
        };
        let delays: Vec<f64> = drifts.iter().filter_map(compute_delay).collect();
        let false_alarm_rows = alarm_rows.iter().filter(|&&row| find_drift(row).is_none());
        Self {
            detector: detector.into(),
            detected_count: delays.len() as u64,
            missed_count: (drifts.len() - delays.len()) as u64,
            false_alarm_count: false_alarm_rows.count() as u64,
            mean_delay: compute_fraction(delays.iter().sum(), delays.len() as f64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_alarms_against_ground_truth() {
        let drifts = [(10_000, 1000), (50_000, 0), (90_000, 0)]
            .map(|(row, width)| GroundTruthDrift { row, width });
        let alarms = [500, 9800, 10_300, 30_000, 50_600]
            .map(|row| DriftAlarm { row, detector: "adwin".into() });
        let expected = DetectorMetrics {
            detector: "adwin".into(),
            detected_count: 2,
            missed_count: 1,
            false_alarm_count: 2,
            mean_delay: Some((-200.0 + 600.0) / 2.0),
        };
        assert_eq!(DetectorMetrics::new("adwin", &alarms, &drifts), expected);
    }
}

//! Runs drift detectors on a learner's results, and records their alarms.

use super::batch_results::BatchResults;
use crate::Result;
use crate::drift::{AnyDetector, DriftSignal};
use crate::settings::ComponentConfig;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The maximum number of alarms stored for one learner. The oldest are discarded first.
const MAX_ALARMS: usize = 5000;

/// A detector's report of a drift.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct DriftAlarm {
    /// The row at which the alarm was raised, counted from 1.
    pub row: u64,
    /// The detector's id, followed by any settings that the user gave.
    pub detector: String,
}

/// The detectors of one learner, and their alarms.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DriftMonitor {
    /// Each detector with its name, as in [`DriftAlarm::detector`].
    detectors: Vec<(String, AnyDetector)>,
    alarms: Vec<DriftAlarm>,
}

impl DriftMonitor {
    pub fn new(detector_configs: &[ComponentConfig]) -> Result<Self> {
        let detectors = detector_configs
            .iter()
            .map(|config| Ok((config.to_string(), AnyDetector::new(config, &())?)))
            .collect::<Result<_>>()?;
        Ok(Self { detectors, alarms: Vec::new() })
    }

    pub fn get_alarms(&self) -> &[DriftAlarm] {
        &self.alarms
    }

    /// Passes each detector its input signal for every row of `results`.
    pub fn observe_batch(&mut self, results: &BatchResults, row_offset: u64) {
        if self.detectors.is_empty() {
            return;
        }
        let row_results = results.predictions.iter().zip(&results.error_flags);
        for (row, (prediction, &error_flag)) in (row_offset + 1..).zip(row_results) {
            for (name, detector) in &mut self.detectors {
                let event = match detector.get_input_signal() {
                    DriftSignal::Errors => error_flag,
                    DriftSignal::Abstentions => Some(!prediction.is_answered),
                    DriftSignal::ClusterTransitions => Some(results.transition_rows.contains(&row)),
                };
                if let Some(is_positive) = event
                    && detector.observe_event(is_positive)
                {
                    self.alarms.push(DriftAlarm { row, detector: name.clone() });
                }
            }
        }
        let excess_count = self.alarms.len().saturating_sub(MAX_ALARMS);
        self.alarms.drain(..excess_count);
    }
}

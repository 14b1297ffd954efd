//! Selects whether a rule predicts its static class, or the majority class of one horizon.
//!
//! A *gain* is the weighted number of errors that a horizon avoids relative to the static classes.

use super::fading_class_counts::HORIZON_COUNT;
use crate::data::Class;
use crate::rules::Prediction;
use crate::statistics::find_argmax;
use serde::{Deserialize, Serialize};
use std::array::from_fn;

/// The fraction of the potential gains that each check keeps, so they fade over about 1,000 rows.
const FADING_FACTOR: f32 = 0.97;
/// A potential gain of smaller magnitude is set to zero, because subnormal arithmetic is slow.
const MIN_FADED_GAIN: f32 = 1e-6;
/// The potential gain that a horizon must exceed to be selected.
const MIN_POTENTIAL_GAIN: f32 = 6.0;
/// No horizon is selected while the realized gain is below minus this value.
const MAX_REGRET: f32 = 24.0;
/// The maximum realized gain that can offset later losses.
const MAX_REALIZED_GAIN: f32 = 256.0;
/// The amount by which each check reduces an excessive regret, so that horizons are retried.
const REGRET_DECAY_PER_CHECK: f32 = 0.05;
/// Counting is suspended when every potential gain is below this value.
const SUSPENSION_GAIN_THRESHOLD: f32 = MIN_POTENTIAL_GAIN / 2.0;
/// The number of check periods that a suspension skips for each one that is counted.
const SUSPENSION_PERIODS: u32 = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HorizonSelector {
    /// The gain of each horizon if every label had arrived without delay.
    potential_gains: [f32; HORIZON_COUNT],
    /// The gain of the actual predictions, which delayed labels can make negative.
    realized_gain: f32,
    selected_horizon: Option<usize>,
    /// The number of checks until counting resumes.
    suspended_period_count: u32,
}

impl HorizonSelector {
    /// Returns the index of the selected horizon, or `None` if rules predict their static classes.
    #[inline]
    pub fn get_selected_horizon(&self) -> Option<usize> {
        self.selected_horizon
    }

    /// Returns whether the fading counts and potential gains may skip the current row.
    #[inline]
    pub fn is_suspended(&self) -> bool {
        self.suspended_period_count > 0
    }

    /// Compares each of `majority_classes` with `static_class` on a row with `label` and `weight`.
    #[inline]
    pub fn update_potential_gains(
        &mut self,
        majority_classes: [Class; HORIZON_COUNT],
        static_class: Class,
        label: Class,
        weight: f32,
    ) {
        let baseline = i32::from(static_class == label);
        let gains: [i32; HORIZON_COUNT] =
            from_fn(|horizon| i32::from(majority_classes[horizon] == label) - baseline);
        self.potential_gains =
            from_fn(|horizon| self.potential_gains[horizon] + weight * gains[horizon] as f32);
    }

    /// Updates the realized gain with `prediction`, made for a row with `label` and `weight`.
    #[inline]
    pub fn record_outcome(&mut self, prediction: &Prediction, label: Class, weight: f32) {
        if prediction.predicted_class != prediction.static_class {
            let score_class = |class| f32::from(class == Some(label));
            self.realized_gain += weight
                * (score_class(prediction.predicted_class) - score_class(prediction.static_class));
        }
    }

    /// Selects the horizon for the next period. `max_weight` is the maximum weight of one row.
    pub fn select_horizon(&mut self, max_weight: f32) {
        if self.is_suspended() {
            self.suspended_period_count -= 1;
            return;
        }
        let exceeds_max_regret = self.realized_gain < -MAX_REGRET * max_weight;
        let regret_decay = f32::from(exceeds_max_regret) * REGRET_DECAY_PER_CHECK * max_weight;
        self.realized_gain =
            (self.realized_gain + regret_decay).min(MAX_REALIZED_GAIN * max_weight);
        let min_gain = MIN_POTENTIAL_GAIN * max_weight.sqrt();
        self.selected_horizon = find_argmax(self.potential_gains)
            .filter(|&horizon| !exceeds_max_regret && self.potential_gains[horizon] > min_gain);
        // Rows with a weight above 1 are rare, and a suspension would skip too many of them.
        if max_weight <= 1.0
            && self.potential_gains.iter().all(|&gain| gain < SUSPENSION_GAIN_THRESHOLD)
        {
            self.suspended_period_count = SUSPENSION_PERIODS;
        }
        self.potential_gains = self
            .potential_gains
            .map(|gain| if gain.abs() < MIN_FADED_GAIN { 0.0 } else { gain * FADING_FACTOR });
    }
}

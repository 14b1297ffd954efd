//! A feedback controller that sets the maximum error rate at which a prediction is answered.

use super::calibration_bins::CalibrationBins;
use crate::rules::{Prediction, Rule};
use serde::{Deserialize, Serialize};

/// The number of standard errors in the upper bound on the error rate of an online prediction.
const ONLINE_Z: f32 = 0.75;
/// The same for frozen rules, which cannot compensate for early errors.
const FROZEN_Z: f32 = 1.5;
/// The number of outcomes between two updates of the online bounds.
const BOUND_UPDATE_PERIOD: u64 = 64;
/// The error budget that doubles the maximum error rate. An equal deficit halves it.
const ERROR_BUDGET_SCALE: f32 = 15.0;
/// The maximum number of unused errors that can accumulate.
const MAX_ERROR_BUDGET: f32 = 100.0;
/// The fraction of a negative error budget that remains after each update of the bounds.
const DEFICIT_FADING_FACTOR: f32 = 0.99;
/// The maximum shortfall of the cumulative precision that an answer may risk, unless exploratory.
const PRECISION_TOLERANCE: f64 = 0.009;
/// Beyond that tolerance, a prediction is still answered below this fraction of the target error
/// rate, because it is expected to raise the precision.
const RECOVERY_ERROR_FRACTION: f32 = 0.8;
/// An answer is exploratory while at most one in this many predictions is answered.
const ROWS_PER_EXPLORATORY_ANSWER: u64 = 110;
/// A frozen rule with a higher error rate abstains, whatever the error budget.
const MAX_FROZEN_ERROR_RATE: f32 = 0.5;

/// Keeps the precision of one group of predictions at `target_precision`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrecisionController {
    target_precision: f32,
    /// The outcomes of the online predictions.
    online_calibration: CalibrationBins,
    /// The outcomes of the static classes of fitted rules, on rows that arrived after their fit.
    rule_calibration: CalibrationBins,
    /// The number of errors that the target allowed in the answers so far, minus the actual number.
    error_budget: f32,
    /// The maximum error rate at which a prediction is answered.
    max_error_rate: f32,
    outcome_count: u64,
    answered_count: u64,
    /// The number of answered predictions that were correct.
    correct_count: u64,
}

impl PrecisionController {
    pub fn new(target_precision: f32) -> Self {
        Self {
            target_precision,
            online_calibration: CalibrationBins::new(),
            rule_calibration: CalibrationBins::new(),
            error_budget: 0.0,
            max_error_rate: 0.0,
            outcome_count: 0,
            answered_count: 0,
            correct_count: 0,
        }
    }

    #[inline]
    pub fn allows_prediction(&self, confidence: f32) -> bool {
        self.online_calibration.get_error_upper_bound(confidence) <= self.max_error_rate
    }

    pub fn record_outcome(&mut self, prediction: &Prediction, is_correct: bool) {
        self.online_calibration.record_outcome(prediction.confidence, is_correct);
        self.outcome_count += 1;
        if prediction.is_answered {
            self.answered_count += 1;
            self.correct_count += u64::from(is_correct);
            self.error_budget = (self.error_budget + f32::from(is_correct) - self.target_precision)
                .min(MAX_ERROR_BUDGET);
        }
        if self.outcome_count.is_multiple_of(BOUND_UPDATE_PERIOD) {
            // Only a deficit fades. Otherwise one burst of errors could stop all answers forever.
            self.error_budget = self.error_budget.max(self.error_budget * DEFICIT_FADING_FACTOR);
            self.online_calibration.update_bounds(ONLINE_Z);
        }
        self.max_error_rate = (1.0 - self.target_precision) * self.compute_error_rate_factor();
    }

    #[inline]
    pub fn record_rule_outcome(&mut self, confidence: f32, is_correct: bool) {
        self.rule_calibration.record_outcome(confidence, is_correct);
    }

    /// Accepts `rules` in ascending order of error rate while their pooled precision reaches the
    /// target, and marks the others as abstaining. Each rule is paired with its row count.
    pub fn mark_abstaining_rules(&self, mut rules: Vec<(&mut Rule, u32)>) {
        let mut calibration = self.rule_calibration.clone();
        calibration.update_bounds(FROZEN_Z);
        let estimate_error_rate = |rule: &Rule| {
            calibration.get_error_upper_bound(rule.confidence).max(1.0 - rule.confidence)
        };
        rules.sort_by(|(a, _), (b, _)| estimate_error_rate(a).total_cmp(&estimate_error_rate(b)));
        let target_error_rate = 1.0 - self.target_precision;
        // The online limit at a full error budget.
        let max_error_rate = (target_error_rate * (1.0 + MAX_ERROR_BUDGET / ERROR_BUDGET_SCALE))
            .min(MAX_FROZEN_ERROR_RATE);
        let mut error_budget = 0.0;
        for (rule, row_count) in rules {
            let error_rate = estimate_error_rate(rule);
            let budget_change = (target_error_rate - error_rate) * row_count as f32;
            rule.is_abstaining |= error_budget + budget_change < 0.0 || error_rate > max_error_rate;
            if !rule.is_abstaining {
                error_budget += budget_change;
            }
        }
    }

    /// Returns the ratio of the maximum error rate of the next answer to the target error rate.
    #[inline]
    fn compute_error_rate_factor(&self) -> f32 {
        let min_precision = f64::from(self.target_precision) - PRECISION_TOLERANCE;
        let next_answered_count = self.answered_count + 1;
        let tolerates_error =
            self.correct_count as f64 >= min_precision * next_answered_count as f64;
        let is_exploratory =
            ROWS_PER_EXPLORATORY_ANSWER * next_answered_count <= self.outcome_count;
        let surplus = self.error_budget / ERROR_BUDGET_SCALE;
        let factor = if surplus > 0.0 { 1.0 + surplus } else { 1.0 / (1.0 - surplus) };
        if tolerates_error || is_exploratory { factor } else { RECOVERY_ERROR_FRACTION }
    }
}

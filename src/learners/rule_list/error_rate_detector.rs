//! Detects concept drift as a significant increase of the error rate over a recent span of rows.

use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// The number of rows between two checks.
pub const CHECK_PERIOD: u64 = 32;

/// The number of standard errors by which the error count of a span must exceed its expectation.
const DRIFT_Z: f32 = 3.75;
/// The number of errors added to that bound, which matters when errors are rare.
const DRIFT_ERROR_MARGIN: f32 = 4.0;
/// The periods added to the shortest span for each unit of row weight above 1. A shorter span
/// would hold too few rows of the rarest class to fit rules to.
const PERIODS_PER_UNIT_WEIGHT: f32 = 12.0;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ErrorRateDetector {
    /// The cumulative number of errors. It may wrap, because only differences are read.
    error_count: u32,
    /// The value of `error_count` at each recent check, newest first.
    error_count_history: VecDeque<u32>,
}

/// A significant increase of the error rate.
pub struct ErrorRateAlarm {
    /// The number of newest rows over which the error rate has increased.
    pub post_drift_row_count: u64,
    /// The state of the detector before those rows.
    pub pre_drift_detector: ErrorRateDetector,
}

impl ErrorRateDetector {
    #[inline]
    pub fn record_outcome(&mut self, is_error: bool) {
        self.error_count = self.error_count.wrapping_add(is_error.into());
    }

    /// Ends a period, and tests the last `window_capacity` rows for drift. After an alarm, the
    /// history holds only the post-drift rows. `max_weight` is the maximum weight of one row.
    pub fn detect_drift(
        &mut self,
        window_capacity: usize,
        max_weight: f32,
    ) -> Option<ErrorRateAlarm> {
        self.error_count_history.truncate(window_capacity / CHECK_PERIOD as usize);
        self.error_count_history.push_front(self.error_count);
        let min_span = 1 + (PERIODS_PER_UNIT_WEIGHT * (max_weight - 1.0)) as usize;
        let span = self.find_drift_span(min_span)?;
        let pre_drift_detector = Self {
            error_count: self.error_count_history[span],
            error_count_history: self.error_count_history.range(span..).copied().collect(),
        };
        self.error_count_history.truncate(span + 1);
        Some(ErrorRateAlarm {
            post_drift_row_count: span as u64 * CHECK_PERIOD,
            pre_drift_detector,
        })
    }

    /// Returns the error rate over the whole history.
    pub fn compute_error_rate(&self) -> f32 {
        let oldest_count = self.error_count_history.back().copied().unwrap_or(self.error_count);
        let period_count = self.error_count_history.len().saturating_sub(1).max(1);
        self.error_count.wrapping_sub(oldest_count) as f32
            / period_count as f32
            / CHECK_PERIOD as f32
    }

    pub fn get_byte_size(&self) -> u64 {
        (size_of::<u32>() * self.error_count_history.len()) as u64
    }

    /// Compares the newest `min_span`, `2 * min_span`, ... periods with the rest of the history.
    /// Returns the span whose excess of errors exceeds its bound by the largest ratio, if any does.
    fn find_drift_span(&self, min_span: usize) -> Option<usize> {
        let count_errors_and_rows = |span: usize| {
            let error_count = self.error_count.wrapping_sub(self.error_count_history[span]);
            (error_count as f32, (span * CHECK_PERIOD as usize) as f32)
        };
        let period_count = self.error_count_history.len() - 1;
        let (total_error_count, total_row_count) = count_errors_and_rows(period_count);
        let error_rate = total_error_count / total_row_count;
        let (mut best_ratio, mut best_span) = (1.0, None);
        let mut span = min_span;
        while 2 * span <= period_count {
            let (error_count, row_count) = count_errors_and_rows(span);
            let older_fraction = 1.0 - row_count / total_row_count;
            let excess = error_count - error_rate * row_count;
            let variance = error_rate * (1.0 - error_rate) * row_count * older_fraction;
            let bound = DRIFT_Z * variance.sqrt() + DRIFT_ERROR_MARGIN * older_fraction;
            if excess > best_ratio * bound {
                (best_ratio, best_span) = (excess / bound, Some(span));
            }
            span *= 2;
        }
        best_span
    }
}

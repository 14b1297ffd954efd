//! Sample means with their confidence intervals as text.

use super::number::UNDEFINED_TEXT;
use crate::statistics::MeanInterval;

/// Formats `interval` as in `12.50 ± 0.31`, or as [`UNDEFINED_TEXT`].
pub fn format_mean_interval(interval: Option<MeanInterval>) -> String {
    format_scaled_interval(interval, 1.0)
}

/// Formats an `interval` of fractions in percentage points, as in `93.41 ± 0.25`.
pub fn format_mean_percent(interval: Option<MeanInterval>) -> String {
    format_scaled_interval(interval, 100.0)
}

fn format_scaled_interval(interval: Option<MeanInterval>, scale: f64) -> String {
    interval.map_or(UNDEFINED_TEXT.into(), |MeanInterval { mean, margin }| {
        format!("{:.2} ± {:.2}", mean * scale, margin.unwrap_or(0.0) * scale)
    })
}

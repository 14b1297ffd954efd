//! An axis: its unit, its range and the text of its values.

use crate::formatting::{format_count, format_percent};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Values are clamped to this magnitude, because plotters hangs on a range of infinite width.
const MAX_MAGNITUDE: f64 = 1e300;
/// A narrower range, relative to its magnitude or absolutely, has no distinct ticks and is widened.
const MIN_RELATIVE_WIDTH: f64 = 1e-9;
const MIN_ABSOLUTE_WIDTH: f64 = 1e-12;
/// The width of a widened range, relative to its magnitude.
const WIDENED_RELATIVE_WIDTH: f64 = 0.1;
/// A fraction axis ends on tenths, so that it does not move with every new point.
const FRACTION_STEP_COUNT: f64 = 10.0;
/// The limit, in tenths, of a fraction axis with values outside 0 to 1.
const MAX_FRACTION_STEPS: f64 = 1e3;
/// A shorter row axis would have fractional ticks.
const MIN_ROW_AXIS_END: u64 = 10;

/// The unit of an axis, which determines how its values are formatted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum AxisUnit {
    /// Row numbers.
    Rows,
    /// Fractions, displayed as percentages.
    Fraction,
    /// Any other number.
    Number,
}

impl AxisUnit {
    /// Formats a data `value` as the reports do.
    pub fn format_value(self, value: f64) -> String {
        match self {
            Self::Rows => format_count(value.round() as u64),
            Self::Fraction => format_percent(value),
            Self::Number => self.format_tick(value),
        }
    }

    /// Formats `value` in the few characters of a tick label, such as `80%`, `150k` or `0.25`.
    pub fn format_tick(self, value: f64) -> String {
        match value.abs() {
            _ if self == Self::Fraction => format_trimmed(value * 100.0, 1) + "%",
            1e12.. | 1e-15..1e-3 => format!("{value:.1e}"),
            1e9.. => format_trimmed(value / 1e9, 3) + "G",
            1e6.. => format_trimmed(value / 1e6, 3) + "M",
            1e3.. => format_trimmed(value / 1e3, 3) + "k",
            1.0.. => format_trimmed(value, 2),
            _ => format_trimmed(value, 3),
        }
    }
}

/// Formats `value` with at most `decimal_count` decimals, which must be positive.
fn format_trimmed(value: f64, decimal_count: usize) -> String {
    match format!("{value:.decimal_count$}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        digits => digits.into(),
    }
}

/// One axis of a plot.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct ChartAxis {
    /// The name of the plotted quantity.
    pub title: String,
    /// The unit of its values.
    pub unit: AxisUnit,
    /// The values that its range includes, in addition to the data.
    pub included_values: Vec<f64>,
}

impl ChartAxis {
    /// Creates an axis whose range includes the data and `included_values`.
    pub fn new(title: &str, unit: AxisUnit, included_values: &[f64]) -> Self {
        Self { title: title.into(), unit, included_values: included_values.into() }
    }

    /// Creates the axis from row 0 to `row_count`, which all charts of a run share.
    pub fn from_row_count(row_count: u64) -> Self {
        Self::new("Row", AxisUnit::Rows, &[0.0, row_count.max(MIN_ROW_AXIS_END) as f64])
    }

    /// Returns a finite range of positive width that includes every finite one of `values`.
    pub fn compute_range(&self, values: impl Iterator<Item = f64>) -> [f64; 2] {
        let [min, max] = (values.chain(self.included_values.iter().copied()))
            .filter(|value| value.is_finite())
            .map(|value| [value.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE); 2])
            .reduce(|[min, max], [value, _]| [min.min(value), max.max(value)])
            .unwrap_or([0.0, 1.0]);
        if self.unit == AxisUnit::Fraction {
            let min_step = (min * FRACTION_STEP_COUNT).floor();
            let min_step = min_step.clamp(-MAX_FRACTION_STEPS, FRACTION_STEP_COUNT - 1.0);
            let max_step = (max * FRACTION_STEP_COUNT).ceil();
            let max_step = max_step.clamp(min_step + 1.0, MAX_FRACTION_STEPS);
            return [min_step / FRACTION_STEP_COUNT, max_step / FRACTION_STEP_COUNT];
        }
        let magnitude = min.abs().max(max.abs());
        if max - min > (magnitude * MIN_RELATIVE_WIDTH).max(MIN_ABSOLUTE_WIDTH) {
            [min, max]
        } else {
            [min, max + (magnitude * WIDENED_RELATIVE_WIDTH).max(1.0)]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_abbreviated() {
        let ticks = [0.0, -0.25, 12.5, 1500.0, 150_000.0, 2e6, 2e12, 2e-5]
            .map(|value| AxisUnit::Number.format_tick(value));
        assert_eq!(ticks, ["0", "-0.25", "12.5", "1.5k", "150k", "2M", "2.0e12", "2.0e-5"]);
        let ticks = [1.0, 0.8, 0.875].map(|fraction| AxisUnit::Fraction.format_tick(fraction));
        assert_eq!(ticks, ["100%", "80%", "87.5%"]);
    }

    #[test]
    fn data_values_use_the_shared_formats() {
        assert_eq!(AxisUnit::Fraction.format_value(0.9996), "99.9%");
        assert_eq!(AxisUnit::Rows.format_value(31_200.0), "31,200");
    }
}

//! Maps the values of an axis to pixels, and draws its ticks.

use super::axis::{AxisUnit, ChartAxis};
use super::canvas::{Canvas, FontStyle};
use super::color::ChartColor;
use super::plot_renderer::PlotArea;
use plotters::coord::{ranged1d::Ranged, types::RangedCoordf64};
use plotters::style::text_anchor::HPos;

// Lengths are in pixels. All plots have the same margins, so that stacked row axes align.
const LEFT_MARGIN: i32 = 48;
const RIGHT_MARGIN: i32 = 16;
const MIN_X_TICK_SPACING: u32 = 72;
const MIN_Y_TICK_SPACING: u32 = 28;
const TICK_LENGTH: i32 = 4;
const X_LABEL_OFFSET: i32 = 14;
const X_TITLE_OFFSET: i32 = 31;
const X_AXIS_HEIGHT: i32 = 40;
const Y_LABEL_OFFSET: i32 = 8;

/// plotters may use this many ticks, however short the axis is.
const MIN_TICK_LIMIT: u32 = 3;
/// plotters omits a tick that rounding puts just outside the range, so ticks are computed on a
/// range that is wider by this fraction at each end.
const TICK_RANGE_TOLERANCE: f64 = 1e-6;

/// A linear map from the range of an axis to a range of pixels.
pub struct AxisScale {
    value_range: [f64; 2],
    pixel_range: (i32, i32),
    unit: AxisUnit,
}

impl AxisScale {
    /// Creates the scale of `axis` that includes `values`. `pixel_range` starts at the minimum value.
    pub fn new(
        axis: &ChartAxis,
        values: impl Iterator<Item = f64>,
        pixel_range: (i32, i32),
    ) -> Self {
        Self { value_range: axis.compute_range(values), pixel_range, unit: axis.unit }
    }

    /// Creates a scale between the left and right margins of `canvas`.
    pub fn new_horizontal(
        canvas: &Canvas,
        axis: &ChartAxis,
        values: impl Iterator<Item = f64>,
    ) -> Self {
        Self::new(axis, values, (LEFT_MARGIN, canvas.width - RIGHT_MARGIN))
    }

    /// Returns the pixel coordinate of `value`, clamped to the range.
    pub fn map_to_pixel(&self, value: f64) -> i32 {
        let [min, max] = self.value_range;
        RangedCoordf64::from(min..max).map(&value.clamp(min, max), self.pixel_range)
    }

    pub fn contains_value(&self, value: f64) -> bool {
        let [min, max] = self.value_range;
        (min..=max).contains(&value)
    }

    /// Draws this scale as the x axis at the cursor, and moves the cursor below it.
    pub fn draw_x_axis(&self, canvas: &mut Canvas, title: &str) {
        let ((left, right), y) = (self.pixel_range, canvas.cursor_y);
        let [label_font, title_font] =
            [HPos::Center, HPos::Right].map(|alignment| FontStyle::LABEL.with_alignment(alignment));
        canvas.draw_thin_line((left, y), (right, y), ChartColor::SecondaryText);
        for (x, label) in self.compute_ticks(MIN_X_TICK_SPACING) {
            canvas.draw_thin_line((x, y), (x, y + TICK_LENGTH), ChartColor::SecondaryText);
            canvas.draw_text(&label, (x, y + X_LABEL_OFFSET), label_font);
        }
        canvas.draw_text(title, (right, y + X_TITLE_OFFSET), title_font);
        canvas.cursor_y += X_AXIS_HEIGHT;
    }

    /// Draws this scale as the y axis, with grid lines across `x_scale`.
    pub fn draw_y_grid(&self, canvas: &mut Canvas, x_scale: &Self) {
        let (left, right) = x_scale.pixel_range;
        let font = FontStyle::LABEL.with_alignment(HPos::Right);
        for (y, label) in self.compute_ticks(MIN_Y_TICK_SPACING) {
            canvas.draw_thin_line((left, y), (right, y), ChartColor::Divider);
            canvas.draw_text(&label, (left - Y_LABEL_OFFSET, y), font);
        }
    }

    /// Returns the area along this x scale from `top` to `bottom`, if the scale counts rows.
    pub fn get_plot_area(&self, [top, bottom]: [i32; 2]) -> Option<PlotArea> {
        let (left, right) = self.pixel_range;
        let plot_area = PlotArea { left, right, top, bottom, row_range: self.value_range };
        (self.unit == AxisUnit::Rows).then_some(plot_area)
    }

    /// Returns the pixel coordinates and labels of round values, at least `min_spacing` apart.
    fn compute_ticks(&self, min_spacing: u32) -> impl Iterator<Item = (i32, String)> {
        let length = self.pixel_range.0.abs_diff(self.pixel_range.1);
        let max_tick_count = (length / min_spacing + 1).max(MIN_TICK_LIMIT) as usize;
        let [min, max] = self.value_range;
        let tolerance = (max - min) * TICK_RANGE_TOLERANCE;
        let ticks =
            RangedCoordf64::from(min - tolerance..max + tolerance).key_points(max_tick_count);
        ticks.into_iter().map(|value| (self.map_to_pixel(value), self.unit.format_tick(value)))
    }
}

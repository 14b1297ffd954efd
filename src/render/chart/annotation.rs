//! Events along the x axis of a plot, such as drifts and alarms.

use super::axis::AxisUnit;
use super::axis_scale::AxisScale;
use super::canvas::{Canvas, FontStyle};
use super::color::ChartColor;
use super::text_layout::estimate_width;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The height in pixels that a plot reserves above its data area for band labels.
pub const ANNOTATION_LABEL_HEIGHT: i32 = 24;

const BAND_LABEL_OFFSET: i32 = 10;
const BAND_OPACITY: f64 = 0.12;
const MARKER_LENGTH: i32 = 14;
const MARKER_RADIUS: i32 = 3;

/// An event along the x axis.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum PlotAnnotation {
    /// A labeled, shaded interval with a dashed line at its center. Its width may be zero.
    Band { name: String, start: f64, end: f64 },
    /// A marker at the top edge. The legend has one entry for each distinct `name` and `color`.
    LegendMarker { name: String, position: f64, color: ChartColor },
    /// A marker in the `color` of a series, which needs no legend entry of its own.
    SeriesMarker { name: String, position: f64, color: ChartColor },
}

impl PlotAnnotation {
    /// Returns the text alternative. `unit` is that of the x axis.
    pub fn format_description(&self, unit: AxisUnit) -> String {
        let (name, position) = match self {
            Self::Band { name, start, end } => (name, start.midpoint(*end)),
            Self::LegendMarker { name, position, .. }
            | Self::SeriesMarker { name, position, .. } => (name, *position),
        };
        format!("{name} at {}.", unit.format_value(position))
    }
}

/// Draws those of `annotations` that are within `x_scale`, between `top` and `bottom`.
pub fn draw_annotations(
    canvas: &mut Canvas,
    annotations: &[PlotAnnotation],
    x_scale: &AxisScale,
    [top, bottom]: [i32; 2],
) {
    let mut previous_label_right = i32::MIN;
    for annotation in annotations {
        match *annotation {
            PlotAnnotation::Band { ref name, start, end }
                if x_scale.contains_value(start) || x_scale.contains_value(end) =>
            {
                let [left, center, right] =
                    [start, start.midpoint(end), end].map(|value| x_scale.map_to_pixel(value));
                let color = ChartColor::SecondaryText;
                canvas.draw_rectangle([(left, top), (right, bottom)], color, BAND_OPACITY);
                canvas.draw_dashed_line((center, top), (center, bottom), color);

                // A label that would overlap the previous one is omitted.
                let label_width = estimate_width(name, FontStyle::LABEL.size);
                let label_left = (center - label_width / 2).min(canvas.width - label_width);
                if label_left > previous_label_right {
                    canvas.draw_text(name, (label_left, top - BAND_LABEL_OFFSET), FontStyle::LABEL);
                    previous_label_right = label_left + label_width;
                }
            }
            PlotAnnotation::LegendMarker { position, color, .. }
            | PlotAnnotation::SeriesMarker { position, color, .. }
                if x_scale.contains_value(position) =>
            {
                let x = x_scale.map_to_pixel(position);
                canvas.draw_thin_line((x, top), (x, top + MARKER_LENGTH), color);
                canvas.draw_circle((x, top), MARKER_RADIUS, color, 1.0);
            }
            _ => {}
        }
    }
}

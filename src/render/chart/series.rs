//! One data series of an XY plot.

use super::axis::ChartAxis;
use super::axis_scale::AxisScale;
use super::canvas::Canvas;
use super::color::ChartColor;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// An x value, and a y value that may be undefined.
type SeriesPoint = (f64, Option<f64>);

/// A named sequence of points.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct PlotSeries {
    /// The name in the legend.
    pub name: String,
    /// The color of its line or dots.
    pub color: ChartColor,
    /// How its points are drawn.
    pub style: SeriesStyle,
    /// The x and y values. A line has a gap where y is undefined.
    pub points: Vec<(f64, Option<f64>)>,
}

/// How the points of a series are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum SeriesStyle {
    /// A line.
    Line,
    /// A thin line, for a baseline.
    ThinLine,
    /// Small translucent dots, for a scatter plot.
    SmallDots,
    /// Large dots, for a series with a single point.
    LargeDots,
}

impl SeriesStyle {
    /// Returns the line width in pixels, or `None` if the points are not connected.
    fn get_line_width(self) -> Option<u32> {
        match self {
            Self::Line => Some(2),
            Self::ThinLine => Some(1),
            Self::SmallDots | Self::LargeDots => None,
        }
    }

    /// Returns the radius in pixels and the opacity of an unconnected point.
    fn get_dot_radius_and_opacity(self) -> (i32, f64) {
        match self {
            Self::Line => (2, 1.0),
            Self::ThinLine => (1, 1.0),
            Self::SmallDots => (2, 0.6),
            Self::LargeDots => (5, 1.0),
        }
    }
}

impl PlotSeries {
    /// Creates a series with [`SeriesStyle::Line`].
    pub fn new(name: &str, color: ChartColor, points: impl Iterator<Item = SeriesPoint>) -> Self {
        Self { name: name.into(), color, style: SeriesStyle::Line, points: points.collect() }
    }

    pub fn with_style(self, style: SeriesStyle) -> Self {
        Self { style, ..self }
    }

    pub fn iter_finite_points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.points.iter().filter_map(to_finite_point)
    }

    pub fn draw_points(&self, canvas: &mut Canvas, x_scale: &AxisScale, y_scale: &AxisScale) {
        let (radius, opacity) = self.style.get_dot_radius_and_opacity();
        for segment in self.points.split(|point| to_finite_point(point).is_none()) {
            let pixels = (segment.iter().filter_map(to_finite_point))
                .map(|(x, y)| (x_scale.map_to_pixel(x), y_scale.map_to_pixel(y)));
            match self.style.get_line_width() {
                Some(width) if segment.len() > 1 => {
                    canvas.draw_line(pixels.collect(), width, self.color);
                }
                _ => {
                    pixels.for_each(|pixel| canvas.draw_circle(pixel, radius, self.color, opacity))
                }
            }
        }
    }

    /// Returns the text alternative: the lowest, the highest and the last point.
    pub fn format_description(&self, x_axis: &ChartAxis, y_axis: &ChartAxis) -> String {
        let name = &self.name;
        let compare_y = |first: &(f64, f64), second: &(f64, f64)| first.1.total_cmp(&second.1);
        let (Some(lowest), Some(highest), Some(last)) = (
            self.iter_finite_points().min_by(compare_y),
            self.iter_finite_points().max_by(compare_y),
            self.iter_finite_points().last(),
        ) else {
            return format!("{name}: no values.");
        };
        let [lowest, highest, last] = [lowest, highest, last].map(|(x, y)| {
            let (x, y) = (x_axis.unit.format_value(x), y_axis.unit.format_value(y));
            format!("{y} at {} {x}", x_axis.title.to_lowercase())
        });
        match self.points.len() {
            1 => format!("{name}: {last}."),
            _ => format!("{name}: lowest {lowest}, highest {highest}, last {last}."),
        }
    }

    /// Returns the name, x and y of each point as CSV cells. An undefined y is empty.
    pub fn iter_table_rows(&self) -> impl Iterator<Item = Vec<String>> {
        self.points.iter().map(|point| {
            let y_cell = to_finite_point(point).map_or_default(|(_, y)| y.to_string());
            vec![self.name.clone(), point.0.to_string(), y_cell]
        })
    }
}

fn to_finite_point(&(x, y): &SeriesPoint) -> Option<(f64, f64)> {
    Some((x, y?)).filter(|(x, y)| x.is_finite() && y.is_finite())
}

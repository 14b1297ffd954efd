//! Line and scatter plots.

use super::annotation::{ANNOTATION_LABEL_HEIGHT, PlotAnnotation, draw_annotations};
use super::axis::{AxisUnit, ChartAxis};
use super::axis_scale::AxisScale;
use super::canvas::{Canvas, FontStyle, MAX_LEGEND_ENTRIES};
use super::color::ChartColor;
use super::plot_renderer::{PlotArea, PlotRenderer};
use super::series::{PlotSeries, SeriesStyle};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

// The heights of the data area and the margins of the y axis title, in pixels.
const TIME_SERIES_HEIGHT: i32 = 160;
const SCATTER_HEIGHT: i32 = 260;
const DEFAULT_HEIGHT: i32 = 150;
const Y_TITLE_TOP_MARGIN: i32 = 6;
const Y_TITLE_BOTTOM_MARGIN: i32 = 10;

/// Lines and dots on two axes.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct XyPlot {
    /// The horizontal axis.
    pub x_axis: ChartAxis,
    /// The vertical axis.
    pub y_axis: ChartAxis,
    /// The series, of which the first is drawn on top.
    pub series: Vec<PlotSeries>,
    /// The events along the x axis.
    pub annotations: Vec<PlotAnnotation>,
}

impl XyPlot {
    fn list_legend_entries(&self) -> Vec<(&str, ChartColor)> {
        let mut entries: Vec<_> =
            self.series.iter().map(|series| (series.name.as_str(), series.color)).collect();
        for annotation in &self.annotations {
            if let PlotAnnotation::LegendMarker { name, color, .. } = annotation
                && !entries.contains(&(name, *color))
            {
                entries.push((name, *color));
            }
        }
        entries.retain(|(name, _)| !name.is_empty());
        entries
    }

    fn get_height(&self) -> i32 {
        if self.x_axis.unit == AxisUnit::Rows {
            TIME_SERIES_HEIGHT
        } else if self.series.iter().any(|series| series.style == SeriesStyle::SmallDots) {
            SCATTER_HEIGHT
        } else {
            DEFAULT_HEIGHT
        }
    }

    fn draw_header(&self, canvas: &mut Canvas) {
        canvas.draw_legend(self.list_legend_entries());
        if self.x_axis.unit == AxisUnit::Rows {
            // The title of a time series chart already names its y axis.
            canvas.cursor_y += ANNOTATION_LABEL_HEIGHT;
        } else {
            canvas.cursor_y += Y_TITLE_TOP_MARGIN;
            canvas.draw_paragraph(&format!("↑ {}", self.y_axis.title), FontStyle::LABEL);
            canvas.cursor_y += Y_TITLE_BOTTOM_MARGIN;
        }
    }
}

impl PlotRenderer for XyPlot {
    fn draw_plot(&self, canvas: &mut Canvas) -> Option<PlotArea> {
        self.draw_header(canvas);
        let (top, bottom) = (canvas.cursor_y, canvas.cursor_y + self.get_height());
        let iter_points = || self.series.iter().flat_map(PlotSeries::iter_finite_points);
        let x_scale =
            AxisScale::new_horizontal(canvas, &self.x_axis, iter_points().map(|(x, _)| x));
        let y_scale = AxisScale::new(&self.y_axis, iter_points().map(|(_, y)| y), (bottom, top));

        y_scale.draw_y_grid(canvas, &x_scale);
        canvas.cursor_y = bottom;
        x_scale.draw_x_axis(canvas, &self.x_axis.title);
        draw_annotations(canvas, &self.annotations, &x_scale, [top, bottom]);
        for series in self.series.iter().rev() {
            series.draw_points(canvas, &x_scale, &y_scale);
        }
        x_scale.get_plot_area([top, bottom])
    }

    fn format_description(&self) -> String {
        let series = (self.series.iter().take(MAX_LEGEND_ENTRIES))
            .map(|series| series.format_description(&self.x_axis, &self.y_axis));
        let annotations = (self.annotations.iter().take(MAX_LEGEND_ENTRIES))
            .map(|annotation| annotation.format_description(self.x_axis.unit));
        series.chain(annotations).collect::<Vec<_>>().join(" ")
    }

    fn build_table(&self) -> Vec<Vec<String>> {
        let header = vec!["Series".into(), self.x_axis.title.clone(), self.y_axis.title.clone()];
        let rows = self.series.iter().flat_map(PlotSeries::iter_table_rows);
        [header].into_iter().chain(rows).collect()
    }
}

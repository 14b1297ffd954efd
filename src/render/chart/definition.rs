//! A chart's definition, and its conversions to SVG, CSV and text.

use super::axis::AxisUnit;
use super::canvas::{Canvas, FontStyle};
use super::color::{ChartColor, substitute_css_variables};
use super::lifetime_plot::LifetimePlot;
use super::plot_renderer::{PlotArea, PlotRenderer};
use super::rule_bar_plot::RuleBarPlot;
use super::xy_plot::XyPlot;
use crate::error::Result;
use crate::output::CsvWriter;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The width in pixels of a standalone SVG, without its padding.
const SVG_FILE_WIDTH: u32 = 880;
const CAPTION_BOTTOM_MARGIN: i32 = 8;

/// The data of one chart, which can be rendered at any width.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct Chart {
    /// The stem of the chart's file names: in kebab case, and unique among a run's charts.
    pub id: String,
    /// The heading.
    pub title: String,
    /// A sentence that explains how to read the chart.
    pub caption: String,
    /// The plotted data.
    pub plot: ChartPlot,
}

/// The data of a chart, by plot type.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum ChartPlot {
    /// Lines and points on two axes.
    Xy(XyPlot),
    /// Each rule's text, with bars for its coverage and precision.
    Rules(RuleBarPlot),
    /// The rows at which each rule was added and removed.
    Lifetimes(LifetimePlot),
}

/// A chart that is rendered for the page.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct RenderedChart {
    /// The markup. Its colors are CSS variables, so that it follows the page's theme.
    pub svg: String,
    /// The text alternative.
    pub description: String,
    /// The plot area, if the x axis counts rows.
    pub plot_area: Option<PlotArea>,
}

impl Chart {
    pub(super) fn new(id: &str, title: &str, caption: &str, plot: ChartPlot) -> Self {
        Self { id: id.into(), title: title.into(), caption: caption.into(), plot }
    }

    /// Renders the plot `width` pixels wide, for a page that displays the title and caption itself.
    pub fn render_inline(&self, width: u32) -> RenderedChart {
        let mut canvas = Canvas::new(width);
        let plot_area = self.get_renderer().draw_plot(&mut canvas);
        let svg = substitute_css_variables(canvas.into_svg(None));
        RenderedChart { svg, description: self.format_description(), plot_area }
    }

    /// Renders a standalone SVG, with the title, the caption and an opaque background.
    pub fn to_svg(&self) -> String {
        let mut canvas = Canvas::new(SVG_FILE_WIDTH);
        canvas.draw_paragraph(&self.title, FontStyle::TITLE);
        canvas.draw_paragraph(&self.caption, FontStyle::LABEL);
        canvas.cursor_y += CAPTION_BOTTOM_MARGIN;
        self.get_renderer().draw_plot(&mut canvas);
        canvas.into_svg(Some(ChartColor::Background))
    }

    /// Returns the text alternative, for screen readers.
    pub fn format_description(&self) -> String {
        self.get_renderer().format_description()
    }

    /// Returns the plotted data as a CSV file.
    pub fn to_csv(&self) -> Result<Vec<u8>> {
        let mut writer = CsvWriter::new(Vec::new());
        for cells in self.get_renderer().build_table() {
            writer.write_row(&cells)?;
        }
        writer.finish()
    }

    /// Extends the x axis to `row`, if that axis counts rows.
    pub fn with_row_axis_end(mut self, row: u64) -> Self {
        if let ChartPlot::Xy(XyPlot { x_axis, .. })
        | ChartPlot::Lifetimes(LifetimePlot { x_axis, .. }) = &mut self.plot
            && x_axis.unit == AxisUnit::Rows
        {
            x_axis.included_values.push(row as f64);
        }
        self
    }

    fn get_renderer(&self) -> &dyn PlotRenderer {
        match &self.plot {
            ChartPlot::Xy(plot) => plot,
            ChartPlot::Rules(plot) => plot,
            ChartPlot::Lifetimes(plot) => plot,
        }
    }
}

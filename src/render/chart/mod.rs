//! Charts as serializable data, rendered to SVG with plotters.
//!
//! Text is never measured, because plotters would do that through the browser's `window`, which a
//! worker lacks. A chart is therefore identical in the page, in a worker and in the command.

mod annotation;
mod axis;
mod axis_scale;
mod canvas;
mod cluster_charts;
mod color;
mod definition;
mod lifetime_plot;
mod metric_charts;
mod plot_renderer;
mod rule_bar_plot;
mod run_charts;
mod series;
mod text_layout;
mod time_series;
mod xy_plot;

pub use color::ChartColor;
pub use definition::{Chart, RenderedChart};
pub use metric_charts::ChartMetric;

#[cfg(test)]
mod tests;

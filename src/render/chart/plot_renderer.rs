//! The interface that every plot type implements.

use super::canvas::Canvas;
use serde::Serialize;
use tsify::Tsify;

/// The data area of a plot whose x axis counts rows. It lets the page map a pointer to a row.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
pub struct PlotArea {
    /// The x coordinate of the left edge, in pixels.
    pub left: i32,
    /// The x coordinate of the right edge.
    pub right: i32,
    /// The y coordinate of the top edge.
    pub top: i32,
    /// The y coordinate of the bottom edge.
    pub bottom: i32,
    /// The rows at the left and right edges.
    pub row_range: [f64; 2],
}

/// The three representations of a plot: shapes, text and a table.
pub trait PlotRenderer {
    /// Draws the plot at the cursor of `canvas`, and moves the cursor below it. Returns the plot
    /// area if the x axis counts rows.
    fn draw_plot(&self, canvas: &mut Canvas) -> Option<PlotArea>;

    /// Returns the text alternative.
    fn format_description(&self) -> String;

    /// Returns the plotted data as rows of cells, starting with a header.
    fn build_table(&self) -> Vec<Vec<String>>;
}

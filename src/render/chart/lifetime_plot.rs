//! A Gantt chart of rules: one bar from the row that added a rule to the row that removed it.

use super::annotation::{ANNOTATION_LABEL_HEIGHT, PlotAnnotation, draw_annotations};
use super::axis::ChartAxis;
use super::axis_scale::AxisScale;
use super::canvas::{Canvas, FontStyle};
use super::color::ChartColor;
use super::plot_renderer::{PlotArea, PlotRenderer};
use super::text_layout::{estimate_character_capacity, truncate_label};
use crate::formatting::format_count;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

const MIN_LANE_COUNT: i32 = 3;
/// A bar with space for fewer characters has no label.
const MIN_LABEL_LENGTH: usize = 10;
const LABELED_BAR_OPACITY: f64 = 0.25;
const UNLABELED_BAR_OPACITY: f64 = 0.85;

// Lengths are in pixels.
/// Lanes shrink, and lose their labels, to keep the plot within this height.
const MAX_PLOT_HEIGHT: i32 = 320;
const LABELED_LANE_HEIGHT: i32 = 20;
const MAX_LANE_GAP: i32 = 2;
const BOTTOM_PADDING: i32 = 4;
/// The opaque left edge of a labeled bar.
const START_EDGE_WIDTH: i32 = 2;
const LABEL_LEFT_PADDING: i32 = 7;
const LABEL_RIGHT_PADDING: i32 = 3;

/// The lifetimes of one learner's rules.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct LifetimePlot {
    /// The row axis.
    pub x_axis: ChartAxis,
    /// The row at which the bars of the active rules end.
    pub current_row: u64,
    /// The names of the classes, by index.
    pub class_names: Vec<String>,
    /// The bars, sorted by `start_row`.
    pub bars: Vec<LifetimeBar>,
    /// The true drifts.
    pub annotations: Vec<PlotAnnotation>,
}

/// The lifetime of one rule.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct LifetimeBar {
    /// The rule as text.
    pub text: String,
    /// The index of its class.
    pub class_index: usize,
    /// The row by which it had been added.
    pub start_row: u64,
    /// The row by which it had been removed, or `None` while it is active.
    pub end_row: Option<u64>,
}

impl LifetimePlot {
    /// Returns the lane index of each bar: the first lane that is free at its `start_row`.
    fn assign_lanes(&self) -> Vec<i32> {
        let mut lane_end_rows: Vec<u64> = Vec::new();
        let assign_lane = |bar: &LifetimeBar| {
            let free_lane = lane_end_rows.iter().position(|&end_row| end_row <= bar.start_row);
            let lane_index = free_lane.unwrap_or_else(|| {
                lane_end_rows.push(0);
                lane_end_rows.len() - 1
            });
            lane_end_rows[lane_index] = bar.end_row.unwrap_or(u64::MAX);
            lane_index as i32
        };
        self.bars.iter().map(assign_lane).collect()
    }
}

impl LifetimeBar {
    fn draw_in_lane(&self, canvas: &mut Canvas, [left, right]: [i32; 2], top: i32, height: i32) {
        let color = ChartColor::Class(self.class_index);
        // The gap between lanes is at most a quarter of their height.
        let bottom = top + height - (height / 4).min(MAX_LANE_GAP);
        let corners = [(left, top), (right, bottom)];
        if height < LABELED_LANE_HEIGHT {
            return canvas.draw_rectangle(corners, color, UNLABELED_BAR_OPACITY);
        }
        canvas.draw_rectangle(corners, color, LABELED_BAR_OPACITY);
        let edge_right = right.min(left + START_EDGE_WIDTH);
        canvas.draw_rectangle([(left, top), (edge_right, bottom)], color, 1.0);

        let (font, label_left) = (FontStyle::SMALL, left + LABEL_LEFT_PADDING);
        let max_length =
            estimate_character_capacity(right - LABEL_RIGHT_PADDING - label_left, font.size);
        if max_length >= MIN_LABEL_LENGTH {
            let position = (label_left, top.midpoint(bottom));
            canvas.draw_text(&truncate_label(&self.text, max_length), position, font);
        }
    }
}

impl PlotRenderer for LifetimePlot {
    fn draw_plot(&self, canvas: &mut Canvas) -> Option<PlotArea> {
        let class_colors = (0..).map(ChartColor::Class);
        canvas.draw_legend(self.class_names.iter().map(String::as_str).zip(class_colors));

        let lane_indices = self.assign_lanes();
        let lane_count = lane_indices.iter().map(|index| index + 1).fold(MIN_LANE_COUNT, i32::max);
        let lane_height = (MAX_PLOT_HEIGHT / lane_count).clamp(1, LABELED_LANE_HEIGHT);
        let top = canvas.cursor_y + ANNOTATION_LABEL_HEIGHT;
        let bottom = top + lane_count * lane_height + BOTTOM_PADDING;
        let x_scale =
            AxisScale::new_horizontal(canvas, &self.x_axis, [self.current_row as f64].into_iter());

        draw_annotations(canvas, &self.annotations, &x_scale, [top, bottom]);
        for (bar, lane_index) in self.bars.iter().zip(lane_indices) {
            let [left, end] = [bar.start_row, bar.end_row.unwrap_or(self.current_row)]
                .map(|row| x_scale.map_to_pixel(row as f64));
            // Consecutive bars are one pixel apart, and every bar is at least one pixel wide.
            let right = (end - 1).max(left + 1);
            bar.draw_in_lane(canvas, [left, right], top + lane_index * lane_height, lane_height);
        }
        canvas.cursor_y = bottom;
        x_scale.draw_x_axis(canvas, &self.x_axis.title);
        x_scale.get_plot_area([top, bottom])
    }

    fn format_description(&self) -> String {
        let removed_count = self.bars.iter().filter(|bar| bar.end_row.is_some()).count();
        let [active, removed] = [self.bars.len() - removed_count, removed_count]
            .map(|count| format_count(count as u64));
        format!("Rules still in use: {active}. Rules retired: {removed}.")
    }

    fn build_table(&self) -> Vec<Vec<String>> {
        let header = ["Rule", "Born at row", "Retired at row"].map(String::from).to_vec();
        let rows = self.bars.iter().map(|bar| {
            let end_cell = bar.end_row.map_or_default(|row| row.to_string());
            vec![bar.text.clone(), bar.start_row.to_string(), end_cell]
        });
        [header].into_iter().chain(rows).collect()
    }
}

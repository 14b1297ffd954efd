//! A rule set as a list: each rule's text, with bars for its coverage and precision.

use super::canvas::{Canvas, FontStyle};
use super::color::ChartColor;
use super::plot_renderer::{PlotArea, PlotRenderer};
use crate::formatting::{format_count, format_optional_percent};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// 64 rules and a default rule. Further rules are only counted.
const MAX_DRAWN_RULES: usize = 65;

// Lengths are in pixels.
/// In a narrower canvas, the bars are below the text instead of beside it.
const MIN_WIDE_LAYOUT_WIDTH: i32 = 560;
const HEADER_HEIGHT: i32 = 22;
const ROW_PADDING: i32 = 7;
const NUMBER_COLUMN_WIDTH: i32 = 26;
const TEXT_RIGHT_MARGIN: i32 = 12;
/// A bar and its longest label, `under 0.1%`.
const BAR_COLUMN_WIDTH: i32 = 136;
const BAR_LENGTH: i32 = 60;
const BAR_HEIGHT: i32 = 8;
const BAR_LABEL_GAP: i32 = 6;

/// The enabled rules of a rule set.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct RuleBarPlot {
    /// The rules, in evaluation order.
    pub rules: Vec<RuleBar>,
}

/// One rule, with its first-match metrics.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
pub struct RuleBar {
    /// Its position from 1, counting the disabled rules too, as the table and the exports do.
    pub number: usize,
    /// The rule as text.
    pub text: String,
    /// The color of its bars.
    pub color: ChartColor,
    /// The fraction of rows that it decides.
    pub coverage: Option<f64>,
    /// The fraction of those rows that it classifies correctly.
    pub precision: Option<f64>,
}

impl PlotRenderer for RuleBarPlot {
    fn draw_plot(&self, canvas: &mut Canvas) -> Option<PlotArea> {
        let width = canvas.width;
        let is_narrow = width < MIN_WIDE_LAYOUT_WIDTH;
        let coverage_left =
            if is_narrow { NUMBER_COLUMN_WIDTH } else { width - 2 * BAR_COLUMN_WIDTH };
        let precision_left = coverage_left + BAR_COLUMN_WIDTH;
        let text_right = if is_narrow { width } else { coverage_left - TEXT_RIGHT_MARGIN };

        let header_y = canvas.get_line_center(FontStyle::LABEL);
        canvas.draw_text("Coverage", (coverage_left, header_y), FontStyle::LABEL);
        canvas.draw_text("Precision", (precision_left, header_y), FontStyle::LABEL);
        canvas.cursor_y += HEADER_HEIGHT;

        for rule in self.rules.iter().take(MAX_DRAWN_RULES) {
            let top = canvas.cursor_y;
            canvas.draw_thin_line((0, top), (width, top), ChartColor::Divider);
            canvas.cursor_y += ROW_PADDING;
            let mut bar_y = canvas.get_line_center(FontStyle::BODY);
            canvas.draw_text(&rule.number.to_string(), (0, bar_y), FontStyle::LABEL);
            canvas.draw_wrapped_text(
                &rule.text,
                [NUMBER_COLUMN_WIDTH, text_right],
                FontStyle::BODY,
            );
            if is_narrow {
                bar_y = canvas.get_line_center(FontStyle::BODY);
                canvas.cursor_y += FontStyle::BODY.get_line_height();
            }
            draw_bar(canvas, coverage_left, bar_y, rule.coverage, rule.color);
            draw_bar(canvas, precision_left, bar_y, rule.precision, rule.color);
            canvas.cursor_y += ROW_PADDING;
        }
        if self.rules.len() > MAX_DRAWN_RULES {
            let omitted = format_count((self.rules.len() - MAX_DRAWN_RULES) as u64);
            canvas.draw_paragraph(&format!("… and {omitted} more."), FontStyle::LABEL);
        }
        None
    }

    fn format_description(&self) -> String {
        let format_rule = |rule: &RuleBar| {
            let [coverage, precision] =
                [rule.coverage, rule.precision].map(format_optional_percent);
            format!(" {}: coverage {coverage}, precision {precision}.", rule.text)
        };
        let rules: String = self.rules.iter().take(MAX_DRAWN_RULES).map(format_rule).collect();
        format!("Rules: {}.{rules}", format_count(self.rules.len() as u64))
    }

    fn build_table(&self) -> Vec<Vec<String>> {
        let header = ["Rule", "Coverage", "Precision"].map(String::from).to_vec();
        let rows = self.rules.iter().map(|rule| {
            let [coverage, precision] = [rule.coverage, rule.precision]
                .map(|fraction| fraction.map_or_default(|fraction| fraction.to_string()));
            vec![rule.text.clone(), coverage, precision]
        });
        [header].into_iter().chain(rows).collect()
    }
}

/// Draws a track that is filled to `fraction`, and its percentage, vertically centered on `y`.
fn draw_bar(canvas: &mut Canvas, left: i32, y: i32, fraction: Option<f64>, color: ChartColor) {
    let filled_length = (fraction.unwrap_or(0.0).clamp(0.0, 1.0) * f64::from(BAR_LENGTH)).ceil();
    for (length, color) in [(BAR_LENGTH, ChartColor::Divider), (filled_length as i32, color)] {
        let corners = [(left, y - BAR_HEIGHT / 2), (left + length, y + BAR_HEIGHT / 2)];
        canvas.draw_rectangle(corners, color, 1.0);
    }
    let label_position = (left + BAR_LENGTH + BAR_LABEL_GAP, y);
    canvas.draw_text(&format_optional_percent(fraction), label_position, FontStyle::LABEL);
}

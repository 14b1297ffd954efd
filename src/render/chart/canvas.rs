//! A display list that is laid out from top to bottom, and then rendered by plotters.

use super::color::ChartColor;
use super::text_layout::{estimate_character_capacity, estimate_width, truncate_label, wrap_text};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// The x and y coordinates of a pixel, from the top left corner.
pub type PixelPoint = (i32, i32);

/// A longer legend would take more space than its plot.
pub const MAX_LEGEND_ENTRIES: usize = 16;

/// plotters divides a font size by this factor when it writes SVG.
const PLOTTERS_FONT_SCALE: f64 = 1.24;
const FONT_FAMILY: &str =
    "system-ui, -apple-system, Segoe UI, Roboto, Helvetica, Arial, sans-serif";

// Lengths are in pixels.
const MIN_WIDTH: u32 = 240;
const MAX_WIDTH: u32 = 4000;
/// The padding of a chart that has a background.
const BACKGROUND_PADDING: i32 = 24;
const DASH_LENGTH: i32 = 4;
const LEGEND_SWATCH_RADIUS: i32 = 4;
const LEGEND_TEXT_OFFSET: i32 = 14;
const LEGEND_ENTRY_GAP: i32 = 16;

#[derive(Clone, Copy)]
pub struct FontStyle {
    /// The font size in pixels.
    pub size: i32,
    color: ChartColor,
    alignment: HPos,
}

impl FontStyle {
    pub const BODY: Self = Self { size: 13, color: ChartColor::Text, alignment: HPos::Left };
    pub const TITLE: Self = Self { size: 16, ..Self::BODY };
    pub const SMALL: Self = Self { size: 12, ..Self::BODY };
    pub const LABEL: Self = Self { color: ChartColor::SecondaryText, ..Self::SMALL };

    pub fn with_alignment(self, alignment: HPos) -> Self {
        Self { alignment, ..self }
    }

    pub fn get_line_height(self) -> i32 {
        self.size * 3 / 2
    }
}

enum CanvasShape {
    Line { points: Vec<PixelPoint>, width: u32, color: ChartColor },
    DashedLine { endpoints: [PixelPoint; 2], color: ChartColor },
    Rectangle { corners: [PixelPoint; 2], color: ChartColor, opacity: f64 },
    Circle { center: PixelPoint, radius: i32, color: ChartColor, opacity: f64 },
    Text { text: String, position: PixelPoint, font: FontStyle },
}

/// Buffers shapes, because plotters needs the height first, which is known only after layout.
pub struct Canvas {
    pub width: i32,
    /// The y coordinate at which layout continues.
    pub cursor_y: i32,
    shapes: Vec<CanvasShape>,
}

impl Canvas {
    pub fn new(width: u32) -> Self {
        Self { width: width.clamp(MIN_WIDTH, MAX_WIDTH) as i32, cursor_y: 0, shapes: Vec::new() }
    }

    /// Returns the y coordinate of the middle of a line of `font` at the cursor.
    pub fn get_line_center(&self, font: FontStyle) -> i32 {
        self.cursor_y + font.get_line_height() / 2
    }

    pub fn draw_line(&mut self, points: Vec<PixelPoint>, width: u32, color: ChartColor) {
        self.shapes.push(CanvasShape::Line { points, width, color });
    }

    pub fn draw_thin_line(&mut self, start: PixelPoint, end: PixelPoint, color: ChartColor) {
        self.draw_line(vec![start, end], 1, color);
    }

    pub fn draw_dashed_line(&mut self, start: PixelPoint, end: PixelPoint, color: ChartColor) {
        self.shapes.push(CanvasShape::DashedLine { endpoints: [start, end], color });
    }

    pub fn draw_rectangle(&mut self, corners: [PixelPoint; 2], color: ChartColor, opacity: f64) {
        self.shapes.push(CanvasShape::Rectangle { corners, color, opacity });
    }

    pub fn draw_circle(
        &mut self,
        center: PixelPoint,
        radius: i32,
        color: ChartColor,
        opacity: f64,
    ) {
        self.shapes.push(CanvasShape::Circle { center, radius, color, opacity });
    }

    /// Draws one line of `text`, vertically centered on `position`.
    pub fn draw_text(&mut self, text: &str, position: PixelPoint, font: FontStyle) {
        // XML cannot represent most control characters.
        let text = text.replace(char::is_control, " ");
        self.shapes.push(CanvasShape::Text { text, position, font });
    }

    /// Draws `text` at the cursor, wrapped between `left` and `right`, and moves the cursor below it.
    pub fn draw_wrapped_text(&mut self, text: &str, [left, right]: [i32; 2], font: FontStyle) {
        for line in wrap_text(text, estimate_character_capacity(right - left, font.size)) {
            self.draw_text(&line, (left, self.get_line_center(font)), font);
            self.cursor_y += font.get_line_height();
        }
    }

    /// Calls [`Self::draw_wrapped_text`] with the full width.
    pub fn draw_paragraph(&mut self, text: &str, font: FontStyle) {
        self.draw_wrapped_text(text, [0, self.width], font);
    }

    /// Draws a swatch and a name for each of the first `entries`, and moves the cursor below them.
    pub fn draw_legend<'a>(&mut self, entries: impl IntoIterator<Item = (&'a str, ChartColor)>) {
        let font = FontStyle::SMALL;
        let max_length = estimate_character_capacity(self.width - LEGEND_TEXT_OFFSET, font.size);
        let mut left = 0;
        for (name, color) in entries.into_iter().take(MAX_LEGEND_ENTRIES) {
            let name = truncate_label(name, max_length);
            let entry_width = LEGEND_TEXT_OFFSET + estimate_width(&name, font.size);
            if left > 0 && left + entry_width > self.width {
                left = 0;
                self.cursor_y += font.get_line_height();
            }
            let y = self.get_line_center(font);
            self.draw_circle(
                (left + LEGEND_SWATCH_RADIUS + 1, y),
                LEGEND_SWATCH_RADIUS,
                color,
                1.0,
            );
            self.draw_text(&name, (left + LEGEND_TEXT_OFFSET, y), font);
            left += entry_width + LEGEND_ENTRY_GAP;
        }
        if left > 0 {
            self.cursor_y += font.get_line_height();
        }
    }

    /// Renders everything above the cursor. With a `background`, the SVG is also padded.
    pub fn into_svg(self, background: Option<ChartColor>) -> String {
        let padding = if background.is_some() { BACKGROUND_PADDING } else { 0 };
        let [width, height] =
            [self.width, self.cursor_y.max(1)].map(|length| (length + 2 * padding) as u32);
        let mut svg = String::new();
        // The backend closes the document when its last area is dropped. Its errors are ignored,
        // because it fails only when it writes a file or reads a font, and it does neither here.
        {
            let root_area = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
            if let Some(color) = background {
                root_area.fill(&color.to_rgb()).ok();
            }
            let content_area = root_area.margin(padding, padding, padding, padding);
            for shape in self.shapes {
                render_shape(shape, &content_area);
            }
        }
        svg
    }
}

fn render_shape(shape: CanvasShape, area: &DrawingArea<SVGBackend, Shift>) {
    let result = match shape {
        CanvasShape::Line { points, width, color } => {
            area.draw(&PathElement::new(points, color.to_rgb().stroke_width(width)))
        }
        CanvasShape::DashedLine { endpoints, color } => {
            area.draw(&DashedPathElement::new(endpoints, DASH_LENGTH, DASH_LENGTH, color.to_rgb()))
        }
        CanvasShape::Rectangle { corners, color, opacity } => {
            area.draw(&Rectangle::new(corners, color.to_rgb().mix(opacity).filled()))
        }
        CanvasShape::Circle { center, radius, color, opacity } => {
            area.draw(&Circle::new(center, radius, color.to_rgb().mix(opacity).filled()))
        }
        CanvasShape::Text { text, position, font } => {
            let style = (FONT_FAMILY, f64::from(font.size) * PLOTTERS_FONT_SCALE)
                .into_font()
                .color(&font.color.to_rgb())
                .pos(Pos::new(font.alignment, VPos::Center));
            area.draw_text(&text, &style, position)
        }
    };
    result.ok();
}

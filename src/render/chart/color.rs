//! The chart colors. `www/styles/tokens.css` defines a CSS variable for each, with a dark variant.

use crate::clustering::{self, ClusterId};
use plotters::style::RGBColor;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

const PALETTE_LENGTH: usize = 8;

/// Based on Okabe and Ito's palette, which is safe for color blindness.
const CLASS_PALETTE: [u32; PALETTE_LENGTH] =
    [0x0072B2, 0xE08A00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0xB5A900, 0x7A7A7A];

/// Based on Paul Tol's muted palette, so that a learner never has the color of a class.
const SERIES_PALETTE: [u32; PALETTE_LENGTH] =
    [0x4B3CA7, 0x2A9D8F, 0xCC6677, 0x999933, 0x882255, 0x5FA8CC, 0x117733, 0xAA4499];

// Clusters use both palettes.
const _: () = assert!(clustering::PALETTE_SIZE as usize == 2 * PALETTE_LENGTH);

/// A semantic color. Its serialized name is that of its CSS variable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ChartColor {
    /// The color of a class, by index.
    Class(usize),
    /// The color of a learner or another series, by index.
    Series(usize),
    /// Primary text.
    Text,
    /// Labels, axes and baselines.
    SecondaryText,
    /// Grid lines and separators.
    Divider,
    /// The background.
    Background,
}

impl ChartColor {
    /// Returns the color of the cluster `cluster_id`, which is constant for its lifetime.
    pub fn from_cluster_id(cluster_id: ClusterId) -> Self {
        // Cluster ids start at 1.
        let index = (cluster_id.wrapping_sub(1) % clustering::PALETTE_SIZE) as usize;
        if index < PALETTE_LENGTH { Self::Class(index) } else { Self::Series(index) }
    }

    pub(super) fn to_rgb(self) -> RGBColor {
        let [_, red, green, blue] = self.to_hex().to_be_bytes();
        RGBColor(red, green, blue)
    }

    fn to_hex(self) -> u32 {
        match self {
            Self::Class(index) => CLASS_PALETTE[index % PALETTE_LENGTH],
            Self::Series(index) => SERIES_PALETTE[index % PALETTE_LENGTH],
            Self::Text => 0x1B2129,
            Self::SecondaryText => 0x5B6572,
            Self::Divider => 0xE2E5E9,
            Self::Background => 0xFFFFFF,
        }
    }

    fn format_css_variable(self) -> String {
        match self {
            Self::Class(index) => format!("--class-{index}"),
            Self::Series(index) => format!("--series-{index}"),
            Self::Text => "--text".into(),
            Self::SecondaryText => "--secondary-text".into(),
            Self::Divider => "--divider".into(),
            Self::Background => "--background".into(),
        }
    }

    fn iter_all() -> impl Iterator<Item = Self> {
        let palettes =
            (0..PALETTE_LENGTH).flat_map(|index| [Self::Class(index), Self::Series(index)]);
        palettes.chain([Self::Text, Self::SecondaryText, Self::Divider, Self::Background])
    }
}

/// Replaces each color in `svg` with its CSS variable. Only attribute values can match, because
/// quotes in text are escaped.
pub fn substitute_css_variables(svg: String) -> String {
    ChartColor::iter_all().fold(svg, |svg, color| {
        let literal = format!("\"#{:06X}\"", color.to_hex());
        svg.replace(&literal, &format!("\"var({})\"", color.format_css_variable()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn page_defines_each_variable_with_the_same_light_value() {
        let stylesheet = include_str!("../../../www/styles/tokens.css");
        for color in ChartColor::iter_all() {
            let (name, hex) = (color.format_css_variable(), color.to_hex());
            assert!(stylesheet.contains(&format!("{name}: light-dark(#{hex:06x},")), "{name}");
        }
    }
}

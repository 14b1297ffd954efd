//! The crate's number formats, so that the page prints a figure exactly as the command does.

use crate::formatting;
use wasm_bindgen::prelude::*;

/// Formats `fraction` as a percentage, or as a dash if it is undefined.
#[wasm_bindgen]
pub fn format_percent(fraction: Option<f64>) -> String {
    formatting::format_optional_percent(fraction)
}

//! Reports as JSON, text, HTML and charts.

pub mod chart;
pub mod html;
pub mod text;

use crate::error::{Error, ErrorKind, Result};

/// Serializes a report as one line of JSON.
pub fn to_json(report: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(report).map_err(|error| Error::from_source(ErrorKind::Io, error))
}

//! Parsers for the values of flags.

use crate::error::{Result, bail};
use crate::generators::DriftConfig;
use crate::settings::ComponentConfig;
use serde::de::DeserializeOwned;

/// Parses an enum variant from the `name` that it has in JSON.
pub fn parse_variant<T: DeserializeOwned>(name: &str) -> serde_json::Result<T> {
    serde_json::from_value(name.into())
}

/// Parses `ROW`, `ROW~WIDTH` or `ROW~WIDTH:NAME=VALUE,...`.
pub fn parse_drift(text: &str) -> Result<DriftConfig> {
    let ComponentConfig { id: position, settings } = text.parse()?;
    let (row, width) = position.split_once('~').unwrap_or((&position, "0"));
    let (Ok(row), Ok(width)) = (row.parse(), width.parse()) else {
        bail!(
            InvalidArgument,
            "A drift's row and width must be non-negative integers, as in 150000~1000."
        );
    };
    Ok(DriftConfig { row, width, settings })
}

//! The role and the type of a file's column.

use crate::input::ColumnType;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The use of a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ColumnRole {
    /// Rules can test it.
    Feature,
    /// It is the label.
    Target,
    /// It is excluded.
    Ignored,
}

/// One column of a file, as the report lists it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct ColumnInfo {
    /// The name, which is unique in the file.
    pub name: String,
    /// The type that the cells are parsed as.
    #[serde(rename = "type")]
    pub column_type: ColumnType,
    /// The use of the column.
    pub role: ColumnRole,
}

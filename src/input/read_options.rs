//! Options that resolve what the contents of a file leave ambiguous.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Options that resolve what the contents of a file leave ambiguous.
#[derive(Debug, Clone, Default, Serialize, Deserialize, Tsify)]
#[serde(default)]
pub struct ReadOptions {
    /// The name of the workbook sheet to read.
    pub sheet: Option<String>,
    /// Whether `01/02/2024` is in February.
    pub day_first: Option<bool>,
    /// Whether `1,234` is 1.234.
    pub decimal_comma: Option<bool>,
}

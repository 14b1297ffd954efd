//! Setting values as a user gives them, before validation.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use tsify::Tsify;

/// Setting values by name. An omitted setting has its default value.
#[tsify::declare]
pub type SettingValues = BTreeMap<String, SettingValue>;

/// The value of one setting.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(untagged)]
pub enum SettingValue {
    /// The value of a boolean setting.
    Boolean(bool),
    /// The value of an integer or floating-point setting.
    Number(f64),
}

impl SettingValue {
    /// Parses `true`, `false` or a number. Returns `None` for any other `text`.
    pub fn parse_text(text: &str) -> Option<Self> {
        text.parse().map(Self::Boolean).or_else(|_| text.parse().map(Self::Number)).ok()
    }
}

impl fmt::Display for SettingValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Boolean(is_enabled) => is_enabled.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
        }
    }
}

//! A user's selection of a component, and its text syntax.

use super::{SettingValue, SettingValues};
use crate::error::{Error, Result, bail};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use tsify::Tsify;

/// A component id with unvalidated settings. Its text is `id` or `id:name=value,name=value`,
/// where a `name` without a value means `name=true`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct ComponentConfig {
    /// The id of the component.
    pub id: String,
    /// The settings that override the defaults.
    #[serde(default)]
    pub settings: SettingValues,
}

impl ComponentConfig {
    /// Creates the configuration of the component `id` with its default settings.
    pub fn new(id: &str) -> Self {
        Self { id: id.into(), settings: SettingValues::new() }
    }
}

impl FromStr for ComponentConfig {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (id, assignments) = text.split_once(':').unwrap_or((text, ""));
        let mut config = Self::new(id.trim());
        for assignment in assignments.split(',').filter(|text| !text.trim().is_empty()) {
            let (name, value_text) = assignment.split_once('=').unwrap_or((assignment, "true"));
            let Some(value) = SettingValue::parse_text(value_text.trim()) else {
                bail!(
                    InvalidArgument,
                    "In \"{assignment}\", the value must be a number, true or false."
                );
            };
            config.settings.insert(name.trim().into(), value);
        }
        Ok(config)
    }
}

impl fmt::Display for ComponentConfig {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.id)?;
        for (index, (name, value)) in self.settings.iter().enumerate() {
            let separator = if index == 0 { ':' } else { ',' };
            write!(formatter, "{separator}{name}={value}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_and_formats_canonical_text() {
        let config: ComponentConfig = " example : size = 3, fast,".parse().unwrap();
        assert_eq!(config.to_string(), "example:fast=true,size=3");
    }

    #[test]
    fn rejects_value_that_is_neither_number_nor_boolean() {
        let error = "example:size=large".parse::<ComponentConfig>().unwrap_err();
        assert!(error.to_string().contains("\"size=large\""));
    }
}

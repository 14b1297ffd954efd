//! The declaration of one setting: its name, domain, default value and help text.

use super::SettingValue;
use crate::error::{Result, bail};
use serde::Serialize;
use std::fmt;
use tsify::Tsify;

/// The set of valid values of a setting.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum SettingDomain {
    /// The integers from `min` to `max`, inclusive.
    Integer { min: f64, max: f64 },
    /// The floating-point numbers from `min` to `max`, inclusive.
    Float { min: f64, max: f64 },
    /// `true` and `false`.
    Boolean,
}

impl SettingDomain {
    fn contains_value(self, value: SettingValue) -> bool {
        match (self, value) {
            (Self::Integer { min, max }, SettingValue::Number(number)) => {
                (min..=max).contains(&number) && number.fract() == 0.0
            }
            (Self::Float { min, max }, SettingValue::Number(number)) => {
                (min..=max).contains(&number)
            }
            (Self::Boolean, SettingValue::Boolean(_)) => true,
            _ => false,
        }
    }
}

impl fmt::Display for SettingDomain {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer { min, max } => write!(formatter, "a whole number from {min} to {max}"),
            Self::Float { min, max } => write!(formatter, "a number from {min} to {max}"),
            Self::Boolean => formatter.write_str("true or false"),
        }
    }
}

/// The declaration of one setting.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
pub struct SettingSpec {
    /// The name in kebab case, which is also the command-line flag and the JSON key.
    pub name: &'static str,
    /// The help text, in one sentence.
    pub help: &'static str,
    /// The valid values.
    pub domain: SettingDomain,
    /// The value when the setting is omitted.
    pub default: SettingValue,
}

impl SettingSpec {
    /// Declares an integer setting from `min` to `max`, inclusive.
    pub const fn new_integer(
        name: &'static str,
        default: u32,
        [min, max]: [u32; 2],
        help: &'static str,
    ) -> Self {
        let domain = SettingDomain::Integer { min: min as f64, max: max as f64 };
        Self { name, help, domain, default: SettingValue::Number(default as f64) }
    }

    /// Declares a floating-point setting from `min` to `max`, inclusive.
    pub const fn new_float(
        name: &'static str,
        default: f64,
        [min, max]: [f64; 2],
        help: &'static str,
    ) -> Self {
        let domain = SettingDomain::Float { min, max };
        Self { name, help, domain, default: SettingValue::Number(default) }
    }

    /// Declares a boolean setting.
    pub const fn new_boolean(name: &'static str, default: bool, help: &'static str) -> Self {
        Self { name, help, domain: SettingDomain::Boolean, default: SettingValue::Boolean(default) }
    }

    /// Returns an error that states the domain, if `value` is outside it.
    pub fn validate_value(&self, value: SettingValue) -> Result<()> {
        let Self { name, domain, .. } = self;
        if !domain.contains_value(value) {
            bail!(InvalidArgument, "The setting \"{name}\" must be {domain}, not {value}.");
        }
        Ok(())
    }
}

//! The declaration of a component, and the validation of setting values against it.

use super::{SettingSpec, SettingValue, SettingValues};
use crate::error::{Error, Result, format_error};
use serde::Serialize;
use tsify::Tsify;

/// How reports, charts and the page treat a component, so that none of them tests an id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum ComponentRole {
    /// No special treatment.
    Standard,
    /// The baseline learner that predicts the most frequent class.
    MajorityBaseline,
    /// The baseline learner that predicts the previous label.
    PersistenceBaseline,
    /// A generator whose rows are clustered instead of classified.
    ClusteringStream,
}

impl ComponentRole {
    /// Returns whether the component is a learner that ignores the features.
    pub fn is_baseline(self) -> bool {
        matches!(self, Self::MajorityBaseline | Self::PersistenceBaseline)
    }
}

/// The declaration of a learner, generator or detector.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
pub struct ComponentSpec {
    /// The command-line identifier, in kebab case.
    pub id: &'static str,
    /// How reports, charts and the page treat the component.
    pub role: ComponentRole,
    /// The display name.
    pub name: &'static str,
    /// The description, in one sentence.
    pub summary: &'static str,
    /// The declaration of every setting.
    #[tsify(type = "SettingSpec[]")]
    pub settings: &'static [SettingSpec],
}

impl ComponentSpec {
    /// Returns the declaration of the setting `name`, if the component has one.
    pub fn find_setting(&self, name: &str) -> Option<&'static SettingSpec> {
        self.settings.iter().find(|setting| setting.name == name)
    }

    /// Returns `values` as validated settings, or an error for the first unknown name or value
    /// outside its domain.
    pub fn validate_settings(&self, values: &SettingValues) -> Result<ValidatedSettings> {
        for (name, &value) in values {
            let setting =
                self.find_setting(name).ok_or_else(|| self.build_unknown_setting_error(name))?;
            setting.validate_value(value)?;
        }
        Ok(ValidatedSettings(values.clone()))
    }

    fn build_unknown_setting_error(&self, name: &str) -> Error {
        let names: Vec<&str> = self.settings.iter().map(|setting| setting.name).collect();
        let name_list = if names.is_empty() { "none".into() } else { names.join(", ") };
        let id = self.id;
        format_error!(InvalidArgument, "{id} has no setting \"{name}\". Its settings: {name_list}.")
    }
}

/// Setting values that passed [`ComponentSpec::validate_settings`]. Each getter returns the
/// default value of an omitted setting.
#[derive(Debug, Clone)]
pub struct ValidatedSettings(SettingValues);

impl ValidatedSettings {
    /// Returns the value of `setting` as a number. A boolean is 0 or 1.
    pub fn get_float(&self, setting: &SettingSpec) -> f64 {
        match self.0.get(setting.name).copied().unwrap_or(setting.default) {
            SettingValue::Number(number) => number,
            SettingValue::Boolean(is_enabled) => f64::from(is_enabled),
        }
    }

    /// Returns the value of the integer `setting`.
    pub fn get_integer(&self, setting: &SettingSpec) -> usize {
        self.get_float(setting) as usize
    }

    /// Returns the value of the boolean `setting`.
    pub fn is_enabled(&self, setting: &SettingSpec) -> bool {
        self.get_float(setting) != 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::ComponentConfig;

    const SIZE: SettingSpec = SettingSpec::new_integer("size", 8, [1, 64], "");
    const FAST: SettingSpec = SettingSpec::new_boolean("fast", false, "");
    const SPEC: ComponentSpec = ComponentSpec {
        id: "example",
        role: ComponentRole::Standard,
        name: "",
        summary: "",
        settings: &[SIZE, FAST],
    };

    fn validate_config(text: &str) -> Result<ValidatedSettings> {
        SPEC.validate_settings(&text.parse::<ComponentConfig>()?.settings)
    }

    #[test]
    fn explicit_values_override_defaults() {
        let settings = validate_config("example:fast").unwrap();
        assert_eq!((settings.get_integer(&SIZE), settings.is_enabled(&FAST)), (8, true));
        assert_eq!(validate_config("example:size=3").unwrap().get_integer(&SIZE), 3);
    }

    #[test]
    fn invalid_value_error_states_domain() {
        for invalid_value in ["0", "2.5", "true", "NaN"] {
            let error = validate_config(&format!("example:size={invalid_value}")).unwrap_err();
            assert!(error.to_string().contains("whole number from 1 to 64"), "{error}");
        }
    }

    #[test]
    fn unknown_setting_error_lists_valid_names() {
        let error = validate_config("example:sise=3").unwrap_err();
        assert!(error.to_string().contains("size, fast"), "{error}");
    }
}

//! Declaration and validation of the settings of a component: a learner, generator or detector.
//!
//! The page's forms, the command's flags and the validation all derive from these declarations.

mod component_config;
mod component_spec;
mod registry;
mod setting_spec;
mod setting_value;

pub use component_config::ComponentConfig;
pub use component_spec::{ComponentRole, ComponentSpec, ValidatedSettings};
pub(crate) use registry::registry;
pub use setting_spec::{SettingDomain, SettingSpec};
pub use setting_value::{SettingValue, SettingValues};

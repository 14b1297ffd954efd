//! Generates the enum over one family of components: learners, generators or drift detectors.

/// Declares a serializable enum over the listed types, which dereferences to the family's trait.
/// Each type has `const SPEC: ComponentSpec` and `fn new(&ValidatedSettings, &Context) -> Self`.
///
/// A variant has its type's name and is a checkpoint key, so renaming the type needs a migration.
macro_rules! registry {
    (
        $(#[$attribute:meta])*
        pub enum $family:ident: dyn $interface:ident, noun = $noun:literal, context = $context:ty {
            $($module:ident::$member:ident,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone)]
        #[allow(clippy::enum_variant_names, reason = "each variant is named after its type")]
        pub enum $family {
            $($member(Box<$module::$member>),)*
        }

        impl $family {
            /// The spec of every member.
            pub const SPECS: &[$crate::settings::ComponentSpec] = &[$($module::$member::SPEC),*];

            /// Returns the spec of the member `id`.
            pub fn find_spec(id: &str) -> $crate::Result<&'static $crate::settings::ComponentSpec> {
                let spec = Self::SPECS.iter().find(|spec| spec.id == id);
                spec.ok_or_else(|| Self::build_unknown_id_error(id))
            }

            /// Validates the settings of `config`, and creates the member that it names.
            pub fn new(
                config: &$crate::settings::ComponentConfig,
                context: &$context,
            ) -> $crate::Result<Self> {
                let settings = Self::find_spec(&config.id)?.validate_settings(&config.settings)?;
                $(if config.id == $module::$member::SPEC.id {
                    return Ok(Self::$member(Box::new($module::$member::new(&settings, context))));
                })*
                Err(Self::build_unknown_id_error(&config.id))
            }

            fn build_unknown_id_error(id: &str) -> $crate::Error {
                let ids: Vec<&str> = Self::SPECS.iter().map(|spec| spec.id).collect();
                $crate::error::format_error!(
                    InvalidArgument,
                    "There is no {} called \"{id}\". Choose one of: {}.", $noun, ids.join(", ")
                )
            }
        }

        impl std::ops::Deref for $family {
            type Target = dyn $interface;

            fn deref(&self) -> &Self::Target {
                match self { $(Self::$member(member) => &**member,)* }
            }
        }

        impl std::ops::DerefMut for $family {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self { $(Self::$member(member) => &mut **member,)* }
            }
        }
    };
}
pub(crate) use registry;

//! Settings that several generators declare, with different defaults.

use crate::settings::SettingSpec;

/// The valid values of a setting that seeds the construction of a concept.
pub const CONCEPT_SEED_RANGE: [u32; 2] = [1, 1_000_000];

/// Declares the setting that makes two classes equally likely.
pub const fn build_balance_setting(default: bool) -> SettingSpec {
    SettingSpec::new_boolean(
        "balance",
        default,
        "Makes both classes equally likely, by a draw for each row.",
    )
}

/// Declares the setting for the probability that a generator flips a label.
pub const fn build_noise_setting(default: f64) -> SettingSpec {
    SettingSpec::new_float("noise", default, [0.0, 1.0], "The share of rows whose label is wrong.")
}

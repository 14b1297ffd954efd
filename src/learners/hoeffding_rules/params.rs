//! The settings of Hoeffding Rules, and the parameters derived from them and the memory limit. The
//! codes in parentheses are those of the paper's Table 1.

use crate::data::Class;
use crate::learners::LearnerContext;
use crate::settings::{SettingSpec, ValidatedSettings};
use crate::statistics::HoeffdingBound;
use serde::{Deserialize, Serialize};

/// The δ of the paper's experiments.
pub const DEFAULT_DELTA: f64 = 0.01;

pub const WINDOW_SIZE: SettingSpec = SettingSpec::new_integer(
    "window",
    200,
    [2, 10_000],
    "The uncovered rows that it gathers before it looks for new rules (HR.SW).",
);
pub const MIN_TRIES: SettingSpec = SettingSpec::new_integer(
    "min-tries",
    3,
    [1, 10_000],
    "The rows that a rule is tried on before it can be removed (HR.MRT).",
);
pub const MIN_ACCURACY: SettingSpec = SettingSpec::new_float(
    "min-accuracy",
    0.7,
    [0.0, 1.0],
    "A rule is removed when it is right less often than this (HR.RVT).",
);
pub const DELTA: SettingSpec = SettingSpec::new_float(
    "delta",
    DEFAULT_DELTA,
    [1e-12, 1.0],
    "The chance of error in the Hoeffding bound. Smaller gives shorter, wider rules (HR.HBT).",
);
pub const ENTRY_PRECISION: SettingSpec = SettingSpec::new_float(
    "entry-precision",
    0.5,
    [0.0, 1.0],
    "The precision that a new rule needs on the rows that it was learned from (HR.APT).",
);
pub const MAX_RULES: SettingSpec = SettingSpec::new_integer(
    "max-rules",
    1024,
    [1, 4096],
    "The most rules that it keeps. Past that, those unused for longest go.",
);

/// The carried-over, new and recent rows are each at most one window.
const BUFFERED_WINDOW_COUNT: u64 = 3;

/// Buffered rows may use `1 / ROW_BUDGET_DIVISOR` of the memory limit. Rules get the remainder.
const ROW_BUDGET_DIVISOR: u64 = 2;

/// A rule needs one positive and one negative example, whatever the memory limit.
const MIN_WINDOW_SIZE: u64 = 2;

/// Returns the counted size of one labeled row.
pub fn compute_row_byte_size(feature_count: usize) -> u64 {
    (size_of::<f64>() * feature_count + size_of::<Class>()) as u64
}

/// The parameters of Hoeffding Rules and of G-eRules.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HoeffdingRulesParams {
    /// [`WINDOW_SIZE`], reduced if necessary to fit the memory limit.
    pub window_size: usize,
    pub min_tries: f32,
    pub min_accuracy: f32,
    /// Its ε sets the width of numeric intervals, even if `is_hoeffding_bound_enabled` is `false`.
    pub hoeffding_bound: HoeffdingBound,
    pub entry_precision: f64,
    pub max_rules: usize,
    pub max_rule_bytes: u64,
    /// Whether new conditions must pass the Hoeffding bound, and uncovered rows carry over to the
    /// next window. It is `false` for G-eRules.
    pub is_hoeffding_bound_enabled: bool,
}

impl HoeffdingRulesParams {
    /// Reads the settings that both learners declare. `delta` is a parameter because G-eRules does
    /// not declare [`DELTA`].
    pub fn new(settings: &ValidatedSettings, context: &LearnerContext, delta: f64) -> Self {
        let bytes_per_window_row =
            BUFFERED_WINDOW_COUNT * compute_row_byte_size(context.feature_kinds.len());
        let max_window_size =
            (context.memory_limit / ROW_BUDGET_DIVISOR / bytes_per_window_row).max(MIN_WINDOW_SIZE);
        let window_size = max_window_size.min(settings.get_integer(&WINDOW_SIZE) as u64);
        Self {
            window_size: window_size as usize,
            min_tries: settings.get_float(&MIN_TRIES) as f32,
            min_accuracy: settings.get_float(&MIN_ACCURACY) as f32,
            hoeffding_bound: HoeffdingBound::new(delta),
            entry_precision: settings.get_float(&ENTRY_PRECISION),
            max_rules: settings.get_integer(&MAX_RULES),
            max_rule_bytes: context.memory_limit.saturating_sub(window_size * bytes_per_window_row),
            is_hoeffding_bound_enabled: true,
        }
    }
}

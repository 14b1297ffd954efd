//! The evaluation protocol: how learners are scored, and which labels they receive when.

use crate::error::{Result, bail};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, SettingValues};
use serde::{Deserialize, Serialize};

const WINDOW_SIZE: SettingSpec = SettingSpec::new_integer(
    "window",
    1000,
    [10, 1_000_000],
    "Curves are measured over this many of the newest rows.",
);
const FADING_FACTOR: SettingSpec = SettingSpec::new_float(
    "fading",
    0.0,
    [0.0, 1.0],
    "Above 0, curves weigh each row by this factor for every later row, in place of the window.",
);
const CURVE_INTERVAL: SettingSpec =
    SettingSpec::new_integer("every", 200, [1, 1_000_000], "Rows between the points of a curve.");
const LABEL_DELAY: SettingSpec = SettingSpec::new_integer(
    "delay",
    0,
    [0, 1_000_000],
    "A row's label arrives only after this many more rows.",
);
const SKIP_FRACTION: SettingSpec = SettingSpec::new_float(
    "skip",
    0.0,
    [0.0, 1.0],
    "The share of rows that are scored but never learned, as when data outruns the learner.",
);
const LABEL_BUDGET: SettingSpec = SettingSpec::new_float(
    "label-budget",
    1.0,
    [0.0, 1.0],
    "The share of rows whose label a learner may ask for. Rows that it abstained on come first.",
);
const HOLDOUT_INTERVAL: SettingSpec = SettingSpec::new_integer(
    "test-every",
    0,
    [0, 100_000_000],
    "Above 0, periodic holdout: each stretch of this many rows ends in test rows that are never learned.",
);
const HOLDOUT_ROW_COUNT: SettingSpec =
    SettingSpec::new_integer("test-rows", 1000, [1, 10_000_000], "Rows in each periodic test.");
const MEMORY_LIMIT_MB: SettingSpec = SettingSpec::new_float(
    "memory-mb",
    64.0,
    [0.05, 1024.0],
    "The cap on each learner's memory, in megabytes.",
);

/// The maximum number of feature values that one learner's queue of delayed labels may hold.
const MAX_DELAYED_CELLS: usize = 8_000_000;
const BYTES_PER_MB: f64 = 1024.0 * 1024.0;

/// The validated settings of the evaluation protocol.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EvaluationProtocol {
    pub(super) window_size: usize,
    /// If present, the rolling metrics use it instead of `window_size`.
    pub(super) fading_factor: Option<f64>,
    pub(super) curve_interval: u64,
    pub(super) label_delay: u64,
    pub(super) skip_fraction: f64,
    pub(super) label_budget: f64,
    /// 0 disables the periodic holdout. Any other value exceeds `holdout_row_count`.
    holdout_interval: u64,
    holdout_row_count: u64,
    /// The memory limit of each learner.
    pub memory_limit_bytes: u64,
}

impl EvaluationProtocol {
    /// The specification of the protocol's settings.
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "protocol",
        role: ComponentRole::Standard,
        name: "Protocol",
        summary: "Each row is predicted first, and learned only afterwards.",
        settings: &[
            WINDOW_SIZE,
            FADING_FACTOR,
            CURVE_INTERVAL,
            LABEL_DELAY,
            SKIP_FRACTION,
            LABEL_BUDGET,
            HOLDOUT_INTERVAL,
            HOLDOUT_ROW_COUNT,
            MEMORY_LIMIT_MB,
        ],
    };

    /// Validates `values` for a stream with `feature_count` features.
    pub fn new(values: &SettingValues, feature_count: usize) -> Result<Self> {
        let settings = Self::SPEC.validate_settings(values)?;
        let get_row_count = |setting| settings.get_integer(setting) as u64;

        let label_delay = get_row_count(&LABEL_DELAY);
        let max_label_delay = (MAX_DELAYED_CELLS / feature_count.max(1)) as u64;
        if label_delay > max_label_delay {
            bail!(
                InvalidArgument,
                "With {feature_count} columns, \"delay\" can be at most {max_label_delay} rows, \
                 not {label_delay}."
            );
        }

        let holdout_interval = get_row_count(&HOLDOUT_INTERVAL);
        let holdout_row_count = get_row_count(&HOLDOUT_ROW_COUNT);
        if holdout_interval > 0 && holdout_interval <= holdout_row_count {
            bail!(
                InvalidArgument,
                "\"test-every\" must be above \"test-rows\" ({holdout_row_count}), not \
                 {holdout_interval}. Otherwise every row is a test row, and none is learned."
            );
        }

        let fading_factor = settings.get_float(&FADING_FACTOR);
        Ok(Self {
            window_size: settings.get_integer(&WINDOW_SIZE),
            fading_factor: (fading_factor > 0.0).then_some(fading_factor),
            curve_interval: get_row_count(&CURVE_INTERVAL),
            label_delay,
            skip_fraction: settings.get_float(&SKIP_FRACTION),
            label_budget: settings.get_float(&LABEL_BUDGET),
            holdout_interval,
            holdout_row_count,
            memory_limit_bytes: (settings.get_float(&MEMORY_LIMIT_MB) * BYTES_PER_MB) as u64,
        })
    }

    /// Returns whether every label is learned immediately after its row is predicted.
    pub(super) fn is_standard_prequential(&self) -> bool {
        self.label_delay == 0
            && self.skip_fraction == 0.0
            && self.label_budget == 1.0
            && self.holdout_interval == 0
    }

    /// Returns whether `row` is among the last `holdout_row_count` rows of a `holdout_interval`.
    pub(super) fn is_holdout_row(&self, row: u64) -> bool {
        self.holdout_interval > 0
            && (row - 1) % self.holdout_interval >= self.holdout_interval - self.holdout_row_count
    }

    /// Returns whether `row` completes a periodic holdout.
    pub(super) fn is_last_holdout_row(&self, row: u64) -> bool {
        self.holdout_interval > 0 && row.is_multiple_of(self.holdout_interval)
    }
}

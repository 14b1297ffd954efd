//! The settings of VFDR. The codes in parentheses are those of Table 1 in the Hoeffding Rules
//! paper.

use crate::settings::SettingSpec;

pub const GRACE_PERIOD: SettingSpec = SettingSpec::new_integer(
    "grace",
    200,
    [1, 1_000_000],
    "The rows that a rule sees between two tries at a new condition (VF.GP).",
);
pub const DELTA: SettingSpec = SettingSpec::new_float(
    "delta",
    1e-6,
    [1e-30, 1.0],
    "The chance of adding a useless condition that it allows (VF.SC).",
);
pub const TIE_THRESHOLD: SettingSpec = SettingSpec::new_float(
    "tie",
    0.05,
    [0.0, 1.0],
    "When the Hoeffding bound falls below this, the best condition is added anyway (VF.TT).",
);
pub const MIN_COVERAGE_FRACTION: SettingSpec = SettingSpec::new_float(
    "min-share",
    0.1,
    [0.0, 1.0],
    "The share of a rule's rows that a new condition must keep (VF.P).",
);
pub const MAX_RULES: SettingSpec = SettingSpec::new_integer(
    "max-rules",
    1024,
    [1, 4096],
    "The most rules, counting the default rule.",
);

//! The settings of the trees. The codes in parentheses are those of Table 1 in the Hoeffding Rules
//! paper.

use crate::drift::AdaptiveWindow;
use crate::settings::SettingSpec;

pub const GRACE_PERIOD: SettingSpec = SettingSpec::new_integer(
    "grace",
    200,
    [1, 1_000_000],
    "The rows that a leaf sees between two tries at a split (HT.GP).",
);
pub const SPLIT_DELTA: SettingSpec = SettingSpec::new_float(
    "delta",
    1e-7,
    [1e-30, 1.0],
    "The chance of splitting on the wrong column that it allows (HT.SCON).",
);
pub const TIE_THRESHOLD: SettingSpec = SettingSpec::new_float(
    "tie",
    0.05,
    [0.0, 1.0],
    "When the Hoeffding bound falls below this, a tie between columns is broken (HT.TTH).",
);
pub const NAIVE_BAYES: SettingSpec = SettingSpec::new_boolean(
    "naive-bayes",
    true,
    "A leaf answers by naive Bayes where that has done as well as its commonest class (HT.LP).",
);
pub const MAX_DEPTH: SettingSpec =
    SettingSpec::new_integer("max-depth", 48, [0, 64], "The most tests on the path to a leaf.");
pub const DRIFT_DELTA: SettingSpec = SettingSpec::new_float(
    "drift-delta",
    AdaptiveWindow::DEFAULT_DELTA,
    [1e-12, 0.5],
    "The chance of a false alarm that each node's ADWIN allows.",
);

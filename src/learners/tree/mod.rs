//! The incremental decision tree behind `hoeffding-tree` and `adaptive-tree`.

mod adaptation;
mod export;
mod incremental_tree;
mod leaf;
mod memory_budget;
mod node;
mod settings;
mod split_selection;
mod trainer;

pub use incremental_tree::IncrementalTree;
pub use settings::{DRIFT_DELTA, GRACE_PERIOD, MAX_DEPTH, NAIVE_BAYES, SPLIT_DELTA, TIE_THRESHOLD};

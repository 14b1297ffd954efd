//! Hoeffding Rules: Le, Stahl, Gaber, Gomes and Di Fatta, "On expressiveness and uncertainty
//! awareness in rule-based classification for data streams", 2017.
//!
//! Rows that no rule covers fill a window, Prism induces rules from each full window, and a rule is
//! removed when its accuracy falls below a threshold. `docs/learners.md` lists how each ambiguity
//! in the paper is resolved.

mod candidate;
mod coverage;
mod interval_search;
mod learner;
pub mod params;
mod prism;
mod recent_rows;
mod rule_store;
mod training_set;

pub use learner::HoeffdingRules;

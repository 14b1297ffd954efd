//! Conditions and rules, with their matching, scoring and text. Every rule learner shares them.

mod bin_edges;
mod bit_set;
mod condition;
mod display;
mod mask_table;
mod matcher;
mod prediction;
mod rule;
mod score;
mod threshold;

pub use bin_edges::{BinEdges, convert_to_u32};
pub use bit_set::BitSet;
pub use condition::{Bounds, Condition, Summand};
pub use display::{SumNotation, format_name};
pub use matcher::{RuleMatcher, for_each_match};
pub use prediction::{Prediction, RuleId};
pub use rule::{Rule, RuleSet};
pub use score::{CoverageCounts, RuleScore};
pub use threshold::find_roundest_between;

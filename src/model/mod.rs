//! The final model: its input format, its rules with the user's edits, and the rows that score it.
//!
//! Every view, export and prediction of a finished run reads one [`FinalModel`].

mod editable_rules;
mod estimate;
mod explanation;
mod export;
mod final_fit;
mod final_model;
mod final_rule_set;
mod scoring_rows;

pub use editable_rules::RuleEdit;
pub use estimate::Estimate;
pub use explanation::{Explanation, explain_row};
pub use export::{ExportFormat, SqlDialect};
pub use final_fit::FinalFit;
pub use final_model::{FinalModel, InputFormat};
pub use scoring_rows::{ScoringBasis, ScoringRows};

//! Moves rows into experiments and through final models, in short steps and bounded memory.

mod assignment_writer;
mod driver;
mod file_scorer;
mod online_learner;
mod row_source;
mod task;

pub use assignment_writer::ClusterAssignmentWriter;
pub use driver::{Phase, Progress, Runner};
pub use file_scorer::{FileScorer, ScoringSummary};
pub use online_learner::{OnlineLearner, OnlineSetup};
pub use task::Task;

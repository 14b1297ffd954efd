//! The setup of a run, and its state while it learns: [`Experiment`] for classification, and
//! [`ClusteringExperiment`] for clustering.

mod classification;
mod cluster_evaluation;
mod cluster_timeline;
mod clustering;
mod context;
mod fit_job;
mod resumed_input;
mod setup;

pub use classification::Experiment;
pub use cluster_evaluation::{ClusterPoint, ValidityMetrics};
pub use clustering::{ClusterScope, ClusteringExperiment, ClusteringResult, format_cluster_name};
pub use context::RunContext;
pub use setup::Setup;

//! The mixture model that summarizes the window. Its components are the micro-clusters.

mod covariance;
mod marginalization;
mod membership;
mod micro_cluster;
mod scores;
mod split;
mod split_initialization;
mod stochastic_em;

pub use membership::{MIN_NEW_CLUSTER_ROWS, MicroClusterIndex, group_rows};
pub use micro_cluster::MicroCluster;
pub use scores::MixtureScores;
pub use stochastic_em::GaussianMixture;

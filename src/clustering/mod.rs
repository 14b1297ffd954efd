//! Finds and tracks the clusters in an unlabeled stream.
//!
//! The [`Clusterer`] keeps a bounded `window` of recent rows, which shrinks after a drift. When the
//! `recluster_schedule` is due, it:
//!
//! 1. selects and scales the relevant features (`features`);
//! 2. refits a mixture of Gaussian micro-clusters with fading weights (`mixture`);
//! 3. joins micro-clusters with no density dip between them (`separation`, `agglomeration`), and
//!    discards clusters that are too small (`partition`);
//! 4. matches the clusters with the previous ones, and reports transitions (`tracking`).
//!
//! A [`ClusterSet`] is the result that is reported: the clusterer's clusters, or those that
//! `partitioner` fits to a `sample` of all rows, without the rows beyond the outlier `fences`.

mod agglomeration;
mod assignment;
mod cluster_id;
mod cluster_set;
mod clusterer;
mod features;
mod fences;
mod k_means;
mod mixture;
mod partition;
mod partitioner;
mod recluster_schedule;
mod sample;
mod separation;
#[cfg(test)]
mod tests;
mod tracking;
mod validity;
mod window;

pub use assignment::ClusterAssignment;
pub use cluster_id::{ClusterId, PALETTE_SIZE};
pub use cluster_set::{Cluster, ClusterSet};
pub use clusterer::Clusterer;
pub use mixture::MIN_NEW_CLUSTER_ROWS;
pub use sample::HistorySample;
pub use tracking::{Transition, TransitionKind};
pub use validity::compute_adjusted_rand_index;

//! The two states of a cluster that the tracker compares.

use super::profile::ClusterProfile;
use crate::clustering::cluster_id::ClusterId;
use serde::{Deserialize, Serialize};

/// A cluster at the last reclustering.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrackedCluster {
    pub id: ClusterId,
    pub profile: ClusterProfile,
    /// The cluster that it separated from, if any.
    pub parent_id: Option<ClusterId>,
}

/// A cluster in the last stable state, against which transitions are measured.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReferenceCluster {
    pub id: ClusterId,
    pub profile: ClusterProfile,
    /// Up to this row, further movement belongs to a transition that is already reported.
    pub cooldown_end_row: u64,
    /// The cluster that absorbed its rows, if any.
    pub successor_id: Option<ClusterId>,
}

impl ReferenceCluster {
    /// Creates a reference with the recent fraction of `cluster`, because its fraction of the whole
    /// window can include rows from before a change.
    pub fn from_tracked(cluster: &TrackedCluster) -> Self {
        let fraction = cluster.profile.recent_fraction;
        let profile = ClusterProfile { fraction, ..cluster.profile.clone() };
        Self { id: cluster.id, profile, cooldown_end_row: 0, successor_id: None }
    }
}

/// Returns the cluster with `id`.
pub fn find_cluster(clusters: &[TrackedCluster], id: ClusterId) -> Option<&TrackedCluster> {
    clusters.iter().find(|cluster| cluster.id == id)
}

/// Returns the reference with `id`.
pub fn find_reference(references: &[ReferenceCluster], id: ClusterId) -> Option<&ReferenceCluster> {
    references.iter().find(|reference| reference.id == id)
}

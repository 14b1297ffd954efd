//! A reported change in the clusters.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The type of a transition.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum TransitionKind {
    /// The cluster is new, and its rows came from no other cluster.
    Appear,
    /// The cluster receives no more rows.
    Disappear,
    /// Another cluster separated from this one.
    Split,
    /// Another cluster became part of this one.
    Merge,
    /// The cluster's center moved.
    Move,
}

/// A change in the clusters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Transition {
    /// The row count at which it was reported.
    pub row: u64,
    /// The type of change.
    pub kind: TransitionKind,
    /// The ID of the affected cluster.
    pub cluster: u32,
    /// The ID of the cluster that a split created or a merge removed.
    pub other: Option<u32>,
}

impl Transition {
    /// Iterates over the IDs of the one or two clusters involved.
    pub fn iter_cluster_ids(&self) -> impl Iterator<Item = u32> + use<> {
        std::iter::once(self.cluster).chain(self.other)
    }
}

//! Delays a report until the clusters are stable. A merge starts as two moves, and an abrupt move
//! starts as an appearance, so an immediate report would have the wrong kind.

use super::snapshot::{TrackedCluster, find_cluster};
use serde::{Deserialize, Serialize};

/// The number of rows for which the clusters must be stable.
const CONFIRMATION_ROWS: u64 = 500;

/// The minimum number of rows from the start of a change to its report.
const MIN_DELAY_ROWS: u64 = 2 * CONFIRMATION_ROWS;

/// After this many rows, one reclustering that adds and removes no cluster is sufficient.
const SOFT_TIMEOUT_ROWS: u64 = 2000;

/// After this many rows, the change is reported unconditionally.
const HARD_TIMEOUT_ROWS: u64 = 2 * SOFT_TIMEOUT_ROWS;

/// A difference from the reference clusters that is not yet reported.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PendingTransition {
    /// The row at which the change started.
    pub start_row: u64,
    /// The clusters at `last_change_row`.
    latest_clusters: Vec<TrackedCluster>,
    /// The last row at which a cluster was added, removed, moved or resized.
    last_change_row: u64,
    /// The last row at which a cluster was added or removed.
    last_structure_change_row: u64,
}

impl PendingTransition {
    pub fn new(start_row: u64) -> Self {
        Self { start_row, ..Self::default() }
    }

    /// Records `clusters` at `row`, and returns whether they are stable or a timeout has expired.
    pub fn poll_confirmation(&mut self, clusters: &[TrackedCluster], row: u64) -> bool {
        let find_previous = |id| find_cluster(&self.latest_clusters, id);
        let is_unchanged = |cluster: &TrackedCluster| {
            find_previous(cluster.id)
                .is_some_and(|previous| previous.profile.is_similar_to(&cluster.profile))
        };
        if clusters.len() != self.latest_clusters.len()
            || clusters.iter().any(|cluster| find_previous(cluster.id).is_none())
        {
            self.last_structure_change_row = row;
        }
        if self.last_structure_change_row == row || !clusters.iter().all(is_unchanged) {
            self.latest_clusters = clusters.to_vec();
            self.last_change_row = row;
        }
        let elapsed_rows = row - self.start_row;
        (row - self.last_change_row >= CONFIRMATION_ROWS && elapsed_rows >= MIN_DELAY_ROWS)
            || (row > self.last_structure_change_row && elapsed_rows >= SOFT_TIMEOUT_ROWS)
            || elapsed_rows >= HARD_TIMEOUT_ROWS
    }
}

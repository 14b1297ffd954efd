//! Converts a fitted mixture into the clusters that are large and recent enough to keep.

use super::agglomeration::agglomerate_micro_clusters;
use super::cluster_id::ClusterId;
use super::mixture::{GaussianMixture, MIN_NEW_CLUSTER_ROWS, MicroCluster, MicroClusterIndex};
use super::recluster_schedule::SHORT_WINDOW_ROWS;
use super::tracking::{find_most_common_previous_id, has_majority_of_previous_cluster};

/// A cluster has ended if it has fewer than this many of the newest [`SHORT_WINDOW_ROWS`] rows.
const MIN_RECENT_ROWS: usize = 3;

/// A new cluster needs the window size divided by this, which is 1% of the rows.
const NEW_CLUSTER_SIZE_DIVISOR: usize = 100;

/// An existing cluster needs a third of that. The hysteresis keeps a small cluster stable.
const EXISTING_CLUSTER_SIZE_DIVISOR: usize = 300;

/// The result of one reclustering. The rows of discarded clusters are outliers.
#[derive(Default)]
pub struct WindowPartition {
    pub micro_clusters: Vec<MicroCluster>,
    /// For each micro-cluster, its index in `cluster_rows`.
    pub cluster_indices: Vec<usize>,
    /// For each row, its index in `micro_clusters`.
    pub assignments: Vec<MicroClusterIndex>,
    /// The row indices of each cluster.
    pub cluster_rows: Vec<Vec<usize>>,
}

impl WindowPartition {
    /// Partitions the rows of `mixture`. `previous_ids` has each row's previous cluster.
    pub fn from_mixture(
        mixture: &GaussianMixture,
        previous_ids: &[Option<ClusterId>],
        is_warming_up: bool,
    ) -> Self {
        let groups = mixture.group_rows_by_micro_cluster();
        let points: Vec<_> = groups.iter().map(|rows| mixture.points.select_rows(rows)).collect();
        // Clusters from the warm-up rest on few rows, so they get no hysteresis.
        let previous_group_ids: Vec<_> = groups
            .iter()
            .map(|rows| find_most_common_previous_id(rows, previous_ids).filter(|_| !is_warming_up))
            .collect();
        let clusters =
            agglomerate_micro_clusters(&mixture.micro_clusters, &points, &previous_group_ids);

        let window_size = previous_ids.len();
        let mut partition = Self { assignments: vec![None; window_size], ..Self::default() };
        for members in clusters {
            let rows: Vec<usize> =
                members.iter().flat_map(|&index| &groups[index]).copied().collect();
            let is_active = is_warming_up || has_recent_rows(&rows, window_size);
            if !is_active || rows.len() < get_min_cluster_size(&rows, previous_ids) {
                continue;
            }
            for index in members {
                let assignment = Some(partition.micro_clusters.len() as u8);
                groups[index].iter().for_each(|&row| partition.assignments[row] = assignment);
                partition.micro_clusters.push(mixture.micro_clusters[index].clone());
                partition.cluster_indices.push(partition.cluster_rows.len());
            }
            partition.cluster_rows.push(rows);
        }
        partition
    }
}

fn has_recent_rows(rows: &[usize], window_size: usize) -> bool {
    rows.iter().filter(|&&row| row + SHORT_WINDOW_ROWS >= window_size).count() >= MIN_RECENT_ROWS
}

fn get_min_cluster_size(rows: &[usize], previous_ids: &[Option<ClusterId>]) -> usize {
    let window_size = previous_ids.len();
    if has_majority_of_previous_cluster(rows, previous_ids) {
        window_size / EXISTING_CLUSTER_SIZE_DIVISOR
    } else {
        MIN_NEW_CLUSTER_ROWS.max(window_size / NEW_CLUSTER_SIZE_DIVISOR)
    }
}

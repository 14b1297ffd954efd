//! The assignment of rows to the clusterer's current clusters.

use super::cluster_id::ClusterId;
use super::mixture::{MicroClusterIndex, MixtureScores};
use super::validity::compute_silhouette;
use serde::{Deserialize, Serialize};

/// The result for one row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClusterAssignment {
    /// The most likely cluster, even for an outlier. `None` if there are no clusters.
    pub cluster_id: Option<ClusterId>,
    /// The simplified silhouette, in `[-1, 1]`. `None` if there are fewer than two clusters.
    pub silhouette: Option<f32>,
    pub(super) micro_cluster_index: MicroClusterIndex,
}

impl ClusterAssignment {
    /// Returns whether the row is beyond the outlier threshold of its most likely micro-cluster.
    pub fn is_outlier(&self) -> bool {
        self.micro_cluster_index.is_none()
    }
}

/// Appends an assignment for each row of `scores`. `get_cluster_id` maps the index of a
/// micro-cluster to its cluster. There must be at least one micro-cluster.
pub fn append_assignments(
    scores: &MixtureScores,
    get_cluster_id: impl Fn(usize) -> ClusterId,
    assignments: &mut Vec<ClusterAssignment>,
) {
    let row_cluster_ids: Vec<ClusterId> =
        scores.most_likely_indices.iter().map(|&index| get_cluster_id(index as usize)).collect();
    // For each row, the squared distance to the nearest micro-cluster of any other cluster.
    let mut neighbor_distances = vec![f32::INFINITY; row_cluster_ids.len()];
    for (index, distances) in scores.squared_distances.iter().enumerate() {
        let cluster_id = get_cluster_id(index);
        let rows = distances.iter().zip(&row_cluster_ids);
        for (min, (&distance, &row_cluster_id)) in neighbor_distances.iter_mut().zip(rows) {
            // An unconditional store lets the loop vectorize.
            *min = if row_cluster_id != cluster_id && distance < *min { distance } else { *min };
        }
    }
    assignments.extend(neighbor_distances.into_iter().enumerate().map(
        |(row, neighbor_distance)| {
            let index = scores.most_likely_indices[row] as usize;
            ClusterAssignment {
                cluster_id: Some(row_cluster_ids[row]),
                silhouette: neighbor_distance.is_finite().then(|| {
                    compute_silhouette(scores.squared_distances[index][row], neighbor_distance)
                }),
                micro_cluster_index: scores.assign_unless_outlier(row, index),
            }
        },
    ));
}

//! Matches clusters with those of the previous reclustering by their common rows, so that IDs
//! persist.
//!
//! Throughout, `previous_ids` has the previous cluster of each row in the window.

use crate::clustering::cluster_id::ClusterId;
use crate::clustering::recluster_schedule::STEP_ROWS;
use std::cmp::Reverse;

/// A cluster continues a previous one if they have this fraction of the smaller one in common.
const MIN_MATCH_FRACTION: RowFraction = RowFraction { numerator: 1, denominator: 3 };

/// A cluster has a parent or a successor if it has this fraction of its rows, and at least
/// [`MIN_TRANSFERRED_ROWS`] rows, in common with it.
const MIN_TRANSFERRED_FRACTION: RowFraction = RowFraction { numerator: 2, denominator: 5 };
const MIN_TRANSFERRED_ROWS: usize = 20;

/// A rational threshold, which is compared without rounding.
struct RowFraction {
    numerator: usize,
    denominator: usize,
}

impl RowFraction {
    fn is_reached(&self, row_count: usize, total_count: usize) -> bool {
        self.denominator * row_count >= self.numerator * total_count
    }
}

/// The rows that a cluster has in common with a previous cluster.
struct ClusterOverlap {
    previous_id: ClusterId,
    row_count: usize,
    /// The count without the last step. New rows were assigned to the nearest previous cluster,
    /// which is no evidence that they came from it.
    old_row_count: usize,
}

/// The relations between the current and the previous clusters.
pub struct ClusterLineage {
    /// For each cluster, the previous cluster that it continues.
    pub matched_ids: Vec<Option<ClusterId>>,
    /// For each unmatched cluster, the previous cluster that it separated from.
    pub parent_ids: Vec<Option<ClusterId>>,
    /// The ID of each absorbed previous cluster, with the index of the cluster that absorbed it.
    pub successors: Vec<(ClusterId, usize)>,
}

impl ClusterLineage {
    /// Matches the clusters with rows `cluster_rows` greedily, in descending order of overlap.
    pub fn from_memberships(
        cluster_rows: &[Vec<usize>],
        previous_ids: &[Option<ClusterId>],
    ) -> Self {
        let mut overlaps: Vec<(usize, ClusterOverlap)> = Vec::new();
        for (index, rows) in cluster_rows.iter().enumerate() {
            let cluster_overlaps = count_overlaps(rows, previous_ids);
            overlaps.extend(cluster_overlaps.into_iter().map(|overlap| (index, overlap)));
        }
        overlaps.sort_by_key(|(_, overlap)| Reverse(overlap.row_count));
        // Rows that are now outliers do not count.
        let count_previous_rows = |id: ClusterId| -> usize {
            let matches = overlaps.iter().filter(|(_, overlap)| overlap.previous_id == id);
            matches.map(|(_, overlap)| overlap.row_count).sum()
        };

        let mut matched_ids = vec![None; cluster_rows.len()];
        for &(index, ClusterOverlap { previous_id, row_count, .. }) in &overlaps {
            let smaller_size = cluster_rows[index].len().min(count_previous_rows(previous_id));
            if matched_ids[index].is_none()
                && !matched_ids.contains(&Some(previous_id))
                && MIN_MATCH_FRACTION.is_reached(row_count, smaller_size)
            {
                matched_ids[index] = Some(previous_id);
            }
        }

        let mut parent_ids = vec![None; cluster_rows.len()];
        let mut successors = Vec::new();
        for &(index, ClusterOverlap { previous_id, old_row_count, .. }) in &overlaps {
            let is_transfer = |cluster_size: usize| {
                old_row_count >= MIN_TRANSFERRED_ROWS
                    && MIN_TRANSFERRED_FRACTION.is_reached(old_row_count, cluster_size)
            };
            if matched_ids[index].is_none() && is_transfer(cluster_rows[index].len()) {
                parent_ids[index].get_or_insert(previous_id);
            }
            if !matched_ids.contains(&Some(previous_id))
                && is_transfer(count_previous_rows(previous_id))
            {
                successors.push((previous_id, index));
            }
        }
        Self { matched_ids, parent_ids, successors }
    }
}

/// Returns the previous cluster that contained the largest number of `rows`.
pub fn find_most_common_previous_id(
    rows: &[usize],
    previous_ids: &[Option<ClusterId>],
) -> Option<ClusterId> {
    let overlaps = count_overlaps(rows, previous_ids);
    overlaps.iter().max_by_key(|overlap| overlap.row_count).map(|overlap| overlap.previous_id)
}

/// Returns whether `rows` include more than half of some previous cluster.
pub fn has_majority_of_previous_cluster(
    rows: &[usize],
    previous_ids: &[Option<ClusterId>],
) -> bool {
    count_overlaps(rows, previous_ids).iter().any(|overlap| {
        let previous_size =
            previous_ids.iter().filter(|&&id| id == Some(overlap.previous_id)).count();
        2 * overlap.row_count > previous_size
    })
}

/// Returns the overlap of `rows` with each previous cluster, in order of first occurrence.
fn count_overlaps(rows: &[usize], previous_ids: &[Option<ClusterId>]) -> Vec<ClusterOverlap> {
    let mut overlaps: Vec<ClusterOverlap> = Vec::new();
    for &row in rows {
        let Some(previous_id) = previous_ids[row] else { continue };
        let old_row_count = usize::from(row + STEP_ROWS < previous_ids.len());
        match overlaps.iter_mut().find(|overlap| overlap.previous_id == previous_id) {
            Some(overlap) => {
                overlap.row_count += 1;
                overlap.old_row_count += old_row_count;
            }
            None => overlaps.push(ClusterOverlap { previous_id, row_count: 1, old_row_count }),
        }
    }
    overlaps
}

//! The cluster sizes over time and the transitions, in the numbers of the final clusters.

use super::cluster_evaluation::ClusterPoint;
use crate::clustering::{ClusterId, ClusterSet, Clusterer, Transition, TransitionKind};
use std::collections::{BTreeMap, BTreeSet};

/// A size at one row is measured on this many of the preceding sampled rows.
const SIZE_WINDOW_ROWS: usize = 500;

/// A cluster is absent where it has less than this fraction of its overall size.
const MIN_PRESENT_SIZE_RATIO: f64 = 0.05;

/// An absence is not chance if the cluster's overall size predicts this many sampled rows in it.
const MIN_EXPECTED_ROWS: f64 = 20.0;

/// An absence at either end must also be this multiple of the longest absence from which the cluster
/// returned. Otherwise the cluster may be periodic.
const MIN_ABSENCE_RATIO: usize = 2;

/// The history of the clusters. A table has none.
#[derive(Clone, Default)]
pub struct ClusterTimeline {
    pub curve: Vec<ClusterPoint>,
    pub transitions: Vec<Transition>,
}

impl ClusterTimeline {
    /// Returns the history of `clusters`, which were fitted to all rows, at the rows of `curve`.
    /// `row_numbers` has the position of each of their rows.
    pub fn from_memberships(
        clusters: &ClusterSet,
        row_numbers: &[u64],
        mut curve: Vec<ClusterPoint>,
    ) -> Self {
        let mut rows: Vec<_> = row_numbers.iter().zip(clusters.iter_cluster_ids()).collect();
        rows.sort_unstable();
        // The number of sampled rows up to each point.
        let ends: Vec<usize> = (curve.iter())
            .map(|point| rows.partition_point(|&(&number, _)| number <= point.row))
            .collect();
        curve.iter_mut().for_each(|point| point.fractions.clear());
        for cluster in clusters.get_clusters() {
            let compute_size = |&end: &usize| {
                let window = &rows[end.saturating_sub(SIZE_WINDOW_ROWS)..end];
                let count = window.iter().filter(|(_, id)| *id == Some(cluster.id)).count();
                count as f64 / window.len().max(1) as f64
            };
            let sizes: Vec<f64> = ends.iter().map(compute_size).collect();
            let overall_size = cluster.row_indices.len() as f64 / rows.len() as f64;
            let present_indices: Vec<usize> = (0..sizes.len())
                .filter(|&index| sizes[index] >= MIN_PRESENT_SIZE_RATIO * overall_size)
                .collect();
            let gaps = present_indices.array_windows().map(|&[x, y]| ends[y - 1] - ends[x]);
            let min_absence = MIN_ABSENCE_RATIO * gaps.max().unwrap_or(0);
            let is_significant = |count: usize| {
                count >= min_absence && count as f64 * overall_size >= MIN_EXPECTED_ROWS
            };
            let first = present_indices.first().copied().filter(|&index| {
                index > 0
                    && curve[index].row > Clusterer::WARM_UP_ROWS
                    && is_significant(ends[index - 1])
            });
            let last = (present_indices.last().copied())
                .filter(|&index| is_significant(rows.len() - ends[index]));
            for index in first.unwrap_or(0)..last.map_or(curve.len(), |index| index + 1) {
                curve[index].fractions.push((cluster.id, sizes[index]));
            }
        }
        let mut timeline = Self { curve, transitions: Vec::new() };
        timeline.reconcile_transitions(clusters);
        timeline
    }

    /// Converts the clusterer's IDs to the numbers of `clusters`, which are its last clusters.
    /// Earlier clusters get the following numbers, those with a transition first.
    pub fn renumber_clusters(&mut self, clusters: &ClusterSet) {
        let mut numbers: BTreeMap<ClusterId, ClusterId> =
            clusters.get_clusters().iter().map(|cluster| (cluster.source_id, cluster.id)).collect();
        if let Some(point) = self.curve.last_mut() {
            point.fractions.retain(|(id, _)| numbers.contains_key(id));
        }
        let lifetimes = self.find_lifetimes();
        self.transitions
            .retain(|transition| transition.iter_cluster_ids().all(|x| lifetimes.contains_key(&x)));
        let mut get_number = |id: ClusterId| {
            let next_number = numbers.len() as ClusterId + 1;
            *numbers.entry(id).or_insert(next_number)
        };
        for transition in &mut self.transitions {
            transition.cluster = get_number(transition.cluster);
            transition.other = transition.other.map(&mut get_number);
        }
        for point in &mut self.curve {
            point.fractions.iter_mut().for_each(|(id, _)| *id = get_number(*id));
            point.fractions.sort_by_key(|&(id, _)| id);
        }
        self.reconcile_transitions(clusters);
    }

    /// Adds a transition wherever a final or mentioned cluster starts or ends without one.
    fn reconcile_transitions(&mut self, clusters: &ClusterSet) {
        use TransitionKind::{Appear, Disappear, Merge, Split};
        let final_ids = clusters.get_clusters().iter().map(|cluster| cluster.id);
        let mentioned_ids = self.transitions.iter().flat_map(Transition::iter_cluster_ids);
        let ids: BTreeSet<ClusterId> = final_ids.chain(mentioned_ids).collect();
        for (id, [first_index, last_index]) in self.find_lifetimes() {
            let start_row =
                Some(self.curve[first_index].row).filter(|&row| row > Clusterer::WARM_UP_ROWS);
            let end_row = self.curve.get(last_index + 1).map(|point| point.row);
            for (row, kinds) in [
                (start_row.filter(|_| first_index > 0), [Appear, Split]),
                (end_row, [Disappear, Merge]),
            ] {
                let is_reported = |transition: &Transition| {
                    kinds.contains(&transition.kind)
                        && transition.other.unwrap_or(transition.cluster) == id
                };
                if let Some(row) = row
                    && ids.contains(&id)
                    && !self.transitions.iter().any(is_reported)
                {
                    let transition = Transition { row, kind: kinds[0], cluster: id, other: None };
                    self.transitions.push(transition);
                }
            }
        }
        self.transitions.sort_by_key(|transition| transition.row);
    }

    /// Returns the indices of each cluster's first and last point.
    fn find_lifetimes(&self) -> BTreeMap<ClusterId, [usize; 2]> {
        let mut lifetimes = BTreeMap::new();
        for (index, point) in self.curve.iter().enumerate() {
            for &(id, _) in &point.fractions {
                lifetimes.entry(id).or_insert([index; 2])[1] = index;
            }
        }
        lifetimes
    }
}

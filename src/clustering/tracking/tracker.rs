//! Assigns IDs to the clusters, and decides when their differences from the last stable state are
//! reported as transitions.

use super::comparison::{ClusterComparison, MOVE_THRESHOLD};
use super::lineage::ClusterLineage;
use super::pending_transition::PendingTransition;
use super::profile::ClusterProfile;
use super::snapshot::{ReferenceCluster, TrackedCluster, find_cluster, find_reference};
use super::transition::{Transition, TransitionKind};
use crate::clustering::cluster_id::{ClusterId, PALETTE_SIZE};
use serde::{Deserialize, Serialize};

/// A reported transition is complete when its cluster has not moved for this many rows.
const TRANSITION_COOLDOWN_ROWS: u64 = 1000;

/// During a cooldown, a move of more than this many standard deviations restarts the cooldown.
const COOLDOWN_MOVE_THRESHOLD: f64 = MOVE_THRESHOLD / 3.0;

/// For this many rows after a reported move, a transition needs no evidence of drift. The last
/// stage of a gradual merge or split changes the distribution too little to be detected.
const RECENT_MOVE_ROWS: u64 = 10_000;

/// The current clusters, and the references that they are compared with.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TransitionTracker {
    pub clusters: Vec<TrackedCluster>,
    reference_clusters: Vec<ReferenceCluster>,
    /// The profile of the whole window.
    pub global_profile: ClusterProfile,
    /// `global_profile` in the last stable state.
    reference_global_profile: ClusterProfile,
    /// The highest ID that a reference has had. Higher IDs, of transient clusters, are reused.
    max_reference_id: ClusterId,
    pending_transition: Option<PendingTransition>,
    last_report_row: u64,
    /// The row at which a move was last reported.
    last_move_row: Option<u64>,
}

impl TransitionTracker {
    /// Replaces the clusters with those in `profiles`, and assigns their IDs from `lineage`.
    pub fn update_clusters(
        &mut self,
        global_profile: ClusterProfile,
        profiles: Vec<ClusterProfile>,
        lineage: &ClusterLineage,
    ) {
        self.global_profile = global_profile;
        let previous_clusters = std::mem::take(&mut self.clusters);
        let mut used_ids: Vec<ClusterId> = lineage.matched_ids.iter().flatten().copied().collect();
        for (index, profile) in profiles.into_iter().enumerate() {
            let previous =
                lineage.matched_ids[index].and_then(|id| find_cluster(&previous_clusters, id));
            let (id, parent_id) = match previous {
                Some(previous) => (previous.id, previous.parent_id),
                None => {
                    (self.find_free_id(&previous_clusters, &used_ids), lineage.parent_ids[index])
                }
            };
            used_ids.push(id);
            self.clusters.push(TrackedCluster { id, profile, parent_id });
        }
        for reference in &mut self.reference_clusters {
            let latest_id = reference.successor_id.unwrap_or(reference.id);
            if let Some(&(_, index)) = lineage.successors.iter().find(|&&(id, _)| id == latest_id) {
                reference.successor_id = Some(self.clusters[index].id);
            }
        }
        // An added cluster and a removed cluster are treated as one cluster that moved.
        while let Some((added_id, removed_id)) = self.compare_clusters().find_nearest_replacement()
        {
            self.replace_id(added_id, removed_id);
        }
        self.resolve_color_conflicts(&previous_clusters);
    }

    /// Returns whether a difference from the references awaits confirmation.
    pub fn has_pending_transition(&self) -> bool {
        self.pending_transition.is_some()
    }

    /// Makes the current clusters the references, without reporting a transition.
    pub fn reset_references(&mut self) {
        self.reference_clusters =
            self.clusters.iter().map(ReferenceCluster::from_tracked).collect();
        self.reference_global_profile.clone_from(&self.global_profile);
        let ids = self.clusters.iter().map(|cluster| cluster.id);
        self.max_reference_id = ids.fold(self.max_reference_id, ClusterId::max);
        self.pending_transition = None;
    }

    /// Returns the transitions that are confirmed at `row`. `drift_start_row` is the start of the
    /// recent drift, if there is one.
    pub fn detect_transitions(
        &mut self,
        row: u64,
        drift_start_row: Option<u64>,
    ) -> Vec<Transition> {
        self.update_references_in_cooldown(row);
        let comparison = ClusterComparison::new(&self.reference_clusters, &self.clusters);
        if !comparison.has_structure_change() && !comparison.has_moved_cluster() {
            self.pending_transition = None;
            if drift_start_row.is_none() {
                self.update_reference_fractions();
            }
            return Vec::new();
        }
        let has_recent_move =
            self.last_move_row.is_some_and(|move_row| row - move_row <= RECENT_MOVE_ROWS);
        if drift_start_row.is_none()
            && !has_recent_move
            && !self.global_profile.differs_significantly_from(&self.reference_global_profile)
        {
            // The distribution is unchanged, so this is only another partition of it.
            if comparison.has_structure_change() {
                self.reset_references();
            }
            self.pending_transition = None;
            return Vec::new();
        }
        let pending = self.pending_transition.get_or_insert(PendingTransition::new(row));
        if let Some(drift_start_row) = drift_start_row {
            pending.start_row = pending.start_row.min(drift_start_row.max(self.last_report_row));
        }
        if !pending.poll_confirmation(&self.clusters, row) {
            return Vec::new();
        }
        let transitions = comparison.classify_transitions(row, has_recent_move);
        self.record_report(&transitions, row);
        transitions
    }

    fn compare_clusters(&self) -> ClusterComparison<'_> {
        ClusterComparison::new(&self.reference_clusters, &self.clusters)
    }

    /// Returns the lowest ID above `max_reference_id` that is not in `previous_clusters`, and whose
    /// palette color differs from those of `used_ids`.
    fn find_free_id(
        &self,
        previous_clusters: &[TrackedCluster],
        used_ids: &[ClusterId],
    ) -> ClusterId {
        let mut id = self.max_reference_id + 1;
        while find_cluster(previous_clusters, id).is_some()
            || used_ids.iter().any(|used_id| used_id % PALETTE_SIZE == id % PALETTE_SIZE)
        {
            id += 1;
        }
        id
    }

    /// Gives a new ID to each added cluster whose color a restored ID has taken. The references
    /// were current together, so no two of them conflict.
    fn resolve_color_conflicts(&mut self, previous_clusters: &[TrackedCluster]) {
        for index in 0..self.clusters.len() {
            let used_ids: Vec<ClusterId> = self.clusters.iter().map(|cluster| cluster.id).collect();
            let id = used_ids[index];
            let has_conflict = (used_ids.iter())
                .any(|&other_id| other_id != id && other_id % PALETTE_SIZE == id % PALETTE_SIZE);
            if has_conflict && find_reference(&self.reference_clusters, id).is_none() {
                self.replace_id(id, self.find_free_id(previous_clusters, &used_ids));
            }
        }
    }

    /// Gives the cluster `old_id` the ID `new_id`, which can be a removed reference's, and updates
    /// all links.
    fn replace_id(&mut self, old_id: ClusterId, new_id: ClusterId) {
        let map_id = |id: ClusterId| if id == old_id { new_id } else { id };
        for cluster in &mut self.clusters {
            cluster.id = map_id(cluster.id);
            cluster.parent_id = cluster.parent_id.map(map_id);
        }
        for reference in &mut self.reference_clusters {
            reference.successor_id =
                reference.successor_id.filter(|_| reference.id != new_id).map(map_id);
        }
    }

    /// Resets the references after a report, and starts a cooldown for the reported clusters.
    fn record_report(&mut self, transitions: &[Transition], row: u64) {
        self.last_report_row = row;
        if transitions.iter().any(|transition| transition.kind == TransitionKind::Move) {
            self.last_move_row = Some(row);
        }
        let previous_references = std::mem::take(&mut self.reference_clusters);
        self.reset_references();
        for reference in &mut self.reference_clusters {
            let id = reference.id;
            let involves_cluster =
                |transition: &Transition| transition.cluster == id || transition.other == Some(id);
            if transitions.iter().any(involves_cluster) {
                reference.cooldown_end_row = row + TRANSITION_COOLDOWN_ROWS;
            } else if let Some(previous) = find_reference(&previous_references, id) {
                reference.cooldown_end_row = previous.cooldown_end_row;
            }
        }
    }

    /// Moves each reference in cooldown to its cluster, so that one move is not reported twice.
    fn update_references_in_cooldown(&mut self, row: u64) {
        for reference in &mut self.reference_clusters {
            if row <= reference.cooldown_end_row
                && let Some(cluster) = find_cluster(&self.clusters, reference.id)
                && cluster.profile.compute_distance(&reference.profile) > COOLDOWN_MOVE_THRESHOLD
            {
                reference.profile.feature_moments.clone_from(&cluster.profile.feature_moments);
                reference.cooldown_end_row = row + TRANSITION_COOLDOWN_ROWS;
            }
        }
    }

    fn update_reference_fractions(&mut self) {
        for reference in &mut self.reference_clusters {
            if let Some(cluster) = find_cluster(&self.clusters, reference.id) {
                reference.profile.fraction = cluster.profile.fraction;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::{Block, FeatureKind};

    /// Returns a cluster with a standard deviation of 1 around `center`.
    fn build_cluster(id: ClusterId, center: f64, fraction: f64) -> TrackedCluster {
        let values = (0..1000).map(|row| center + [-1.0, 1.0][row % 2]).collect();
        let block = Block { columns: vec![values], labels: vec![None; 1000] };
        let indices = Vec::from_iter(0..1000);
        let profile = ClusterProfile::from_rows(&[FeatureKind::Numeric], block.as_rows(), &indices);
        let profile = ClusterProfile { fraction, recent_fraction: fraction, ..profile };
        TrackedCluster { id, profile, parent_id: None }
    }

    #[test]
    fn restored_id_does_not_share_color() {
        // Cluster 1 is missing, and cluster 17 has its color when a cluster returns to its center.
        let [original, distant] = [build_cluster(1, 0.0, 0.5), build_cluster(17, 50.0, 0.5)];
        let mut tracker = TransitionTracker {
            reference_clusters: vec![ReferenceCluster::from_tracked(&original)],
            clusters: vec![distant.clone()],
            max_reference_id: 16,
            ..TransitionTracker::default()
        };
        let lineage = ClusterLineage {
            matched_ids: vec![Some(17), None],
            parent_ids: vec![None; 2],
            successors: Vec::new(),
        };
        let profiles = vec![distant.profile, original.profile];
        tracker.update_clusters(ClusterProfile::default(), profiles, &lineage);
        assert_eq!(Vec::from_iter(tracker.clusters.iter().map(|cluster| cluster.id)), [18, 1]);
    }

    #[test]
    fn distant_cluster_does_not_split_from_moved_cluster() {
        use TransitionKind::{Appear, Move, Split};
        let references = [ReferenceCluster::from_tracked(&build_cluster(1, 0.0, 1.0))];
        for (center, expected) in [(-4.0, &[Split][..]), (-60.0, &[Appear, Move])] {
            let clusters = [build_cluster(1, 4.0, 0.5), build_cluster(2, center, 0.5)];
            let transitions =
                ClusterComparison::new(&references, &clusters).classify_transitions(0, true);
            assert_eq!(Vec::from_iter(transitions.iter().map(|x| x.kind)), expected);
        }
    }
}

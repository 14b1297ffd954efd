//! The stream clusterer: assigns rows, detects drift, and reclusters its window.

use super::assignment::{ClusterAssignment, append_assignments};
use super::cluster_id::ClusterId;
use super::features::FeatureSpace;
use super::mixture::{GaussianMixture, MicroCluster, MicroClusterIndex, MixtureScores, group_rows};
use super::partition::WindowPartition;
use super::recluster_schedule::{ReclusterSchedule, SHORT_WINDOW_ROWS, STEP_ROWS, WARM_UP_ROWS};
use super::tracking::{
    ClusterLineage, ClusterProfile, Transition, TransitionTracker, WindowProfile,
};
use super::validity::compute_representative_silhouette;
use super::window::ClusteringWindow;
use crate::data::{FeatureKind, Rows, SeededRng};
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

/// The seed is fixed, so the clusters depend on the rows alone.
const RNG_SEED: u64 = 0;

/// The number of reclusterings of a table. They replace the iterations that further rows of a stream
/// would trigger.
const TABLE_RECLUSTER_COUNT: usize = 8;

/// The tests for gradual drift and for inactive micro-clusters run at this interval.
const GRADUAL_TEST_INTERVAL_STEPS: usize = 2;

/// Between reclusterings, the window is trimmed only when it has this many excess rows, because
/// trimming moves every retained row.
const MAX_EXCESS_WINDOW_ROWS: usize = 2 * SHORT_WINDOW_ROWS;

/// The number of newest rows in the baseline of the drift test.
const BASELINE_ROWS: usize = 2 * SHORT_WINDOW_ROWS;

/// Finds the clusters in a stream in bounded memory, and reports their transitions.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clusterer {
    feature_kinds: Vec<FeatureKind>,
    window: ClusteringWindow,
    feature_space: FeatureSpace,
    micro_clusters: Vec<MicroCluster>,
    /// For each micro-cluster, its index in `tracker.clusters`.
    cluster_indices: Vec<usize>,
    tracker: TransitionTracker,
    schedule: ReclusterSchedule,
    /// The profile of the newest rows at the last reclustering. They are assigned in the same way
    /// as new rows, so that the two are comparable.
    baseline: WindowProfile,
    rng: SeededRng,
}

impl Clusterer {
    /// The clusters change only when the row count is a multiple of this.
    pub const STEP_ROWS: usize = STEP_ROWS;

    /// These first rows define the initial clusters, and have no transitions.
    pub const WARM_UP_ROWS: u64 = WARM_UP_ROWS;

    /// Creates a clusterer for rows with `feature_kinds`.
    pub fn new(feature_kinds: Vec<FeatureKind>) -> Self {
        Self {
            window: ClusteringWindow::new(feature_kinds.len()),
            feature_kinds,
            feature_space: FeatureSpace::default(),
            micro_clusters: Vec::new(),
            cluster_indices: Vec::new(),
            tracker: TransitionTracker::default(),
            schedule: ReclusterSchedule::default(),
            baseline: WindowProfile::default(),
            rng: SeededRng::seed_from_u64(RNG_SEED),
        }
    }

    /// Clusters `rows`, which are in random order, as one window.
    pub fn from_table(feature_kinds: Vec<FeatureKind>, rows: Rows) -> Self {
        let mut clusterer = Self::new(feature_kinds);
        clusterer.window.extend(rows, std::iter::repeat_n(None, rows.len()));
        for _ in 0..TABLE_RECLUSTER_COUNT {
            clusterer.recluster();
        }
        clusterer
    }

    /// Assigns `rows` to the current clusters, and appends the results to `assignments`.
    pub fn assign_rows(&self, rows: Rows, assignments: &mut Vec<ClusterAssignment>) {
        if self.micro_clusters.is_empty() {
            assignments.extend(std::iter::repeat_n(ClusterAssignment::default(), rows.len()));
            return;
        }
        let points = self.feature_space.transform_rows(rows);
        let scores = MixtureScores::new(&self.micro_clusters, &points);
        append_assignments(&scores, |index| self.get_cluster_id(index), assignments);
    }

    /// Appends the assignment of each row to `assignments` before training on it, and returns the
    /// confirmed transitions. Labels are stored in the window, but never read.
    pub fn test_then_train(
        &mut self,
        mut rows: Rows,
        assignments: &mut Vec<ClusterAssignment>,
    ) -> Vec<Transition> {
        let mut transitions = Vec::new();
        while !rows.is_empty() {
            let rows_until_step = STEP_ROWS - (self.schedule.row_count % STEP_ROWS as u64) as usize;
            let batch = rows.slice(0..rows.len().min(rows_until_step));
            let start = assignments.len();
            self.assign_rows(batch, assignments);
            self.window.extend(batch, iter_micro_cluster_indices(&assignments[start..]));
            self.schedule.row_count += batch.len() as u64;
            if batch.len() == rows_until_step {
                transitions.extend(self.run_step());
            }
            rows = rows.slice(batch.len()..rows.len());
        }
        transitions
    }

    /// Returns whether a drift is recent, or the clusters have a change that is not yet reported.
    pub fn is_changing(&self) -> bool {
        self.tracker.has_pending_transition() || self.schedule.get_recent_drift_start().is_some()
    }

    /// Returns each cluster's ID and fraction of the window, sorted by ID.
    pub fn get_cluster_fractions(&self) -> Vec<(ClusterId, f64)> {
        let clusters = self.tracker.clusters.iter();
        let mut fractions: Vec<_> =
            clusters.map(|cluster| (cluster.id, cluster.profile.fraction)).collect();
        fractions.sort_by_key(|&(id, _)| id);
        fractions
    }

    /// Returns every feature index, in ascending order of within-cluster over total variance.
    pub fn rank_features_by_separation(&self) -> Vec<usize> {
        let profiles = self.tracker.clusters.iter().map(|cluster| &cluster.profile);
        self.tracker.global_profile.rank_features_by_separation(profiles, self.feature_kinds.len())
    }

    /// Returns the number of micro-clusters in the current clusters.
    pub fn count_micro_clusters(&self) -> usize {
        self.micro_clusters.len()
    }

    /// Returns the rows of the window, oldest first.
    pub fn get_window_rows(&self) -> Rows<'_> {
        self.window.get_rows()
    }

    /// Returns the indices of the selected features, in descending order of relevance.
    pub fn get_selected_features(&self) -> Vec<usize> {
        self.feature_space.iter_feature_indices().collect()
    }

    /// Estimates the silhouette from the micro-clusters alone. It needs two clusters.
    pub fn compute_representative_silhouette(&self) -> Option<f64> {
        compute_representative_silhouette(&self.micro_clusters, &self.cluster_indices)
    }

    fn get_cluster_id(&self, micro_cluster_index: usize) -> ClusterId {
        self.tracker.clusters[self.cluster_indices[micro_cluster_index]].id
    }

    /// Returns each cluster's indices in `assignments`.
    fn group_rows_by_cluster(&self, assignments: &[MicroClusterIndex]) -> Vec<Vec<usize>> {
        group_rows(assignments, self.tracker.clusters.len(), |index| self.cluster_indices[index])
    }

    /// Tests for drift at the end of a step, and reclusters if that is due.
    fn run_step(&mut self) -> Vec<Transition> {
        if self.schedule.is_warming_up() {
            self.recluster();
            self.tracker.reset_references();
            return Vec::new();
        }
        self.detect_drift();
        let is_due = self.schedule.is_recluster_due(self.tracker.has_pending_transition());
        let window_size = self.schedule.get_window_size();
        if is_due || self.window.len() >= window_size + MAX_EXCESS_WINDOW_ROWS {
            self.window.retain_newest(window_size);
        }
        if !is_due {
            return Vec::new();
        }
        self.recluster();
        let drift_start_row = self.schedule.get_recent_drift_start();
        self.tracker.detect_transitions(self.schedule.row_count, drift_start_row)
    }

    /// Records a change if the newest rows differ from the baseline, or a micro-cluster is evicted.
    fn detect_drift(&mut self) {
        let step_count = self.schedule.count_steps_since_recluster() as usize;
        let is_gradual_test_due = step_count.is_multiple_of(GRADUAL_TEST_INTERVAL_STEPS);
        // The last step shows an abrupt drift, and the steps since the reclustering a gradual one.
        let has_changed = self.differs_from_baseline(STEP_ROWS)
            || (is_gradual_test_due
                && self.differs_from_baseline(SHORT_WINDOW_ROWS.min(step_count * STEP_ROWS)));
        let is_eviction_due =
            has_changed || is_gradual_test_due || self.schedule.get_recent_drift_start().is_some();
        let has_evicted =
            is_eviction_due && self.window.evict_inactive_micro_clusters(self.micro_clusters.len());
        if has_changed || has_evicted {
            self.schedule.record_change();
        }
    }

    /// Returns whether the newest `row_count` rows differ from the baseline.
    fn differs_from_baseline(&self, row_count: usize) -> bool {
        let assignments = &self.window.assignments[self.window.len().saturating_sub(row_count)..];
        self.baseline.differs_from(&self.compute_window_profile(assignments))
    }

    /// Returns the profile of the newest `assignments.len()` rows, which have `assignments`.
    fn compute_window_profile(&self, assignments: &[MicroClusterIndex]) -> WindowProfile {
        let rows = self.window.get_rows().take_last(assignments.len());
        WindowProfile::from_rows(
            &self.feature_kinds,
            rows,
            &self.group_rows_by_cluster(assignments),
        )
    }

    /// Refits the feature space, the micro-clusters and the clusters to the window.
    fn recluster(&mut self) {
        let assignments = std::mem::take(&mut self.window.assignments);
        let previous_ids: Vec<Option<ClusterId>> = assignments
            .iter()
            .map(|assignment| assignment.map(|index| self.get_cluster_id(index.into())))
            .collect();
        let (kinds, rows) = (&self.feature_kinds, self.window.get_rows());
        let (feature_space, points) = self.feature_space.fit_transform(kinds, rows, &mut self.rng);
        let mixture = GaussianMixture::fit(points, assignments, &mut self.rng);
        let partition =
            WindowPartition::from_mixture(&mixture, &previous_ids, self.schedule.is_warming_up());

        self.tracker.update_clusters(
            ClusterProfile::from_rows(kinds, rows, &Vec::from_iter(0..rows.len())),
            WindowProfile::from_rows(kinds, rows, &partition.cluster_rows).cluster_profiles,
            &ClusterLineage::from_memberships(&partition.cluster_rows, &previous_ids),
        );
        self.feature_space = feature_space;
        self.micro_clusters = partition.micro_clusters;
        self.cluster_indices = partition.cluster_indices;
        self.window.assignments = partition.assignments;
        self.schedule.last_recluster_row = self.schedule.row_count;
        self.baseline = self.compute_baseline();
    }

    fn compute_baseline(&self) -> WindowProfile {
        let mut assignments = Vec::new();
        self.assign_rows(self.window.get_rows().take_last(BASELINE_ROWS), &mut assignments);
        self.compute_window_profile(&Vec::from_iter(iter_micro_cluster_indices(&assignments)))
    }
}

fn iter_micro_cluster_indices(
    assignments: &[ClusterAssignment],
) -> impl Iterator<Item = MicroClusterIndex> {
    assignments.iter().map(|assignment| assignment.micro_cluster_index)
}

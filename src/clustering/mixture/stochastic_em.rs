//! Fits the mixture to the window by stochastic expectation-maximization (EM), with merge and split
//! moves. Each iteration samples one micro-cluster for each row from the row's posterior.

use super::membership::{MIN_NEW_CLUSTER_ROWS, MicroClusterIndex, group_rows};
use super::micro_cluster::MicroCluster;
use super::scores::MixtureScores;
use super::split::{MicroClusterSplit, SplitTest};
use crate::clustering::features::{ScaledPoints, gather_values};
use crate::data::SeededRng;
use crate::statistics::compute_mean_and_std_dev;
use rand::RngExt;
use rand_distr::StandardNormal;

/// The number of micro-clusters at which splitting stops.
const MAX_MICRO_CLUSTERS: usize = 32;

/// A micro-cluster with fewer rows is removed, and its rows become outliers.
const MIN_MICRO_CLUSTER_ROWS: usize = 6;

/// The number of half-lives of a row's weight that the window spans.
const HALF_LIVES_PER_WINDOW: f32 = 2.0;

/// The weight of the oldest row. It gives a mean weight near 1, so weights approximate row counts.
const OLDEST_ROW_WEIGHT: f32 = 0.45;

/// The maximum depth of recursive splits in one fit, which can turn 1 micro-cluster into 32.
const MAX_SPLIT_DEPTH: usize = 5;

/// A split or merge test reads at most this many of the newest rows, which bounds its time.
const MAX_SPLIT_TEST_ROWS: usize = 1200;

/// Micro-clusters that are this many standard deviations apart are not tested for a merge.
const MAX_MERGE_DISTANCE: f32 = 6.0;

/// A pair with a lower split score is merged. A split needs 1, and the hysteresis keeps a
/// borderline pair from alternating.
const MERGE_SCORE_THRESHOLD: f32 = 0.6;

/// The micro-clusters, and the assignment of the window's rows to them.
pub struct GaussianMixture<'a> {
    pub points: ScaledPoints,
    pub micro_clusters: Vec<MicroCluster>,
    assignments: Vec<MicroClusterIndex>,
    row_weights: Vec<f32>,
    rng: &'a mut SeededRng,
}

impl<'a> GaussianMixture<'a> {
    /// Fits a mixture to `points`, which are in arrival order, starting from `assignments`.
    pub fn fit(
        points: ScaledPoints,
        assignments: Vec<MicroClusterIndex>,
        rng: &'a mut SeededRng,
    ) -> Self {
        let has_nulls = points.null_masks.iter().any(|&null_mask| null_mask != 0);
        let row_weights = compute_fading_weights(points.len());
        let mut mixture =
            Self { points, micro_clusters: Vec::new(), assignments, row_weights, rng };
        mixture.create_outlier_micro_cluster();
        if has_nulls {
            mixture.impute_from_marginals();
        }
        mixture.fit_micro_clusters();
        mixture.run_em_iteration();
        if has_nulls {
            // The marginal imputation ignores correlations, so it needs a further iteration.
            mixture.run_em_iteration();
        }
        mixture.merge_redundant_micro_clusters();
        mixture.split_recursively();
        mixture
    }

    /// Returns the row indices of each micro-cluster, oldest first.
    pub fn group_rows_by_micro_cluster(&self) -> Vec<Vec<usize>> {
        group_rows(&self.assignments, self.count_groups(), |index| index)
    }

    /// Returns the number of micro-clusters, including those that have rows but are not yet fitted.
    fn count_groups(&self) -> usize {
        let max_index = self.assignments.iter().flatten().max();
        max_index.map_or(0, |&index| usize::from(index) + 1).max(self.micro_clusters.len())
    }

    /// Assigns the outliers to a new micro-cluster, if there are enough of them.
    fn create_outlier_micro_cluster(&mut self) {
        let new_index = self.count_groups();
        let outlier_count = self.assignments.iter().filter(|index| index.is_none()).count();
        if outlier_count >= MIN_NEW_CLUSTER_ROWS && new_index <= MAX_MICRO_CLUSTERS {
            for assignment in &mut self.assignments {
                assignment.get_or_insert(new_index as u8);
            }
        }
    }

    /// Samples each missing value from a Gaussian that is fitted to the observed values of its axis
    /// in its micro-cluster.
    fn impute_from_marginals(&mut self) {
        for rows in self.group_rows_by_micro_cluster() {
            for (axis, values) in self.points.numeric_axes.iter_mut().enumerate() {
                let (observed_rows, null_rows): (Vec<usize>, Vec<usize>) =
                    rows.iter().partition(|&&row| self.points.null_masks[row] & (1 << axis) == 0);
                let (mean, std_dev) =
                    compute_mean_and_std_dev(&gather_values(values, &observed_rows));
                for row in null_rows {
                    values[row] = mean + std_dev * self.rng.sample::<f32, _>(StandardNormal);
                }
            }
        }
    }

    /// Runs one iteration, and returns the previous index of each remaining micro-cluster.
    fn run_em_iteration(&mut self) -> Vec<usize> {
        self.sample_assignments();
        self.fit_micro_clusters()
    }

    /// Samples each row's micro-cluster, and then its missing values from that micro-cluster.
    fn sample_assignments(&mut self) {
        let scores = MixtureScores::new(&self.micro_clusters, &self.points);
        for (row, index) in scores.sample_indices(self.rng).into_iter().enumerate() {
            let index = index as usize;
            self.assignments[row] = scores.assign_unless_outlier(row, index);
            if self.assignments[row].is_some() && self.points.null_masks[row] != 0 {
                self.micro_clusters[index].impute_null_values(&mut self.points, row, self.rng);
            }
        }
    }

    /// Fits each micro-cluster to its rows, and removes those with too few. Returns the previous
    /// index of each remaining micro-cluster.
    fn fit_micro_clusters(&mut self) -> Vec<usize> {
        let groups = self.group_rows_by_micro_cluster();
        let mut previous_indices = Vec::new();
        self.micro_clusters.clear();
        for (previous_index, rows) in groups.iter().enumerate() {
            let is_retained = rows.len() >= MIN_MICRO_CLUSTER_ROWS;
            self.assign_rows(rows, is_retained.then_some(previous_indices.len() as u8));
            if is_retained {
                let points = self.points.select_rows(rows);
                let weights = gather_values(&self.row_weights, rows);
                self.micro_clusters.push(MicroCluster::fit(&points, &weights));
                previous_indices.push(previous_index);
            }
        }
        previous_indices
    }

    fn assign_rows(&mut self, rows: &[usize], assignment: MicroClusterIndex) {
        rows.iter().for_each(|&row| self.assignments[row] = assignment);
    }

    /// Merges each pair of neighbors that scores below [`MERGE_SCORE_THRESHOLD`]. At capacity, the
    /// lowest-scoring pairs are merged regardless, so that a split remains possible.
    fn merge_redundant_micro_clusters(&mut self) {
        let groups = self.group_rows_by_micro_cluster();
        let mut scored_pairs = Vec::new();
        for (first, second) in self.match_nearest_pairs() {
            let mut rows = [groups[first].as_slice(), &groups[second]].concat();
            rows.sort();
            let points = self.select_test_points(&rows);
            let (score, _) = SplitTest::new(&points)
                .score_pair(&self.micro_clusters[first], &self.micro_clusters[second]);
            scored_pairs.push((score, first, second));
        }
        scored_pairs.sort_by(|(left, ..), (right, ..)| left.total_cmp(right));
        let redundant_count =
            scored_pairs.partition_point(|&(score, ..)| score < MERGE_SCORE_THRESHOLD);
        let excess_count = self.micro_clusters.len().saturating_sub(MAX_MICRO_CLUSTERS - 1);
        let merge_count = redundant_count.max(excess_count);
        for &(_, first, second) in scored_pairs.iter().take(merge_count) {
            self.assign_rows(&groups[second], Some(first as u8));
        }
        if merge_count > 0 {
            self.fit_micro_clusters();
        }
    }

    /// Returns disjoint pairs of indices, matched greedily in ascending order of distance.
    fn match_nearest_pairs(&self) -> Vec<(usize, usize)> {
        let mut candidates = Vec::new();
        for (second, second_cluster) in self.micro_clusters.iter().enumerate() {
            for (first, first_cluster) in self.micro_clusters[..second].iter().enumerate() {
                candidates.push((first_cluster.estimate_distance(second_cluster), first, second));
            }
        }
        candidates.sort_by(|(left, ..), (right, ..)| left.total_cmp(right));
        let mut is_matched = vec![false; self.micro_clusters.len()];
        let mut pairs = Vec::new();
        for (distance, first, second) in candidates {
            if distance < MAX_MERGE_DISTANCE && !is_matched[first] && !is_matched[second] {
                (is_matched[first], is_matched[second]) = (true, true);
                pairs.push((first, second));
            }
        }
        pairs
    }

    /// Tries to split every micro-cluster, and then the results of each successful split.
    fn split_recursively(&mut self) {
        let mut candidate_indices: Vec<usize> = (0..self.micro_clusters.len()).collect();
        for _ in 0..MAX_SPLIT_DEPTH {
            let split_indices = self.split_micro_clusters(&candidate_indices);
            if split_indices.is_empty() {
                break;
            }
            let previous_indices = self.run_em_iteration();
            candidate_indices = (0..previous_indices.len())
                .filter(|&index| split_indices.contains(&previous_indices[index]))
                .collect();
        }
    }

    /// Applies the best splits among `candidate_indices`, up to [`MAX_MICRO_CLUSTERS`], and returns
    /// the indices of the resulting micro-clusters. It does not reassign the rows.
    fn split_micro_clusters(&mut self, candidate_indices: &[usize]) -> Vec<usize> {
        let max_split_count = MAX_MICRO_CLUSTERS.saturating_sub(self.micro_clusters.len());
        if max_split_count == 0 {
            return Vec::new();
        }
        let groups = self.group_rows_by_micro_cluster();
        let mut splits: Vec<(usize, MicroClusterSplit)> = Vec::new();
        for &index in candidate_indices {
            if groups[index].len() >= 2 * MIN_NEW_CLUSTER_ROWS {
                let points = self.select_test_points(&groups[index]);
                let split = SplitTest::new(&points).find_split(self.rng);
                splits.extend(split.map(|split| (index, split)));
            }
        }
        splits.sort_by(|(_, left), (_, right)| right.score.total_cmp(&left.score));
        let mut split_indices = Vec::new();
        for (index, split) in splits.into_iter().take(max_split_count) {
            // The components were fitted to unweighted rows, and possibly to a subset.
            let [mut first, mut second] = split.components;
            let factor = self.micro_clusters[index].weight / (first.weight + second.weight);
            first.scale_weight(factor);
            second.scale_weight(factor);
            split_indices.extend([index, self.micro_clusters.len()]);
            self.micro_clusters[index] = first;
            self.micro_clusters.push(second);
        }
        split_indices
    }

    /// Copies the newest [`MAX_SPLIT_TEST_ROWS`] of the ascending `rows`.
    fn select_test_points(&self, rows: &[usize]) -> ScaledPoints {
        self.points.select_rows(&rows[rows.len().saturating_sub(MAX_SPLIT_TEST_ROWS)..])
    }
}

/// Returns weights that grow exponentially from the oldest of `row_count` rows to the newest.
fn compute_fading_weights(row_count: usize) -> Vec<f32> {
    let growth_factor = libm::exp2f(HALF_LIVES_PER_WINDOW / row_count as f32);
    std::iter::successors(Some(OLDEST_ROW_WEIGHT), |weight| Some(weight * growth_factor))
        .take(row_count)
        .collect()
}

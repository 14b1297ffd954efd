//! The two kinds of function from rows to clusters, and the choice between them for a table.
//!
//! The mixture finds the number of clusters, and clusters of any shape. But every combination of a
//! few discrete columns is a mode, so it fragments many real tables. Those get k-means.

use super::cluster_id::ClusterId;
use super::clusterer::Clusterer;
use super::k_means::{Centroid, EuclideanPoints, EuclideanSpace};
use crate::data::{FeatureKind, Rows, SeededRng};
use rand::SeedableRng;
use std::ops::RangeInclusive;

/// The seed is fixed, so the clusters depend on the rows alone.
const RNG_SEED: u64 = 0;

/// A table is fitted to a sample of at most this many rows and cells, which bounds the time. A
/// cluster of the minimum size, 1%, has 80 rows in it.
const MAX_FIT_ROWS: usize = 8000;
const MAX_FIT_CELLS: usize = 1_000_000;

/// The cluster counts that k-means tries when the mixture has more than the last of them.
const SEGMENT_COUNTS: RangeInclusive<usize> = 3..=6;

/// A mixture with at least this Euclidean silhouette is kept, however many clusters it has.
const DISTINCT_SILHOUETTE: f64 = 0.6;

/// A mixture is also kept if each cluster is one Gaussian, and they have this many rows on average.
/// Irrelevant features lower the Euclidean silhouette of such clusters, and fewer rows overfit.
const MIN_GAUSSIAN_CLUSTER_ROWS: usize = 100;

/// A mixture with the requested count is kept if its smallest cluster has this fraction of the mean
/// size. Otherwise it may be one cluster and a few fragments, and must beat k-means.
const MIN_BALANCED_SIZE_RATIO: f64 = 0.25;

/// The cluster of one row.
#[derive(Clone, Copy, Default)]
pub struct RowMembership {
    /// `None` for an outlier.
    pub cluster_id: Option<ClusterId>,
    /// The simplified silhouette, which needs two clusters.
    pub silhouette: Option<f32>,
}

/// A function from rows to clusters.
#[derive(Clone)]
pub enum Partitioner {
    /// The most likely micro-cluster's cluster.
    Mixture(Box<Clusterer>),
    /// The nearest centroid. The IDs are the indices plus 1.
    Centroids(EuclideanSpace, Vec<Centroid>),
}

impl Partitioner {
    /// Clusters `rows`, which are in random order and not empty. With a `cluster_count`, the result
    /// has that many clusters, or one for each distinct row if those are fewer.
    pub fn fit_table(kinds: &[FeatureKind], rows: Rows, cluster_count: Option<usize>) -> Self {
        let max_rows = MAX_FIT_ROWS.min(MAX_FIT_CELLS / kinds.len().max(1)).max(1);
        let sample = rows.take_last(max_rows);
        let clusterer = Clusterer::from_table(kinds.to_vec(), sample);
        let micro_cluster_count = clusterer.count_micro_clusters();
        let mixture = Self::Mixture(Box::new(clusterer));
        let groups = group_rows_by_cluster(&mixture.assign_rows(sample));
        let mixture_groups: Vec<Vec<usize>> = groups.into_iter().map(|(_, rows)| rows).collect();
        let mixture_count = mixture_groups.len();
        let is_gaussian = micro_cluster_count == mixture_count
            && sample.len() >= MIN_GAUSSIAN_CLUSTER_ROWS * mixture_count;
        let is_acceptable = match cluster_count {
            Some(count) => count == mixture_count && is_balanced(&mixture_groups),
            None => mixture_count > 0 && (mixture_count <= *SEGMENT_COUNTS.end() || is_gaussian),
        };
        if is_acceptable {
            return mixture;
        }

        let space = EuclideanSpace::fit(kinds, rows);
        let points = space.transform_rows(sample);
        let rng = &mut SeededRng::seed_from_u64(RNG_SEED);
        let counts = match cluster_count {
            Some(count) => count..=count,
            None if mixture_count == 0 => 1..=1,
            None => SEGMENT_COUNTS,
        };
        let (mut centroids, silhouette) = fit_best_centroids(&points, counts, rng);
        if mixture_count > 1
            && cluster_count.is_none_or(|count| count == mixture_count)
            && points.compute_mean_silhouette(&mixture_groups)
                >= silhouette.min(DISTINCT_SILHOUETTE)
        {
            return mixture;
        }
        if let Some(count) = cluster_count.filter(|&count| centroids.len() < count) {
            // The other distinct rows can be too rare to be in the sample.
            centroids = space.transform_rows(rows).fit_centroids(count, rng);
        }
        Self::Centroids(space, centroids)
    }

    /// Returns the cluster of each of `rows`.
    pub fn assign_rows(&self, rows: Rows) -> Vec<RowMembership> {
        match self {
            Self::Mixture(clusterer) => {
                let mut assignments = Vec::new();
                clusterer.assign_rows(rows, &mut assignments);
                let memberships = assignments.into_iter().map(|assignment| RowMembership {
                    cluster_id: assignment.cluster_id.filter(|_| !assignment.is_outlier()),
                    silhouette: assignment.silhouette,
                });
                memberships.collect()
            }
            Self::Centroids(space, centroids) => {
                let results = space.transform_rows(rows).find_nearest_centroids(centroids);
                let memberships = results.into_iter().map(|nearest| RowMembership {
                    cluster_id: Some(nearest.index as ClusterId + 1),
                    silhouette: nearest.compute_silhouette(),
                });
                memberships.collect()
            }
        }
    }

    /// Returns the indices of the features that the clusters depend on.
    pub fn get_feature_indices(&self) -> Vec<usize> {
        match self {
            Self::Mixture(clusterer) => clusterer.get_selected_features(),
            Self::Centroids(space, _) => space.iter_feature_indices().collect(),
        }
    }

    /// Estimates the silhouette from the micro-clusters alone, if there are any.
    pub fn compute_representative_silhouette(&self) -> Option<f64> {
        match self {
            Self::Mixture(clusterer) => clusterer.compute_representative_silhouette(),
            Self::Centroids(..) => None,
        }
    }
}

/// Returns the ID and the ascending row indices of each cluster that has rows, sorted by ID.
pub fn group_rows_by_cluster(memberships: &[RowMembership]) -> Vec<(ClusterId, Vec<usize>)> {
    let mut groups = std::collections::BTreeMap::<_, Vec<usize>>::new();
    for (row, membership) in memberships.iter().enumerate() {
        if let Some(cluster_id) = membership.cluster_id {
            groups.entry(cluster_id).or_default().push(row);
        }
    }
    groups.into_iter().collect()
}

fn is_balanced(groups: &[Vec<usize>]) -> bool {
    let mean_size = groups.iter().map(Vec::len).sum::<usize>() as f64 / groups.len() as f64;
    groups.iter().all(|rows| rows.len() as f64 >= MIN_BALANCED_SIZE_RATIO * mean_size)
}

/// Returns the centroids of the one of `counts` with the highest silhouette, and that silhouette.
fn fit_best_centroids(
    points: &EuclideanPoints,
    counts: RangeInclusive<usize>,
    rng: &mut SeededRng,
) -> (Vec<Centroid>, f64) {
    let fits = counts.map(|count| {
        let centroids = points.fit_centroids(count, rng);
        let silhouette = points.compute_mean_silhouette(&points.group_rows(&centroids).0);
        (centroids, silhouette)
    });
    fits.max_by(|(_, left), (_, right)| left.total_cmp(right)).unwrap_or_default()
}

//! Joins micro-clusters into clusters, by single linkage over the pairs that no dip separates.

use super::cluster_id::ClusterId;
use super::features::ScaledPoints;
use super::mixture::MicroCluster;
use super::separation::SeparationTest;

/// The maximum number of clusters. A reader could not distinguish more by color.
const MAX_CLUSTERS: usize = 12;

/// A link does not join two clusters if its log density is this far below both of their peaks.
/// This keeps a sparse micro-cluster from chaining dense clusters together.
const MAX_LINK_LOG_DENSITY_DROP: f32 = 1.3;

/// Two micro-clusters, and the result of their separation test.
struct MicroClusterPair {
    first: usize,
    second: usize,
    /// The lower of the two log peak densities.
    log_density: f32,
    test: SeparationTest,
}

/// Returns the micro-cluster indices of each cluster. For each of `micro_clusters`, `points` has
/// its rows and `previous_ids` has its cluster at the last reclustering.
pub fn agglomerate_micro_clusters(
    micro_clusters: &[MicroCluster],
    points: &[ScaledPoints],
    previous_ids: &[Option<ClusterId>],
) -> Vec<Vec<usize>> {
    let mut pairs = Vec::new();
    for (second, second_cluster) in micro_clusters.iter().enumerate() {
        for (first, first_cluster) in micro_clusters[..second].iter().enumerate() {
            let was_separated = previous_ids[first]
                .zip(previous_ids[second])
                .is_some_and(|(first_id, second_id)| first_id != second_id);
            let test = SeparationTest::run(
                [first_cluster, second_cluster],
                [&points[first], &points[second]],
                was_separated,
            );
            let log_density = first_cluster.log_peak_density.min(second_cluster.log_peak_density);
            pairs.push(MicroClusterPair { first, second, log_density, test });
        }
    }
    let mut sets = MicroClusterSets::new(micro_clusters);
    sets.join_unseparated_pairs(&pairs);
    sets.dissolve_homoscedastic_sets(&pairs);
    sets.join_nearest_pairs_until_limit(pairs);
    sets.iter_roots().map(|root| sets.get_members(root)).collect()
}

/// Disjoint sets of micro-clusters. The root of a set is its densest member.
struct MicroClusterSets<'a> {
    micro_clusters: &'a [MicroCluster],
    /// The root of each micro-cluster's set.
    roots: Vec<usize>,
}

impl<'a> MicroClusterSets<'a> {
    fn new(micro_clusters: &'a [MicroCluster]) -> Self {
        Self { micro_clusters, roots: (0..micro_clusters.len()).collect() }
    }

    /// Joins the pairs that are not separated, in descending order of density.
    fn join_unseparated_pairs(&mut self, pairs: &[MicroClusterPair]) {
        let mut links: Vec<_> = pairs.iter().filter(|pair| !pair.test.is_separated).collect();
        links.sort_by(|left, right| {
            let density_order = right.log_density.total_cmp(&left.log_density);
            density_order.then(left.test.distance.total_cmp(&right.test.distance))
        });
        for link in links {
            let lower_peak = self.get_log_peak(link.first).min(self.get_log_peak(link.second));
            if lower_peak < link.log_density + MAX_LINK_LOG_DENSITY_DROP {
                self.join_pair(link);
            }
        }
    }

    /// Splits each set whose pairs are all homoscedastic into singletons.
    ///
    /// The parts of one curved or skewed cluster differ in covariance. Gaussians of equal
    /// covariance are distinct clusters, even if they overlap too much to have a dip.
    fn dissolve_homoscedastic_sets(&mut self, pairs: &[MicroClusterPair]) {
        let mut is_heteroscedastic = vec![false; self.roots.len()];
        for pair in pairs {
            let root = self.roots[pair.first];
            is_heteroscedastic[root] |=
                root == self.roots[pair.second] && !pair.test.is_homoscedastic;
        }
        for (index, root) in self.roots.iter_mut().enumerate() {
            if !is_heteroscedastic[*root] {
                *root = index;
            }
        }
    }

    /// Joins pairs in ascending order of distance until at most [`MAX_CLUSTERS`] sets remain.
    fn join_nearest_pairs_until_limit(&mut self, mut pairs: Vec<MicroClusterPair>) {
        pairs.sort_by(|left, right| left.test.distance.total_cmp(&right.test.distance));
        for pair in &pairs {
            if self.iter_roots().count() <= MAX_CLUSTERS {
                break;
            }
            self.join_pair(pair);
        }
    }

    fn join_pair(&mut self, pair: &MicroClusterPair) {
        let (mut new_root, mut old_root) = (self.roots[pair.second], self.roots[pair.first]);
        if self.get_log_peak(pair.first) >= self.get_log_peak(pair.second) {
            std::mem::swap(&mut new_root, &mut old_root);
        }
        self.roots.iter_mut().filter(|root| **root == old_root).for_each(|root| *root = new_root);
    }

    /// Returns the log peak density of the set that contains micro-cluster `index`.
    fn get_log_peak(&self, index: usize) -> f32 {
        self.micro_clusters[self.roots[index]].log_peak_density
    }

    fn iter_roots(&self) -> impl Iterator<Item = usize> {
        (0..self.roots.len()).filter(|&index| self.roots[index] == index)
    }

    fn get_members(&self, root: usize) -> Vec<usize> {
        (0..self.roots.len()).filter(|&index| self.roots[index] == root).collect()
    }
}

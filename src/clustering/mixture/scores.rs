//! The expectation step: scores rows against every micro-cluster.

use super::membership::MicroClusterIndex;
use super::micro_cluster::MicroCluster;
use crate::clustering::features::ScaledPoints;
use crate::data::SeededRng;
use crate::statistics::approximate_exp;
use rand::RngExt;

/// The distances from some rows to the micro-clusters.
pub struct MixtureScores<'a> {
    micro_clusters: &'a [MicroCluster],
    /// The squared distances, indexed by micro-cluster and then by row.
    pub squared_distances: Vec<Vec<f32>>,
    /// For each row, the index of the micro-cluster with the highest weighted density.
    pub most_likely_indices: Vec<u32>,
    /// For each row, the logarithm of that density.
    max_log_densities: Vec<f32>,
    /// For each micro-cluster, the maximum squared distance of an inlier.
    outlier_thresholds: Vec<f32>,
}

impl<'a> MixtureScores<'a> {
    pub fn new(micro_clusters: &'a [MicroCluster], points: &ScaledPoints) -> Self {
        let squared_distances: Vec<Vec<f32>> = micro_clusters
            .iter()
            .map(|micro_cluster| micro_cluster.compute_squared_distances(points))
            .collect();
        let mut max_log_densities = vec![f32::MIN; points.len()];
        let mut most_likely_indices = vec![0; points.len()];
        for (index, micro_cluster) in micro_clusters.iter().enumerate() {
            let maxima = max_log_densities.iter_mut().zip(&mut most_likely_indices);
            for ((max, argmax), &distance) in maxima.zip(&squared_distances[index]) {
                // Unconditional stores let the loop vectorize.
                let log_density = micro_cluster.compute_log_density(distance);
                *argmax = if log_density > *max { index as u32 } else { *argmax };
                *max = if log_density > *max { log_density } else { *max };
            }
        }
        let outlier_thresholds =
            micro_clusters.iter().map(MicroCluster::compute_outlier_threshold).collect();
        Self {
            micro_clusters,
            squared_distances,
            most_likely_indices,
            max_log_densities,
            outlier_thresholds,
        }
    }

    /// Returns `index`, unless that micro-cluster does not exist or `row` is an outlier to it.
    pub fn assign_unless_outlier(&self, row: usize, index: usize) -> MicroClusterIndex {
        let is_inlier = self.squared_distances.get(index)?[row] <= self.outlier_thresholds[index];
        is_inlier.then_some(index as u8)
    }

    /// Samples a micro-cluster index for each row from its posterior, by the inverse transform.
    pub fn sample_indices(&self, rng: &mut SeededRng) -> Vec<u32> {
        let row_count = self.max_log_densities.len();
        let mut totals = vec![0.0; row_count];
        let mut cumulative_densities = Vec::with_capacity(self.micro_clusters.len());
        for (micro_cluster, distances) in self.micro_clusters.iter().zip(&self.squared_distances) {
            let rows = distances.iter().zip(&self.max_log_densities);
            for (total, (&distance, max)) in totals.iter_mut().zip(rows) {
                *total += approximate_exp(micro_cluster.compute_log_density(distance) - max);
            }
            cumulative_densities.push(totals.clone());
        }
        let mut draws = totals;
        draws.iter_mut().for_each(|draw| *draw *= rng.random::<f32>());
        // Without the last sum, a draw that equals the total still gives a valid index.
        cumulative_densities.pop();
        let mut indices = vec![0; row_count];
        for sums in &cumulative_densities {
            for ((index, sum), draw) in indices.iter_mut().zip(sums).zip(&draws) {
                *index += u32::from(sum <= draw);
            }
        }
        indices
    }
}

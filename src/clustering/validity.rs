//! Cluster validity indices.

use super::mixture::MicroCluster;
use std::collections::BTreeMap;

/// Returns the simplified silhouette of a row, in `[-1, 1]`, from its squared distances to its
/// assigned cluster and to the nearest other cluster.
pub fn compute_silhouette(assigned_squared_distance: f32, neighbor_squared_distance: f32) -> f32 {
    let assigned = assigned_squared_distance.max(0.0).sqrt();
    let neighbor = neighbor_squared_distance.max(0.0).sqrt();
    (neighbor - assigned) / assigned.max(neighbor).max(f32::MIN_POSITIVE)
}

/// Returns the weighted mean silhouette of a typical row of each of `micro_clusters`, whose
/// clusters are `cluster_indices`. Returns `None` if there are fewer than two clusters.
pub fn compute_representative_silhouette(
    micro_clusters: &[MicroCluster],
    cluster_indices: &[usize],
) -> Option<f64> {
    let members = micro_clusters.iter().zip(cluster_indices);
    let (mut weighted_sum, mut total_weight) = (0.0, 0.0);
    for (micro_cluster, cluster_index) in members.clone() {
        let center_distance = members
            .clone()
            .filter(|&(_, other_index)| other_index != cluster_index)
            .map(|(other, _)| other.compute_squared_distance_to(micro_cluster))
            .reduce(f32::min)?;
        let within_distance = micro_cluster.compute_mean_squared_distance();
        let silhouette = compute_silhouette(within_distance, within_distance + center_distance);
        weighted_sum += f64::from(micro_cluster.weight * silhouette);
        total_weight += f64::from(micro_cluster.weight);
    }
    (total_weight > 0.0).then(|| weighted_sum / total_weight)
}

/// Returns the adjusted Rand index (Hubert and Arabie, 1985) of two partitions, given as one pair
/// of labels for each row. It is 1 for equal partitions and about 0 for independent ones.
/// Returns `None` for fewer than two rows.
pub fn compute_adjusted_rand_index(
    label_pairs: impl IntoIterator<Item = (u32, u32)>,
) -> Option<f64> {
    let mut cell_counts: BTreeMap<(u32, u32), f64> = BTreeMap::new();
    for label_pair in label_pairs {
        *cell_counts.entry(label_pair).or_default() += 1.0;
    }
    let (mut first_counts, mut second_counts) = (BTreeMap::new(), BTreeMap::new());
    for (&(first_label, second_label), count) in &cell_counts {
        *first_counts.entry(first_label).or_default() += count;
        *second_counts.entry(second_label).or_default() += count;
    }
    let total_pairs = count_pairs(cell_counts.values().sum());
    if total_pairs <= 0.0 {
        return None;
    }
    let first_pairs = count_pairs_within_groups(first_counts);
    let second_pairs = count_pairs_within_groups(second_counts);
    let common_pairs = count_pairs_within_groups(cell_counts);
    let expected_pairs = first_pairs * second_pairs / total_pairs;
    let max_excess = (first_pairs + second_pairs) / 2.0 - expected_pairs;
    Some(if max_excess > 0.0 { (common_pairs - expected_pairs) / max_excess } else { 1.0 })
}

fn count_pairs(row_count: f64) -> f64 {
    row_count * (row_count - 1.0) / 2.0
}

fn count_pairs_within_groups<K>(group_sizes: BTreeMap<K, f64>) -> f64 {
    group_sizes.into_values().map(count_pairs).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adjusted_rand_index_matches_worked_example() {
        // Of 15 pairs, the partitions join 6 and 3, and both join 2: (2 - 1.2) / (4.5 - 1.2).
        let label_pairs = [0, 0, 0, 1, 1, 1].into_iter().zip([0, 0, 1, 1, 2, 2]);
        assert!((compute_adjusted_rand_index(label_pairs).unwrap() - 8.0 / 33.0).abs() < 1e-12);
        assert_eq!(compute_adjusted_rand_index([(1, 7), (1, 7), (2, 3)]), Some(1.0));
        assert_eq!(compute_adjusted_rand_index([(1, 1)]), None);
    }
}

//! A set of clusters, with the rows that it is measured on. Every size, description and output row
//! comes from [`ClusterSet::assign_rows`], so they cannot disagree.

use super::cluster_id::ClusterId;
use super::clusterer::Clusterer;
use super::fences::OutlierFences;
use super::partitioner::{Partitioner, RowMembership, group_rows_by_cluster};
use super::tracking::ClusterProfile;
use super::validity::compute_adjusted_rand_index;
use crate::data::{Block, FeatureKind, Rows};
use crate::statistics::compute_fraction;
use std::cmp::Reverse;

/// One cluster of a [`ClusterSet`].
#[derive(Clone)]
pub struct Cluster {
    /// The number that is displayed.
    pub id: ClusterId,
    /// Its ID in the clusterer or the table fit that found it.
    pub source_id: ClusterId,
    /// Its ascending indices in [`ClusterSet::get_rows`]. There is at least one.
    pub row_indices: Vec<usize>,
    fences: OutlierFences,
}

/// Clusters that each have rows.
#[derive(Clone)]
pub struct ClusterSet {
    partitioner: Partitioner,
    global_fences: OutlierFences,
    /// Sorted by ID.
    clusters: Vec<Cluster>,
    rows: Block,
    memberships: Vec<RowMembership>,
}

impl ClusterSet {
    /// Clusters `rows`, which are in random order and not empty, and numbers the clusters from 1 in
    /// descending order of size. `cluster_count` is met if there are that many distinct rows.
    pub fn fit_table(kinds: &[FeatureKind], rows: Block, cluster_count: Option<usize>) -> Self {
        let partitioner = Partitioner::fit_table(kinds, rows.as_rows(), cluster_count);
        let mut set = Self::new(partitioner, kinds, rows);
        set.clusters.sort_by_key(|cluster| Reverse(cluster.row_indices.len()));
        set.renumber_clusters();
        set
    }

    /// Measures the current clusters of `clusterer` on `rows`. They keep their IDs.
    pub fn from_clusterer(clusterer: &Clusterer, kinds: &[FeatureKind], rows: Block) -> Self {
        Self::new(Partitioner::Mixture(Box::new(clusterer.clone())), kinds, rows)
    }

    fn new(partitioner: Partitioner, kinds: &[FeatureKind], block: Block) -> Self {
        let rows = block.as_rows();
        let mut memberships = partitioner.assign_rows(rows);
        let clusters = group_rows_by_cluster(&memberships).into_iter().map(|(id, row_indices)| {
            let fences = OutlierFences::fit(kinds, rows, &row_indices);
            Cluster { id, source_id: id, row_indices, fences }
        });
        let mut set = Self {
            partitioner,
            global_fences: OutlierFences::fit(kinds, rows, &Vec::from_iter(0..rows.len())),
            clusters: clusters.collect(),
            rows: Block::default(),
            memberships: Vec::new(),
        };
        set.resolve_memberships(rows, &mut memberships);
        set.clusters.retain_mut(|cluster| {
            cluster.row_indices.retain(|&row| memberships[row].cluster_id.is_some());
            !cluster.row_indices.is_empty()
        });
        Self { rows: block, memberships, ..set }
    }

    /// Numbers the clusters from 1, in their current order.
    pub fn renumber_clusters(&mut self) {
        for (cluster, id) in self.clusters.iter_mut().zip(1..) {
            cluster.id = id;
            cluster.row_indices.iter().for_each(|&row| self.memberships[row].cluster_id = Some(id));
        }
    }

    /// Returns the cluster of each of `rows`, or `None` for an outlier.
    pub fn assign_rows(&self, rows: Rows) -> Vec<Option<ClusterId>> {
        let mut memberships = self.partitioner.assign_rows(rows);
        self.resolve_memberships(rows, &mut memberships);
        memberships.into_iter().map(|membership| membership.cluster_id).collect()
    }

    /// Replaces each source ID with the cluster's ID, or with `None` if the row is extreme both
    /// among all rows and in its cluster. A small distant cluster is only the former.
    fn resolve_memberships(&self, rows: Rows, memberships: &mut [RowMembership]) {
        for (row, membership) in memberships.iter_mut().enumerate() {
            membership.cluster_id = (self.clusters.iter())
                .find(|cluster| Some(cluster.source_id) == membership.cluster_id)
                .filter(|cluster| {
                    !(self.global_fences.excludes_row(rows, row)
                        && cluster.fences.excludes_row(rows, row))
                })
                .map(|cluster| cluster.id);
        }
    }

    /// Returns the clusters, sorted by ID.
    pub fn get_clusters(&self) -> &[Cluster] {
        &self.clusters
    }

    /// Returns the rows that the clusters are measured on.
    pub fn get_rows(&self) -> Rows<'_> {
        self.rows.as_rows()
    }

    /// Iterates over the cluster of each of [`Self::get_rows`].
    pub fn iter_cluster_ids(&self) -> impl Iterator<Item = Option<ClusterId>> {
        self.memberships.iter().map(|membership| membership.cluster_id)
    }

    /// Returns the indices of the features that the clusters depend on.
    pub fn get_feature_indices(&self) -> Vec<usize> {
        self.partitioner.get_feature_indices()
    }

    /// Returns every feature index, in ascending order of within-cluster over total variance.
    pub fn rank_features_by_separation(&self, kinds: &[FeatureKind]) -> Vec<usize> {
        let compute_profile = |indices| ClusterProfile::from_rows(kinds, self.get_rows(), indices);
        let member_indices: Vec<usize> =
            self.clusters.iter().flat_map(|cluster| &cluster.row_indices).copied().collect();
        let profiles: Vec<_> =
            self.clusters.iter().map(|cluster| compute_profile(&cluster.row_indices)).collect();
        compute_profile(&member_indices).rank_features_by_separation(profiles.iter(), kinds.len())
    }

    /// Returns the fraction of the rows that are in no cluster.
    pub fn compute_outlier_fraction(&self) -> Option<f64> {
        let outlier_count = self.iter_cluster_ids().filter(Option::is_none).count();
        compute_fraction(outlier_count as f64, self.rows.len() as f64)
    }

    /// Returns the mean silhouette of the rows that are in a cluster. It needs two clusters.
    pub fn compute_silhouette(&self) -> Option<f64> {
        let silhouettes = (self.memberships.iter())
            .filter_map(|membership| membership.cluster_id.and(membership.silhouette));
        let sum = silhouettes.clone().map(f64::from).sum();
        compute_fraction(sum, silhouettes.count() as f64).filter(|_| self.clusters.len() > 1)
    }

    /// Estimates the silhouette from the micro-clusters alone. It needs two clusters.
    pub fn compute_representative_silhouette(&self) -> Option<f64> {
        self.partitioner.compute_representative_silhouette().filter(|_| self.clusters.len() > 1)
    }

    /// Returns the adjusted Rand index against the labels, over the rows that are in a cluster.
    pub fn compute_rand_index(&self) -> Option<f64> {
        let pairs = self.iter_cluster_ids().zip(&self.rows.labels);
        compute_adjusted_rand_index(pairs.filter_map(|(id, label)| id.zip(label.map(u32::from))))
    }
}

//! The assignment of rows to micro-clusters.

/// The minimum number of rows in a new micro-cluster or cluster.
pub const MIN_NEW_CLUSTER_ROWS: usize = 10;

/// Each group preallocates this multiple of the mean group size, so that few groups reallocate.
const GROUP_CAPACITY_FACTOR: usize = 2;

/// The index of a row's micro-cluster, or `None` for an outlier.
pub type MicroClusterIndex = Option<u8>;

/// Returns the ascending row indices of each of `group_count` groups, without the outliers.
/// `get_group_index` maps the index of a micro-cluster to that of its group.
pub fn group_rows(
    assignments: &[MicroClusterIndex],
    group_count: usize,
    get_group_index: impl Fn(usize) -> usize,
) -> Vec<Vec<usize>> {
    let capacity = GROUP_CAPACITY_FACTOR * assignments.len() / group_count.max(1);
    let mut groups: Vec<_> = (0..group_count).map(|_| Vec::with_capacity(capacity)).collect();
    for (row, &assignment) in assignments.iter().enumerate() {
        if let Some(index) = assignment {
            groups[get_group_index(index.into())].push(row);
        }
    }
    groups
}

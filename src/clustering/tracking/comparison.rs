//! Compares the current clusters with the references, and classifies the differences.
//!
//! A merge is a split in reverse, and a disappearance is an appearance in reverse, so one procedure
//! classifies both added and removed clusters.

use super::profile::ClusterProfile;
use super::snapshot::{ReferenceCluster, TrackedCluster, find_cluster, find_reference};
use super::transition::{Transition, TransitionKind};
use crate::clustering::cluster_id::ClusterId;

/// A cluster has moved if its center is more than this many standard deviations from its reference.
pub const MOVE_THRESHOLD: f64 = 1.5;

/// A split or merge moves the persisting cluster, because the union's center lies between the parts.
/// The other part is at most this multiple of that move from the union.
const MAX_RELATIVE_DISTANCE_RATIO: f64 = 4.0;

/// A change of fraction is attributed to one cluster if the error of that hypothesis, times the
/// factor and plus the margin, is below the error of a proportional change in all clusters.
const ATTRIBUTION_ERROR_FACTOR: f64 = 2.0;
const ATTRIBUTION_ERROR_MARGIN: f64 = 0.008;

/// The factor that makes a squared difference of root fractions approximate a chi-square term.
const ROOT_FRACTION_ERROR_SCALE: f64 = 4.0;

/// Whether an unmatched cluster exists only now, or only among the references.
#[derive(Clone, Copy)]
enum MembershipChange {
    Added,
    Removed,
}

/// A cluster that was added or removed.
struct UnmatchedCluster<'a> {
    id: ClusterId,
    profile: &'a ClusterProfile,
    /// The parent of an added cluster, or the successor of a removed one.
    relative_id: Option<ClusterId>,
}

/// A cluster that exists both now and among the references.
#[derive(Clone, Copy)]
struct MatchedCluster<'a> {
    id: ClusterId,
    reference: &'a ClusterProfile,
    current: &'a ClusterProfile,
}

/// The differences between the references and the current clusters.
pub struct ClusterComparison<'a> {
    added: Vec<UnmatchedCluster<'a>>,
    removed: Vec<UnmatchedCluster<'a>>,
    matched: Vec<MatchedCluster<'a>>,
}

impl<'a> ClusterComparison<'a> {
    pub fn new(references: &'a [ReferenceCluster], clusters: &'a [TrackedCluster]) -> Self {
        let (mut added, mut removed, mut matched) = (Vec::new(), Vec::new(), Vec::new());
        for &TrackedCluster { id, ref profile, parent_id } in clusters {
            if find_reference(references, id).is_none() {
                added.push(UnmatchedCluster { id, profile, relative_id: parent_id });
            }
        }
        for &ReferenceCluster { id, ref profile, successor_id, .. } in references {
            match find_cluster(clusters, id) {
                Some(cluster) => {
                    matched.push(MatchedCluster {
                        id,
                        reference: profile,
                        current: &cluster.profile,
                    });
                }
                None => removed.push(UnmatchedCluster { id, profile, relative_id: successor_id }),
            }
        }
        Self { added, removed, matched }
    }

    /// Returns whether a cluster was added or removed.
    pub fn has_structure_change(&self) -> bool {
        !self.added.is_empty() || !self.removed.is_empty()
    }

    pub fn has_moved_cluster(&self) -> bool {
        self.iter_moved_clusters().next().is_some()
    }

    /// Returns the IDs of the nearest pair of an added and a removed cluster, in that order.
    pub fn find_nearest_replacement(&self) -> Option<(ClusterId, ClusterId)> {
        let pairs = self
            .added
            .iter()
            .flat_map(|added| self.removed.iter().map(move |removed| (added, removed)));
        let (added, removed) =
            find_min_by(pairs, |(added, removed)| added.profile.compute_distance(removed.profile))?;
        Some((added.id, removed.id))
    }

    /// Returns the transitions to report at `row`. With `has_recent_move`, a split or merge is
    /// reported even if the union of its clusters is unchanged.
    pub fn classify_transitions(&self, row: u64, has_recent_move: bool) -> Vec<Transition> {
        use TransitionKind::{Appear, Disappear, Merge, Move, Split};
        let mut transitions = Vec::new();
        let mut relative_ids = Vec::new();
        for (change, clusters, kind_without_relative, kind_with_relative) in [
            (MembershipChange::Added, &self.added, Appear, Split),
            (MembershipChange::Removed, &self.removed, Disappear, Merge),
        ] {
            for cluster in clusters {
                let Some(relative) = self.find_relative(cluster, change) else {
                    let kind = kind_without_relative;
                    transitions.push(Transition { row, kind, cluster: cluster.id, other: None });
                    continue;
                };
                relative_ids.push(relative.id);
                let parts = clusters
                    .iter()
                    .filter(|part| part.id == cluster.id || part.relative_id == Some(relative.id));
                if has_recent_move || has_union_changed(relative, parts, change) {
                    let (kind, other) = (kind_with_relative, Some(cluster.id));
                    transitions.push(Transition { row, kind, cluster: relative.id, other });
                }
            }
        }
        // A split or merge explains the move of the cluster that persists.
        for moved in self.iter_moved_clusters().filter(|moved| !relative_ids.contains(&moved.id)) {
            transitions.push(Transition { row, kind: Move, cluster: moved.id, other: None });
        }
        transitions
    }

    fn iter_moved_clusters(&self) -> impl Iterator<Item = MatchedCluster<'a>> {
        let clusters = self.matched.iter().copied();
        clusters
            .filter(|cluster| cluster.reference.compute_distance(cluster.current) > MOVE_THRESHOLD)
    }

    /// Returns the cluster that `cluster` split from or merged into. The evidence is, in order of
    /// precedence: common rows, a nearby move, and a complementary change of fraction.
    fn find_relative(
        &self,
        cluster: &UnmatchedCluster,
        change: MembershipChange,
    ) -> Option<MatchedCluster<'a>> {
        let profile = cluster.profile;
        let fraction_change = match change {
            MembershipChange::Added => -profile.recent_fraction,
            MembershipChange::Removed => profile.fraction,
        };
        let compute_path_length = |moved: MatchedCluster| {
            moved.reference.compute_distance(profile) + moved.current.compute_distance(profile)
        };
        let nearby_moves = self.iter_moved_clusters().filter(|moved| {
            let union = match change {
                MembershipChange::Added => moved.reference,
                MembershipChange::Removed => moved.current,
            };
            union.compute_distance(profile)
                <= MAX_RELATIVE_DISTANCE_RATIO * moved.reference.compute_distance(moved.current)
        });
        self.matched
            .iter()
            .copied()
            .find(|matched| Some(matched.id) == cluster.relative_id)
            .or_else(|| find_min_by(nearby_moves, compute_path_length))
            .or_else(|| self.attribute_fraction_change(fraction_change))
    }

    /// Returns the one cluster whose fraction changed by `fraction_change`, if that fits the
    /// current fractions clearly better than a proportional change in all clusters.
    fn attribute_fraction_change(&self, fraction_change: f64) -> Option<MatchedCluster<'a>> {
        let total: f64 = self.matched.iter().map(|cluster| cluster.reference.fraction).sum();
        let proportional_error = self.compute_fraction_error(|cluster| {
            cluster.reference.fraction * (total + fraction_change) / total
        });
        let compute_attribution_error = |candidate: MatchedCluster| {
            self.compute_fraction_error(|cluster| {
                let change = if cluster.id == candidate.id { fraction_change } else { 0.0 };
                cluster.reference.fraction + change
            })
        };
        let best = find_min_by(self.matched.iter().copied(), compute_attribution_error)?;
        let penalized_error =
            ATTRIBUTION_ERROR_FACTOR * compute_attribution_error(best) + ATTRIBUTION_ERROR_MARGIN;
        (penalized_error < proportional_error).then_some(best)
    }

    /// Returns the error of `predict_fraction` against the recent fractions.
    fn compute_fraction_error(&self, predict_fraction: impl Fn(&MatchedCluster) -> f64) -> f64 {
        let compute_term = |cluster: &MatchedCluster| {
            let predicted_root = predict_fraction(cluster).max(0.0).sqrt();
            let observed_root = cluster.current.recent_fraction.sqrt();
            ROOT_FRACTION_ERROR_SCALE * (predicted_root - observed_root).powi(2)
        };
        self.matched.iter().map(compute_term).sum()
    }
}

/// Returns whether the union of `relative` and `parts` has changed, or cannot be compared. If it is
/// unchanged, the same distribution is only partitioned differently, which is not a transition.
fn has_union_changed<'a>(
    relative: MatchedCluster,
    parts: impl Iterator<Item = &'a UnmatchedCluster<'a>>,
    change: MembershipChange,
) -> bool {
    let (mut reference, mut current) = (relative.reference.clone(), relative.current.clone());
    let union = match change {
        MembershipChange::Added => &mut current,
        MembershipChange::Removed => &mut reference,
    };
    for part in parts {
        *union = union.merge_with(part.profile);
    }
    current.has_no_numeric_values() || current.differs_substantially_from(&reference)
}

/// Returns the first of `items` with the minimum key.
fn find_min_by<T: Copy>(
    items: impl Iterator<Item = T>,
    compute_key: impl Fn(T) -> f64,
) -> Option<T> {
    items.min_by(|&left, &right| compute_key(left).total_cmp(&compute_key(right)))
}

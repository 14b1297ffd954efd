//! Tracks clusters across reclusterings, and reports their transitions.

mod comparison;
mod lineage;
mod moments;
mod pending_transition;
mod profile;
mod snapshot;
mod tracker;
mod transition;

pub use lineage::{ClusterLineage, find_most_common_previous_id, has_majority_of_previous_cluster};
pub use profile::{ClusterProfile, WindowProfile};
pub use tracker::TransitionTracker;
pub use transition::{Transition, TransitionKind};

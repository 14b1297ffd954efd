//! Unsupervised drift detection from changes in the cluster structure of the features.

use super::detector::{DriftDetector, DriftSignal};
use crate::settings::{ComponentRole, ComponentSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

/// A detector that raises an alarm at every cluster transition. It has no test or state, because
/// the clusterer reports only transitions that it has confirmed.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClusterTransitionDetector {}

impl ClusterTransitionDetector {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "clusters",
        role: ComponentRole::Standard,
        name: "Changing groups",
        summary: "Watches for groups of rows to appear, disappear, split, merge or move. Needs no labels.",
        settings: &[],
    };

    pub fn new(_settings: &ValidatedSettings, _context: &()) -> Self {
        Self {}
    }
}

impl DriftDetector for ClusterTransitionDetector {
    fn get_input_signal(&self) -> DriftSignal {
        DriftSignal::ClusterTransitions
    }

    fn observe_event(&mut self, is_transition: bool) -> bool {
        is_transition
    }
}

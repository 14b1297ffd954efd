//! The Hoeffding Adaptive Tree: Bifet and Gavaldà, "Adaptive learning from evolving data streams",
//! 2009.

use super::LearnerContext;
use super::delegate::delegate_learner;
use super::tree::{self, IncrementalTree};
use crate::settings::{ComponentRole, ComponentSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

/// A Hoeffding Tree that monitors each node's error rate with ADWIN, and replaces subtrees that
/// degrade.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AdaptiveTree(IncrementalTree);

impl AdaptiveTree {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "adaptive-tree",
        role: ComponentRole::Standard,
        name: "Hoeffding Adaptive Tree",
        summary: "A Hoeffding Tree that regrows the branches whose errors rise.",
        settings: &[
            tree::GRACE_PERIOD,
            tree::SPLIT_DELTA,
            tree::TIE_THRESHOLD,
            tree::NAIVE_BAYES,
            tree::MAX_DEPTH,
            tree::DRIFT_DELTA,
        ],
    };

    pub fn new(settings: &ValidatedSettings, context: &LearnerContext) -> Self {
        let drift_delta = settings.get_float(&tree::DRIFT_DELTA);
        Self(IncrementalTree::new(settings, context, Some(drift_delta)))
    }
}

delegate_learner!(AdaptiveTree);

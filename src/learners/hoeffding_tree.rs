//! The Hoeffding Tree: Domingos and Hulten, "Mining high-speed data streams", 2000.

use super::LearnerContext;
use super::delegate::delegate_learner;
use super::tree::{self, IncrementalTree};
use crate::settings::{ComponentRole, ComponentSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

/// A decision tree that splits a leaf once the Hoeffding bound identifies the best test.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HoeffdingTree(IncrementalTree);

impl HoeffdingTree {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "hoeffding-tree",
        role: ComponentRole::Standard,
        name: "Hoeffding Tree",
        summary: "The classic decision tree for streams. It only grows, and never undoes a split.",
        settings: &[
            tree::GRACE_PERIOD,
            tree::SPLIT_DELTA,
            tree::TIE_THRESHOLD,
            tree::NAIVE_BAYES,
            tree::MAX_DEPTH,
        ],
    };

    pub fn new(settings: &ValidatedSettings, context: &LearnerContext) -> Self {
        Self(IncrementalTree::new(settings, context, None))
    }
}

delegate_learner!(HoeffdingTree);

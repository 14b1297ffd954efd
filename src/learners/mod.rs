//! The [`Learner`] trait, and one file or directory for each learner.
//!
//! To add a learner, follow `majority.rs`.

// Shared by the learners.
mod conjunction;
mod delegate;
mod learner;
mod observers;
mod rule_builders;
mod tree;

// The learners.
mod adaptive_tree;
mod g_erules;
mod hoeffding_rules;
mod hoeffding_tree;
mod majority;
mod naive_bayes;
mod no_change;
mod rule_list;
mod vfdr;

// The registry.
mod any_learner;

#[cfg(test)]
mod tests;

pub use any_learner::AnyLearner;
pub use learner::{
    ConceptLengths, Learner, LearnerContext, ModelSize, TreeNode, get_min_precision,
};

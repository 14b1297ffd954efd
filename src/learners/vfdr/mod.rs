//! Very Fast Decision Rules: Gama and Kosina, "Learning decision rules from data streams", 2011.
//!
//! The rules are unordered: every rule that covers a row learns it. The first of them predicts,
//! with its majority class.

mod attribute_observers;
mod learner;
mod rule;
mod settings;

pub use learner::Vfdr;

//! Tests of the rule list on synthetic rows with known concepts.

mod abstention;
mod class_weights;
mod fixtures;
mod induction;
mod streaming;

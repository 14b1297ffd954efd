//! The interface of a generator.

use crate::data::{Class, Schema, SeededRng};

/// One concept: a joint distribution of rows and their classes.
pub trait Generator {
    /// Returns the schema of the rows, with every category and class.
    fn build_schema(&self) -> Schema;

    /// Samples a value for every feature into `row`, and returns the class of that row.
    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class;

    /// Advances a concept with incremental drift by one row.
    fn advance_concept(&mut self, _rng: &mut SeededRng) {}

    /// Returns the true concept as lines of text, or no lines if it has no short description.
    fn describe_concept(&self) -> Vec<String> {
        Vec::new()
    }
}

//! The predicate of a literal, independent of its column.

/// The maximum number of categories in a set.
pub const MAX_SET_SIZE: usize = 6;

/// A one-sided threshold, which a missing number fails, or a test of set membership.
#[derive(Clone)]
pub enum LiteralTest {
    AtMost(f64),
    Above(f64),
    InSet { categories: Vec<u32>, is_negated: bool },
}

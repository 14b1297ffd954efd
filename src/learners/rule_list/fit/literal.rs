//! One test on one column during a fit, and conjunctions of such tests.
//!
//! A [`SearchLiteral`] is not a second kind of [`Condition`](crate::rules::Condition): it is never
//! saved or matched against a row. It refers to a column of one [`BinnedDataset`] and caches the
//! rows that it covers there, so that evaluating a rule is an AND of bit sets. It is also
//! one-sided, so that the search can move or remove each end of a range separately.

use super::binned_dataset::BinnedDataset;
use super::literal_test::LiteralTest;
use crate::rules::BitSet;
use std::rc::Rc;

#[derive(Clone)]
pub struct SearchLiteral {
    /// An index into [`BinnedDataset::columns`].
    pub column_index: usize,
    pub test: LiteralTest,
    /// The rows of the whole dataset that pass `test`.
    pub covered_rows: Rc<BitSet>,
}

impl SearchLiteral {
    pub fn new(dataset: &BinnedDataset, column_index: usize, test: LiteralTest) -> Self {
        let covered_rows = dataset.columns[column_index].find_matching_rows(&test);
        Self { column_index, test, covered_rows }
    }
}

/// Returns the `rows` that pass all `literals`.
pub fn find_covered_rows<'a>(
    rows: &BitSet,
    literals: impl IntoIterator<Item = &'a SearchLiteral>,
) -> BitSet {
    let mut covered_rows = rows.clone();
    for literal in literals {
        covered_rows.intersect_with(&literal.covered_rows);
    }
    covered_rows
}

/// Returns the `rows` that pass all `literals` except the one at `excluded_index`, if there is one.
pub fn find_covered_rows_without(
    rows: &BitSet,
    literals: &[SearchLiteral],
    excluded_index: usize,
) -> BitSet {
    let other_literals = literals.iter().enumerate().filter(|&(index, _)| index != excluded_index);
    find_covered_rows(rows, other_literals.map(|(_, literal)| literal))
}

/// Returns an upper bound on the number of conditions that `literals` become. Thresholds on one
/// column merge into one range, but sets may not merge.
pub fn count_conditions(literals: &[SearchLiteral]) -> usize {
    let starts_condition = |&(index, literal): &(usize, &SearchLiteral)| {
        matches!(literal.test, LiteralTest::InSet { .. })
            || literals[..index].iter().all(|earlier| earlier.column_index != literal.column_index)
    };
    literals.iter().enumerate().filter(starts_condition).count()
}

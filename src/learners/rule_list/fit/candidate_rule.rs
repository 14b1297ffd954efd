//! The search state of one rule, and its conversion from and to conditions.

use super::binned_column::{BinnedColumn, BinnedColumnSource, ColumnBinning};
use super::binned_dataset::BinnedDataset;
use super::literal::{SearchLiteral, find_covered_rows};
use super::literal_test::{LiteralTest, MAX_SET_SIZE};
use super::search_context::SearchContext;
use crate::rules::{BitSet, Bounds, Condition};

#[derive(Clone)]
pub struct CandidateRule {
    pub literals: Vec<SearchLiteral>,
    pub class_index: usize,
    /// The active rows that pass all `literals`.
    pub covered_rows: BitSet,
    /// Whether `literals` have been revised in the current round of optimization.
    pub is_tuned: bool,
}

impl CandidateRule {
    pub fn new(context: &SearchContext, literals: Vec<SearchLiteral>, class_index: usize) -> Self {
        let covered_rows = find_covered_rows(context.active_rows, &literals);
        Self { literals, class_index, covered_rows, is_tuned: false }
    }

    /// Converts a rule of an earlier fit. Returns `None` if the dataset lacks one of its columns.
    pub fn from_conditions(
        context: &SearchContext,
        conditions: &[Condition],
        class_index: usize,
    ) -> Option<Self> {
        let dataset = context.dataset;
        let mut literals = Vec::new();
        for condition in conditions {
            let (source, tests) = split_condition(condition);
            let column_index = dataset.find_column(&source)?;
            for test in tests.into_iter().flatten() {
                literals.push(SearchLiteral::new(dataset, column_index, test));
            }
        }
        Some(Self::new(context, literals, class_index))
    }

    /// Converts the literals to conditions, and merges those on the same column.
    pub fn to_conditions(&self, dataset: &BinnedDataset) -> Vec<Condition> {
        let mut conditions: Vec<(usize, Condition)> = Vec::new();
        for SearchLiteral { column_index, test, .. } in &self.literals {
            let is_merged = conditions.iter_mut().any(|(index, condition)| {
                index == column_index && intersect_condition(condition, test)
            });
            if !is_merged {
                let mut condition = build_unconstrained_condition(&dataset.columns[*column_index]);
                intersect_condition(&mut condition, test);
                conditions.push((*column_index, condition));
            }
        }
        conditions
            .into_iter()
            .map(|(index, condition)| simplify_negated_set(condition, &dataset.columns[index]))
            .collect()
    }
}

/// Returns the `rows` that none of `rules` covers.
pub fn find_uncovered_rows<'a>(
    rows: &BitSet,
    rules: impl IntoIterator<Item = &'a CandidateRule>,
) -> BitSet {
    let mut uncovered_rows = rows.clone();
    rules.into_iter().for_each(|rule| uncovered_rows.difference_with(&rule.covered_rows));
    uncovered_rows
}

/// Returns the column of `condition`, and its one or two tests.
fn split_condition(condition: &Condition) -> (BinnedColumnSource, [Option<LiteralTest>; 2]) {
    let split_bounds = |bounds: &Bounds| {
        [bounds.above.map(LiteralTest::Above), bounds.at_most.map(LiteralTest::AtMost)]
    };
    match condition {
        Condition::Range { feature, bounds } => {
            (BinnedColumnSource::Feature(*feature), split_bounds(bounds))
        }
        Condition::Sum { summands, bounds } => {
            (BinnedColumnSource::Sum(summands.clone()), split_bounds(bounds))
        }
        Condition::Set { feature, categories, is_negated } => {
            let test =
                LiteralTest::InSet { categories: categories.clone(), is_negated: *is_negated };
            (BinnedColumnSource::Feature(*feature), [Some(test), None])
        }
    }
}

/// Returns the condition on `column` that is the identity of [`intersect_condition`].
fn build_unconstrained_condition(column: &BinnedColumn) -> Condition {
    let bounds = Bounds::default();
    match (&column.source, &column.binning) {
        (BinnedColumnSource::Sum(summands), _) => {
            Condition::Sum { summands: summands.clone(), bounds }
        }
        (&BinnedColumnSource::Feature(feature), ColumnBinning::Numeric(_)) => {
            Condition::Range { feature, bounds }
        }
        (&BinnedColumnSource::Feature(feature), ColumnBinning::Nominal(_)) => {
            Condition::Set { feature, categories: Vec::new(), is_negated: true }
        }
    }
}

/// Restricts `condition` to the values that pass `test`. Returns `false`, and changes nothing, if
/// their kinds differ or the resulting set would exceed [`MAX_SET_SIZE`].
fn intersect_condition(condition: &mut Condition, test: &LiteralTest) -> bool {
    match (condition, test) {
        (
            Condition::Range { bounds, .. } | Condition::Sum { bounds, .. },
            &LiteralTest::Above(threshold),
        ) => {
            *bounds = bounds.intersect(Bounds { above: Some(threshold), at_most: None });
        }
        (
            Condition::Range { bounds, .. } | Condition::Sum { bounds, .. },
            &LiteralTest::AtMost(threshold),
        ) => {
            *bounds = bounds.intersect(Bounds { above: None, at_most: Some(threshold) });
        }
        (
            Condition::Set { categories, is_negated, .. },
            LiteralTest::InSet { categories: test_categories, is_negated: is_test_negated },
        ) => {
            let passes_both = |code: &u32| {
                categories.contains(code) != *is_negated
                    && test_categories.contains(code) != *is_test_negated
            };
            let is_merged_negated = *is_negated && *is_test_negated;
            let mut merged: Vec<u32> = categories
                .iter()
                .chain(test_categories)
                .copied()
                .filter(|code| passes_both(code) != is_merged_negated)
                .collect();
            merged.sort_unstable();
            merged.dedup();
            if merged.len() > MAX_SET_SIZE {
                return false;
            }
            (*categories, *is_negated) = (merged, is_merged_negated);
        }
        _ => return false,
    }
    true
}

/// Rewrites "is not a or b" as "is c" if that is no longer and is equivalent on the training rows.
fn simplify_negated_set(mut condition: Condition, column: &BinnedColumn) -> Condition {
    if let Condition::Set { categories, is_negated, .. } = &mut condition
        && *is_negated
        && let ColumnBinning::Nominal(bin_categories) = &column.binning
    {
        let mut complement: Vec<u32> =
            bin_categories.iter().copied().filter(|code| !categories.contains(code)).collect();
        // Bin 0 holds the rare categories, which `complement` omits.
        if complement.len() <= categories.len() && column.get_bin_mask(0).count_ones() == 0 {
            complement.sort_unstable();
            (*categories, *is_negated) = (complement, false);
        }
    }
    condition
}

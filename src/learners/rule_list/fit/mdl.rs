//! A minimum description length (MDL) test of a whole list.
//!
//! A search on random labels finds rules with an apparent gain, but none that pass this test.

use super::binned_column::BinnedColumnSource;
use super::binned_dataset::BinnedDataset;
use super::candidate_list::CandidateRuleList;
use super::literal::SearchLiteral;
use super::literal_test::LiteralTest;
use super::search_context::SearchContext;
use crate::rules::BitSet;
use crate::statistics::{approximate_log2, compute_information_gain};

/// The number of bits by which the information gain must exceed the description length.
const MDL_MARGIN_BITS: f32 = 4.0;
/// The description length of the weight of one summand.
const SUMMAND_WEIGHT_BITS: f32 = 2.0;

/// Returns whether some prefix of the literals of `list` has an information gain that exceeds its
/// description length.
pub fn passes_mdl_test(context: &SearchContext, list: &CandidateRuleList) -> bool {
    let mut remaining_rows = context.active_rows.clone();
    let mut saved_bits = -MDL_MARGIN_BITS;
    for rule in &list.rules {
        let class_rows = &context.dataset.rows_by_class[rule.class_index];
        let count_positives_and_negatives = |rows: &BitSet| {
            let positive_count = rows.count_intersection(class_rows);
            (positive_count as f32, (rows.count_ones() - positive_count) as f32)
        };
        let remaining_counts = count_positives_and_negatives(&remaining_rows);
        let mut covered_rows = remaining_rows.clone();
        let mut gain_bits = 0.0;
        for literal in &rule.literals {
            covered_rows.intersect_with(&literal.covered_rows);
            let covered_counts = count_positives_and_negatives(&covered_rows);
            gain_bits = compute_information_gain(covered_counts, remaining_counts);
            saved_bits -= compute_description_length(context.dataset, literal);
            if saved_bits + gain_bits > 0.0 {
                return true;
            }
        }
        saved_bits += gain_bits;
        remaining_rows.difference_with(&covered_rows);
    }
    false
}

/// Returns the number of bits that encode `literal`.
fn compute_description_length(dataset: &BinnedDataset, literal: &SearchLiteral) -> f32 {
    let column = &dataset.columns[literal.column_index];
    // The column, and one of two directions or signs.
    let column_bits = approximate_log2(2.0 * dataset.columns.len() as f32);
    let value_count = match &literal.test {
        LiteralTest::InSet { categories, .. } => categories.len(),
        LiteralTest::AtMost(_) | LiteralTest::Above(_) => 1,
    };
    let summand_count = match &column.source {
        BinnedColumnSource::Sum(summands) => summands.len(),
        BinnedColumnSource::Feature(_) => 0,
    };
    column_bits
        + value_count as f32 * approximate_log2(column.get_bin_count() as f32)
        + summand_count as f32 * (column_bits + SUMMAND_WEIGHT_BITS)
}

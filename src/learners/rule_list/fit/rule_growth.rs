//! Greedy growth of one rule by FOIL gain (Quinlan, 1990), with a significance test at each step.

use super::binned_column::{BinnedColumn, ColumnBinning};
use super::candidate_rule::CandidateRule;
use super::gain::{GainCounts, GainEvaluator};
use super::literal::{SearchLiteral, count_conditions};
use super::literal_search::find_best_literal;
use super::literal_test::LiteralTest;
use super::row_sample::WeightedRowSample;
use super::search_context::SearchContext;
use super::search_heuristic::SearchHeuristic;
use crate::rules::BitSet;

/// The constant number of prior rows, with zero gain, in a rule's gain per row.
const PRIOR_ROW_COUNT: f32 = 4.0;
/// The number of further prior rows for each positive row per free slot of the list.
const PRIOR_POSITIVE_FACTOR: f32 = 2.0;
/// A failed search for the first literal is retried with balanced weights if the positive rows
/// outweigh the negative rows by more than this ratio.
const MIN_RETRY_IMBALANCE: f32 = 2.0;
/// The number of columns, from the first, that the lookahead splits.
const MAX_LOOKAHEAD_COLUMNS: usize = 24;

/// Returns literals that cover many of `positive_rows` and few of the corrupted rows of
/// `evaluator`. A lower `free_slot_count` in the list favors coverage over precision.
pub fn grow_literals(
    context: &SearchContext,
    evaluator: &GainEvaluator,
    positive_rows: &BitSet,
    free_slot_count: usize,
) -> Vec<SearchLiteral> {
    let mut positive_rows = positive_rows.clone();
    let mut negative_rows = evaluator.corrupted_rows.clone();
    let mut counts = GainCounts {
        corrected_count: positive_rows.count_ones() as f32,
        corrupted_count: negative_rows.count_ones() as f32,
    };
    let prior_count =
        PRIOR_ROW_COUNT + PRIOR_POSITIVE_FACTOR * counts.corrected_count / free_slot_count as f32;
    let mut literals = Vec::new();
    let (mut best_quality, mut best_length) = (0.0, 0);
    while counts.corrupted_count > 0.0
        && count_conditions(&literals) < context.options.max_conditions
    {
        let find_significant_literal = |negative_weight: f32| {
            let positives = WeightedRowSample::new(context, &positive_rows, 1.0);
            let negatives = WeightedRowSample::new(context, &negative_rows, negative_weight);
            let literal =
                find_best_literal(context.dataset, &positives, &negatives, SearchHeuristic::Foil)?;
            let covered_counts = GainCounts {
                corrected_count: positive_rows.count_intersection(&literal.covered_rows) as f32,
                corrupted_count: negative_rows.count_intersection(&literal.covered_rows) as f32,
            };
            let z_score = covered_counts.compute_purity_z_score(counts);
            (z_score >= context.params.grow_z).then_some((literal, covered_counts))
        };
        let mut step = find_significant_literal(evaluator.corruption_cost);
        // If false positives are cheap, the best literal removes too few rows to be significant.
        // A rule needs one literal, so the search is repeated with equal total weights.
        let balanced_cost = counts.corrected_count / counts.corrupted_count;
        if step.is_none()
            && literals.is_empty()
            && balanced_cost > MIN_RETRY_IMBALANCE * evaluator.corruption_cost
        {
            step = find_significant_literal(balanced_cost);
        }
        let Some((literal, covered_counts)) = step else { break };
        positive_rows.intersect_with(&literal.covered_rows);
        negative_rows.intersect_with(&literal.covered_rows);
        counts = covered_counts;
        literals.push(literal);

        let gain = counts.corrected_count;
        let loss = evaluator.corruption_cost * counts.corrupted_count;
        let quality = (gain - loss) / (gain + loss + prior_count);
        if quality > best_quality {
            (best_quality, best_length) = (quality, literals.len());
        }
        // Further literals can at best remove the whole loss.
        let max_quality = gain / (gain + prior_count);
        if max_quality <= best_quality {
            break;
        }
    }
    literals.truncate(best_length);
    literals
}

/// Returns a rule for a concept such as XOR, in which no single test has a gain. Its first literal
/// splits a column without regard to the labels, and the others are grown.
pub fn grow_rule_with_lookahead(
    context: &SearchContext,
    class_index: usize,
) -> Option<CandidateRule> {
    let dataset = context.dataset;
    let other_class_rows = context.active_rows.difference(&dataset.rows_by_class[class_index]);
    let grow_from_column = |(column_index, column): (usize, &BinnedColumn)| {
        let split = SearchLiteral::new(dataset, column_index, build_unsupervised_test(column)?);
        let evaluator =
            GainEvaluator::new(dataset, class_index, &split.covered_rows, &other_class_rows);
        let mut literals = grow_literals(context, &evaluator, &evaluator.corrected_rows, 1);
        literals.truncate(context.options.max_conditions - 1);
        if literals.is_empty() {
            return None;
        }
        literals.insert(0, split);
        let rule = CandidateRule::new(context, literals, class_index);
        Some((evaluator.compute_gain_margin(&rule.covered_rows, context.params.rule_z), rule))
    };
    let columns = dataset.columns.iter().enumerate().take(MAX_LOOKAHEAD_COLUMNS);
    let (_, rule) = columns.filter_map(grow_from_column).max_by(|(a, _), (b, _)| a.total_cmp(b))?;
    Some(rule)
}

/// Returns the test for the lower half of the bins, or for the most frequent category.
fn build_unsupervised_test(column: &BinnedColumn) -> Option<LiteralTest> {
    Some(match &column.binning {
        ColumnBinning::Numeric(edges) => {
            LiteralTest::AtMost(edges.get_upper_edge(edges.get_bin_count() / 2))
        }
        ColumnBinning::Nominal(bin_categories) => {
            LiteralTest::InSet { categories: vec![*bin_categories.first()?], is_negated: false }
        }
    })
}

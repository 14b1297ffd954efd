//! The result of a fit, expressed in features and class codes instead of dataset indices.

use super::binned_dataset::BinnedDataset;
use super::candidate_list::CandidateRuleList;
use super::selective_list::SelectiveList;
use crate::data::Rows;
use crate::rules::{BitSet, Rule};
use crate::statistics::compute_laplace_estimate;

/// A rule list, and its partition of the training rows.
#[derive(Default)]
pub struct FittedRuleList {
    /// The last is the default rule. Every `id` is 0 until the learner assigns it.
    pub rules: Vec<Rule>,
    /// One item for each of `rules`.
    pub coverages: Vec<FittedRuleCoverage>,
    /// The weight of one row of each class, indexed by class code.
    pub class_weights: Vec<f32>,
}

/// The training rows whose first match is one rule.
pub struct FittedRuleCoverage {
    pub rows: BitSet,
    /// The number of `rows` in each class, indexed by class code.
    pub class_counts: Vec<u32>,
}

impl FittedRuleList {
    pub(super) fn new(dataset: &BinnedDataset, list: &CandidateRuleList) -> Self {
        let class_weights = index_weights_by_code(dataset);
        let conditions =
            list.rules.iter().map(|rule| rule.to_conditions(dataset)).chain([Vec::new()]);
        let (rules, coverages) = conditions
            .zip(list.iter_class_indices())
            .zip(list.partition_rows(&dataset.all_rows))
            .map(|((conditions, class_index), rows)| {
                let class = dataset.class_codes[class_index];
                let class_counts = count_rows_by_code(dataset, &rows, class_weights.len());
                let correct_count = class_counts[usize::from(class)];
                let confidence =
                    compute_laplace_estimate(correct_count.into(), rows.count_ones().into());
                let mut rule = Rule { id: 0, conditions, class, confidence, is_abstaining: false };
                rule.is_abstaining = dataset.options.is_rule_forbidden(&rule);
                (rule, FittedRuleCoverage { rows, class_counts })
            })
            .unzip();
        Self { rules, coverages, class_weights }
    }

    /// Converts `list`, which must end in a default rule.
    pub(super) fn from_selective_list(dataset: &BinnedDataset, list: SelectiveList) -> Self {
        let (mut rules, abstentions): (Vec<_>, Vec<_>) =
            list.rules.into_iter().map(|entry| (entry.rule, entry.is_abstaining)).unzip();
        let default_class_index = rules.pop().map_or(0, |rule| rule.class_index);
        let mut fitted = Self::new(dataset, &CandidateRuleList::new(rules, default_class_index));
        for (rule, is_abstaining) in fitted.rules.iter_mut().zip(abstentions) {
            rule.is_abstaining |= is_abstaining;
        }
        fitted
    }

    /// Merges a rule into its successor if that has the same class and abstention, and covers all
    /// of its training `rows`. `rules` is a copy of `self.rules` with the final abstentions.
    pub fn merge_redundant_rules(&self, rules: Vec<Rule>, rows: Rows) -> Vec<Rule> {
        // The kept rules in reverse order, each with its row count.
        let mut merged: Vec<(Rule, f32)> = Vec::new();
        for (rule, coverage) in rules.into_iter().zip(&self.coverages).rev() {
            let row_count = coverage.rows.count_ones() as f32;
            if let Some((successor, merged_count)) = merged.last_mut()
                && (successor.class, successor.is_abstaining) == (rule.class, rule.is_abstaining)
                && coverage.rows.difference(&successor.compute_coverage(rows)).count_ones() == 0
            {
                *merged_count += row_count;
                successor.confidence +=
                    (rule.confidence - successor.confidence) * row_count / merged_count.max(1.0);
            } else {
                merged.push((rule, row_count));
            }
        }
        merged.into_iter().rev().map(|(rule, _)| rule).collect()
    }
}

/// Returns the weight of each class code up to the maximum label. A pooled or absent class gets the
/// weight of class index 0.
fn index_weights_by_code(dataset: &BinnedDataset) -> Vec<f32> {
    let max_code =
        dataset.rows.get_labels().iter().map(|label| label.unwrap_or(0)).fold(0, u8::max);
    let mut weights = vec![dataset.class_weights[0]; usize::from(max_code) + 1];
    for (&code, &weight) in dataset.class_codes.iter().zip(&dataset.class_weights) {
        weights[usize::from(code)] = weight;
    }
    weights
}

/// Returns the number of `rows` with each class code below `code_count`.
fn count_rows_by_code(dataset: &BinnedDataset, rows: &BitSet, code_count: usize) -> Vec<u32> {
    let mut counts = vec![0; code_count];
    if dataset.options.explained_class.is_some() && code_count > 2 {
        // The dataset has pooled the other classes, so only the labels distinguish them.
        let labels = dataset.rows.get_labels();
        rows.iter().for_each(|row| counts[usize::from(labels[row].unwrap_or(0))] += 1);
    } else {
        for (&code, count) in dataset.class_codes.iter().zip(dataset.count_rows_by_class(rows)) {
            counts[usize::from(code)] = count;
        }
    }
    counts
}

//! The search state of a whole list, and the score by which lists are compared.

use super::binned_dataset::BinnedDataset;
use super::candidate_rule::CandidateRule;
use super::search_context::SearchContext;
use crate::learners::rule_list::first_match::partition_by_first_match;
use crate::rules::BitSet;

/// The constant part of the penalty for one unit of complexity, in rows.
const LITERAL_PENALTY_ROWS: f32 = 0.5;
/// The remaining part, in standard errors of the list's error count.
const LITERAL_PENALTY_Z: f32 = 0.08;
/// The extra complexity of a rule for the default class. Users want the other classes explained.
const DEFAULT_CLASS_PENALTY_LITERALS: usize = 3;

pub struct CandidateRuleList {
    /// Excludes the default rule.
    pub rules: Vec<CandidateRule>,
    /// The class of the rows that no rule covers.
    pub default_class_index: usize,
    /// Whether an exception rule may predict the default class.
    pub allows_default_class_exceptions: bool,
}

impl CandidateRuleList {
    pub fn new(rules: Vec<CandidateRule>, default_class_index: usize) -> Self {
        Self { rules, default_class_index, allows_default_class_exceptions: true }
    }

    /// Returns the class index of each rule, followed by that of the default.
    pub fn iter_class_indices(&self) -> impl Iterator<Item = usize> {
        self.rules.iter().map(|rule| rule.class_index).chain([self.default_class_index])
    }

    /// Returns the `rows` that each rule decides, followed by those that the default decides.
    pub fn partition_rows(&self, rows: &BitSet) -> Vec<BitSet> {
        partition_by_first_match(rows.clone(), self.rules.iter().map(|rule| &rule.covered_rows))
    }

    /// Returns, for each `i` in `0..=rules.len()`, the rows that `rules[i..]` and the default
    /// classify correctly.
    pub fn find_correct_rows_by_suffix(&self, dataset: &BinnedDataset) -> Vec<BitSet> {
        let mut suffixes = Vec::with_capacity(self.rules.len() + 1);
        let mut correct_rows = dataset.rows_by_class[self.default_class_index].clone();
        for rule in self.rules.iter().rev() {
            let class_rows = &dataset.rows_by_class[rule.class_index];
            let correct_with_rule = rule.covered_rows.select_bits(class_rows, &correct_rows);
            suffixes.push(std::mem::replace(&mut correct_rows, correct_with_rule));
        }
        suffixes.push(correct_rows);
        suffixes.reverse();
        suffixes
    }

    /// Returns the number of rules and literals, plus the penalty of rules for the default class.
    pub fn compute_complexity(&self) -> usize {
        let compute_rule_complexity = |rule: &CandidateRule| {
            let has_default_class = rule.class_index == self.default_class_index;
            1 + rule.literals.len()
                + usize::from(has_default_class) * DEFAULT_CLASS_PENALTY_LITERALS
        };
        self.rules.iter().map(compute_rule_complexity).sum()
    }

    /// Returns the total weight of the misclassified active rows.
    pub fn compute_weighted_error(&self, context: &SearchContext) -> f32 {
        let correct_rows = &self.find_correct_rows_by_suffix(context.dataset)[0];
        context.dataset.sum_weights(&context.active_rows.difference(correct_rows))
    }

    /// Returns the negated sum of the weighted error and the complexity penalty. Higher is better.
    pub fn compute_score(&self, context: &SearchContext) -> f32 {
        let error = self.compute_weighted_error(context);
        let unit_penalty = LITERAL_PENALTY_ROWS + LITERAL_PENALTY_Z * error.sqrt();
        -error - self.compute_complexity() as f32 * unit_penalty
    }
}

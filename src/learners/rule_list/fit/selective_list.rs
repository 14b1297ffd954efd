//! A list in which each rule either answers or abstains.

use super::binned_dataset::BinnedDataset;
use super::candidate_list::CandidateRuleList;
use super::candidate_rule::{CandidateRule, find_uncovered_rows};
use super::search_context::SearchContext;
use crate::learners::rule_list::first_match::take_covered_rows;
use crate::rules::BitSet;

pub struct SelectiveRule {
    pub rule: CandidateRule,
    pub is_abstaining: bool,
}

/// The list abstains on the rows that no rule covers. Only its last rule can have no literals.
#[derive(Default)]
pub struct SelectiveList {
    pub rules: Vec<SelectiveRule>,
}

impl SelectiveRule {
    fn get_answer(&self) -> Option<usize> {
        (!self.is_abstaining).then_some(self.rule.class_index)
    }
}

impl SelectiveList {
    /// Returns `list` with an explicit default rule. Every rule answers.
    pub fn from_candidate_list(context: &SearchContext, list: CandidateRuleList) -> Self {
        let default_rule = CandidateRule::new(context, Vec::new(), list.default_class_index);
        let rules = list.rules.into_iter().chain([default_rule]);
        Self { rules: rules.map(|rule| SelectiveRule { rule, is_abstaining: false }).collect() }
    }

    /// Returns the `rows` that no rule covers.
    pub fn find_uncovered_rows(&self, rows: &BitSet) -> BitSet {
        find_uncovered_rows(rows, self.rules.iter().map(|entry| &entry.rule))
    }

    /// Returns the total weight of the `rows` that the list answers correctly.
    pub fn sum_correct_weights(&self, dataset: &BinnedDataset, rows: &BitSet) -> f32 {
        let mut remaining_rows = rows.clone();
        let sum_rule_weights = |entry: &SelectiveRule| {
            let decided_rows = take_covered_rows(&mut remaining_rows, &entry.rule.covered_rows);
            entry.get_answer().map_or(0.0, |class_index| {
                decided_rows.count_intersection(&dataset.rows_by_class[class_index]) as f32
                    * dataset.class_weights[class_index]
            })
        };
        self.rules.iter().map(sum_rule_weights).sum()
    }

    /// Returns the number of rules and literals.
    pub fn compute_complexity(&self) -> usize {
        self.rules.iter().map(|entry| 1 + entry.rule.literals.len()).sum()
    }

    /// Removes each rule without which all `rows` get the same answer or abstention.
    pub fn remove_redundant_rules(&mut self, rows: &BitSet) {
        for index in (0..self.rules.len()).rev() {
            let answer = self.rules[index].get_answer();
            let earlier_rules = self.rules[..index].iter().map(|entry| &entry.rule);
            let mut decided_rows = find_uncovered_rows(rows, earlier_rules);
            decided_rows.intersect_with(&self.rules[index].rule.covered_rows);
            let later_rules_agree = self.rules[index + 1..].iter().all(|later| {
                let taken_rows = take_covered_rows(&mut decided_rows, &later.rule.covered_rows);
                later.get_answer() == answer || taken_rows.count_ones() == 0
            });
            if later_rules_agree && (answer.is_none() || decided_rows.count_ones() == 0) {
                self.rules.remove(index);
            }
        }
    }
}

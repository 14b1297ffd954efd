//! Sequential covering for a list that abstains on the rows that it does not cover.
//!
//! A correct answer gains 1, an error costs `error_cost` and an abstention gains 0. So a rule
//! extends to the rows on which the odds of its class exceed `error_cost`.

use super::candidate_list::CandidateRuleList;
use super::candidate_rule::{CandidateRule, find_uncovered_rows};
use super::gain::GainEvaluator;
use super::list_optimization::{MAX_EXCESS_RULES, count_free_slots};
use super::mdl::passes_mdl_test;
use super::rule_growth::grow_literals;
use super::rule_tuning::{prune_literals, revise_literals};
use super::search_context::SearchContext;
use super::threshold_refinement::refine_thresholds;
use crate::rules::BitSet;
use crate::statistics::find_argmax;

/// A longer list gets only one round, because further rounds are slow and change little of it.
const MAX_RETUNED_RULES: usize = 12;

/// The inputs of one covering search.
pub struct SelectiveCovering<'a> {
    pub context: &'a SearchContext<'a>,
    /// The classes that a rule may predict.
    pub class_indices: &'a [usize],
    /// The maximum number of rules.
    pub capacity: usize,
    /// The cost of an error in correct answers, before class weights.
    pub error_cost: f32,
}

impl SelectiveCovering<'_> {
    /// Returns the rules with a significant gain, without a default rule.
    pub fn find_rules(&self) -> Vec<CandidateRule> {
        let mut rules = Vec::new();
        for _ in 0..self.context.params.round_count {
            self.append_rules(&mut rules);
            self.prune_rules(&mut rules);
            self.tune_rules(&mut rules);
            self.prune_rules(&mut rules);
            if rules.len() > MAX_RETUNED_RULES {
                break;
            }
        }
        // The MDL test does not read the default class.
        let list = CandidateRuleList::new(rules, 0);
        if passes_mdl_test(self.context, &list) { list.rules } else { Vec::new() }
    }

    /// Returns the evaluator of a rule for `class_index` on `rows`, relative to abstaining.
    fn build_evaluator(&self, class_index: usize, rows: &BitSet) -> GainEvaluator {
        let dataset = self.context.dataset;
        let other_class_rows = rows.difference(&dataset.rows_by_class[class_index]);
        let mut evaluator = GainEvaluator::new(dataset, class_index, rows, &other_class_rows);
        evaluator.corruption_cost *= self.error_cost;
        evaluator
    }

    /// Returns the evaluator of the first of `rules`, which `rows` reach. It omits the rows that a
    /// later rule of the same class covers, because they do not depend on the first.
    fn build_first_rule_evaluator(&self, rules: &[CandidateRule], rows: &BitSet) -> GainEvaluator {
        let class_index = rules[0].class_index;
        let later_rules = rules[1..].iter().filter(|rule| rule.class_index == class_index);
        self.build_evaluator(class_index, &find_uncovered_rows(rows, later_rules))
    }

    /// Returns the weighted gain margin of `rule`, which is negative if not significant.
    fn compute_margin(&self, rule: &CandidateRule, evaluator: &GainEvaluator) -> f32 {
        evaluator.compute_gain_margin(&rule.covered_rows, self.context.params.rule_z)
            * self.context.dataset.class_weights[rule.class_index]
    }

    /// Appends the rule with the highest margin of any class, until no class yields another.
    fn append_rules(&self, rules: &mut Vec<CandidateRule>) {
        let mut uncovered_rows = find_uncovered_rows(self.context.active_rows, &*rules);
        // One candidate for each class. Only that of an appended rule's class is grown again.
        let mut candidates: Vec<CandidateRule> = (self.class_indices.iter())
            .filter_map(|&class_index| self.grow_rule(class_index, &uncovered_rows, rules.len()))
            .collect();
        while rules.len() < self.capacity + MAX_EXCESS_RULES.min(self.capacity) {
            let margins = candidates.iter().map(|rule| {
                self.compute_margin(rule, &self.build_evaluator(rule.class_index, &uncovered_rows))
            });
            let margins: Vec<f32> = margins.collect();
            let Some(index) = find_argmax(&margins).filter(|&index| margins[index] >= 0.0) else {
                return;
            };
            let rule = candidates.remove(index);
            uncovered_rows.difference_with(&rule.covered_rows);
            candidates.extend(self.grow_rule(rule.class_index, &uncovered_rows, rules.len() + 1));
            rules.push(rule);
        }
    }

    /// Grows a rule on `rows`, for a list that has `rule_count` rules.
    fn grow_rule(
        &self,
        class_index: usize,
        rows: &BitSet,
        rule_count: usize,
    ) -> Option<CandidateRule> {
        let evaluator = self.build_evaluator(class_index, rows);
        let free_slot_count = count_free_slots(self.capacity, rule_count);
        let literals =
            grow_literals(self.context, &evaluator, &evaluator.corrected_rows, free_slot_count);
        (!literals.is_empty()).then(|| CandidateRule::new(self.context, literals, class_index))
    }

    fn tune_rules(&self, rules: &mut [CandidateRule]) {
        let mut remaining_rows = self.context.active_rows.clone();
        for index in 0..rules.len() {
            let evaluator = self.build_first_rule_evaluator(&rules[index..], &remaining_rows);
            let rule = &mut rules[index];
            revise_literals(self.context, rule, &evaluator);
            prune_literals(self.context, rule, &evaluator);
            refine_thresholds(self.context, rule, &evaluator);
            remaining_rows.difference_with(&rule.covered_rows);
        }
    }

    /// Removes the rule with the lowest margin while that is negative or the list is too long.
    fn prune_rules(&self, rules: &mut Vec<CandidateRule>) {
        loop {
            let mut remaining_rows = self.context.active_rows.clone();
            let compute_rule_margin = |(index, rule): (usize, &CandidateRule)| {
                let evaluator = self.build_first_rule_evaluator(&rules[index..], &remaining_rows);
                remaining_rows.difference_with(&rule.covered_rows);
                self.compute_margin(rule, &evaluator)
            };
            let margins: Vec<f32> = rules.iter().enumerate().map(compute_rule_margin).collect();
            match find_argmax(margins.iter().map(|margin| -margin)) {
                Some(index) if rules.len() > self.capacity || margins[index] < 0.0 => {
                    rules.remove(index)
                }
                _ => return,
            };
        }
    }
}

//! The conditions and rules that a fit finds.

use super::fixtures::*;
use crate::data::Class;
use crate::learners::Learner;
use crate::rules::{Bounds, Condition, RuleSet, Summand};
use rand::RngExt;

fn contains_sum(rule_set: &RuleSet) -> bool {
    let mut conditions = rule_set.rules.iter().flat_map(|rule| &rule.conditions);
    conditions.any(|condition| matches!(condition, Condition::Sum { .. }))
}

#[test]
fn fits_conjunction_as_one_minority_rule_with_round_thresholds() {
    let block = generate_rows(4000, 1, |row, _| {
        (2.5 < row[0] && row[0] <= 7.0 && [2.0, 5.0, 6.0].contains(&row[3])).into()
    });
    let expected_set = Condition::Set { feature: 3, categories: vec![2, 5, 6], is_negated: false };
    for context in [create_ordered_context(), create_unordered_context()] {
        let rules = fit_final_rules("", &context, &block).rules;
        assert_eq!(rules.iter().map(|rule| rule.class).collect::<Vec<_>>(), [1, 0]);
        assert_eq!(rules[0].conditions.len(), 2);
        assert!(rules[0].conditions.contains(&create_range(0, Some(2.5), Some(7.0))));
        assert!(rules[0].conditions.contains(&expected_set));
    }
}

#[test]
fn fits_noisy_oblique_boundary_as_one_sum_unless_sums_are_disabled() {
    let block = generate_rows(8000, 2, |row, rng| {
        ((row[0] + row[1] <= 8.0) != rng.random_bool(0.1)).into()
    });
    let context = create_ordered_context();
    let rules = fit_final_rules("", &context, &block).rules;
    let summands = [0, 1].map(|feature| Summand { feature, weight: 1.0 }).to_vec();
    let bounds = Bounds { above: None, at_most: Some(8.0) };
    assert_eq!(rules.len(), 2);
    assert_eq!(rules[0].conditions, [Condition::Sum { summands, bounds }]);
    assert!(!contains_sum(&fit_final_rules("plain-conditions", &context, &block)));
}

#[test]
fn finds_difference_that_matters_in_one_category() {
    let mut block = generate_rows(3000, 3, |row, _| (row[3] == 1.0 && row[1] > 6.0).into());
    // Correlates feature 1 with feature 0, so that neither is informative alone.
    for row in 0..block.len() {
        block.columns[1][row] = block.columns[0][row] + block.columns[1][row] / 2.0;
    }
    let rule_set = fit_final_rules("", &create_unordered_context(), &block);
    assert!(contains_sum(&rule_set) && rule_set.rules.len() == 2, "{rule_set:?}");
    assert!(compute_precision(&rule_set.predict_batch(block.as_rows()), &block.labels) > 0.999);
}

#[test]
fn sums_that_differ_by_rounding_get_one_prediction() {
    // Two values near 300 with one decimal, whose difference in tenths is in `80..=92`.
    let mut block = generate_rows(4000, 41, |_, _| 0);
    let mut tied_rows = Vec::new();
    for row in 0..block.len() {
        let low = 2950.0 + (block.columns[0][row] * 10.0).floor();
        let gap = 80.0 + (block.columns[1][row] * 1.3).floor();
        (block.columns[0][row], block.columns[1][row]) = (low / 10.0, (low + gap) / 10.0);
        block.labels[row] = Some((block.columns[1][row] - block.columns[0][row] <= 8.6).into());
        tied_rows.extend((gap == 86.0).then_some(row));
    }
    let rule_set = fit_final_rules("max-rules=2", &create_unordered_context(), &block);
    assert!(contains_sum(&rule_set));
    let predictions = rule_set.predict_batch(block.as_rows());
    let get_class = |row: usize| predictions[row].predicted_class;
    assert!(tied_rows.iter().all(|&row| get_class(row) == get_class(tied_rows[0])));
    // Only tied rows, which are one in 13, can be misclassified.
    assert!(compute_precision(&predictions, &block.labels) > 0.95);
}

#[test]
fn separates_consecutive_large_integers() {
    let mut block = generate_rows(2000, 4, |row, _| (row[0] >= 7.0).into());
    block.columns[0].iter_mut().for_each(|value| *value = value.floor() + 1e12);
    let rules = fit_final_rules("", &create_ordered_context(), &block).rules;
    assert_eq!(rules[0].conditions, [create_range(0, Some(1_000_000_000_006.0), None)]);
}

#[test]
fn fits_only_default_rule_to_random_labels() {
    for seed in 0..6 {
        let block = generate_rows(500 << (seed % 3), seed, |_, rng| rng.random_range(0..2));
        let (learner, _) = train_learner("", &create_ordered_context(), &block);
        assert_eq!(learner.get_size().rule_count, 1);
        assert_eq!(fit_final_rules("", &create_unordered_context(), &block).rules.len(), 1);
    }
}

#[test]
fn respects_max_rules_and_max_conditions() {
    let block =
        generate_rows(3000, 5, |row, _| (row[0] / 2.0) as Class + Class::from(row[1] > 5.0));
    let context = create_unordered_context();
    assert!(fit_final_rules("plain-conditions", &context, &block).rules.len() > 6);
    for (settings, max_rules, max_conditions) in [
        ("max-rules=1", 1, 0),
        ("max-rules=4,plain-conditions,min-precision=0.9", 4, 5),
        ("max-conditions=1", 64, 1),
    ] {
        let (learner, _) = train_learner(settings, &context, &block);
        for rule_set in [learner.get_rules(), learner.fit_final_rules()] {
            let rules = rule_set.unwrap().rules;
            assert!((1..=max_rules).contains(&rules.len()), "{settings}");
            assert!(rules.iter().all(|rule| rule.conditions.len() <= max_conditions), "{settings}");
        }
    }
}

#[test]
fn finds_exclusive_or() {
    let block = generate_rows(3000, 17, |row, _| ((row[1] > 5.0) != (row[2] > 5.0)).into());
    let (learner, predictions) = train_learner("", &create_ordered_context(), &block);
    assert!(compute_precision(&predictions[2000..], &block.labels[2000..]) > 0.98);
    assert_eq!(learner.fit_final_rules().unwrap().rules.len(), 3);
}

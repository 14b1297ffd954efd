//! The `min-precision` setting.

use super::fixtures::*;
use crate::data::{Class, SeededRng};
use crate::learners::{Learner, LearnerContext};
use crate::rules::Prediction;
use rand::RngExt;

fn compute_answered_fraction(predictions: &[Prediction]) -> f64 {
    let answered_count = predictions.iter().filter(|prediction| prediction.is_answered).count();
    answered_count as f64 / predictions.len() as f64
}

#[test]
fn online_and_frozen_rules_reach_min_precision() {
    let training = generate_rows(10_000, 11, draw_probabilistic_label);
    let holdout = generate_rows(10_000, 12, draw_probabilistic_label);
    let (learner, online) =
        train_learner("min-precision=0.95", &create_ordered_context(), &training);
    let frozen = learner.fit_final_rules().unwrap().predict_batch(holdout.as_rows());
    for (predictions, block) in [(online, training), (frozen, holdout)] {
        let precision = compute_precision(&predictions, &block.labels);
        assert!(precision >= 0.94, "precision is {precision}");
        // At most half of the rows can be answered at this precision.
        let answered_fraction = compute_answered_fraction(&predictions);
        assert!(answered_fraction > 0.3, "answered fraction is {answered_fraction}");
    }
}

#[test]
fn true_negatives_do_not_offset_false_positives_of_explained_class() {
    // The probability of the explained class is at most 0.65, and is 0 for most rows.
    let block = generate_rows(6000, 21, |row, rng| (row[0] > 8.0 && rng.random_bool(0.65)).into());
    for context in [create_ordered_context(), create_unordered_context()] {
        let context = LearnerContext { explained_class: Some(1), ..context };
        let (learner, predictions) = train_learner("min-precision=0.8", &context, &block);
        let positives =
            predictions.iter().filter(|prediction| prediction.get_answered_class() == Some(1));
        assert!(positives.count() < 30);
        // No rule reaches the target, so the most precise one answers.
        let rules = learner.fit_final_rules().unwrap().rules;
        assert!(rules.iter().all(|rule| !rule.is_abstaining));
        assert_eq!(rules[0].class, 1);
        assert!((rules[0].confidence - 0.65).abs() < 0.08, "rules are {rules:?}");
    }
}

#[test]
fn only_final_rules_answer_when_min_precision_is_unreachable() {
    // The precision is at most 0.8 above 5, and 0.5 elsewhere.
    let draw_label = |row: &[f64], rng: &mut SeededRng| {
        rng.random_bool(if row[0] > 5.0 { 0.8 } else { 0.5 }).into()
    };
    let training = generate_rows(6000, 13, draw_label);
    let (learner, predictions) =
        train_learner("min-precision=0.9", &create_ordered_context(), &training);
    assert!(compute_answered_fraction(&predictions) < 0.01);
    let holdout = generate_rows(6000, 14, draw_label);
    let predictions = learner.fit_final_rules().unwrap().predict_batch(holdout.as_rows());
    assert!(compute_answered_fraction(&predictions) > 0.1);
    assert!(compute_precision(&predictions, &holdout.labels) > 0.77);
}

/// Draws class 1 with a probability of feature 0 divided by 10.
fn draw_linear_label(row: &[f64], rng: &mut SeededRng) -> Class {
    rng.random_bool(row[0] / 10.0).into()
}

#[test]
fn finds_stricter_rules_within_max_rules() {
    // The most accurate list splits at 5, with a precision of 0.75 on each side. The rows below 2
    // and above 8 have a precision of 0.9, and are 40% of all rows.
    let training = generate_rows(10_000, 31, draw_linear_label);
    let holdout = generate_rows(10_000, 32, draw_linear_label);
    for context in [create_ordered_context(), create_unordered_context()] {
        let rule_set = fit_final_rules("min-precision=0.9,max-rules=3", &context, &training);
        let abstentions: Vec<bool> = rule_set.rules.iter().map(|rule| rule.is_abstaining).collect();
        assert_eq!(abstentions.len(), 3);
        assert_eq!(abstentions.iter().filter(|&&is_abstaining| is_abstaining).count(), 1);
        let predictions = rule_set.predict_batch(holdout.as_rows());
        let precision = compute_precision(&predictions, &holdout.labels);
        assert!(precision >= 0.89, "precision is {precision}");
        let answered_fraction = compute_answered_fraction(&predictions);
        assert!(answered_fraction > 0.25, "answered fraction is {answered_fraction}");
    }
}

#[test]
fn explained_class_and_other_rows_each_reach_min_precision() {
    // Each class has a precision of 0.85 on 30% of the rows.
    let training = generate_rows(10_000, 33, draw_linear_label);
    let holdout = generate_rows(10_000, 34, draw_linear_label);
    let context = LearnerContext { explained_class: Some(1), ..create_unordered_context() };
    for settings in ["max-rules=3", "miss-cost=10"] {
        let rule_set =
            fit_final_rules(&format!("min-precision=0.85,{settings}"), &context, &training);
        let predictions = rule_set.predict_batch(holdout.as_rows());
        for class in [Some(0), Some(1)] {
            let (answers, labels): (Vec<Prediction>, Vec<Option<Class>>) =
                std::iter::zip(predictions.iter().copied(), holdout.labels.iter().copied())
                    .filter(|(prediction, _)| prediction.get_answered_class() == class)
                    .unzip();
            assert!(answers.len() > 2000, "{settings}: {} answers of {class:?}", answers.len());
            let precision = compute_precision(&answers, &labels);
            assert!(precision >= 0.835, "{settings}: precision of {class:?} is {precision}");
        }
    }
}

#[test]
fn no_rule_abstains_when_accuracy_exceeds_min_precision() {
    let block = generate_rows(5000, 35, draw_linear_label);
    let rules = fit_final_rules("min-precision=0.7", &create_unordered_context(), &block).rules;
    assert!(rules.len() <= fit_final_rules("", &create_unordered_context(), &block).rules.len());
    assert!(rules.iter().all(|rule| !rule.is_abstaining));
}

#[test]
fn final_list_ends_in_default_rule_for_any_row_count() {
    for (row_count, explained_class) in
        [1, 2, 3, 7, 40].into_iter().flat_map(|count| [(count, None), (count, Some(1))])
    {
        let block = generate_rows(row_count, 36, |row, _| (row[0] / 4.0) as Class);
        for context in [create_ordered_context(), create_unordered_context()] {
            let context = LearnerContext { explained_class, ..context };
            for max_rules in [1, 2, 64] {
                let settings = format!("min-precision=1,max-rules={max_rules}");
                let rules = fit_final_rules(&settings, &context, &block).rules;
                assert!(rules.len() <= max_rules);
                assert!(rules.last().unwrap().conditions.is_empty());
            }
        }
    }
}

#[test]
fn fits_default_rule_when_all_features_are_constant() {
    let mut block = generate_rows(200, 18, |_, rng| rng.random_bool(0.3).into());
    block.columns.iter_mut().for_each(|column| column.fill(1.0));
    let rule_set = fit_final_rules("min-precision=0.5", &create_unordered_context(), &block);
    assert_eq!(rule_set.rules.len(), 1);
}

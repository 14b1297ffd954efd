//! Degenerate and extreme inputs, tested on every registered learner.

use super::fixtures::{
    assert_valid_rules, create_all_learners, create_context, create_non_baseline_learners,
    generate_block, measure_accuracy, run_prequential,
};
use crate::data::{Block, Class};
use crate::learners::{AnyLearner, LearnerContext};
use crate::rules::Prediction;
use rand::RngExt;

/// The number of final rows on which accuracy is measured.
const TEST_ROW_COUNT: usize = 1000;

/// Asserts that `learner` learns the noise-free concept of `block`.
#[track_caller]
fn assert_learns_concept(learner: &mut AnyLearner, block: &Block) {
    let accuracy = measure_accuracy(learner, block, TEST_ROW_COUNT);
    assert!(accuracy > 0.95, "accuracy {accuracy}");
}

#[test]
fn learns_late_class_and_category() {
    let block = generate_block(7000, |index, row, rng| {
        if index > 1000 && rng.random_bool(0.4) {
            row[1] = 500.0;
            return Some(Class::MAX);
        }
        Some(Class::from(row[1] == 1.0))
    });
    for mut learner in create_non_baseline_learners() {
        assert_learns_concept(&mut learner, &block);
    }
}

#[test]
fn learns_with_missing_values() {
    let block = generate_block(4000, |_, row, rng| {
        row[2] = f64::NAN;
        if rng.random_bool(0.5) {
            row[0] = f64::NAN;
        }
        // Code 0 is the missing category.
        row[1] -= 1.0;
        Some(Class::from(row[1] == 0.0))
    });
    for mut learner in create_non_baseline_learners() {
        assert_learns_concept(&mut learner, &block);
    }
}

#[test]
fn learns_from_extreme_values() {
    let max_exact_integer = 2_f64.powi(53);
    for class_values in [
        [-1e308, 1e308],
        [f64::MIN, 0.0],
        [max_exact_integer, max_exact_integer.next_up()],
        [1e-30, 2e-30],
    ] {
        println!("class values {class_values:?}");
        let block = generate_block(2000, |index, row, rng| {
            let class = rng.random_range(0..2);
            row[0] = class_values[usize::from(class)];
            row[2] = [f64::MAX, 5e-324, -0.0, 0.0, f64::MIN, 1.0][index % 6];
            Some(class)
        });
        for mut learner in create_non_baseline_learners() {
            assert_learns_concept(&mut learner, &block);
            learner.fit_final_rules().iter().for_each(assert_valid_rules);
        }
    }
}

#[test]
fn predicts_nothing_before_first_label() {
    let block = generate_block(3, |_, _, _| None);
    for mut learner in create_all_learners(create_context()) {
        assert_eq!(run_prequential(&mut learner, &block), [Prediction::default(); 3]);
        assert_eq!(learner.get_size().rule_count, 0);
        assert_eq!(learner.get_tree(), None);
        assert!(learner.fit_final_rules().is_none_or(|rule_set| rule_set.rules.is_empty()));
    }
}

#[test]
fn predicts_majority_class_without_features() {
    let labels = (0..1000).map(|index| Some(if index % 10 == 5 { 0 } else { 3 })).collect();
    let block = Block { columns: Vec::new(), labels };
    for mut learner in create_all_learners(LearnerContext::new(Vec::new())) {
        assert_eq!(run_prequential(&mut learner, &block)[999].predicted_class, Some(3));
    }
}

#[test]
fn predicts_only_class_after_first_label() {
    let block = generate_block(1 + TEST_ROW_COUNT, |_, _, _| Some(3));
    for mut learner in create_all_learners(create_context()) {
        assert_eq!(measure_accuracy(&mut learner, &block, TEST_ROW_COUNT), 1.0);
    }
}

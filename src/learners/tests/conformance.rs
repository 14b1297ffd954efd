//! The contract of the `Learner` trait, tested on every registered learner.

use super::fixtures::{
    assert_valid_rules, create_all_learners, create_context, generate_block, measure_accuracy,
    run_prequential,
};
use crate::data::{Block, Class, SeededRng};
use crate::learners::{AnyLearner, LearnerContext};
use crate::rules::Prediction;
use rand::{RngExt, SeedableRng};

/// Generates three classes with label noise, a drift at row 3,500, late categories, missing values
/// and unlabeled rows.
fn generate_stress_block() -> Block {
    generate_block(6000, |index, row, rng| {
        let initial_class = if row[1] == 1.0 { 2 } else { Class::from(row[0] > 0.6) };
        let class = (initial_class + Class::from(index >= 3500)) % 3;
        match rng.random_range(0..40_u32) {
            0 => row[0] = f64::NAN,
            1 => row[1] = 0.0,
            2 => row[1] = (4 + index / 1000) as f64,
            3..6 => return None,
            6..8 => return Some(0),
            _ => {}
        }
        Some(class)
    })
}

/// Runs test-then-train through the single-row methods.
fn run_row_by_row(learner: &mut AnyLearner, block: &Block) -> Vec<Prediction> {
    let mut predictions = Vec::new();
    block.as_rows().for_each(|row, label| {
        let prediction = learner.predict_one(row);
        predictions.push(prediction);
        if let Some(class) = label {
            learner.record_outcome(&prediction, class);
            learner.learn_one(row, class);
        }
    });
    predictions
}

/// Runs test-then-train in batches of 0 to 511 rows, with a bias toward small batches.
fn run_in_random_batches(learner: &mut AnyLearner, block: &Block) -> Vec<Prediction> {
    let mut predictions = Vec::new();
    let mut rng = SeededRng::seed_from_u64(3);
    while predictions.len() < block.len() {
        let size_limit = 1_u32 << rng.random_range(1..10_u32);
        let start = predictions.len();
        let end = block.len().min(start + rng.random_range(0..size_limit) as usize);
        learner.test_then_train(block.as_rows().slice(start..end), &mut predictions);
    }
    predictions
}

fn serialize_learner(learner: &AnyLearner) -> Vec<u8> {
    minicbor_serde::to_vec(learner).unwrap()
}

/// Reports the first differing row, instead of both slices.
#[track_caller]
fn assert_predictions_equal(actual: &[Prediction], expected: &[Prediction]) {
    assert_eq!(actual.len(), expected.len());
    for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert_eq!(actual, expected, "row {index}");
    }
}

/// A single-row prediction precedes its label, so this also rules out label leakage in a batch.
#[test]
fn batches_of_any_size_match_single_rows() {
    let block = generate_stress_block();
    for untrained in create_all_learners(create_context()) {
        let mut reference = untrained.clone();
        let expected = run_row_by_row(&mut reference, &block);
        for run_learner in [run_prequential, run_in_random_batches] {
            let mut learner = untrained.clone();
            assert_predictions_equal(&run_learner(&mut learner, &block), &expected);
            assert_eq!(learner.get_rules(), reference.get_rules());
            assert_eq!(learner.get_size(), reference.get_size());
        }
    }
}

#[test]
fn label_does_not_affect_current_or_earlier_predictions() {
    let block = generate_stress_block().as_rows().select_rows(&Vec::from_iter(0..900));
    for untrained in create_all_learners(create_context()) {
        let expected = run_prequential(&mut untrained.clone(), &block);
        for index in [0, 1, 31, 219, 640] {
            let mut relabeled_block = block.clone();
            relabeled_block.labels[index..].fill(Some(5));
            let actual = run_prequential(&mut untrained.clone(), &relabeled_block);
            assert_predictions_equal(&actual[..=index], &expected[..=index]);
        }
    }
}

#[test]
fn deserialized_learner_resumes_identically() {
    let block = generate_stress_block();
    for mut learner in create_all_learners(create_context()) {
        let expected = run_prequential(&mut learner.clone(), &block);
        let mut predictions = Vec::new();
        for end in [0, 1, 777, 3650, 3900, block.len()] {
            let rows = block.as_rows().slice(predictions.len()..end);
            learner.test_then_train(rows, &mut predictions);
            let expected_size = learner.get_size();
            learner = minicbor_serde::from_slice(&serialize_learner(&learner)).unwrap();
            assert_eq!(learner.get_size(), expected_size);
        }
        assert_predictions_equal(&predictions, &expected);
    }
}

#[test]
fn random_labels_give_chance_accuracy() {
    const ROW_COUNT: usize = 3000;
    let standard_error = 0.5 / (ROW_COUNT as f64).sqrt();
    let block = generate_block(ROW_COUNT, |_, _, rng| Some(rng.random_range(0..2)));
    for mut learner in create_all_learners(create_context()) {
        let accuracy = measure_accuracy(&mut learner, &block, ROW_COUNT);
        assert!((accuracy - 0.5).abs() < 4.0 * standard_error, "accuracy {accuracy}");
    }
}

#[test]
fn model_size_stays_within_memory_limit() {
    const MEMORY_LIMIT: u64 = 8000;
    const BATCH_SIZE: usize = 50;
    let block = generate_block(8000, |index, row, rng| {
        row[1] = f64::from(rng.random_range(1..13_u32));
        row[3] = index as f64;
        Some(row[1] as Class / 2 + Class::from(row[0] > 0.5))
    });
    let context = LearnerContext { memory_limit: MEMORY_LIMIT, ..create_context() };
    for mut learner in create_all_learners(context) {
        for start in (0..block.len()).step_by(BATCH_SIZE) {
            let rows = block.as_rows().slice(start..start + BATCH_SIZE);
            learner.test_then_train(rows, &mut Vec::new());
            let size = learner.get_size();
            assert!(size.byte_size <= MEMORY_LIMIT, "{size:?} at row {start}");
        }
        // This detects uncounted state. The factor allows for the serialized field names.
        let serialized_size = serialize_learner(&learner).len() as u64;
        assert!(serialized_size < 4 * MEMORY_LIMIT, "{serialized_size} serialized bytes");
    }
}

#[test]
fn exported_rules_are_valid_and_match_predictions() {
    const BATCH_SIZE: usize = 1000;
    let block = generate_stress_block();
    for mut learner in create_all_learners(create_context()) {
        for start in (0..block.len()).step_by(BATCH_SIZE) {
            let rows = block.as_rows().slice(start..start + BATCH_SIZE);
            learner.test_then_train(rows, &mut Vec::new());
            let Some(rule_set) = learner.get_rules() else { continue };
            assert_valid_rules(&rule_set);
            assert_eq!(rule_set.rules.len() as u64, learner.get_size().rule_count);
            rows.for_each(|row, _| {
                let (expected, actual) = (learner.predict_one(row), rule_set.predict(row));
                // A tree's answer at an internal node has no corresponding rule.
                if expected.rule_id.is_some() || !expected.is_answered {
                    assert_eq!(actual.rule_id, expected.rule_id, "{row:?}");
                    assert_eq!(actual.predicted_class, expected.static_class, "{row:?}");
                }
            });
        }
        learner.fit_final_rules().iter().for_each(assert_valid_rules);
    }
}

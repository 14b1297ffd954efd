//! Drift, horizon selection, and the state that training leaves.

use super::fixtures::*;
use crate::data::Class;
use crate::learners::Learner;
use crate::learners::rule_list::RuleList;
use crate::rules::Prediction;
use rand::RngExt;

fn serialize_learner(learner: &RuleList) -> Vec<u8> {
    minicbor_serde::to_vec(learner).unwrap()
}

/// Returns the number of `predictions` that differ from the static class of their rule.
fn count_adapted_predictions(predictions: &[Prediction]) -> usize {
    predictions
        .iter()
        .filter(|prediction| prediction.predicted_class != prediction.static_class)
        .count()
}

#[test]
fn keeps_rule_id_until_drift_changes_rule() {
    let pre_drift = generate_rows(4000, 6, |row, _| (row[0] > 7.0).into());
    let post_drift = generate_rows(2000, 7, |row, _| (row[2] <= 3.0).into());
    let (mut learner, mut predictions) = train_learner("", &create_ordered_context(), &pre_drift);
    let old_id = learner.get_rules().unwrap().rules[0].id;
    for prediction in &predictions[1000..] {
        assert!(prediction.predicted_class == Some(0) || prediction.rule_id == Some(old_id));
    }

    learner.test_then_train(post_drift.as_rows(), &mut predictions);
    let rule_set = learner.get_rules().unwrap();
    assert_eq!(rule_set.rules[0].conditions, [create_range(2, None, Some(3.0))]);
    assert!(rule_set.rules[0].id > old_id);
    assert!(rule_set.training_row_count.is_some_and(|count| (1900..2100).contains(&count)));
    assert!(compute_precision(&predictions[4300..], &post_drift.labels[300..]) > 0.99);
}

#[test]
fn restores_training_window_after_transient_drift() {
    let mut row_count = 0;
    let block = generate_rows(5000, 8, |row, rng| {
        row_count += 1;
        let noise_rate = if (4000..4100).contains(&row_count) { 0.6 } else { 0.1 };
        ((row[0] > 7.0) != rng.random_bool(noise_rate)).into()
    });
    let mut learner = create_learner("", &create_ordered_context());
    learner.test_then_train(block.as_rows().slice(0..4128), &mut Vec::new());
    assert!(learner.get_rules().unwrap().training_row_count.is_some_and(|count| count < 300));
    learner.test_then_train(block.as_rows().slice(4128..5000), &mut Vec::new());
    assert_eq!(learner.fit_final_rules().unwrap().training_row_count, None);
}

#[test]
fn final_fit_includes_newest_rows_and_preserves_state() {
    let mut block = generate_rows(1600, 9, |_, _| 0);
    block.columns[3][1590..].fill(9.0);
    block.labels[1590..].fill(Some(1));
    let (learner, _) = train_learner("", &create_unordered_context(), &block);
    let expected_state = serialize_learner(&learner);
    assert_eq!(learner.get_rules().unwrap().rules.len(), 1);
    let prediction = learner.fit_final_rules().unwrap().predict(&[1.0, 1.0, 1.0, 9.0]);
    assert_eq!(prediction.get_answered_class(), Some(1));
    assert_eq!(serialize_learner(&learner), expected_state);
}

#[test]
fn adapts_to_autocorrelated_labels_unless_classes_are_fixed() {
    let mut is_positive = false;
    let block = generate_rows(12_000, 10, |_, rng| {
        is_positive ^= rng.random_bool(0.05);
        is_positive.into()
    });
    let (_, predictions) = train_learner("", &create_ordered_context(), &block);
    assert!(compute_precision(&predictions, &block.labels) > 0.85);
    let (_, fixed_predictions) = train_learner("fixed-classes", &create_ordered_context(), &block);
    assert_eq!(count_adapted_predictions(&fixed_predictions), 0);
}

#[test]
fn stops_adapting_when_label_delay_causes_regret() {
    // The class alternates every `DELAY` rows, so the newest known label is always incorrect.
    const DELAY: usize = 20;
    let mut learner = create_learner("", &create_ordered_context());
    let mut predictions = Vec::new();
    for row_index in 0..12_000_usize {
        predictions.push(learner.predict_one(&[0.0; 4]));
        if let Some(labeled_index) = row_index.checked_sub(DELAY) {
            let label = (labeled_index / DELAY % 2) as Class;
            learner.record_outcome(&predictions[labeled_index], label);
            learner.learn_one(&[0.0; 4], label);
        }
    }
    assert!(count_adapted_predictions(&predictions) < 500);
}

#[test]
fn block_training_equals_row_training_when_window_wraps() {
    let mut row_count = 0;
    let mut block = generate_rows(4000, 16, |row, rng| {
        row_count += 1;
        draw_probabilistic_label(row, rng) + Class::from(row[1 + row_count / 2500] > 6.0)
    });
    block.labels.iter_mut().step_by(7).for_each(|label| *label = None);
    block.columns[1].iter_mut().step_by(11).for_each(|value| *value = f64::NAN);
    let context = create_ordered_context();
    for settings in ["fit-rows=300", "fit-rows=1000,balance,min-precision=0.8"] {
        let (block_learner, block_predictions) = train_learner(settings, &context, &block);
        let mut row_learner = create_learner(settings, &context);
        let mut row_predictions = Vec::new();
        block.as_rows().for_each(|row, label| {
            let prediction = row_learner.predict_one(row);
            row_predictions.push(prediction);
            if let Some(class) = label {
                row_learner.record_outcome(&prediction, class);
                row_learner.learn_one(row, class);
            }
        });
        // `assert_eq!` would print thousands of items.
        assert!(row_predictions == block_predictions, "{settings}");
        assert!(serialize_learner(&row_learner) == serialize_learner(&block_learner), "{settings}");
    }
}

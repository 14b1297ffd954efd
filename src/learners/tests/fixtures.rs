//! The learners, streams and assertions that the suites share.

use crate::data::{Block, Class, FeatureKind, SeededRng};
use crate::learners::{AnyLearner, LearnerContext};
use crate::rules::{Condition, Prediction, RuleSet};
use crate::settings::ComponentSpec;
use rand::{RngExt, SeedableRng};
use std::collections::BTreeSet;

/// The features of [`generate_block`].
pub const FEATURE_KINDS: [FeatureKind; 4] =
    [FeatureKind::Numeric, FeatureKind::Nominal, FeatureKind::Numeric, FeatureKind::Nominal];

pub fn create_context() -> LearnerContext {
    LearnerContext::new(FEATURE_KINDS.to_vec())
}

/// Creates the learner that `config` names, in the syntax of `--learner`.
pub fn create_learner(config: &str, context: &LearnerContext) -> AnyLearner {
    // The test harness shows this only on failure, where it identifies the learner.
    println!("testing {config}");
    AnyLearner::new(&config.parse().unwrap(), context).unwrap()
}

/// Creates each registered learner, with its default settings.
pub fn create_all_learners(context: LearnerContext) -> impl Iterator<Item = AnyLearner> {
    AnyLearner::SPECS.iter().map(move |spec| create_learner(spec.id, &context))
}

/// Creates each registered learner that reads the features.
pub fn create_non_baseline_learners() -> impl Iterator<Item = AnyLearner> {
    let reads_features = |spec: &&ComponentSpec| !spec.role.is_baseline();
    let specs = AnyLearner::SPECS.iter().filter(reads_features);
    specs.map(|spec| create_learner(spec.id, &create_context()))
}

/// Samples a number in `[0, 1)`, or a category code from 1 to 3.
pub fn sample_value(kind: FeatureKind, rng: &mut SeededRng) -> f64 {
    match kind {
        FeatureKind::Numeric => rng.random(),
        FeatureKind::Nominal => f64::from(rng.random_range(1..4_u32)),
    }
}

/// Generates random rows of [`FEATURE_KINDS`]. `label_row` receives each row's index and values,
/// may modify the values, and returns the label.
pub fn generate_block(
    row_count: usize,
    mut label_row: impl FnMut(usize, &mut [f64; 4], &mut SeededRng) -> Option<Class>,
) -> Block {
    let mut block = Block::new(FEATURE_KINDS.len());
    let mut rng = SeededRng::seed_from_u64(7);
    for index in 0..row_count {
        let mut row = FEATURE_KINDS.map(|kind| sample_value(kind, &mut rng));
        let label = label_row(index, &mut row, &mut rng);
        block.push(&row, label);
    }
    block
}

/// Runs test-then-train over `block`, asserts that each prediction is valid, and returns them.
pub fn run_prequential(learner: &mut AnyLearner, block: &Block) -> Vec<Prediction> {
    let mut predictions = Vec::new();
    learner.test_then_train(block.as_rows(), &mut predictions);
    for prediction in &predictions {
        assert!((0.0..=1.0).contains(&prediction.confidence), "{prediction:?}");
        assert!(prediction.predicted_class.is_some() || !prediction.is_answered, "{prediction:?}");
    }
    predictions
}

/// Runs test-then-train over `block`, and returns the accuracy on its last `row_count` rows.
pub fn measure_accuracy(learner: &mut AnyLearner, block: &Block, row_count: usize) -> f64 {
    let predictions = run_prequential(learner, block);
    let outcomes = predictions.iter().zip(&block.labels).rev().take(row_count);
    let correct_count =
        outcomes.filter(|(prediction, label)| prediction.predicted_class == **label).count();
    correct_count as f64 / row_count as f64
}

/// Asserts that ids are unique, and that each condition is valid for its features' kinds.
pub fn assert_valid_rules(rule_set: &RuleSet) {
    let ids: BTreeSet<_> = rule_set.rules.iter().map(|rule| rule.id).collect();
    assert_eq!(ids.len(), rule_set.rules.len(), "duplicate rule id");
    for rule in &rule_set.rules {
        assert!((0.0..=1.0).contains(&rule.confidence), "{rule:?}");
        for condition in &rule.conditions {
            let expected_kind = match condition {
                Condition::Range { bounds, .. } | Condition::Sum { bounds, .. } => {
                    let limits: Vec<f64> = bounds.above.into_iter().chain(bounds.at_most).collect();
                    assert!(limits.iter().all(|limit| limit.is_finite()), "{rule:?}");
                    assert!(limits.is_sorted_by(|above, at_most| above < at_most), "{rule:?}");
                    FeatureKind::Numeric
                }
                Condition::Set { categories, .. } => {
                    assert!(!categories.is_empty(), "{rule:?}");
                    FeatureKind::Nominal
                }
            };
            for feature in condition.list_features() {
                assert_eq!(FEATURE_KINDS[feature], expected_kind, "{rule:?}");
            }
        }
    }
}

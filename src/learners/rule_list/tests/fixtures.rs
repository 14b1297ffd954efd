//! Row generators, training and metrics that the tests share.

use crate::data::{Block, Class, FeatureKind, SeededRng};
use crate::learners::rule_list::RuleList;
use crate::learners::{Learner, LearnerContext};
use crate::rules::{Bounds, Condition, Prediction, RuleSet};
use crate::settings::ComponentConfig;
use rand::{RngExt, SeedableRng};

const FEATURE_KINDS: [FeatureKind; 4] =
    [FeatureKind::Numeric, FeatureKind::Numeric, FeatureKind::Numeric, FeatureKind::Nominal];

pub fn create_ordered_context() -> LearnerContext {
    LearnerContext::new(FEATURE_KINDS.to_vec())
}

pub fn create_unordered_context() -> LearnerContext {
    LearnerContext { is_time_ordered: false, ..create_ordered_context() }
}

/// Generates rows of three numbers in `[0, 10)` and one category in `1..=8`.
pub fn generate_rows(
    row_count: usize,
    seed: u64,
    mut compute_label: impl FnMut(&[f64], &mut SeededRng) -> Class,
) -> Block {
    let mut rng = SeededRng::seed_from_u64(seed);
    let mut block = Block::new(FEATURE_KINDS.len());
    for _ in 0..row_count {
        let mut row = FEATURE_KINDS.map(|_| rng.random_range(0.0..10.0));
        row[3] = rng.random_range(1..=8_u32).into();
        block.push(&row, Some(compute_label(&row, &mut rng)));
    }
    block
}

/// Draws class 1 with a probability that increases with feature 0, and in categories 1 and 2.
pub fn draw_probabilistic_label(row: &[f64], rng: &mut SeededRng) -> Class {
    let max_probability = if row[3] <= 2.0 { 0.9 } else { 0.4 };
    rng.random_bool((row[0] / 10.0).powi(2) * max_probability).into()
}

pub fn create_learner(settings: &str, context: &LearnerContext) -> RuleList {
    let config: ComponentConfig = format!("rule-list:{settings}").parse().unwrap();
    RuleList::new(&RuleList::SPEC.validate_settings(&config.settings).unwrap(), context)
}

/// Returns a learner that was trained on `block`, and its prequential predictions.
pub fn train_learner(
    settings: &str,
    context: &LearnerContext,
    block: &Block,
) -> (RuleList, Vec<Prediction>) {
    let mut learner = create_learner(settings, context);
    let mut predictions = Vec::new();
    learner.test_then_train(block.as_rows(), &mut predictions);
    (learner, predictions)
}

pub fn fit_final_rules(settings: &str, context: &LearnerContext, block: &Block) -> RuleSet {
    let (learner, _) = train_learner(settings, context, block);
    learner.fit_final_rules().unwrap()
}

/// Returns the fraction of the answered `predictions` that are correct.
pub fn compute_precision(predictions: &[Prediction], labels: &[Option<Class>]) -> f64 {
    let answers = predictions.iter().zip(labels).filter(|(prediction, _)| prediction.is_answered);
    let correct_count =
        answers.clone().filter(|&(prediction, &label)| prediction.predicted_class == label).count();
    correct_count as f64 / answers.count() as f64
}

pub fn create_range(feature: usize, above: Option<f64>, at_most: Option<f64>) -> Condition {
    Condition::Range { feature, bounds: Bounds { above, at_most } }
}

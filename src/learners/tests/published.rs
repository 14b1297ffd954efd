//! The behavior specific to each published algorithm, against independently derived results.

use super::fixtures::{self, run_prequential, sample_value};
use crate::data::{Block, Class, Feature, FeatureKind, Schema, SeededRng, Target};
use crate::learners::{AnyLearner, LearnerContext};
use crate::rules::{Bounds, Condition, Prediction};
use rand::SeedableRng;

/// The features of the STAGGER concepts: size, color and shape.
const STAGGER_KINDS: [FeatureKind; 3] = [FeatureKind::Nominal; 3];

fn is_small(row: &[f64]) -> bool {
    row[0] == 1.0
}

fn is_circle(row: &[f64]) -> bool {
    row[2] == 1.0
}

fn is_small_and_red(row: &[f64]) -> bool {
    is_small(row) && row[1] == 1.0
}

fn is_green_or_circle(row: &[f64]) -> bool {
    row[1] == 3.0 || is_circle(row)
}

fn create_learner(config: &str, feature_kinds: &[FeatureKind]) -> AnyLearner {
    fixtures::create_learner(config, &LearnerContext::new(feature_kinds.to_vec()))
}

/// Runs test-then-train on random rows that `concept` labels, and returns the predictions.
fn train_on_concept(
    learner: &mut AnyLearner,
    feature_kinds: &[FeatureKind],
    row_count: usize,
    concept: impl Fn(&[f64]) -> bool,
) -> Vec<Prediction> {
    let mut block = Block::new(feature_kinds.len());
    let mut rng = SeededRng::seed_from_u64(row_count as u64);
    for _ in 0..row_count {
        let row: Vec<f64> =
            feature_kinds.iter().map(|&kind| sample_value(kind, &mut rng)).collect();
        block.push(&row, Some(Class::from(concept(&row))));
    }
    run_prequential(learner, &block)
}

/// Returns the text of the final rules, sorted.
fn format_stagger_rules(learner: &AnyLearner) -> Vec<String> {
    let features = vec![
        Feature::new_nominal("size", &["small", "medium", "large"]),
        Feature::new_nominal("color", &["red", "blue", "green"]),
        Feature::new_nominal("shape", &["circle", "square", "triangle"]),
    ];
    let schema = Schema { features, target: Some(Target::new("class", &["no", "yes"])) };
    let rules = learner.fit_final_rules().unwrap().rules;
    let mut texts: Vec<String> = rules.iter().map(|rule| rule.format_text(&schema)).collect();
    texts.sort();
    texts
}

#[test]
fn hoeffding_rules_abstains_at_drift_and_learns_new_concept() {
    let mut learner = create_learner("hoeffding-rules", &STAGGER_KINDS);
    let predictions = train_on_concept(&mut learner, &STAGGER_KINDS, 2000, is_small_and_red);
    assert_eq!(predictions.iter().position(|prediction| prediction.is_answered), Some(200));
    assert!(predictions[1000..].iter().all(|prediction| prediction.is_answered));
    let expected_rule = "IF size is small AND color is red THEN yes".to_owned();
    assert!(format_stagger_rules(&learner).contains(&expected_rule));

    let predictions = train_on_concept(&mut learner, &STAGGER_KINDS, 6000, is_green_or_circle);
    let abstention_count =
        predictions[..2000].iter().filter(|prediction| !prediction.is_answered).count();
    assert!(abstention_count >= 200);
    assert_eq!(
        format_stagger_rules(&learner),
        [
            "IF color is blue AND shape is square THEN no",
            "IF color is blue AND shape is triangle THEN no",
            "IF color is green THEN yes",
            "IF color is red AND shape is square THEN no",
            "IF color is red AND shape is triangle THEN no",
            "IF shape is circle THEN yes",
        ]
    );
}

#[test]
fn inaccurate_rule_is_removed_after_min_tries() {
    for (config, min_tries) in
        [("hoeffding-rules:window=2", 3), ("g-erules:window=2,min-tries=5", 5)]
    {
        let mut learner = create_learner(config, &[FeatureKind::Nominal]);
        learner.learn_one(&[1.0], 0);
        learner.learn_one(&[2.0], 1);
        for _ in 0..min_tries {
            assert_eq!(learner.predict_one(&[1.0]).get_answered_class(), Some(0));
            learner.learn_one(&[1.0], 1);
        }
        assert_eq!(learner.predict_one(&[1.0]), Prediction::new_abstention(Some(1)));
        assert_eq!(learner.predict_one(&[2.0]).get_answered_class(), Some(1));
    }
}

#[test]
fn hoeffding_rules_evicts_least_recently_used_rules() {
    let mut learner =
        create_learner("hoeffding-rules:window=2,max-rules=2", &[FeatureKind::Nominal]);
    for code in [[1, 2]; 50].into_iter().chain([[3, 4]; 2]).flatten() {
        learner.learn_one(&[code.into()], code % 2);
    }
    let classes = [3.0, 4.0].map(|code| learner.predict_one(&[code]).get_answered_class());
    assert_eq!(classes, [Some(1), Some(0)]);
}

#[test]
fn hoeffding_rules_rounds_interval_bounds() {
    let mut learner = create_learner("hoeffding-rules:window=60", &[FeatureKind::Numeric]);
    for step in 0..20 {
        for (start, class) in [(5.1, 0), (14.1, 1), (25.1, 0)] {
            learner.learn_one(&[start + f64::from(step) / 100.0], class);
        }
    }
    let rules = learner.get_rules().unwrap().rules;
    let middle_rule = rules.iter().find(|rule| rule.class == 1).unwrap();
    let bounds = Bounds { above: Some(10.0), at_most: Some(20.0) };
    assert_eq!(middle_rule.conditions, [Condition::Range { feature: 0, bounds }]);
}

#[test]
fn hoeffding_rules_fits_final_rules_from_partial_window() {
    let mut learner = create_learner("hoeffding-rules", &STAGGER_KINDS);
    train_on_concept(&mut learner, &STAGGER_KINDS, 100, is_small);
    assert_eq!(learner.get_size().rule_count, 0);
    assert!(format_stagger_rules(&learner).contains(&"IF size is small THEN yes".to_owned()));
}

#[test]
fn hoeffding_bound_gives_shorter_rules_than_g_erules() {
    let feature_kinds = [FeatureKind::Nominal; 6];
    let [bounded_length, unbounded_length] = ["hoeffding-rules", "g-erules"].map(|id| {
        let mut learner = create_learner(id, &feature_kinds);
        train_on_concept(&mut learner, &feature_kinds, 200, |row| row.iter().sum::<f64>() > 12.0);
        let size = learner.get_size();
        size.condition_count as f64 / size.rule_count as f64
    });
    assert!(
        bounded_length + 0.5 < unbounded_length,
        "mean rule lengths {bounded_length} and {unbounded_length}"
    );
}

#[test]
fn naive_bayes_matches_textbook_posterior() {
    let mut learner = create_learner("naive-bayes", &[FeatureKind::Numeric, FeatureKind::Nominal]);
    for (value, code, class) in [(1, 1, 0), (2, 1, 0), (3, 2, 0), (2, 2, 1), (6, 2, 1)] {
        learner.learn_one(&[value.into(), code.into()], class);
    }
    // Class 0 has 3 rows, the Gaussian N(2, 1), and P(code 2) = (1 + 1) / (3 + 2).
    let class_0_score = 3.0 * (-0.5_f32).exp() * 0.4;
    // Class 1 has 2 rows, the Gaussian N(4, 8), and P(code 2) = (2 + 1) / (2 + 2).
    let class_1_score = 2.0 * (-1.0_f32 / 16.0).exp() / 8_f32.sqrt() * 0.75;
    let prediction = learner.predict_one(&[3.0, 2.0]);
    assert_eq!(prediction.predicted_class, Some(0));
    assert!((prediction.confidence - class_0_score / (class_0_score + class_1_score)).abs() < 1e-3);

    // Without the numeric value, the scores are 3 × 0.4 and 2 × 0.75.
    let prediction = learner.predict_one(&[f64::NAN, 2.0]);
    assert_eq!(prediction.predicted_class, Some(1));
    assert!((prediction.confidence - 1.5 / 2.7).abs() < 1e-3);
}

#[test]
fn tree_breaks_tie_when_epsilon_falls_below_threshold() {
    // √(ln(10⁷) / 2n) falls below 0.05 at n = 3,224, and the next split attempt is at 3,400.
    let mut learner = create_learner("hoeffding-tree", &[FeatureKind::Nominal; 2]);
    for index in 0..3400 {
        assert!(learner.get_size().rule_count <= 1);
        learner.learn_one(&[f64::from(index % 2); 2], (index % 2) as Class);
    }
    let root = learner.get_tree().unwrap();
    let leaves: Vec<_> =
        root.children.iter().map(|leaf| (leaf.majority_class, leaf.row_count)).collect();
    assert_eq!(root.row_count, 3400);
    assert_eq!(leaves, [(0, 1700), (1, 1700)]);
    assert_eq!(learner.predict_one(&[1.0, 1.0]).step_count, 1);
}

#[test]
fn tree_rules_merge_tests_on_same_feature() {
    let feature_kinds = [FeatureKind::Numeric];
    let mut learner = create_learner("hoeffding-tree", &feature_kinds);
    train_on_concept(&mut learner, &feature_kinds, 5000, |row| (0.3..0.7).contains(&row[0]));
    let rule_set = learner.get_rules().unwrap();
    assert!(rule_set.rules.iter().all(|rule| rule.conditions.len() == 1));
    assert!(learner.get_size().condition_count > learner.get_size().rule_count);
    let classes = [0.1, 0.5, 0.9].map(|value| rule_set.predict(&[value]).get_answered_class());
    assert_eq!(classes, [0, 1, 0].map(Some));
}

#[test]
fn adaptive_tree_replaces_obsolete_root() {
    let [static_rules, adaptive_rules] = ["hoeffding-tree", "adaptive-tree"].map(|id| {
        let mut learner = create_learner(id, &STAGGER_KINDS);
        train_on_concept(&mut learner, &STAGGER_KINDS, 2000, is_small);
        train_on_concept(&mut learner, &STAGGER_KINDS, 3000, is_circle);
        format_stagger_rules(&learner)
    });
    assert!(static_rules.iter().all(|rule| rule.starts_with("IF size")));
    assert_eq!(
        adaptive_rules,
        [
            "IF shape is circle THEN yes",
            "IF shape is square THEN no",
            "IF shape is triangle THEN no"
        ]
    );
}

#[test]
fn vfdr_expands_default_rule_into_pure_rule() {
    let mut learner = create_learner("vfdr", &STAGGER_KINDS);
    train_on_concept(&mut learner, &STAGGER_KINDS, 2000, is_small);
    assert_eq!(format_stagger_rules(&learner), ["IF size is small THEN yes", "OTHERWISE no"]);
}

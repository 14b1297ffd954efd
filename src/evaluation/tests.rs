//! Tests of the metrics and protocols against small cases with independently computed results.

use super::*;
use crate::data::{Block, Class, FeatureKind};
use crate::learners::LearnerContext;
use crate::rules::Prediction;
use crate::settings::ComponentConfig;
use crate::{ErrorKind, Result};

fn parse_protocol(settings: &str, feature_count: usize) -> Result<EvaluationProtocol> {
    let config: ComponentConfig = format!("protocol:{settings}").parse()?;
    EvaluationProtocol::new(&config.settings, feature_count)
}

/// Evaluates `learner_ids` on a stream whose only feature equals the label.
fn run_evaluator(
    learner_ids: &[&str],
    protocol_settings: &str,
    labels: &[Class],
    block_size: usize,
) -> PrequentialEvaluator {
    let protocol = parse_protocol(protocol_settings, 1).unwrap();
    let configs: Vec<_> = learner_ids.iter().map(|id| ComponentConfig::new(id)).collect();
    let context = LearnerContext::new(vec![FeatureKind::Numeric]);
    let mut evaluator = PrequentialEvaluator::new(&configs, &context, &[], protocol, 1).unwrap();
    for block_labels in labels.chunks(block_size) {
        let block = Block {
            columns: vec![block_labels.iter().copied().map(f64::from).collect()],
            labels: block_labels.iter().copied().map(Some).collect(),
        };
        evaluator.process_rows(block.as_rows());
    }
    evaluator
}

fn get_first_evaluation(evaluator: &PrequentialEvaluator) -> &LearnerEvaluation {
    &evaluator.get_learner_evaluations()[0]
}

/// Returns the row and the accuracy of each of `points`.
fn collect_accuracies(points: &[MetricsPoint]) -> Vec<(u64, f64)> {
    points.iter().map(|point| (point.row, point.accuracy.unwrap())).collect()
}

fn build_first_curve(evaluator: &PrequentialEvaluator) -> Vec<MetricsPoint> {
    evaluator.build_learning_curve(get_first_evaluation(evaluator))
}

#[track_caller]
fn assert_close(actual: Option<f64>, expected: f64) {
    let is_close = actual.is_some_and(|actual| (actual - expected).abs() < 1e-12);
    assert!(is_close, "expected {expected}, got {actual:?}");
}

/// Scores ten predictions. Rows 4, 9 and 10 are abstentions, marked by a confidence of 0.
fn build_example_metrics() -> CumulativeMetrics {
    let labels = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1].map(Some);
    let predicted_classes = [0, 0, 0, 0, 0, 1, 1, 0, 1, 0];
    let confidences = [0.9, 0.9, 0.9, 0.0, 0.6, 0.6, 0.9, 0.6, 0.0, 0.0];
    let build_prediction = |(class, confidence): (Class, f32)| {
        if confidence == 0.0 {
            return Prediction::new_abstention(Some(class));
        }
        Prediction { step_count: u16::from(class) + 1, ..Prediction::from_class(class, confidence) }
    };
    let predictions: Vec<_> =
        predicted_classes.into_iter().zip(confidences).map(build_prediction).collect();
    CumulativeMetrics::from_predictions(&predictions, &labels)
}

#[test]
fn metrics_match_example() {
    let metrics = build_example_metrics().compute_metrics();
    assert_close(metrics.accuracy, 7.0 / 10.0);
    assert_close(metrics.balanced_accuracy, (5.0 / 6.0 + 2.0 / 4.0) / 2.0);
    assert_close(metrics.tentative_accuracy, 5.0 / 7.0);
    assert_close(metrics.abstain_rate, 3.0 / 10.0);
    assert_close(metrics.majority_baseline_accuracy, 6.0 / 10.0);
    // The chance agreement is 0.6 × 0.7 + 0.4 × 0.3 = 0.54.
    assert_close(metrics.kappa, (0.7 - 0.54) / (1.0 - 0.54));
    // Eight labels equal the previous label.
    assert_close(metrics.temporal_kappa, (0.7 - 0.8) / (1.0 - 0.8));
    assert_close(metrics.mean_condition_count, (5.0 * 1.0 + 2.0 * 2.0) / 7.0);
    assert_close(metrics.class_metrics[0].precision, 4.0 / 5.0);
    assert_close(metrics.class_metrics[1].recall, 1.0 / 4.0);
    assert_eq!(metrics.class_metrics[1].false_positive_count, 1.0);
}

#[test]
fn confusion_matrix_matches_example() {
    let expected = ConfusionMatrix {
        answer_counts: vec![vec![4, 1], vec![1, 1]],
        abstention_counts: vec![1, 2],
    };
    assert_eq!(build_example_metrics().get_confusion_matrix(), &expected);
}

#[test]
fn confusion_matrix_subtracts_earlier_state_with_fewer_classes() {
    let earlier = ConfusionMatrix { answer_counts: vec![vec![3]], abstention_counts: vec![1] };
    let expected = ConfusionMatrix {
        answer_counts: vec![vec![1, 1], vec![1, 1]],
        abstention_counts: vec![0, 2],
    };
    assert_eq!(build_example_metrics().get_confusion_matrix().subtract_counts(&earlier), expected);
}

#[test]
fn precision_coverage_curve_matches_example() {
    let expected = [
        PrecisionCoveragePoint { coverage: 0.4, precision: 1.0 },
        PrecisionCoveragePoint { coverage: 0.7, precision: 5.0 / 7.0 },
    ];
    assert_eq!(build_example_metrics().compute_precision_coverage_curve(), expected);
}

#[test]
fn metrics_are_undefined_without_rows() {
    assert_eq!(CumulativeMetrics::default().compute_metrics(), Metrics::default());
}

#[test]
fn sliding_window_discards_old_rows_and_curve_ends_at_last_row() {
    // Predicting the previous label is correct on rows 2 to 20, and incorrect on all later rows.
    let labels: Vec<Class> = (0..25).map(|row| Class::from(row >= 20 && row % 2 == 0)).collect();
    let evaluator = run_evaluator(&["no-change"], "window=10,every=10", &labels, 7);
    let accuracies = collect_accuracies(&build_first_curve(&evaluator));
    assert_eq!(accuracies, [(10, 0.9), (20, 1.0), (25, 0.5)]);
}

#[test]
fn fading_factor_discounts_older_rows() {
    // The weights are 1/8, 1/4, 1/2 and 1. The predictions of rows 2 and 4 are correct.
    let evaluator = run_evaluator(&["no-change"], "fading=0.5", &[0, 0, 1, 1], 4);
    assert_close(build_first_curve(&evaluator)[0].accuracy, 1.25 / 1.875);
}

#[test]
fn loss_band_is_relative_to_first_learner() {
    // Of the five answered rows, `no-change` is correct on four, and `majority` on two.
    let evaluator = run_evaluator(&["no-change", "majority"], "", &[0, 0, 0, 1, 1, 1], 6);
    let curve = evaluator.build_learning_curve(&evaluator.get_learner_evaluations()[1]);
    assert_close(curve[0].loss_band, 4.0 / 5.0 - 2.0 / 5.0);
}

#[test]
fn delayed_label_is_delivered_at_due_row() {
    // The labels have period 3, so the newest delivered one is correct only if it is 3 rows old.
    let labels: Vec<Class> = (0..30).map(|row| row % 3).collect();
    let count_correct = |settings| {
        let evaluator = run_evaluator(&["no-change"], settings, &labels, 4);
        get_first_evaluation(&evaluator).cumulative_metrics.get_prediction_counts().correct_count
    };
    assert_eq!(["delay=1", "delay=2", "delay=3"].map(count_correct), [0, 27, 0]);
}

#[test]
fn holdout_rows_are_scored_but_not_learned() {
    let labels = [0, 0, 0, 1, 1, 0, 0, 1, 1, 0];
    let evaluator = run_evaluator(&["no-change"], "test-every=5,test-rows=2", &labels, 3);
    let evaluation = get_first_evaluation(&evaluator);
    assert_eq!(collect_accuracies(evaluation.get_holdout_points()), [(5, 0.0), (10, 0.5)]);
    assert_eq!(evaluation.get_learned_label_count(), 6);
}

#[test]
fn skip_fraction_and_label_budget_limit_learned_labels() {
    let labels: Vec<Class> = (0..10_000).map(|row| (row % 2) as Class).collect();
    let count_learned_labels = |settings| {
        let evaluator = run_evaluator(&["majority"], settings, &labels, 999);
        get_first_evaluation(&evaluator).get_learned_label_count()
    };
    assert!(count_learned_labels("skip=0.7").abs_diff(3000) < 150);
    assert!((900..=1000).contains(&count_learned_labels("label-budget=0.1")));
    assert_eq!(count_learned_labels("label-budget=0"), 0);
}

#[test]
fn label_budget_prioritizes_abstentions() {
    // `hoeffding-rules` abstains until it has 200 labels, which is the budget of 2,000 rows.
    let labels: Vec<Class> = (0..2001).map(|row| (row % 3) as Class).collect();
    let evaluator =
        run_evaluator(&["hoeffding-rules", "majority"], "label-budget=0.1", &labels, 500);
    let [abstaining_label_count, answering_label_count] =
        [0, 1].map(|index| evaluator.get_learner_evaluations()[index].get_learned_label_count());
    assert_eq!(abstaining_label_count, 200);
    assert!(answering_label_count < 170, "{answering_label_count}");
}

#[test]
fn history_is_bounded_and_independent_of_block_size() {
    let labels: Vec<Class> = (0..70_000_u32).map(|row| (row / 9000 % 2) as Class).collect();
    let collect_results = |block_size| {
        let evaluator = run_evaluator(&["no-change"], "", &labels, block_size);
        let snapshots: Vec<_> = get_first_evaluation(&evaluator)
            .get_snapshots()
            .iter()
            .map(|snapshot| (snapshot.row, snapshot.rule_counts.clone()))
            .collect();
        (snapshots, build_first_curve(&evaluator))
    };
    let (snapshots, curve) = collect_results(37);
    // The snapshot interval has doubled twice, from 100 to 400 rows.
    assert_eq!(snapshots.len(), 70_000 / 400);
    assert_eq!((snapshots, curve), collect_results(70_000));
}

#[test]
fn protocol_errors_name_value_and_limit() {
    let cases = [
        ("delay=8001", "at most 8000 rows, not 8001"),
        ("test-every=50,test-rows=50", "above \"test-rows\" (50), not 50"),
    ];
    for (settings, expected_text) in cases {
        let error = parse_protocol(settings, 1000).unwrap_err();
        assert_eq!(error.get_kind(), ErrorKind::InvalidArgument);
        assert!(error.to_string().contains(expected_text), "{error}");
    }
    assert!(parse_protocol("delay=8000,test-every=51,test-rows=50", 1000).is_ok());
}

//! The final fit of a stream: the current concept or all history, whichever scores higher when it
//! is frozen at past rows and tested on the rows that followed.

use super::backtest_plan::{BacktestPlan, SEGMENT_COUNT, Segment};
use super::calibration::calibrate_confidences;
use super::classifier::{Classifier, LearnerFactory};
use super::coverage::match_coverage;
use super::fit_result::{FitResult, Validation, ValidationMethod};
use super::training_data::TrainingData;
use crate::data::Class;
use crate::evaluation::{CumulativeMetrics, LearnerEvaluation};
use crate::learners::get_min_precision;
use crate::rules::Prediction;
use crate::statistics::mix_hash;

/// The weight of each segment, oldest first. Newer segments say more about the next one.
const SEGMENT_WEIGHTS: [u64; SEGMENT_COUNT] = [1, 2, 4];
const MAX_SEGMENT_WEIGHT: u64 = 4;
/// After a drift, all history must win by this much. A smaller gain is noise.
const MIN_HISTORY_GAIN: f64 = 0.005;
/// Without a drift, a window with this fraction of the stream leaves older rows little to add.
const SUFFICIENT_WINDOW_FRACTION: f64 = 0.5;

/// The predictions for one segment, and its labels.
type SegmentResult = (Vec<Prediction>, Vec<Option<Class>>);

/// One learner's backtest, one fit at a time.
#[derive(Clone)]
pub struct Backtest {
    /// The results of the running learner's own final fit, on the segments tested so far.
    concept_results: Vec<SegmentResult>,
    /// The results of a fit to the shuffled sample of all rows. `None` if that is no candidate.
    history_results: Option<Vec<SegmentResult>>,
    /// The maximum number of sampled rows on which the learner is trained again for each segment.
    /// `None` if its snapshots stand for its frozen rules.
    max_replay_length: Option<usize>,
}

impl Backtest {
    /// Selects the candidates of the learner of `evaluation`.
    pub fn new(evaluation: &LearnerEvaluation, plan: &BacktestPlan) -> Self {
        let stream_length = evaluation.get_learned_label_count().max(1) as f64;
        let capacity =
            evaluation.learner.get_batch_capacity().filter(|_| plan.allows_sampled_labels);
        let omits_rows = |capacity: usize| {
            (capacity as f64) < SUFFICIENT_WINDOW_FRACTION * stream_length
                || plan.skipped_row_count > 0
                || evaluation.learner.get_concept_lengths().is_some()
        };
        // The sample is thinner than the stream, so the learner's window would span more history in
        // it. That matters unless a stable concept makes older rows as good as newer ones.
        let limit_replay = |capacity: usize| match plan.has_stable_concept {
            true => usize::MAX,
            false => (capacity as f64 * plan.timeline.len() as f64 / stream_length) as usize,
        };
        Self {
            concept_results: Vec::new(),
            history_results: capacity.is_some_and(omits_rows).then(Vec::new),
            max_replay_length: capacity.map(limit_replay),
        }
    }

    /// Freezes one candidate before one segment, and tests it. Returns false if none is left.
    pub fn test_next_segment(
        &mut self,
        evaluation: &LearnerEvaluation,
        factory: &LearnerFactory,
        data: &TrainingData,
        plan: &BacktestPlan,
    ) -> bool {
        let get_start_row =
            |segment: &Segment| data.origins[plan.timeline[segment.start]].row_number;
        let test_segment = |classifier: Classifier, segment: &Segment| {
            let rows = data.as_rows().select_rows(&segment.test_indices);
            (classifier.predict_rows(rows.as_rows()), rows.labels)
        };
        if let Some(segment) = plan.segments.get(self.concept_results.len()) {
            let snapshot_rules = (evaluation.get_snapshots().iter())
                .rfind(|snapshot| snapshot.row + plan.skipped_row_count < get_start_row(segment))
                .filter(|_| self.max_replay_length.is_none())
                .and_then(|snapshot| snapshot.rule_set.clone());
            let classifier = snapshot_rules.map(Classifier::Rules).unwrap_or_else(|| {
                let first =
                    segment.start.saturating_sub(self.max_replay_length.unwrap_or(usize::MAX));
                factory.fit_stream(
                    data.as_rows().select_rows(&plan.timeline[first..segment.start]).as_rows(),
                )
            });
            self.concept_results.push(test_segment(classifier, segment));
            return true;
        }
        let Some(results) = &mut self.history_results else { return false };
        let Some(segment) = plan.segments.get(results.len()) else { return false };
        let rows =
            data.filter_rows(|index| data.origins[index].row_number < get_start_row(segment));
        results.push(test_segment(factory.fit_table(rows.as_rows()), segment));
        true
    }

    /// Fits the best candidate to the whole stream, and attaches its backtest if that is complete.
    pub fn finish(
        self,
        evaluation: &LearnerEvaluation,
        factory: &LearnerFactory,
        data: &TrainingData,
        plan: &BacktestPlan,
    ) -> FitResult {
        let min_precision = get_min_precision(&evaluation.learner_config).unwrap_or(0.0);
        let is_history_preferred =
            evaluation.learner.get_concept_lengths().is_none() && plan.skipped_row_count == 0;
        let winning_history = self.history_results.filter(|results| {
            let compute_gain = |(history, concept)| {
                compute_utility(history, min_precision) - compute_utility(concept, min_precision)
            };
            let gains: Vec<f64> =
                results.iter().zip(&self.concept_results).map(compute_gain).collect();
            gains.as_array().is_some_and(|gains| is_history_better(gains, is_history_preferred))
        });
        let (mut classifier, sample_row_count, mut results) = match winning_history {
            Some(results) => {
                (factory.fit_table(data.as_rows()), Some(data.as_rows().len() as u64), results)
            }
            None => (Classifier::from_learner(&evaluation.learner), None, self.concept_results),
        };
        let validation =
            plan.segments.last().filter(|_| results.len() == SEGMENT_COUNT).map(|newest| {
                if self.max_replay_length.is_some() {
                    let (predictions, labels) = pool_segments(&results);
                    calibrate_confidences(&mut classifier, &predictions, &labels);
                }
                let actual = classifier
                    .predict_rows(data.as_rows().select_rows(&newest.test_indices).as_rows());
                results
                    .iter_mut()
                    .for_each(|(predictions, _)| match_coverage(predictions, &actual));
                build_validation(&results, plan, newest)
            });
        FitResult { classifier, sample_row_count, validation, fold_rules: Vec::new() }
    }
}

fn build_validation(
    results: &[SegmentResult],
    plan: &BacktestPlan,
    newest: &Segment,
) -> Validation {
    let segment_accuracies = results.iter().map(|(predictions, labels)| {
        let metrics = CumulativeMetrics::from_predictions(predictions, labels).compute_metrics();
        [metrics.accuracy, metrics.tentative_accuracy]
    });
    let method = ValidationMethod::Backtest {
        segment_accuracies: segment_accuracies.collect(),
        segment_row_count: newest.row_count,
        is_within_concept: plan.is_within_concept,
        has_seen_groups: plan.segments.iter().any(|segment| segment.has_seen_groups),
    };
    let (predictions, labels) = pool_segments(results);
    Validation {
        method,
        outcomes: CumulativeMetrics::from_predictions(&predictions, &labels),
        design_effect: 1.0,
    }
}

/// Concatenates the segments. They are weighted by thinning, so that the counts remain real rows.
fn pool_segments(results: &[SegmentResult]) -> SegmentResult {
    let thinned_rows =
        results.iter().zip(SEGMENT_WEIGHTS).flat_map(|((predictions, labels), weight)| {
            let rows = predictions.iter().copied().zip(labels.iter().copied()).zip(0..);
            // The hash keeps a periodic stream from aligning with the thinning.
            rows.filter(move |&(_, position)| mix_hash(0, position) % MAX_SEGMENT_WEIGHT < weight)
        });
    thinned_rows.map(|(row, _)| row).unzip()
}

/// Returns whether to choose all history, given its gain over the current concept on each segment.
///
/// Segments differ widely on real streams, so without evidence of a drift the larger training set
/// is kept unless it loses on every segment.
fn is_history_better(gains: &[f64; SEGMENT_COUNT], is_history_preferred: bool) -> bool {
    let weighted_sum: f64 =
        gains.iter().zip(SEGMENT_WEIGHTS).map(|(gain, weight)| gain * weight as f64).sum();
    match is_history_preferred {
        true => gains.iter().any(|&gain| gain > 0.0),
        false => weighted_sum / SEGMENT_WEIGHTS.iter().sum::<u64>() as f64 > MIN_HISTORY_GAIN,
    }
}

/// Returns the mean utility of a row: 1 for a correct answer, minus `min_precision` for each answer.
/// So answers below the minimum precision are worse than none.
fn compute_utility((predictions, labels): &SegmentResult, min_precision: f64) -> f64 {
    let answers = predictions.iter().zip(labels).filter(|(prediction, _)| prediction.is_answered);
    let utilities = answers
        .map(|(prediction, &label)| f64::from(prediction.predicted_class == label) - min_precision);
    utilities.sum::<f64>() / labels.len() as f64
}

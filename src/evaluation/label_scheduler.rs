//! Passes rows to a learner, and applies the protocol's label delay, skip fraction, label budget
//! and periodic holdout.

use super::batch_results::BatchResults;
use super::protocol::EvaluationProtocol;
use crate::data::{Class, Rows, SeededRng};
use crate::learners::Learner;
use crate::rules::Prediction;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// The maximum number of unused labels that accumulate for a later run of abstentions.
const MAX_LABEL_CREDITS: f64 = 100.0;
/// The probability of acquiring an answered row's label at [`MAX_LABEL_CREDITS`], as a multiple of
/// `label_budget`. Without abstentions, the credits therefore converge to half of their maximum.
const MAX_ACQUISITION_FACTOR: f64 = 2.0;

/// A labeled row that the learner has predicted but not yet learned.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DelayedLabel {
    /// The row after whose prediction the label is delivered.
    due_row: u64,
    feature_values: Vec<f64>,
    prediction: Prediction,
    class: Class,
}

/// The state that decides which labels one learner receives, and when.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LabelScheduler {
    rng: SeededRng,
    /// In ascending order of `due_row`.
    delayed_labels: VecDeque<DelayedLabel>,
    /// A token bucket: each labeled row outside a holdout adds `label_budget`, and a label costs 1.
    label_credits: f64,
    learned_label_count: u64,
}

impl LabelScheduler {
    pub fn new(seed: u32) -> Self {
        Self {
            rng: SeededRng::seed_from_u64(seed.into()),
            delayed_labels: VecDeque::new(),
            label_credits: 0.0,
            learned_label_count: 0,
        }
    }

    pub fn get_learned_label_count(&self) -> u64 {
        self.learned_label_count
    }

    /// Tests and trains `learner` on `rows`, and overwrites the predictions and error flags of
    /// `results`.
    pub fn process_batch(
        &mut self,
        learner: &mut dyn Learner,
        rows: Rows,
        row_offset: u64,
        protocol: &EvaluationProtocol,
        results: &mut BatchResults,
    ) {
        results.predictions.clear();
        results.error_flags.clear();
        if protocol.is_standard_prequential() {
            self.process_standard_batch(learner, rows, results);
            return;
        }
        let mut row = row_offset;
        rows.for_each(|feature_values, label| {
            row += 1;
            let prediction = learner.predict_one(feature_values);
            if let Some(class) = label
                && !protocol.is_holdout_row(row)
                && self.try_acquire_label(&prediction, protocol)
            {
                self.delayed_labels.push_back(DelayedLabel {
                    due_row: row + protocol.label_delay,
                    feature_values: feature_values.to_vec(),
                    prediction,
                    class,
                });
            }
            results.predictions.push(prediction);
            results.error_flags.push(self.deliver_due_label(learner, row));
        });
    }

    /// Delivers every label immediately, which allows the learner's faster batch method.
    fn process_standard_batch(
        &mut self,
        learner: &mut dyn Learner,
        rows: Rows,
        results: &mut BatchResults,
    ) {
        learner.test_then_train(rows, &mut results.predictions);
        let labels = rows.get_labels();
        let error_flags = results.predictions.iter().zip(labels).map(|(prediction, label)| {
            label.map(|class| prediction.predicted_class != Some(class))
        });
        results.error_flags.extend(error_flags);
        self.learned_label_count += labels.iter().flatten().count() as u64;
    }

    /// Trains `learner` on the label that is due at `row`, if there is one. Returns whether the
    /// prediction stored with that label was an error.
    fn deliver_due_label(&mut self, learner: &mut dyn Learner, row: u64) -> Option<bool> {
        let label = self.delayed_labels.pop_front_if(|label| label.due_row <= row)?;
        learner.record_outcome(&label.prediction, label.class);
        learner.learn_one(&label.feature_values, label.class);
        self.learned_label_count += 1;
        Some(label.prediction.predicted_class != Some(label.class))
    }

    /// Returns whether the learner receives the label of the current row, and if so, deducts one
    /// credit.
    fn try_acquire_label(
        &mut self,
        prediction: &Prediction,
        protocol: &EvaluationProtocol,
    ) -> bool {
        // Both values are drawn unconditionally, so that every learner skips the same rows.
        let [skip_draw, budget_draw]: [f64; 2] = self.rng.random();
        self.label_credits = (self.label_credits + protocol.label_budget).min(MAX_LABEL_CREDITS);
        if skip_draw < protocol.skip_fraction || self.label_credits < 1.0 {
            return false;
        }
        // Abstentions have priority, so the probability for an answered row is proportional to the
        // remaining credits. A random choice cannot synchronize with a period in the stream.
        let probability =
            MAX_ACQUISITION_FACTOR * protocol.label_budget * self.label_credits / MAX_LABEL_CREDITS;
        let is_acquired =
            protocol.label_budget == 1.0 || !prediction.is_answered || budget_draw < probability;
        if is_acquired {
            self.label_credits -= 1.0;
        }
        is_acquired
    }
}

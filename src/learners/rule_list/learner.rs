//! The per-row path of the rule list: prediction, label counting and the periodic checks.

use super::compiled_rules::compute_rules_byte_size;
use super::error_rate_detector::{CHECK_PERIOD, ErrorRateAlarm};
use super::fading_class_counts::{FadingClassCounts, LONGEST_HORIZON, is_short_horizon};
use super::options::compute_row_byte_size;
use super::pre_drift_model::PreDriftModel;
use super::state::RuleList;
use crate::data::{Class, Rows};
use crate::learners::{ConceptLengths, Learner, ModelSize};
use crate::rules::{Prediction, RuleSet};

/// The number of rows that are matched at once. A refit discards the rest of the chunk's matches.
const MATCH_CHUNK_SIZE: usize = 256;

impl Learner for RuleList {
    fn predict_one(&self, row: &[f64]) -> Prediction {
        self.predict_with_rule(self.rules.find_first_match(row))
    }

    #[inline(always)]
    fn record_outcome(&mut self, prediction: &Prediction, class: Class) {
        self.horizon_selector.record_outcome(prediction, class, self.get_class_weight(class));
        if let Some(policy) = &mut self.abstention_policy {
            policy.record_outcome(prediction, prediction.predicted_class == Some(class));
        }
    }

    fn learn_one(&mut self, row: &[f64], class: Class) {
        self.window.push(row, Some(class));
        if self.record_label(self.rules.find_first_match(row), class) {
            self.refit_rules();
        }
    }

    fn test_then_train(&mut self, mut rows: Rows, predictions: &mut Vec<Prediction>) {
        predictions.reserve(rows.len());
        let mut rule_masks = Vec::new();
        while !rows.is_empty() {
            let chunk = rows.slice(0..rows.len().min(MATCH_CHUNK_SIZE));
            self.rules.match_rows(chunk, &mut rule_masks);
            // Processes rows up to and including the first one after which a refit is due.
            let refit_row = rule_masks.iter().zip(chunk.get_labels()).position(|(mask, &label)| {
                let rule_index = mask.trailing_zeros() as usize;
                let prediction = self.predict_with_rule(rule_index);
                predictions.push(prediction);
                label.is_some_and(|class| {
                    self.record_outcome(&prediction, class);
                    self.record_label(rule_index, class)
                })
            });
            let processed_count = refit_row.map_or(chunk.len(), |row| row + 1);
            self.window.extend_labeled(chunk.slice(0..processed_count));
            if refit_row.is_some() {
                self.refit_rules();
            }
            rows = rows.slice(processed_count..rows.len());
        }
    }

    fn get_rules(&self) -> Option<RuleSet> {
        let training_row_count = self.learned_row_count - self.fitted_row_range.start;
        Some(self.build_rule_set(self.rules.to_vec(), training_row_count))
    }

    fn fit_final_rules(&self) -> Option<RuleSet> {
        Some(self.fit_stable_concept())
    }

    fn get_batch_capacity(&self) -> Option<usize> {
        Some(self.options.window_capacity)
    }

    fn get_concept_lengths(&self) -> Option<ConceptLengths> {
        let start = match self.find_recovered_model() {
            Some(model) => model.concept_row_range.start,
            None => self.refit_schedule.get_concept_start(),
        };
        let previous_rows = self.pre_drift_model.as_ref().map(|model| &model.concept_row_range);
        // Under a short horizon, labels are autocorrelated, and an alarm starts no lasting concept.
        (start > 0 && !self.is_using_short_horizon()).then(|| ConceptLengths {
            current: self.learned_row_count - start,
            previous: previous_rows.map_or(0, |rows| rows.end.saturating_sub(rows.start)),
        })
    }

    fn get_size(&self) -> ModelSize {
        let row_byte_size = compute_row_byte_size(self.options.feature_kinds.len());
        ModelSize {
            rule_count: self.rules.len() as u64,
            condition_count: self.rules.iter().map(|rule| rule.conditions.len() as u64).sum(),
            byte_size: self.window.len() as u64 * row_byte_size
                + compute_rules_byte_size(&self.rules)
                + self.rules.get_matcher_byte_size()
                + self.fading_counts.iter().map(FadingClassCounts::get_byte_size).sum::<u64>()
                + self.drift_detector.get_byte_size()
                + self.pre_drift_model.as_ref().map_or(0, PreDriftModel::get_byte_size),
        }
    }
}

impl RuleList {
    /// Returns the weight of one row of `class`, or 1 if the class is newer than the last fit.
    #[inline]
    fn get_class_weight(&self, class: Class) -> f32 {
        self.class_weights.get(usize::from(class)).copied().unwrap_or(1.0)
    }

    /// Returns the prediction for a row whose first match is `rule_index`.
    #[inline(always)]
    fn predict_with_rule(&self, rule_index: usize) -> Prediction {
        let (Some(rule), Some(counts)) =
            (self.rules.get(rule_index), self.fading_counts.get(rule_index))
        else {
            return Prediction::default();
        };
        let horizon = self.horizon_selector.get_selected_horizon();
        let class = horizon.map_or(rule.class, |horizon| counts.get_majority_classes()[horizon]);
        let confidence = counts.estimate_confidence(class, horizon.is_some_and(is_short_horizon));
        let is_answered = match &self.abstention_policy {
            Some(policy) => {
                policy.allows_prediction(class, confidence) && !self.options.is_rule_forbidden(rule)
            }
            None => !rule.is_abstaining,
        };
        Prediction {
            predicted_class: Some(class),
            is_answered,
            confidence,
            step_count: self.rules.get_step_count(rule_index),
            ..rule.to_prediction()
        }
    }

    /// Counts a row of `class` whose first match is `rule_index`. Returns whether a refit is due.
    #[inline(always)]
    fn record_label(&mut self, rule_index: usize, class: Class) -> bool {
        let weight = self.get_class_weight(class);
        if let (Some(rule), Some(counts)) =
            (self.rules.get(rule_index), self.fading_counts.get_mut(rule_index))
        {
            let majority_classes = counts.get_majority_classes();
            self.drift_detector.record_outcome(majority_classes[LONGEST_HORIZON] != class);
            // An abstention policy needs current confidences, even during a suspension.
            if !self.horizon_selector.is_suspended() || self.abstention_policy.is_some() {
                self.horizon_selector.update_potential_gains(
                    majority_classes,
                    rule.class,
                    class,
                    weight,
                );
                counts.record_label(class, weight);
            }
            if let Some(policy) = &mut self.abstention_policy {
                policy.record_rule_outcome(rule, rule.class == class);
            }
        }
        self.learned_row_count += 1;
        if self.learned_row_count.is_multiple_of(CHECK_PERIOD) {
            self.run_periodic_checks();
        }
        self.refit_schedule.is_due(self.learned_row_count)
    }

    /// Selects the horizon, tests for drift and adds to the budget, every [`CHECK_PERIOD`] rows.
    #[inline(never)]
    fn run_periodic_checks(&mut self) {
        let max_weight = self
            .class_weights
            .iter()
            .fold(1.0, |max, &weight| if weight > max { weight } else { max });
        if self.options.allows_adaptive_classes {
            self.horizon_selector.select_horizon(max_weight);
        }
        if self.options.is_time_ordered
            && let Some(alarm) =
                self.drift_detector.detect_drift(self.options.window_capacity, max_weight)
        {
            self.handle_drift_alarm(alarm);
        }
        self.refit_schedule.replenish_budget(CHECK_PERIOD, self.is_using_short_horizon());
    }

    /// Starts a new concept. The current rules become the pre-drift model, unless an earlier one
    /// can recover at least as many rows.
    fn handle_drift_alarm(&mut self, alarm: ErrorRateAlarm) {
        let drift_start = self.learned_row_count - alarm.post_drift_row_count;
        let model = PreDriftModel {
            rules: self.rules.to_vec(),
            drift_detector: alarm.pre_drift_detector,
            concept_row_range: self.refit_schedule.get_concept_start()..drift_start,
        };
        self.refit_schedule.start_concept(drift_start);
        let earlier_row_count =
            self.pre_drift_model.as_ref().map_or(0, |earlier| self.count_recoverable_rows(earlier));
        if self.count_recoverable_rows(&model) > earlier_row_count {
            self.pre_drift_model = Some(model);
        }
    }
}

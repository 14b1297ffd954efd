//! Weighted counts of prediction outcomes, from which every metric is computed.

use super::metrics::{ClassMetrics, Metrics};
use crate::data::Class;
use crate::rules::Prediction;
use crate::statistics::compute_fraction;
use serde::{Deserialize, Serialize};

/// A prediction compared with its label.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PredictionOutcome {
    true_class: Class,
    predicted_class: Option<Class>,
    pub is_answered: bool,
    is_static_class_correct: bool,
    /// Whether `true_class` equals the previous label.
    is_repeated_label: bool,
    condition_count: u16,
}

impl PredictionOutcome {
    pub fn new(prediction: &Prediction, true_class: Class, previous_class: Option<Class>) -> Self {
        Self {
            true_class,
            predicted_class: prediction.predicted_class,
            is_answered: prediction.get_answered_class().is_some(),
            is_static_class_correct: prediction.static_class == Some(true_class),
            is_repeated_label: previous_class == Some(true_class),
            condition_count: prediction.step_count,
        }
    }

    /// Returns whether the predicted class is correct, even if the learner abstained.
    pub fn is_correct(&self) -> bool {
        self.predicted_class == Some(self.true_class)
    }
}

/// The weighted counts of one class.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClassOutcomeCounts {
    /// The rows with this true class.
    row_count: f64,
    /// The rows with this predicted class, abstentions included.
    predicted_count: f64,
    predicted_correct_count: f64,
    /// The rows with this predicted class, abstentions excluded.
    answered_count: f64,
    answered_correct_count: f64,
}

impl ClassOutcomeCounts {
    fn apply_fading_factor(&mut self, factor: f64) {
        self.row_count *= factor;
        self.predicted_count *= factor;
        self.predicted_correct_count *= factor;
        self.answered_count *= factor;
        self.answered_correct_count *= factor;
    }

    fn compute_metrics(&self) -> ClassMetrics {
        ClassMetrics {
            row_count: self.row_count,
            true_positive_count: self.answered_correct_count,
            false_positive_count: self.answered_count - self.answered_correct_count,
            precision: compute_fraction(self.answered_correct_count, self.answered_count),
            recall: compute_fraction(self.answered_correct_count, self.row_count),
        }
    }
}

/// The sufficient statistics of [`Metrics`]. They are floats, because fading scales them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OutcomeCounts {
    /// Indexed by class code.
    class_counts: Vec<ClassOutcomeCounts>,
    static_class_correct_count: f64,
    repeated_label_count: f64,
    /// The total over the answered rows.
    condition_count: f64,
}

impl OutcomeCounts {
    /// Returns the sum of `terms`, each a set of counts with its factor. A negative factor can make
    /// counts inconsistent, so each is clamped to what the others allow.
    pub fn sum_scaled<'a>(terms: impl IntoIterator<Item = (&'a Self, f64)>) -> Self {
        let mut sum = Self::default();
        for (counts, factor) in terms {
            let class_count = sum.class_counts.len().max(counts.class_counts.len());
            sum.class_counts.resize(class_count, ClassOutcomeCounts::default());
            for (total, class) in sum.class_counts.iter_mut().zip(&counts.class_counts) {
                total.row_count += factor * class.row_count;
                total.predicted_count += factor * class.predicted_count;
                total.predicted_correct_count += factor * class.predicted_correct_count;
                total.answered_count += factor * class.answered_count;
                total.answered_correct_count += factor * class.answered_correct_count;
            }
            sum.condition_count += factor * counts.condition_count;
        }
        for class in &mut sum.class_counts {
            let clamp = |count: f64, max_count: f64| count.min(max_count).max(0.0);
            class.row_count = class.row_count.max(0.0);
            class.predicted_count = class.predicted_count.max(0.0);
            class.predicted_correct_count =
                clamp(class.predicted_correct_count, class.row_count.min(class.predicted_count));
            class.answered_count = clamp(class.answered_count, class.predicted_count);
            class.answered_correct_count = clamp(
                class.answered_correct_count,
                class.answered_count.min(class.predicted_correct_count),
            );
            sum.static_class_correct_count += class.predicted_correct_count;
        }
        sum.condition_count = sum.condition_count.max(0.0);
        sum
    }

    #[inline]
    pub fn add_outcome(&mut self, outcome: PredictionOutcome) {
        self.update_counts(outcome, 1.0);
    }

    /// Reverts [`Self::add_outcome`]. No fading factor may have been applied in between.
    #[inline]
    pub fn remove_outcome(&mut self, outcome: PredictionOutcome) {
        self.update_counts(outcome, -1.0);
    }

    #[inline]
    fn update_counts(&mut self, outcome: PredictionOutcome, weight: f64) {
        // Multiplication avoids branches that depend on the data.
        let mask_weight = |is_counted: bool| weight * f64::from(is_counted);
        let max_class = usize::from(outcome.true_class.max(outcome.predicted_class.unwrap_or(0)));
        if max_class >= self.class_counts.len() {
            self.class_counts.resize(max_class + 1, ClassOutcomeCounts::default());
        }
        self.class_counts[usize::from(outcome.true_class)].row_count += weight;
        if let Some(predicted_class) = outcome.predicted_class {
            let counts = &mut self.class_counts[usize::from(predicted_class)];
            counts.predicted_count += weight;
            counts.predicted_correct_count += mask_weight(outcome.is_correct());
            counts.answered_count += mask_weight(outcome.is_answered);
            counts.answered_correct_count +=
                mask_weight(outcome.is_answered & outcome.is_correct());
        }
        self.static_class_correct_count += mask_weight(outcome.is_static_class_correct);
        self.repeated_label_count += mask_weight(outcome.is_repeated_label);
        self.condition_count +=
            mask_weight(outcome.is_answered) * f64::from(outcome.condition_count);
    }

    /// Multiplies every count by `factor`.
    pub fn apply_fading_factor(&mut self, factor: f64) {
        for counts in &mut self.class_counts {
            counts.apply_fading_factor(factor);
        }
        self.static_class_correct_count *= factor;
        self.repeated_label_count *= factor;
        self.condition_count *= factor;
    }

    pub fn compute_metrics(&self) -> Metrics {
        let row_count = self.sum_over_classes(|counts| counts.row_count);
        let correct_count = self.sum_over_classes(|counts| counts.predicted_correct_count);
        let answered_count = self.sum_over_classes(|counts| counts.answered_count);
        let answered_correct_count = self.sum_over_classes(|counts| counts.answered_correct_count);
        // With a fading factor, rounding errors can make the difference slightly negative.
        let abstention_count = (row_count - answered_count).max(0.0);
        let majority_count =
            self.class_counts.iter().fold(0.0, |max_count, counts| counts.row_count.max(max_count));
        let chance_correct_count = compute_fraction(
            self.sum_over_classes(|counts| counts.row_count * counts.predicted_count),
            row_count,
        );
        let compute_kappa = |baseline_correct_count: f64| {
            let gain = correct_count - baseline_correct_count;
            compute_fraction(gain, row_count - baseline_correct_count)
        };
        Metrics {
            accuracy: compute_fraction(correct_count, row_count),
            balanced_accuracy: self.compute_balanced_accuracy(),
            tentative_accuracy: compute_fraction(answered_correct_count, answered_count),
            abstain_rate: compute_fraction(abstention_count, row_count),
            accuracy_as_written: compute_fraction(self.static_class_correct_count, row_count),
            majority_baseline_accuracy: compute_fraction(majority_count, row_count),
            kappa: chance_correct_count.and_then(compute_kappa),
            temporal_kappa: compute_kappa(self.repeated_label_count),
            mean_condition_count: compute_fraction(self.condition_count, answered_count),
            class_metrics: self
                .class_counts
                .iter()
                .map(|counts| counts.compute_metrics())
                .collect(),
        }
    }

    /// Returns the mean recall of the classes that have at least one row.
    fn compute_balanced_accuracy(&self) -> Option<f64> {
        let recalls = self.class_counts.iter().filter_map(|counts| {
            compute_fraction(counts.predicted_correct_count, counts.row_count)
        });
        compute_fraction(recalls.clone().sum(), recalls.count() as f64)
    }

    fn sum_over_classes(&self, get_value: impl Fn(&ClassOutcomeCounts) -> f64) -> f64 {
        self.class_counts.iter().map(get_value).sum()
    }
}

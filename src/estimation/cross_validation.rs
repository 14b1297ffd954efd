//! The final fit of a table: on every row, with the whole procedure cross-validated.

use super::calibration::calibrate_confidences;
use super::classifier::{Classifier, LearnerFactory};
use super::coverage::match_coverage;
use super::fit_result::{FitResult, Validation, ValidationMethod};
use super::folds::FoldPlan;
use super::training_data::TrainingData;
use crate::evaluation::CumulativeMetrics;
use crate::rules::{Prediction, RuleSet};

/// One learner's cross-validation, one fold at a time.
#[derive(Clone, Default)]
pub struct CrossValidation {
    tested_fold_count: usize,
    /// The tested rows, and the out-of-fold prediction of each.
    row_indices: Vec<usize>,
    predictions: Vec<Prediction>,
    fold_rules: Vec<RuleSet>,
}

impl CrossValidation {
    /// Fits and tests the next fold. Returns false if none is left.
    pub fn test_next_fold(
        &mut self,
        factory: &LearnerFactory,
        data: &TrainingData,
        plan: &FoldPlan,
    ) -> bool {
        let fold_index = self.tested_fold_count;
        if fold_index >= plan.tested_fold_count {
            return false;
        }
        let training_rows = data.filter_rows(|index| plan.is_training_row(index, fold_index));
        let classifier = factory.fit_table(training_rows.as_rows());
        self.test_classifier(&classifier, data, plan, fold_index);
        if let Classifier::Rules(rule_set) = classifier {
            self.fold_rules.push(rule_set);
        }
        self.tested_fold_count += 1;
        true
    }

    /// Fits the final classifier, and attaches the results of the folds tested so far.
    pub fn finish(
        mut self,
        factory: &LearnerFactory,
        data: &TrainingData,
        plan: &FoldPlan,
    ) -> FitResult {
        let final_rows = plan.select_final_rows(data);
        let mut classifier = factory.fit_table(final_rows.as_rows());
        let method = if plan.has_holdout {
            self.test_classifier(&classifier, data, plan, 0);
            ValidationMethod::Holdout
        } else {
            ValidationMethod::CrossValidation {
                fold_count: plan.fold_count,
                tested_fold_count: self.tested_fold_count,
                has_duplicate_groups: plan.has_duplicate_groups,
            }
        };
        let tested_rows = data.as_rows().select_rows(&self.row_indices);
        calibrate_confidences(&mut classifier, &self.predictions, &tested_rows.labels);
        match_coverage(&mut self.predictions, &classifier.predict_rows(tested_rows.as_rows()));
        let validation = (!tested_rows.is_empty()).then(|| Validation {
            method,
            outcomes: CumulativeMetrics::from_predictions(&self.predictions, &tested_rows.labels),
            design_effect: self.compute_design_effect(data, plan),
        });
        let sample_row_count = Some(final_rows.len() as u64);
        FitResult { classifier, sample_row_count, validation, fold_rules: self.fold_rules }
    }

    fn test_classifier(
        &mut self,
        classifier: &Classifier,
        data: &TrainingData,
        plan: &FoldPlan,
        fold_index: usize,
    ) {
        let test_indices = data.filter_indices(|index| plan.is_test_row(data, index, fold_index));
        self.predictions
            .extend(classifier.predict_rows(data.as_rows().select_rows(&test_indices).as_rows()));
        self.row_indices.extend(test_indices);
    }

    /// Returns the cluster-robust variance of the accuracy over its variance with independent rows.
    fn compute_design_effect(&self, data: &TrainingData, plan: &FoldPlan) -> f64 {
        let labels = data.as_rows().get_labels();
        let outcomes = || {
            let tested_rows = self.row_indices.iter().zip(&self.predictions);
            tested_rows.map(|(&index, prediction)| {
                (plan.leader_indices[index], f64::from(prediction.predicted_class == labels[index]))
            })
        };
        let row_count = self.row_indices.len() as f64;
        let accuracy = outcomes().map(|(_, outcome)| outcome).sum::<f64>() / row_count;
        // With no variance to measure, the rows of a group are assumed to be fully dependent.
        let (mean, variance) = match accuracy * (1.0 - accuracy) {
            0.0 => (1.0 - accuracy, 1.0),
            variance => (accuracy, variance),
        };
        let mut group_residuals = vec![0.0; labels.len()];
        outcomes().for_each(|(leader, outcome)| group_residuals[leader] += outcome - mean);
        let robust_variance: f64 = group_residuals.iter().map(|residual| residual * residual).sum();
        (robust_variance / (row_count * variance)).max(1.0)
    }
}

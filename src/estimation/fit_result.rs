//! The result of a final fit.

use super::classifier::Classifier;
use crate::evaluation::CumulativeMetrics;
use crate::rules::RuleSet;
use serde::{Deserialize, Serialize};

/// A final classifier, with the evidence on how it scores on new rows.
pub struct FitResult {
    pub classifier: Classifier,
    /// The number of sampled rows that it was fitted to, or `None` if it is the running learner's.
    pub sample_row_count: Option<u64>,
    /// `None` if there were too few rows.
    pub validation: Option<Validation>,
    /// The rules of each cross-validation fold.
    pub fold_rules: Vec<RuleSet>,
}

/// The outcomes of a fitting procedure on rows that it was not given.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Validation {
    pub method: ValidationMethod,
    pub outcomes: CumulativeMetrics,
    /// By how much dependence between rows inflates the variance of the accuracy. At least 1.
    pub design_effect: f64,
}

/// How a [`Validation`] was measured.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ValidationMethod {
    /// The final classifier itself was tested on a holdout set.
    Holdout,
    /// `tested_fold_count` of `fold_count` folds were each predicted from the others.
    CrossValidation { fold_count: usize, tested_fold_count: usize, has_duplicate_groups: bool },
    /// Classifiers were frozen at past rows, and tested on the segment that followed each.
    Backtest {
        /// The accuracy and the tentative accuracy on each segment, oldest first.
        segment_accuracies: Vec<[Option<f64>; 2]>,
        segment_row_count: u64,
        /// Whether the segments were placed after the latest drift.
        is_within_concept: bool,
        /// Whether tested rows belong to entities, or are duplicates, from before their segment.
        has_seen_groups: bool,
    },
}

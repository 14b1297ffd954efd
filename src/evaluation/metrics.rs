//! The classification metrics of a report.

use serde::Serialize;
use tsify::Tsify;

/// A learner's metrics on a set of labeled rows. A metric is `None` where it is undefined.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Metrics {
    /// The fraction of all rows whose predicted class is correct, abstentions included.
    pub accuracy: Option<f64>,
    /// The mean recall of the classes, from the same predictions as `accuracy`.
    pub balanced_accuracy: Option<f64>,
    /// The fraction of the answered rows whose answer is correct.
    pub tentative_accuracy: Option<f64>,
    /// The fraction of all rows on which the learner abstained.
    pub abstain_rate: Option<f64>,
    /// The accuracy of the rules' static classes, which do not adapt to the latest labels.
    pub accuracy_as_written: Option<f64>,
    /// The fraction of the most frequent class, which is the accuracy of always predicting it.
    #[serde(rename = "always_guess")]
    pub majority_baseline_accuracy: Option<f64>,
    /// Cohen's kappa: the gain over random predictions with the same class distribution.
    pub kappa: Option<f64>,
    /// The kappa whose baseline predicts the previous label.
    pub temporal_kappa: Option<f64>,
    /// The mean number of conditions that an answer depends on.
    #[serde(rename = "steps")]
    pub mean_condition_count: Option<f64>,
    /// The metrics of each class, indexed by class code.
    #[serde(rename = "classes")]
    pub class_metrics: Vec<ClassMetrics>,
}

/// The metrics of one class. Only answers count, so an abstention is a false negative.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Tsify)]
pub struct ClassMetrics {
    /// The number of rows of the class.
    #[serde(rename = "rows")]
    pub row_count: f64,
    /// The number of rows of the class that were answered with it.
    #[serde(rename = "caught")]
    pub true_positive_count: f64,
    /// The number of rows of other classes that were answered with it.
    #[serde(rename = "false_alarms")]
    pub false_positive_count: f64,
    /// The true positives, as a fraction of the rows answered with the class.
    pub precision: Option<f64>,
    /// The true positives, as a fraction of the rows of the class.
    pub recall: Option<f64>,
}

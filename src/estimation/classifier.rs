//! A frozen classifier, and how to fit one.

use crate::data::Rows;
use crate::learners::AnyLearner;
use crate::rules::{Prediction, RuleSet};

/// A model that no longer learns.
#[derive(Clone)]
pub enum Classifier {
    Rules(RuleSet),
    /// A learner whose model is not a rule set, such as naive Bayes.
    Learner(AnyLearner),
}

impl Classifier {
    /// Returns the final rules of `learner`, or a copy of it if it has none.
    pub fn from_learner(learner: &AnyLearner) -> Self {
        learner.fit_final_rules().map_or_else(|| Self::Learner(learner.clone()), Self::Rules)
    }

    /// Returns the prediction for each of `rows`.
    pub fn predict_rows(&self, rows: Rows) -> Vec<Prediction> {
        match self {
            Self::Rules(rule_set) => rule_set.predict_batch(rows),
            Self::Learner(learner) => learner.predict_rows(rows),
        }
    }
}

/// Fits classifiers with one learner's settings.
#[derive(Clone)]
pub struct LearnerFactory {
    /// An untrained learner for shuffled rows.
    pub table_learner: AnyLearner,
    /// An untrained learner for rows in time order.
    pub stream_learner: AnyLearner,
}

impl LearnerFactory {
    /// Fits a classifier to shuffled `rows`.
    pub(super) fn fit_table(&self, rows: Rows) -> Classifier {
        fit_classifier(self.table_learner.clone(), rows)
    }

    /// Fits a classifier to `rows` in time order, as the running learner would end on them.
    pub(super) fn fit_stream(&self, rows: Rows) -> Classifier {
        fit_classifier(self.stream_learner.clone(), rows)
    }
}

fn fit_classifier(mut learner: AnyLearner, rows: Rows) -> Classifier {
    learner.test_then_train(rows, &mut Vec::new());
    Classifier::from_learner(&learner)
}

//! Naive Bayes, with Gaussian numeric features and Laplace-smoothed nominal features.

use super::observers::{EncodedInstance, InstanceEncoder, SufficientStatistics};
use super::{Learner, LearnerContext, ModelSize};
use crate::data::{Class, Rows};
use crate::rules::{Prediction, RuleSet};
use crate::settings::{ComponentRole, ComponentSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

/// A learner that assumes the features to be independent given the class. All rows have the same
/// weight, so it does not adapt to drift.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NaiveBayes {
    encoder: InstanceEncoder,
    statistics: SufficientStatistics,
}

impl NaiveBayes {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "naive-bayes",
        role: ComponentRole::Standard,
        name: "Naive Bayes",
        summary: "Weighs each column's evidence on its own. It gives no rules, and never forgets.",
        settings: &[],
    };

    pub fn new(_settings: &ValidatedSettings, context: &LearnerContext) -> Self {
        Self { encoder: InstanceEncoder::new(context), statistics: SufficientStatistics::default() }
    }

    fn predict_instance(&self, instance: &EncodedInstance) -> Prediction {
        self.statistics
            .predict_naive_bayes(instance)
            .map_or_default(|bayes| Prediction::from_class(bayes.class, bayes.confidence))
    }
}

impl Learner for NaiveBayes {
    fn predict_one(&self, row: &[f64]) -> Prediction {
        self.predict_instance(&self.encoder.encode_row(row))
    }

    fn learn_one(&mut self, row: &[f64], class: Class) {
        let mut instance = EncodedInstance::default();
        self.encoder.register_and_encode_row(row, &mut instance);
        self.statistics.add_instance(&instance, class);
    }

    /// Encodes each labeled row once, into a reused buffer.
    fn test_then_train(&mut self, rows: Rows, predictions: &mut Vec<Prediction>) {
        let mut instance = EncodedInstance::default();
        rows.for_each(|row, label| match label {
            Some(class) => {
                self.encoder.register_and_encode_row(row, &mut instance);
                predictions.push(self.predict_instance(&instance));
                self.statistics.add_instance(&instance, class);
            }
            None => predictions.push(self.predict_one(row)),
        });
    }

    fn get_rules(&self) -> Option<RuleSet> {
        None
    }

    fn get_size(&self) -> ModelSize {
        let byte_size = self.encoder.get_byte_size() + self.statistics.get_byte_size();
        ModelSize { byte_size, ..ModelSize::default() }
    }
}

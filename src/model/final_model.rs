//! A model that no longer learns.

use super::editable_rules::RuleEdit;
use super::estimate::Estimate;
use super::export::{ExportFormat, RuleDocument, SqlDialect};
use super::final_fit::{EditableClassifier, FinalFit};
use super::final_rule_set::FinalRuleSet;
use super::scoring_rows::{ScoringBasis, ScoringRows};
use crate::data::{Rows, Schema};
use crate::error::{Result, bail};
use crate::estimation::Validation;
use crate::evaluation::CumulativeMetrics;
use crate::input::ReadOptions;
use crate::learners::AnyLearner;
use crate::preprocessing::{NamedRows, encode_named_rows};
use crate::rules::Prediction;
use std::sync::Arc;

/// How a model turns cells into feature values.
#[derive(Debug, Clone)]
pub struct InputFormat {
    /// The features and the label. It may have features that the model does not read.
    pub schema: Arc<Schema>,
    /// How the training file was read. A JSON export has the defaults.
    pub read_options: ReadOptions,
}

/// A model that no longer learns: the result of a run, a checkpoint or a JSON export.
#[derive(Clone)]
pub struct FinalModel {
    learner_id: String,
    input_format: InputFormat,
    /// The features that the backend reads.
    feature_indices: Vec<usize>,
    backend: PredictorBackend,
    /// See [`FinalFit`]. A JSON export has neither.
    sample_row_count: Option<u64>,
    validation: Option<Validation>,
}

#[derive(Clone)]
enum PredictorBackend {
    Rules(Box<FinalRuleSet>),
    /// A learner whose model is not a rule set, such as naive Bayes.
    Learner {
        learner: AnyLearner,
        scoring_rows: ScoringRows,
    },
}

impl FinalModel {
    pub(crate) fn from_fit(
        learner_id: &str,
        FinalFit { classifier, sample_row_count, validation }: FinalFit,
        input_format: InputFormat,
        scoring_rows: ScoringRows,
    ) -> Self {
        let backend = match classifier {
            EditableClassifier::Rules(rules) => {
                PredictorBackend::Rules(Box::new(FinalRuleSet::from_editable(rules, scoring_rows)))
            }
            EditableClassifier::Learner(learner) => {
                PredictorBackend::Learner { learner, scoring_rows }
            }
        };
        Self {
            sample_row_count,
            validation,
            ..Self::from_backend(learner_id.into(), input_format, backend)
        }
    }

    /// Returns what a checkpoint saves of the model. A JSON export has no fit.
    pub(crate) fn to_fit(&self) -> Option<FinalFit> {
        let classifier = match &self.backend {
            PredictorBackend::Rules(rules) => {
                EditableClassifier::Rules(rules.get_editable()?.clone())
            }
            PredictorBackend::Learner { learner, .. } => {
                EditableClassifier::Learner(learner.clone())
            }
        };
        let (sample_row_count, validation) = (self.sample_row_count, self.validation.clone());
        Some(FinalFit { classifier, sample_row_count, validation })
    }

    /// Parses a JSON export.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let RuleDocument { schema, rule_set, rule_numbers, learner_id, is_edited, scores } =
            RuleDocument::from_json(bytes)?;
        let rules = FinalRuleSet::from_export(rule_set, rule_numbers, is_edited, scores);
        let input_format = InputFormat { schema, read_options: ReadOptions::default() };
        Ok(Self::from_backend(learner_id, input_format, PredictorBackend::Rules(Box::new(rules))))
    }

    fn from_backend(
        learner_id: String,
        input_format: InputFormat,
        backend: PredictorBackend,
    ) -> Self {
        let feature_indices = match &backend {
            PredictorBackend::Rules(rules) => rules.get_rule_set().list_features(),
            PredictorBackend::Learner { .. } => (0..input_format.schema.features.len()).collect(),
        };
        Self {
            learner_id,
            input_format,
            feature_indices,
            backend,
            sample_row_count: None,
            validation: None,
        }
    }

    /// Returns the id of the learner that produced the model.
    pub fn get_learner_id(&self) -> &str {
        &self.learner_id
    }

    /// Returns the features and the label.
    pub fn get_schema(&self) -> &Schema {
        &self.input_format.schema
    }

    /// Returns how the training file was read.
    pub fn get_read_options(&self) -> &ReadOptions {
        &self.input_format.read_options
    }

    /// Returns the indices of the features that the model reads.
    pub fn get_feature_indices(&self) -> &[usize] {
        &self.feature_indices
    }

    /// Returns the rules, or `None` if the model is not a rule set.
    pub fn get_rules(&self) -> Option<&FinalRuleSet> {
        match &self.backend {
            PredictorBackend::Rules(rules) => Some(rules),
            PredictorBackend::Learner { .. } => None,
        }
    }

    /// Returns the rows that score the model, and their kind. A JSON export has none.
    pub fn get_scoring_rows(&self) -> Option<(ScoringBasis, Rows<'_>)> {
        match &self.backend {
            PredictorBackend::Rules(rules) => {
                let scoring_rows = rules.get_scoring_rows()?;
                Some((scoring_rows.basis, scoring_rows.select_rows(rules.get_rule_set())))
            }
            PredictorBackend::Learner { scoring_rows, .. } => {
                Some((scoring_rows.basis, scoring_rows.as_rows()))
            }
        }
    }

    /// Returns the number of sampled rows that the model was fitted to, unless it is the running learner's.
    pub(crate) fn get_sample_row_count(&self) -> Option<u64> {
        self.sample_row_count
    }

    /// Returns the model's expected score on new rows, if there were enough rows to measure it.
    pub(crate) fn compute_estimate(&self) -> Option<Estimate> {
        if let Some((ScoringBasis::HeldOut, rows)) = self.get_scoring_rows() {
            let outcomes =
                CumulativeMetrics::from_predictions(&self.predict_rows(rows), rows.get_labels());
            return Some(Estimate::from_holdout(&outcomes, self.validation.as_ref()));
        }
        let validation = self.validation.as_ref()?;
        Some(Estimate::from_validation(
            validation,
            self.get_rules().and_then(FinalRuleSet::measure_edit_effect),
        ))
    }

    /// Returns the prediction for each of the encoded `rows`.
    pub(crate) fn predict_rows(&self, rows: Rows) -> Vec<Prediction> {
        match &self.backend {
            PredictorBackend::Rules(rules) => rules.get_rule_set().predict_batch(rows),
            PredictorBackend::Learner { learner, .. } => learner.predict_rows(rows),
        }
    }

    /// Returns the prediction for an encoded `row`, and the index of the rule that decided it.
    #[inline]
    pub fn predict(&self, row: &[f64]) -> (Prediction, Option<usize>) {
        match &self.backend {
            PredictorBackend::Rules(rules) => rules.predict(row),
            PredictorBackend::Learner { learner, .. } => (learner.predict_one(row), None),
        }
    }

    /// Returns the prediction for each of `rows`. Only the columns that the model reads are needed.
    pub fn predict_named_rows(&self, rows: &dyn NamedRows) -> Result<Vec<Prediction>> {
        let block = encode_named_rows(rows, self.get_schema(), &self.feature_indices)?;
        let mut predictions = Vec::with_capacity(block.len());
        // The matcher is faster than `predict_rows` for the few rows of a usual call.
        block.as_rows().for_each(|row, _| predictions.push(self.predict(row).0));
        Ok(predictions)
    }

    /// Returns the rules in `format`. `dialect` applies only to SQL.
    pub fn export_rules(&self, format: ExportFormat, dialect: SqlDialect) -> Result<String> {
        let Some(rules) = self.get_rules() else {
            bail!(
                InvalidOperation,
                "The learner {} has no rules to export. Choose another, or predict from its checkpoint.",
                self.learner_id
            );
        };
        let document = RuleDocument {
            schema: Arc::clone(&self.input_format.schema),
            rule_set: rules.get_rule_set().clone(),
            rule_numbers: rules.get_rule_numbers().to_vec(),
            learner_id: self.learner_id.clone(),
            is_edited: rules.is_edited(),
            scores: rules.get_scores().to_vec(),
        };
        document.export_rules(format, dialect)
    }

    /// Applies a user's `edit` to the rules. An error changes nothing.
    pub(crate) fn apply_edit(&mut self, edit: &RuleEdit) -> Result<()> {
        let PredictorBackend::Rules(rules) = &mut self.backend else {
            bail!(InvalidOperation, "The learner {} has no rules to edit.", self.learner_id);
        };
        rules.apply_edit(edit)?;
        self.feature_indices = rules.get_rule_set().list_features();
        Ok(())
    }
}

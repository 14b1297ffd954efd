//! The saved part of a final model. Everything else is derived from it and from the experiment.

use super::editable_rules::EditableRules;
use crate::data::Rows;
use crate::estimation::{Classifier, FitResult, Validation};
use crate::learners::AnyLearner;
use serde::{Deserialize, Serialize};

/// The lowest id of rules that were fitted to the sample. The running learner's ids are below it,
/// so that its history is never attributed to them.
const FIRST_SAMPLE_RULE_ID: u32 = 1 << 31;

/// A final classifier, with its edits and its validation.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FinalFit {
    pub classifier: EditableClassifier,
    /// The number of sampled rows that it was fitted to, or `None` if it is the running learner's.
    pub sample_row_count: Option<u64>,
    pub validation: Option<Validation>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum EditableClassifier {
    Rules(EditableRules),
    Learner(AnyLearner),
}

impl FinalFit {
    /// `rows` are those on which the final rules are compared with the rules of each fold.
    /// `fit_seconds` includes the validation.
    pub fn new(result: FitResult, rows: Rows, fit_seconds: f64) -> Self {
        let FitResult { classifier, sample_row_count, validation, fold_rules } = result;
        let classifier = match classifier {
            Classifier::Learner(learner) => EditableClassifier::Learner(learner),
            Classifier::Rules(mut rule_set) => {
                if sample_row_count.is_some() {
                    rule_set.training_row_count = None;
                    rule_set
                        .rules
                        .iter_mut()
                        .zip(FIRST_SAMPLE_RULE_ID..)
                        .for_each(|(rule, id)| rule.id = id);
                }
                EditableClassifier::Rules(EditableRules::new(
                    rule_set,
                    &fold_rules,
                    rows,
                    fit_seconds,
                ))
            }
        };
        Self { classifier, sample_row_count, validation }
    }
}

//! Learners and models over JavaScript objects. `www/api` wraps them in the public API.

use super::conversion::{ToJs, to_js_array};
use super::js_rows::ColumnKeys;
use crate::checkpoint::{load_model, save_checkpoint};
use crate::data::{Feature, Schema};
use crate::error::Result;
use crate::input::ColumnType;
use crate::model::{Explanation, ExportFormat, FinalModel, SqlDialect, explain_row};
use crate::preprocessing::encode_named_rows;
use crate::report::{Report, build_report};
use crate::rules::{Prediction, RuleSet};
use crate::runner::{OnlineLearner, OnlineSetup};
use js_sys::Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

const MAX_LISTED_CATEGORIES: usize = 100;

/// One rule, as text.
#[derive(Serialize, Tsify)]
pub struct ListedRule {
    /// The `rule` of the predictions that it gives. It is stable for the rule's lifetime.
    id: u32,
    /// The whole rule.
    text: String,
    /// The IF part. A rule without conditions covers every row.
    conditions: Vec<String>,
    /// The THEN part.
    class: String,
    /// The estimated probability that the class is correct.
    confidence: f64,
    /// Whether it withholds its class, to meet the minimum precision.
    #[serde(rename = "abstains")]
    is_abstaining: bool,
}

/// A column that a model reads.
#[derive(Serialize, Tsify)]
pub struct NeededColumn {
    name: String,
    #[serde(rename = "type")]
    column_type: ColumnType,
    /// The first 100 categories that the model knows.
    categories: Vec<String>,
}

/// A learner that a program feeds.
#[wasm_bindgen]
pub struct LearnerHandle {
    learner: OnlineLearner,
    keys: ColumnKeys,
}

#[wasm_bindgen]
impl LearnerHandle {
    /// Creates a learner that has seen no row.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: Ts<OnlineSetup>) -> Result<Self> {
        OnlineLearner::new(setup.to_rust()?).map(Self::from_learner)
    }

    /// Continues a checkpoint.
    pub fn from_checkpoint(bytes: &[u8], learner_name: Option<String>) -> Result<Self> {
        OnlineLearner::from_checkpoint(bytes, learner_name.as_deref()).map(Self::from_learner)
    }

    /// Tests and then trains on each of `rows`.
    pub fn learn_rows(&mut self, rows: &Array) -> Result<()> {
        self.learner.learn_rows(&self.keys.bind_rows(rows)?)
    }

    /// Returns three numbers for each row: the class, the confidence and the rule, or NaN for none.
    pub fn predict_rows(&self, rows: &Array) -> Result<Vec<f64>> {
        Ok(pack_predictions(&self.learner.predict_rows(&self.keys.bind_rows(rows)?)?))
    }

    /// Returns the names of the classes, by code.
    pub fn get_class_names(&self) -> Vec<String> {
        self.get_schema().get_class_names().to_vec()
    }

    /// Returns the current rules.
    pub fn list_rules(&self) -> Result<Vec<Ts<ListedRule>>> {
        list_rules(&self.learner.get_rules()?.unwrap_or_default(), self.get_schema())
    }

    /// Returns the report so far.
    pub fn get_report(&self) -> Result<Ts<Report>> {
        build_report(self.learner.get_experiment()).to_js()
    }

    /// Returns a model that no longer learns.
    pub fn freeze_model(&self) -> Result<ModelHandle> {
        self.learner.freeze_model().map(ModelHandle::from_model)
    }

    /// Returns a checkpoint.
    pub fn save_checkpoint(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        save_checkpoint(self.learner.get_experiment(), &mut bytes)?;
        Ok(bytes)
    }

    fn from_learner(learner: OnlineLearner) -> Self {
        Self { keys: ColumnKeys::new(&learner.get_experiment().context.schema), learner }
    }

    fn get_schema(&self) -> &Schema {
        &self.learner.get_experiment().context.schema
    }
}

/// A model that no longer learns.
#[wasm_bindgen]
pub struct ModelHandle {
    model: FinalModel,
    keys: ColumnKeys,
}

#[wasm_bindgen]
impl ModelHandle {
    /// Reads a JSON export or a checkpoint.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], learner_name: Option<String>) -> Result<Self> {
        load_model(bytes, learner_name.as_deref()).map(Self::from_model)
    }

    /// Returns the numbers that [`LearnerHandle::predict_rows`] describes.
    pub fn predict_rows(&self, rows: &Array) -> Result<Vec<f64>> {
        Ok(pack_predictions(&self.model.predict_named_rows(&self.keys.bind_rows(rows)?)?))
    }

    /// Returns which rule decides `row` and which conditions hold, or why none does.
    pub fn explain_row(&self, row: JsValue) -> Result<Ts<Explanation>> {
        let rows = self.keys.bind_rows(&Array::of1(&row))?;
        let block =
            encode_named_rows(&rows, self.model.get_schema(), self.model.get_feature_indices())?;
        let mut values = Vec::new();
        block.as_rows().copy_row(0, &mut values);
        explain_row(&self.model, &values).to_js()
    }

    /// Returns the names of the classes, by code.
    pub fn get_class_names(&self) -> Vec<String> {
        self.model.get_schema().get_class_names().to_vec()
    }

    /// Returns the columns that the model reads.
    pub fn list_columns(&self) -> Result<Vec<Ts<NeededColumn>>> {
        let all_features = &self.model.get_schema().features;
        let mut features: Vec<&Feature> =
            self.model.get_feature_indices().iter().map(|&index| &all_features[index]).collect();
        features.dedup_by_key(|feature| feature.get_column_name());
        to_js_array(features.into_iter().map(|feature| {
            // The first category is the missing one, and those of a date part are not cell values.
            let categories = (feature.categories.get_names().iter().skip(1))
                .filter(|_| feature.get_date_part().is_none());
            NeededColumn {
                name: feature.get_column_name().into(),
                column_type: ColumnType::from_feature(feature),
                categories: categories.take(MAX_LISTED_CATEGORIES).cloned().collect(),
            }
        }))
    }

    /// Returns the model's rules, if it has any.
    pub fn list_rules(&self) -> Result<Vec<Ts<ListedRule>>> {
        match self.model.get_rules() {
            Some(rules) => list_rules(rules.get_rule_set(), self.model.get_schema()),
            None => Ok(Vec::new()),
        }
    }

    /// Returns the model's rules in `format`.
    pub fn export_rules(
        &self,
        format: Ts<ExportFormat>,
        dialect: Ts<SqlDialect>,
    ) -> Result<String> {
        self.model.export_rules(format.to_rust()?, dialect.to_rust()?)
    }

    fn from_model(model: FinalModel) -> Self {
        Self { keys: ColumnKeys::new(model.get_schema()), model }
    }
}

/// Numbers cross to JavaScript many times faster than objects do.
fn pack_predictions(predictions: &[Prediction]) -> Vec<f64> {
    let pack_prediction = |prediction: &Prediction| {
        let [class, confidence] = match prediction.get_answered_class() {
            Some(class) => [class.into(), prediction.get_rounded_confidence()],
            None => [f64::NAN; 2],
        };
        [class, confidence, prediction.rule_id.map_or(f64::NAN, f64::from)]
    };
    predictions.iter().flat_map(pack_prediction).collect()
}

fn list_rules(rule_set: &RuleSet, schema: &Schema) -> Result<Vec<Ts<ListedRule>>> {
    to_js_array(rule_set.rules.iter().map(|rule| ListedRule {
        id: rule.id,
        text: rule.format_text(schema),
        conditions: rule.conditions.iter().map(|condition| condition.format_text(schema)).collect(),
        class: schema.get_class_name(rule.class).into(),
        confidence: rule.to_prediction().get_rounded_confidence(),
        is_abstaining: rule.is_abstaining,
    }))
}

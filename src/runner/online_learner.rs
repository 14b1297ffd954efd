//! A learner that a program feeds as rows arrive. It is saved as any other experiment is.

use crate::checkpoint::load_checkpoint;
use crate::data::{DatePart, Feature, Schema, Target};
use crate::error::{Result, bail};
use crate::experiment::{Experiment, RunContext, Setup};
use crate::formatting::quote_text;
use crate::input::{ColumnType, MAX_COLUMNS};
use crate::model::FinalModel;
use crate::preprocessing::{
    ColumnInfo, ColumnRole, NamedRows, Order, build_date_feature, encode_labeled_rows,
    encode_named_rows,
};
use crate::rules::{Prediction, RuleSet};
use crate::settings::{ComponentConfig, SettingValues};
use indexmap::IndexMap;
use serde::Deserialize;
use tsify::Tsify;

const DEFAULT_LEARNER_ID: &str = "rule-list";

/// The configuration of an [`OnlineLearner`].
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct OnlineSetup {
    /// The name and the type of each column to learn from.
    #[tsify(type = "Record<string, ColumnType>")]
    pub columns: IndexMap<String, ColumnType>,
    /// The name of the label.
    pub target: String,
    /// The learner's id. The default is `rule-list`.
    #[serde(default)]
    pub learner: Option<String>,
    /// The learner's settings that differ from the defaults.
    #[serde(default)]
    pub settings: SettingValues,
    /// The one class to find rules for.
    #[serde(default)]
    pub explain: Option<String>,
}

/// A learner that a program feeds as rows arrive.
pub struct OnlineLearner {
    experiment: Experiment,
    /// The learner that predicts. All of the experiment's learners are trained.
    learner_index: usize,
    /// The index of every feature.
    feature_indices: Vec<usize>,
}

impl OnlineLearner {
    /// Creates a learner that has seen no row.
    pub fn new(
        OnlineSetup { columns, target, learner, settings, explain }: OnlineSetup,
    ) -> Result<Self> {
        if !(1..=MAX_COLUMNS).contains(&columns.len()) {
            bail!(
                InvalidArgument,
                "Give from 1 to {MAX_COLUMNS} columns to learn from, not {}.",
                columns.len()
            );
        }
        if columns.contains_key(&target) {
            bail!(
                InvalidArgument,
                "{} is the label, so it cannot also be a column to learn from.",
                quote_text(&target)
            );
        }
        let features =
            columns.iter().flat_map(|(name, &column_type)| build_features(name, column_type));
        let schema =
            Schema { features: features.collect(), target: Some(Target::new(&target, &[])) };
        let config = ComponentConfig { id: learner.unwrap_or(DEFAULT_LEARNER_ID.into()), settings };
        let setup = Setup { learners: vec![config], explain, ..Setup::default() };
        let label =
            ColumnInfo { name: target, column_type: ColumnType::Nominal, role: ColumnRole::Target };
        let columns = (columns.into_iter())
            .map(|(name, column_type)| ColumnInfo { name, column_type, role: ColumnRole::Feature })
            .chain([label]);
        let context = RunContext::new(setup, schema, Order::Time, columns.collect());
        Ok(Self::from_experiment(Experiment::new(context)?, 0))
    }

    /// Continues a checkpoint. `learner_name` selects the learner that predicts, by default the first.
    pub fn from_checkpoint(bytes: &[u8], learner_name: Option<&str>) -> Result<Self> {
        let experiment = load_checkpoint(bytes)?;
        let learner_index = experiment.context.setup.find_learner_index(learner_name)?;
        Ok(Self::from_experiment(experiment, learner_index))
    }

    fn from_experiment(experiment: Experiment, learner_index: usize) -> Self {
        let feature_indices = (0..experiment.context.schema.features.len()).collect();
        Self { experiment, learner_index, feature_indices }
    }

    /// Returns the experiment, to report on or to save.
    pub fn get_experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// Tests and then trains on each of `rows`. If any row is invalid, none is learned.
    pub fn learn_rows(&mut self, rows: &dyn NamedRows) -> Result<()> {
        let block = encode_labeled_rows(rows, &mut self.experiment.context.schema)?;
        if !block.is_empty() {
            self.experiment.start_next_input();
            self.experiment.context.record_rows(block.as_rows(), &[], true);
            self.experiment.learn_rows(block.as_rows());
        }
        Ok(())
    }

    /// Returns the prediction for each of `rows`, and learns nothing from them.
    pub fn predict_rows(&self, rows: &dyn NamedRows) -> Result<Vec<Prediction>> {
        let learner = &self.experiment.get_evaluation(self.learner_index)?.learner;
        let block =
            encode_named_rows(rows, &self.experiment.context.schema, &self.feature_indices)?;
        Ok(learner.predict_rows(block.as_rows()))
    }

    /// Returns the learner's current rules, or `None` if its model is not a rule set.
    pub fn get_rules(&self) -> Result<Option<RuleSet>> {
        Ok(self.experiment.get_evaluation(self.learner_index)?.learner.get_rules())
    }

    /// Returns a model that no longer learns.
    pub fn freeze_model(&self) -> Result<FinalModel> {
        Ok(self.experiment.get_or_fit_model(self.learner_index)?.into_owned())
    }
}

fn build_features(name: &str, column_type: ColumnType) -> Vec<Feature> {
    match column_type {
        ColumnType::Numeric => vec![Feature::new_numeric(name)],
        ColumnType::Nominal => vec![Feature::new_nominal(name, &[])],
        ColumnType::Date => [DatePart::Weekday, DatePart::Month, DatePart::Hour]
            .map(|part| build_date_feature(name, part))
            .into(),
    }
}

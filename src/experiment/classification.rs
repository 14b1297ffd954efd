//! The state of a classification run: the running learners, and at its end their final models.

use super::context::RunContext;
use super::fit_job::FitJob;
use super::resumed_input::ResumedInput;
use super::setup::Setup;
use crate::data::{Block, Class, RowWindow, Rows};
use crate::error::{Result, bail, format_error};
use crate::evaluation::{EvaluationProtocol, LearnerEvaluation, PrequentialEvaluator};
use crate::learners::LearnerContext;
use crate::model::{FinalFit, FinalModel, InputFormat, RuleEdit, ScoringBasis, ScoringRows};
use crate::settings::ComponentConfig;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::Range;
use std::sync::Arc;

/// The limits of the window of recent rows, on which rules are scored without a holdout set.
const MAX_RECENT_ROWS: usize = 16_384;
const MAX_RECENT_CELLS: usize = 1_000_000;

/// The learners of a classification run, with their evaluation and their final models.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Experiment {
    pub(crate) context: RunContext,
    pub(crate) explained_class: Option<Class>,
    pub(crate) evaluator: PrequentialEvaluator,
    recent_rows: RowWindow,
    /// The rows that the final models were not fitted to, if the user asked for a holdout set.
    holdout_rows: Block,
    /// One for each learner after the final fits, and empty once another row is read. A checkpoint
    /// saves only each [`FinalFit`], from which they are rebuilt.
    #[serde(skip)]
    final_models: Vec<FinalModel>,
    #[serde(skip)]
    fit_job: Option<FitJob>,
    #[serde(skip)]
    resumed_input: Option<ResumedInput>,
}

impl Experiment {
    pub(crate) fn new(mut context: RunContext) -> Result<Self> {
        let RunContext { setup, schema, .. } = &mut context;
        setup.validate()?;
        let Some(target) = &mut schema.target else {
            bail!(MissingColumn, "Learning rules needs a label. Choose the column that holds it.");
        };
        // The class may first occur late in the input, so it gets its code now.
        let explained_class = setup.explain.as_ref().map(|name| {
            Class::try_from(target.classes.intern_name(name))
                .map_err(|_| format_error!(InvalidArgument, "No row has the class \"{name}\"."))
        });
        let explained_class = explained_class.transpose()?;
        let feature_count = schema.features.len();
        let evaluator = create_evaluator(&context, explained_class)?;
        let recent_capacity = MAX_RECENT_ROWS.min(MAX_RECENT_CELLS / feature_count.max(1));
        Ok(Self {
            context,
            explained_class,
            evaluator,
            recent_rows: RowWindow::new(feature_count, recent_capacity),
            holdout_rows: Block::new(feature_count),
            final_models: Vec::new(),
            fit_job: None,
            resumed_input: None,
        })
    }

    /// Returns the setup, and what is known about the input.
    pub fn get_context(&self) -> &RunContext {
        &self.context
    }

    /// Returns the model to export and predict with for the learner at `learner_index`: its final
    /// model, or while rows are being learned, one that is fitted now.
    pub fn get_or_fit_model(&self, learner_index: usize) -> Result<Cow<'_, FinalModel>> {
        if let Some(model) = self.final_models.get(learner_index) {
            return Ok(Cow::Borrowed(model));
        }
        self.get_evaluation(learner_index)?;
        let mut job = self.create_fit_job(learner_index..learner_index + 1)?;
        while job.advance(&self.evaluator, false) {}
        let (fits, holdout_rows) = job.into_results();
        let mut models = self.build_models(learner_index, fits, holdout_rows.as_ref());
        models
            .pop()
            .map(Cow::Owned)
            .ok_or_else(|| format_error!(InvalidOperation, "No model was fitted."))
    }

    /// Applies `edit` to the final rules of the learner at `learner_index`.
    pub fn edit_rules(&mut self, learner_index: usize, edit: &RuleEdit) -> Result<()> {
        match self.final_models.get_mut(learner_index) {
            Some(model) => model.apply_edit(edit),
            None => {
                bail!(InvalidOperation, "Rules can be edited once the run has ended or is paused.")
            }
        }
    }

    /// Returns each learner's final model, or nothing while rows are being learned.
    pub(crate) fn get_final_models(&self) -> &[FinalModel] {
        &self.final_models
    }

    pub(crate) fn get_evaluation(&self, learner_index: usize) -> Result<&LearnerEvaluation> {
        self.evaluator.get_learner_evaluations().get(learner_index).ok_or_else(|| {
            format_error!(InvalidArgument, "This run has no learner at index {learner_index}.")
        })
    }

    /// Returns the newest rows that were learned.
    pub(crate) fn get_recent_rows(&self) -> Rows<'_> {
        let rows = self.recent_rows.as_rows();
        let learned_count = rows.len().saturating_sub(self.evaluator.count_delayed_rows() as usize);
        // If the label delay exceeds the window, none of its rows has been learned, and all are used.
        if learned_count > 0 { rows.slice(0..learned_count) } else { rows }
    }

    /// Tests and then trains every learner on `rows`.
    pub(crate) fn learn_rows(&mut self, rows: Rows) {
        self.evaluator.process_rows(rows);
        self.recent_rows.extend(rows);
    }

    /// Discards the final models, which new rows would make outdated.
    pub(crate) fn discard_final_models(&mut self) {
        self.final_models.clear();
        self.fit_job = None;
    }

    /// Prepares for rows from another input.
    pub(crate) fn start_next_input(&mut self) {
        self.context.setup.stream = None;
        self.context.stop_reason = None;
        self.discard_final_models();
    }

    /// Prepares for another file, whose rows [`Experiment::finish_input`] checks against the earlier ones.
    pub(crate) fn start_next_file(&mut self) -> Result<()> {
        self.resumed_input = Some(ResumedInput {
            first_row_number: self.context.get_row_count() + 1,
            previous_models: std::mem::take(&mut self.final_models),
            previous_learners: (!self.context.is_shuffled)
                .then(|| (self.evaluator.clone(), self.recent_rows.clone())),
            is_selected: false,
        });
        if self.context.is_shuffled {
            // The learners start again on the merged sample, as they would on one file.
            self.evaluator = create_evaluator(&self.context, self.explained_class)?;
            let feature_count = self.context.schema.features.len();
            self.recent_rows = RowWindow::new(feature_count, self.recent_rows.get_capacity());
        }
        self.start_next_input();
        Ok(())
    }

    /// Corrects the sample and the running learners for a resumed file that repeats rows, or has only abstained ones.
    pub(crate) fn finish_input(&mut self) {
        let input = self.resumed_input.as_mut();
        if let Some(learners) = input.and_then(|input| input.correct_sample(&mut self.context)) {
            (self.evaluator, self.recent_rows) = learners;
        }
    }

    /// Does one of the fits that produce the final models. Returns whether any are left.
    pub(crate) fn advance_final_fit(&mut self, skips_validation: bool) -> Result<bool> {
        if !self.final_models.is_empty() {
            return Ok(false);
        }
        let mut job = match self.fit_job.take() {
            Some(job) => job,
            None => self.create_fit_job(0..self.context.setup.learners.len())?,
        };
        if job.advance(&self.evaluator, skips_validation) {
            self.fit_job = Some(job);
            return Ok(true);
        }
        let (fits, holdout_rows) = job.into_results();
        self.holdout_rows = holdout_rows.unwrap_or_default();
        self.set_final_fits(fits);
        if let Some(input) = self.resumed_input.take_if(|input| input.is_selected) {
            input.restore_better_models(&mut self.final_models, &mut self.context);
            // Rebuilt, so that a restored model has this experiment's schema and rows, as after loading.
            self.set_final_fits(self.final_models.iter().filter_map(FinalModel::to_fit).collect());
        }
        Ok(false)
    }

    /// Builds the final models from `fits`, which has one entry for each learner or is empty.
    pub(crate) fn set_final_fits(&mut self, fits: Vec<FinalFit>) {
        self.final_models = self.build_models(0, fits, Some(&self.holdout_rows));
    }

    /// Returns an error if the rows that were learned can give no useful model.
    pub(crate) fn validate_labels(&self) -> Result<()> {
        let schema = &self.context.schema;
        let column = schema.target.as_ref().map_or("", |target| &target.column);
        if self.context.labeled_row_count == 0 {
            let error = format_error!(
                InsufficientData,
                "No row has a label in \"{column}\". Choose another column."
            );
            return Err(error.with_column(column));
        }
        let Some(class) = self.explained_class else { return Ok(()) };
        let metrics = self.get_evaluation(0)?.cumulative_metrics.compute_metrics();
        let is_learned = metrics
            .class_metrics
            .get(usize::from(class))
            .is_some_and(|class| class.row_count > 0.0);
        if is_learned || self.context.sample.as_rows().get_labels().contains(&Some(class)) {
            return Ok(());
        }
        let class_name = schema.get_class_name(class);
        let names = schema.get_class_names().iter().map(String::as_str);
        let other_names: Vec<&str> = names.filter(|&name| name != class_name).collect();
        let error = format_error!(
            InsufficientData,
            "No row has the class \"{class_name}\". The classes in \"{column}\" are: {}.",
            other_names.join(", ")
        );
        Err(error.with_column(column))
    }

    fn create_fit_job(&self, learner_indices: Range<usize>) -> Result<FitJob> {
        let learner_context = build_learner_context(&self.context, self.explained_class)?.0;
        FitJob::new(&self.context, &self.evaluator, &learner_context, learner_indices)
    }

    /// Returns the models of the learners from `first_learner_index` on. They share one copy of the
    /// schema, and of each kind of scoring rows.
    fn build_models(
        &self,
        first_learner_index: usize,
        fits: Vec<FinalFit>,
        holdout_rows: Option<&Block>,
    ) -> Vec<FinalModel> {
        let input_format = InputFormat {
            schema: Arc::new(self.context.schema.clone()),
            read_options: self.context.setup.file.to_read_options(),
        };
        let holdout = (holdout_rows.filter(|block| !block.is_empty()))
            .map(|block| ScoringRows::new(ScoringBasis::HeldOut, block.as_rows()));
        let sample = LazyCell::new(|| {
            ScoringRows::new(
                ScoringBasis::Training,
                self.context.sample.select_representative_rows().as_rows(),
            )
        });
        let recent =
            LazyCell::new(|| ScoringRows::new(ScoringBasis::Recent, self.get_recent_rows()));
        let build_model = |(config, fit): (&ComponentConfig, FinalFit)| {
            let scoring_rows = match (&holdout, fit.sample_row_count) {
                (Some(holdout), _) => holdout,
                (None, Some(_)) => &sample,
                (None, None) => &recent,
            };
            FinalModel::from_fit(
                &config.id,
                fit,
                input_format.clone(),
                ScoringRows::clone(scoring_rows),
            )
        };
        self.context
            .setup
            .learners
            .iter()
            .skip(first_learner_index)
            .zip(fits)
            .map(build_model)
            .collect()
    }
}

fn build_learner_context(
    context: &RunContext,
    explained_class: Option<Class>,
) -> Result<(LearnerContext, EvaluationProtocol)> {
    let protocol = EvaluationProtocol::new(&context.setup.protocol, context.schema.features.len())?;
    let learner_context = LearnerContext {
        feature_kinds: context.schema.get_feature_kinds(),
        is_time_ordered: !context.is_shuffled,
        explained_class,
        memory_limit: protocol.memory_limit_bytes,
    };
    Ok((learner_context, protocol))
}

fn create_evaluator(
    context: &RunContext,
    explained_class: Option<Class>,
) -> Result<PrequentialEvaluator> {
    let (learner_context, protocol) = build_learner_context(context, explained_class)?;
    let Setup { learners, detectors, seed, .. } = &context.setup;
    PrequentialEvaluator::new(learners, &learner_context, detectors, protocol, *seed)
}

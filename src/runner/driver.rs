//! The one driver for classification and clustering: it reads rows, and feeds them to a task.

use super::row_source::RowSource;
use super::task::Task;
use crate::data::{Block, RowStream};
use crate::error::{Error, Result};
use crate::experiment::{Experiment, RunContext, Setup};
use crate::generators::SyntheticStream;
use crate::input::ByteSource;
use crate::preprocessing::{
    FilePreview, FileSetup, FileStream, Order, Warning, WarningKind, build_preview,
};
use serde::Serialize;
use tsify::Tsify;

/// What a run is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Reading unordered rows, to draw a sample of them.
    Sampling,
    /// Testing and training.
    Learning,
    /// Fitting the final models, and estimating their scores.
    Fitting,
    /// No work is left.
    Finished,
}

/// The progress of a run.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Progress {
    /// The current phase.
    pub phase: Phase,
    /// The number of rows read so far, from every input.
    pub row_count: u64,
    /// The completed fraction of the phase, if it is known.
    pub fraction: Option<f64>,
}

enum RunnerState {
    Sampling,
    LearningSample { sample: Block, learned_count: usize },
    LearningStream,
    Fitting,
    Finished,
}

/// A run in progress. Call [`Runner::advance`] until it returns false, or [`Runner::run_to_end`].
pub struct Runner<T = Experiment> {
    experiment: T,
    source: RowSource,
    state: RunnerState,
    /// Reused between steps, to avoid allocation.
    block: Block,
    /// The warnings about the files before the current one.
    earlier_warnings: Vec<Warning>,
    error: Option<Error>,
}

impl Runner<Experiment> {
    /// Does one step of fitting final models to the rows so far, so that a paused run has the same
    /// results as a finished one. Returns whether any work is left. Reading on discards them.
    pub fn advance_paused_fit(&mut self) -> Result<bool> {
        self.experiment.advance_final_fit(false)
    }

    /// Continues `experiment` with another `file`, whose columns are matched by name. Only the
    /// sheet, the date order and the decimal separator of `file_setup` are used.
    pub fn resume(
        mut experiment: Experiment,
        file: ByteSource,
        file_setup: &FileSetup,
    ) -> Result<Self> {
        let context = &mut experiment.context;
        let file_setup = update_resumed_setup(context, file_setup);
        let (schema, stream) = FileStream::open(file, &file_setup, Some(context.schema.clone()))?;
        context.schema = schema;
        context.setup.file.previous_end_time = stream.get_resolved_setup().previous_end_time;
        experiment.start_next_file()?;
        Ok(Self::from_parts(experiment, RowSource::File(Box::new(stream))))
    }

    /// Describes how [`Runner::resume`] would read `file`, with the same arguments.
    pub fn preview_resume(
        mut experiment: Experiment,
        file: ByteSource,
        file_setup: &FileSetup,
    ) -> Result<FilePreview> {
        let file_setup = update_resumed_setup(&mut experiment.context, file_setup);
        build_preview(file, &file_setup, Some(experiment.context.schema))
    }
}

/// Copies the read options of `file_setup` to `context`, and returns the setup of its next file.
fn update_resumed_setup(context: &mut RunContext, file_setup: &FileSetup) -> FileSetup {
    let saved_setup = &mut context.setup.file;
    saved_setup.sheet.clone_from(&file_setup.sheet);
    saved_setup.day_first = file_setup.day_first.or(saved_setup.day_first);
    saved_setup.decimal_comma = file_setup.decimal_comma.or(saved_setup.decimal_comma);
    FileSetup { order: Some(context.order), ..saved_setup.clone() }
}

impl<T: Task> Runner<T> {
    /// Starts a run on `file`, or without one on the generated stream of `setup`.
    pub fn new(mut setup: Setup, file: Option<ByteSource>) -> Result<Self> {
        setup.file.is_unlabeled |= !T::IS_SUPERVISED;
        let (context, source) = RowSource::open(setup, file)?;
        Ok(Self::from_parts(T::from_context(context)?, source))
    }

    fn from_parts(mut experiment: T, source: RowSource) -> Self {
        let context = experiment.get_context_mut();
        context.is_shuffled |= context.order == Order::None && !T::IS_SUPERVISED;
        let mut earlier_warnings = std::mem::take(&mut context.warnings);
        earlier_warnings.retain(|warning| warning.kind != WarningKind::Resume);
        source.update_context(context, &earlier_warnings);
        let state =
            if context.is_shuffled { RunnerState::Sampling } else { RunnerState::LearningStream };
        let block = Block::new(context.schema.features.len());
        Self { experiment, source, state, block, earlier_warnings, error: None }
    }

    /// Does one short step, on at most `max_rows` rows. Returns whether any work is left.
    /// The result does not depend on the size of the steps.
    pub fn advance(&mut self, max_rows: usize) -> bool {
        let max_rows = max_rows.min(self.experiment.get_max_block_rows()).max(1);
        match &mut self.state {
            RunnerState::Sampling | RunnerState::LearningStream => self.read_block(max_rows),
            RunnerState::LearningSample { sample, learned_count } => {
                let end = sample.len().min(*learned_count + max_rows);
                self.experiment.discard_result();
                self.experiment.learn_rows(sample.as_rows().slice(*learned_count..end));
                *learned_count = end;
                if end == sample.len() {
                    self.state = RunnerState::Fitting;
                }
            }
            RunnerState::Fitting => self.advance_final_fit(false),
            RunnerState::Finished => {}
        }
        !matches!(self.state, RunnerState::Finished)
    }

    /// Does all the remaining work.
    pub fn run_to_end(&mut self) {
        while self.advance(usize::MAX) {}
    }

    /// Stops reading and learning. [`Runner::advance`] then fits the final models to the rows so
    /// far. If it is already doing that, they are finished now, without the remaining validation.
    pub fn cancel(&mut self) {
        match self.state {
            RunnerState::Finished => {}
            RunnerState::Fitting => {
                let stop_reason = &mut self.experiment.get_context_mut().stop_reason;
                stop_reason.get_or_insert_with(|| "Cancelled during the final fit.".into());
                while matches!(self.state, RunnerState::Fitting) {
                    self.advance_final_fit(true);
                }
            }
            RunnerState::LearningSample { learned_count, .. } => {
                let stop_reason = &mut self.experiment.get_context_mut().stop_reason;
                stop_reason.get_or_insert_with(|| format!("Cancelled after row {learned_count}."));
                self.state = RunnerState::Fitting;
            }
            RunnerState::Sampling | RunnerState::LearningStream => {
                let row_count = self.experiment.get_context().get_row_count();
                self.finish_input(Some(format!("Cancelled after row {row_count}.")));
                self.state = RunnerState::Fitting;
            }
        }
    }

    /// Records the name of the current input file, for the HTML report.
    pub fn add_source_name(&mut self, name: &str) {
        self.experiment.get_context_mut().add_source_name(name);
    }

    /// Returns the current phase, and how much of it is done.
    pub fn get_progress(&self) -> Progress {
        let (phase, fraction) = match &self.state {
            RunnerState::Sampling => (Phase::Sampling, self.source.get_progress()),
            RunnerState::LearningStream => (Phase::Learning, self.source.get_progress()),
            RunnerState::LearningSample { sample, learned_count } => {
                (Phase::Learning, Some(*learned_count as f64 / sample.len().max(1) as f64))
            }
            RunnerState::Fitting => (Phase::Fitting, None),
            RunnerState::Finished => (Phase::Finished, Some(1.0)),
        };
        Progress { phase, fraction, row_count: self.experiment.get_context().get_row_count() }
    }

    /// Returns the error that ended the run, once it has finished. The results up to that row remain valid.
    pub fn get_error(&self) -> Option<&Error> {
        self.error.as_ref().filter(|_| matches!(self.state, RunnerState::Finished))
    }

    /// Returns whether there is a result to show, which there can be after an error in a late row.
    pub fn has_result(&self) -> bool {
        self.experiment.validate_result().is_ok()
    }

    /// Returns the experiment in its current state.
    pub fn get_experiment(&self) -> &T {
        &self.experiment
    }

    /// Returns the experiment, to edit its rules.
    pub fn get_experiment_mut(&mut self) -> &mut T {
        &mut self.experiment
    }

    /// Returns the generated stream, for a run on one.
    pub(crate) fn get_synthetic_stream(&self) -> Option<&SyntheticStream> {
        match &self.source {
            RowSource::Synthetic(stream) => Some(stream),
            RowSource::File(_) => None,
        }
    }

    fn read_block(&mut self, max_rows: usize) {
        self.experiment.discard_result();
        let context = self.experiment.get_context_mut();
        self.block.clear();
        self.error = self.source.read_rows(&mut context.schema, &mut self.block, max_rows).err();
        let rows = self.block.as_rows();
        context.record_rows(rows, self.source.get_entity_keys(), T::IS_SUPERVISED);
        if !context.is_shuffled {
            self.experiment.learn_rows(rows);
        }
        if rows.len() < max_rows || self.error.is_some() {
            self.finish_input(self.error.as_ref().map(Error::to_string));
            let RunContext { is_shuffled, sample, .. } = self.experiment.get_context();
            self.state = if *is_shuffled {
                let sample = sample.as_rows().select_rows(&sample.list_shuffled_indices());
                RunnerState::LearningSample { sample, learned_count: 0 }
            } else {
                RunnerState::Fitting
            };
        }
    }

    fn finish_input(&mut self, stop_reason: Option<String>) {
        self.experiment.discard_result();
        let context = self.experiment.get_context_mut();
        self.source.update_context(context, &self.earlier_warnings);
        context.stop_reason = stop_reason;
        self.experiment.finish_input();
    }

    fn advance_final_fit(&mut self, is_cancelled: bool) {
        let outcome = self.experiment.advance_final_fit(is_cancelled);
        if matches!(outcome, Ok(true)) {
            return;
        }
        self.state = RunnerState::Finished;
        // An earlier error, or a cancellation, is the cause of any lack of results.
        if self.experiment.get_context().stop_reason.is_none() {
            self.error = outcome.and_then(|_| self.experiment.validate_result()).err();
            self.experiment.get_context_mut().stop_reason =
                self.error.as_ref().map(Error::to_string);
        }
    }
}

//! What the driver needs from an experiment, for classification and for clustering.

use crate::clustering::Clusterer;
use crate::data::Rows;
use crate::error::Result;
use crate::experiment::{ClusteringExperiment, Experiment, RunContext};

/// A block is small enough to stay in the processor's cache while every learner reads it.
const MAX_BLOCK_CELLS: usize = 65_536;
const MAX_BLOCK_ROWS: usize = 4096;

/// An experiment that a [`Runner`](super::Runner) can drive.
pub trait Task: Sized {
    /// Whether the task learns from labels. Only then is a file's last column its label by default,
    /// and are unlabeled rows left out of the sample.
    const IS_SUPERVISED: bool;

    /// Creates the experiment, before any row is read.
    fn from_context(context: RunContext) -> Result<Self>;

    /// Returns the setup, and what is known about the input.
    fn get_context(&self) -> &RunContext;

    /// Returns the context, for the driver to update.
    fn get_context_mut(&mut self) -> &mut RunContext;

    /// Returns the maximum number of rows in one step.
    fn get_max_block_rows(&self) -> usize;

    /// Tests and then trains on `rows`.
    fn learn_rows(&mut self, rows: Rows);

    /// Discards any result that was produced during a pause, before more rows are read.
    fn discard_result(&mut self) {}

    /// Called once the input has ended, before a shuffled sample is learned.
    fn finish_input(&mut self) {}

    /// Does one step of producing the final result from the rows so far. Returns whether any is
    /// left. With `is_cancelled`, optional work is skipped.
    fn advance_final_fit(&mut self, is_cancelled: bool) -> Result<bool>;

    /// Returns an error if the rows that were learned gave no result.
    fn validate_result(&self) -> Result<()>;
}

impl Task for Experiment {
    const IS_SUPERVISED: bool = true;

    fn from_context(context: RunContext) -> Result<Self> {
        Self::new(context)
    }

    fn get_context(&self) -> &RunContext {
        &self.context
    }

    fn get_context_mut(&mut self) -> &mut RunContext {
        &mut self.context
    }

    fn get_max_block_rows(&self) -> usize {
        MAX_BLOCK_ROWS.min(MAX_BLOCK_CELLS / self.context.schema.features.len().max(1))
    }

    fn learn_rows(&mut self, rows: Rows) {
        Experiment::learn_rows(self, rows);
    }

    fn discard_result(&mut self) {
        self.discard_final_models();
    }

    fn finish_input(&mut self) {
        Experiment::finish_input(self);
    }

    fn advance_final_fit(&mut self, is_cancelled: bool) -> Result<bool> {
        Experiment::advance_final_fit(self, is_cancelled)
    }

    fn validate_result(&self) -> Result<()> {
        self.validate_labels()
    }
}

impl Task for ClusteringExperiment {
    const IS_SUPERVISED: bool = false;

    fn from_context(context: RunContext) -> Result<Self> {
        Self::new(context)
    }

    fn get_context(&self) -> &RunContext {
        &self.context
    }

    fn get_context_mut(&mut self) -> &mut RunContext {
        &mut self.context
    }

    fn get_max_block_rows(&self) -> usize {
        Clusterer::STEP_ROWS
    }

    fn learn_rows(&mut self, rows: Rows) {
        ClusteringExperiment::learn_rows(self, rows);
    }

    fn advance_final_fit(&mut self, _is_cancelled: bool) -> Result<bool> {
        self.fit_final_clusters();
        Ok(false)
    }

    fn validate_result(&self) -> Result<()> {
        self.validate_clusters()
    }
}

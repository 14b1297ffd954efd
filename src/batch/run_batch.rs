//! A queue of runs, of which only a summary each is retained.

use crate::error::Result;
use crate::experiment::Experiment;
use crate::runner::{Phase, Progress, Runner};
use crate::statistics::compute_fraction;
use std::collections::VecDeque;

type RunnerFactory = Box<dyn FnOnce() -> Result<Runner>>;
type Summarizer<T> = Box<dyn FnOnce(&Experiment) -> Result<T>>;

/// Runs that are executed one after another. Each is summarized as a `T`.
pub struct RunBatch<T> {
    queue: VecDeque<(RunnerFactory, Summarizer<T>)>,
    current: Option<(Runner, Summarizer<T>)>,
    results: Vec<T>,
    finished_row_count: u64,
}

impl<T> Default for RunBatch<T> {
    fn default() -> Self {
        Self { queue: VecDeque::new(), current: None, results: Vec::new(), finished_row_count: 0 }
    }
}

impl<T> RunBatch<T> {
    /// Queues a run. `create_runner` is called only when it starts, so a queued run takes no memory.
    pub(super) fn queue_run(
        &mut self,
        create_runner: impl FnOnce() -> Result<Runner> + 'static,
        summarize: impl FnOnce(&Experiment) -> Result<T> + 'static,
    ) {
        self.queue.push_back((Box::new(create_runner), Box::new(summarize)));
    }

    /// Does one short step. Returns whether any work is left.
    pub fn advance(&mut self) -> Result<bool> {
        if let Some((mut runner, summarize)) = self.current.take() {
            if runner.advance(usize::MAX) {
                self.current = Some((runner, summarize));
            } else if let Some(error) = runner.get_error() {
                return Err(error.clone());
            } else {
                self.finished_row_count += runner.get_progress().row_count;
                self.results.push(summarize(runner.get_experiment())?);
            }
        } else if let Some((create_runner, summarize)) = self.queue.pop_front() {
            self.current = Some((create_runner()?, summarize));
        }
        Ok(self.count_unfinished_runs() > 0)
    }

    /// Returns the progress of all the runs together.
    pub fn get_progress(&self) -> Progress {
        let current = self.current.as_ref().map(|(runner, _)| runner.get_progress());
        let current_fraction = current.and_then(|progress| progress.fraction).unwrap_or(0.0);
        let (finished_count, unfinished_count) = (self.results.len(), self.count_unfinished_runs());
        Progress {
            phase: if unfinished_count > 0 { Phase::Learning } else { Phase::Finished },
            row_count: self.finished_row_count + current.map_or(0, |progress| progress.row_count),
            fraction: compute_fraction(
                finished_count as f64 + current_fraction,
                (finished_count + unfinished_count) as f64,
            ),
        }
    }

    /// Returns the summary of each finished run.
    pub fn get_results(&self) -> &[T] {
        &self.results
    }

    fn count_unfinished_runs(&self) -> usize {
        self.queue.len() + usize::from(self.current.is_some())
    }
}

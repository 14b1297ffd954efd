//! A progress bar on standard error, which is hidden unless that is a terminal.

use crate::formatting::format_plural;
use crate::runner::{Runner, Task};
use indicatif::{ProgressBar, ProgressStyle};

/// The length of the bar, to which the completed fraction is scaled.
const STEP_COUNT: u64 = 10_000;
const TEMPLATE: &str = "{wide_bar} {percent:>3}%  {msg}, {eta} left";

/// Runs `runner` to its end, while displaying its progress.
pub fn run_with_progress<T: Task>(runner: &mut Runner<T>) {
    let progress_bar = RowProgressBar::new();
    while runner.advance(usize::MAX) {
        let progress = runner.get_progress();
        progress_bar.set_progress(progress.row_count, progress.fraction);
    }
}

/// A progress bar that is cleared when it is dropped.
pub struct RowProgressBar(ProgressBar);

impl RowProgressBar {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template(TEMPLATE).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(ProgressBar::new(STEP_COUNT).with_style(style))
    }

    /// Displays `row_count`, and the completed `fraction` if it is known.
    pub fn set_progress(&self, row_count: u64, fraction: Option<f64>) {
        if !self.0.is_hidden() {
            self.0.set_message(format_plural(row_count, "row"));
            self.0.set_position((fraction.unwrap_or(0.0) * STEP_COUNT as f64) as u64);
        }
    }
}

impl Drop for RowProgressBar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

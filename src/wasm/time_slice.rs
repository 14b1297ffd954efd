//! Runs work in time slices, between which a worker can answer the page.

use super::conversion::ToJs;
use crate::error::Result;
use crate::runner::{Progress, Runner, Task};
use std::time::Duration;
use tsify::Ts;
use web_time::Instant;

/// A pause or a query waits for at most about this long.
pub const TIME_SLICE: Duration = Duration::from_millis(40);
/// The clock is read after at most this many rows.
const MAX_ROWS_PER_STEP: usize = 2048;

/// Advances `runner` for one time slice, by at most `max_rows` rows.
pub fn advance_time_slice<T: Task>(
    runner: &mut Runner<T>,
    max_rows: Option<usize>,
) -> Result<Ts<Progress>> {
    let start_time = Instant::now();
    let step_rows = runner.get_experiment().get_max_block_rows().clamp(1, MAX_ROWS_PER_STEP);
    let phase = runner.get_progress().phase;
    let mut remaining_count = max_rows.unwrap_or(usize::MAX);
    while remaining_count > 0 && start_time.elapsed() < TIME_SLICE {
        let row_count = remaining_count.min(step_rows);
        // A new phase is reported at once, so that the page can say what it waits for.
        if !runner.advance(row_count) || runner.get_progress().phase != phase {
            break;
        }
        remaining_count -= row_count;
    }
    runner.get_progress().to_js()
}

//! When to recluster, and on how many rows: often on a short window during a drift, and rarely on
//! a long window while the stream is stationary.
//!
//! Durations are in steps of [`STEP_ROWS`] rows. Stable steps count from the last change.

use serde::{Deserialize, Serialize};

/// The clusters change only when the row count is a multiple of this.
pub const STEP_ROWS: usize = 250;

/// These first rows are one static table: they define the initial clusters, without transitions.
pub const WARM_UP_ROWS: u64 = 1500;

/// The window size in a stationary stream.
const LONG_WINDOW_ROWS: usize = 4000;

/// The window size after a change.
pub const SHORT_WINDOW_ROWS: usize = 1000;

/// The window is short for this many stable steps, until the step of the change is its oldest.
const SHORT_WINDOW_STEPS: u64 = 3;

/// Changes that are at most this many steps apart belong to one drift.
const MAX_DRIFT_GAP_STEPS: u64 = 6;

/// A drift is recent for this many stable steps.
const RECENT_DRIFT_STEPS: u64 = 12;

/// A drift that started more than this many steps ago is continuous. It does not get a reclustering
/// at every step, because reclustering dominates the running time.
const CONTINUOUS_DRIFT_STEPS: u64 = 16;

/// Up to this row count, the clusters come from few rows and get [`SETTLING_INTERVAL_STEPS`].
const SETTLING_END_ROW: u64 = 2 * WARM_UP_ROWS;

/// The interval after a recent drift, while a transition is pending, and after the warm-up.
const SETTLING_INTERVAL_STEPS: u64 = 2;

/// Up to this row count the window is still growing, so each reclustering has more information.
const WINDOW_GROWTH_END_ROW: u64 = (LONG_WINDOW_ROWS + 2 * STEP_ROWS) as u64;

/// The interval while the window grows.
const WINDOW_GROWTH_INTERVAL_STEPS: u64 = 4;

/// In a stationary stream, the interval is the number of stable steps divided by this, within the
/// two bounds. The longer the stream is stable, the less a reclustering is likely to find.
const BACKOFF_DIVISOR: u64 = 3;
const MIN_STATIONARY_INTERVAL_STEPS: u64 = 8;
const MAX_STATIONARY_INTERVAL_STEPS: u64 = 80;

/// The position in the stream, and the rows of the last reclustering and the last drift.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReclusterSchedule {
    pub row_count: u64,
    pub last_recluster_row: u64,
    /// The rows of the first and the last change of the latest drift.
    recent_drift: Option<[u64; 2]>,
}

impl ReclusterSchedule {
    pub fn is_warming_up(&self) -> bool {
        self.row_count <= WARM_UP_ROWS
    }

    /// Records a change at the current row, which extends the latest drift or starts a new one.
    pub fn record_change(&mut self) {
        let start_row = self.get_drift_start_within(MAX_DRIFT_GAP_STEPS).unwrap_or(self.row_count);
        self.recent_drift = Some([start_row, self.row_count]);
    }

    /// Returns the row at which the latest drift started, if that drift is recent.
    pub fn get_recent_drift_start(&self) -> Option<u64> {
        self.get_drift_start_within(RECENT_DRIFT_STEPS)
    }

    /// Returns the number of rows that a reclustering uses now.
    pub fn get_window_size(&self) -> usize {
        if self.count_stable_steps() <= SHORT_WINDOW_STEPS {
            SHORT_WINDOW_ROWS
        } else {
            LONG_WINDOW_ROWS
        }
    }

    pub fn is_recluster_due(&self, has_pending_transition: bool) -> bool {
        self.count_steps_since_recluster() >= self.get_interval_steps(has_pending_transition)
    }

    pub fn count_steps_since_recluster(&self) -> u64 {
        self.count_steps_since(self.last_recluster_row)
    }

    fn get_interval_steps(&self, has_pending_transition: bool) -> u64 {
        let stable_steps = self.count_stable_steps();
        let is_drifting = stable_steps <= SHORT_WINDOW_STEPS
            || (has_pending_transition && stable_steps <= MAX_DRIFT_GAP_STEPS);
        let is_continuous = self
            .get_recent_drift_start()
            .is_some_and(|start_row| self.count_steps_since(start_row) > CONTINUOUS_DRIFT_STEPS);
        if self.is_warming_up() || (is_drifting && !is_continuous) {
            1
        } else if stable_steps <= RECENT_DRIFT_STEPS
            || has_pending_transition
            || self.row_count <= SETTLING_END_ROW
        {
            SETTLING_INTERVAL_STEPS
        } else if self.row_count <= WINDOW_GROWTH_END_ROW {
            WINDOW_GROWTH_INTERVAL_STEPS
        } else {
            (stable_steps.min(self.count_steps_since(0)) / BACKOFF_DIVISOR)
                .clamp(MIN_STATIONARY_INTERVAL_STEPS, MAX_STATIONARY_INTERVAL_STEPS)
        }
    }

    fn get_drift_start_within(&self, max_stable_steps: u64) -> Option<u64> {
        let [start_row, _] = self.recent_drift?;
        (self.count_stable_steps() <= max_stable_steps).then_some(start_row)
    }

    fn count_steps_since(&self, row: u64) -> u64 {
        (self.row_count - row) / STEP_ROWS as u64
    }

    /// Returns the number of steps since the last change, or `u64::MAX` if there was none.
    fn count_stable_steps(&self) -> u64 {
        self.recent_drift.map_or(u64::MAX, |[_, end_row]| self.count_steps_since(end_row))
    }
}

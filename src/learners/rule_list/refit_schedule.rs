//! Decides when the list is refitted, and to how many of the newest rows.

use super::options::RuleListOptions;
use serde::{Deserialize, Serialize};

/// Until the window is full, a refit is due when the concept's row count has grown by this factor.
const GROWTH_FACTOR: f64 = 1.5;
/// The factor under `balance`, where each new row of a rare class carries much information.
const BALANCED_GROWTH_FACTOR: f64 = 1.3;
/// The factor once the concept has more rows than the window holds.
const FULL_WINDOW_GROWTH_FACTOR: f64 = 3.0;
/// The factor without time order, where the final fit gives the rules and online fits can be few.
const UNORDERED_GROWTH_FACTOR: f64 = 2.5;
/// The factor below [`WARMUP_ROW_COUNT`] rows, where a fit finds little.
const WARMUP_GROWTH_FACTOR: f64 = 2.0;
const WARMUP_ROW_COUNT: u64 = 64;

/// The budget, in fitted rows, that each learned row adds. It bounds the cost of repeated drifts.
const BUDGET_PER_ROW: f64 = 3.0;
/// The rate while a short horizon is in use, when newer rules add little accuracy.
const SHORT_HORIZON_BUDGET_PER_ROW: f64 = 1.25;
/// The fixed cost of a fit, in fitted rows.
const FIT_OVERHEAD_ROWS: f64 = 700.0;
/// The maximum budget that can accumulate, in fitted rows.
const MAX_BUDGET: f64 = 40_000.0;

/// A geometric schedule of fits, rate-limited by a token bucket.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RefitSchedule {
    /// The row number of the first row of the current concept.
    concept_start: u64,
    /// The number of learned rows at which the next fit is due.
    next_fit_row_count: u64,
    /// The number of rows that may be fitted. Fits are deferred while it is negative.
    budget: f64,
}

impl RefitSchedule {
    pub fn new() -> Self {
        Self { concept_start: 0, next_fit_row_count: 0, budget: MAX_BUDGET }
    }

    pub fn get_concept_start(&self) -> u64 {
        self.concept_start
    }

    #[inline]
    pub fn is_due(&self, learned_row_count: u64) -> bool {
        learned_row_count >= self.next_fit_row_count && self.budget >= 0.0
    }

    /// Moves the start of the current concept, and requests a fit as soon as the budget allows.
    pub fn start_concept(&mut self, concept_start: u64) {
        self.concept_start = concept_start;
        self.next_fit_row_count = 0;
    }

    /// Adds the budget for `row_count` learned rows.
    pub fn replenish_budget(&mut self, row_count: u64, uses_short_horizon: bool) {
        let rate = if uses_short_horizon { SHORT_HORIZON_BUDGET_PER_ROW } else { BUDGET_PER_ROW };
        self.budget = (self.budget + rate * row_count as f64).min(MAX_BUDGET);
    }

    /// Deducts the cost of a fit to `fitted_row_count` rows, and schedules the next fit.
    pub fn record_fit(
        &mut self,
        learned_row_count: u64,
        fitted_row_count: usize,
        options: &RuleListOptions,
    ) {
        let concept_row_count = learned_row_count - self.concept_start;
        let growth_factor = match fitted_row_count as u64 {
            _ if !options.is_time_ordered => UNORDERED_GROWTH_FACTOR,
            row_count if row_count < concept_row_count => FULL_WINDOW_GROWTH_FACTOR,
            row_count if row_count < WARMUP_ROW_COUNT => WARMUP_GROWTH_FACTOR,
            _ if options.is_class_balanced => BALANCED_GROWTH_FACTOR,
            _ => GROWTH_FACTOR,
        };
        self.next_fit_row_count =
            self.concept_start + (concept_row_count as f64 * growth_factor).ceil() as u64;
        self.budget -= FIT_OVERHEAD_ROWS + fitted_row_count as f64;
    }
}

//! The rules from before a drift alarm, retained in case the drift is transient.

use super::compiled_rules::compute_rules_byte_size;
use super::error_rate_detector::ErrorRateDetector;
use super::first_match::partition_by_first_match;
use crate::data::Rows;
use crate::rules::{BitSet, Rule};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The minimum number of holdout rows for the recovery test.
const MIN_RECOVERY_ROWS: usize = 64;
/// A drift is permanent once it has lasted longer than the window capacity divided by this value.
const EXPIRY_WINDOW_DIVISOR: u64 = 4;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PreDriftModel {
    pub rules: Vec<Rule>,
    /// The state of the detector at the start of the drift.
    pub drift_detector: ErrorRateDetector,
    /// The row numbers from the start of the model's concept to the start of the drift.
    pub concept_row_range: Range<u64>,
}

impl PreDriftModel {
    /// Returns the number of the concept's rows still in the window, or 0 if the model has expired.
    pub fn count_recoverable_rows(&self, learned_row_count: u64, window_capacity: usize) -> u64 {
        let Range { start: concept_start, end: drift_start } = self.concept_row_range;
        if learned_row_count - drift_start > window_capacity as u64 / EXPIRY_WINDOW_DIVISOR {
            return 0;
        }
        let window_start = learned_row_count.saturating_sub(window_capacity as u64);
        drift_start.saturating_sub(concept_start.max(window_start))
    }

    /// Returns whether the model's error rate on `holdout_rows` is at most its pre-drift rate, and
    /// lower than that of `current_rules`. Neither list may have been fitted to `holdout_rows`.
    pub fn has_recovered(&self, current_rules: &[Rule], holdout_rows: Rows) -> bool {
        if holdout_rows.len() < MIN_RECOVERY_ROWS {
            return false;
        }
        let error_count = count_errors(&self.rules, holdout_rows);
        let expected_count = self.drift_detector.compute_error_rate() * holdout_rows.len() as f32;
        error_count as f32 <= expected_count
            && error_count < count_errors(current_rules, holdout_rows)
    }

    pub fn get_byte_size(&self) -> u64 {
        self.drift_detector.get_byte_size() + compute_rules_byte_size(&self.rules)
    }
}

/// Returns the number of `rows` whose first match in `rules` has the wrong class.
fn count_errors(rules: &[Rule], rows: Rows) -> usize {
    let labels = rows.get_labels();
    let coverages = rules.iter().map(|rule| rule.compute_coverage(rows));
    let partition = partition_by_first_match(BitSet::new_full(rows.len()), coverages);
    std::iter::zip(rules, partition)
        .map(|(rule, rows)| rows.iter().filter(|&row| labels[row] != Some(rule.class)).count())
        .sum()
}

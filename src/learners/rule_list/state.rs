//! The saved state of the rule list learner, and the queries that its other files share.

use super::abstention_policy::AbstentionPolicy;
use super::compiled_rules::CompiledRules;
use super::error_rate_detector::ErrorRateDetector;
use super::fading_class_counts::{FadingClassCounts, is_short_horizon};
use super::horizon_selector::HorizonSelector;
use super::options::{RuleListOptions, SETTINGS};
use super::pre_drift_model::PreDriftModel;
use super::refit_schedule::RefitSchedule;
use crate::data::{RowWindow, Rows};
use crate::learners::LearnerContext;
use crate::rules::{Rule, RuleId, RuleSet};
use crate::settings::{ComponentRole, ComponentSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A short ordered list of rules, refitted to a window of rows whose length adapts to drift.
///
/// A *row number* counts the labeled rows from 0, in the order in which they are learned.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleList {
    pub(super) options: RuleListOptions,
    /// The newest labeled rows.
    pub(super) window: RowWindow,
    /// Empty before the first label. After it, the last rule is the default rule.
    pub(super) rules: CompiledRules,
    /// One item for each of `rules`.
    pub(super) fading_counts: Vec<FadingClassCounts>,
    /// The weight of one row of each class, indexed by class code.
    pub(super) class_weights: Vec<f32>,
    pub(super) horizon_selector: HorizonSelector,
    pub(super) drift_detector: ErrorRateDetector,
    pub(super) pre_drift_model: Option<PreDriftModel>,
    /// `None` unless `min-precision` is set.
    pub(super) abstention_policy: Option<AbstentionPolicy>,
    pub(super) next_rule_id: RuleId,
    pub(super) learned_row_count: u64,
    pub(super) fit_count: u64,
    pub(super) refit_schedule: RefitSchedule,
    /// The row numbers of the training rows of `rules`.
    pub(super) fitted_row_range: Range<u64>,
}

impl RuleList {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "rule-list",
        role: ComponentRole::Standard,
        name: "Rule list",
        summary: "A short ordered list of rules, refitted as rows arrive and when the data drifts.",
        settings: SETTINGS,
    };

    pub fn new(settings: &ValidatedSettings, context: &LearnerContext) -> Self {
        let options = RuleListOptions::new(settings, context);
        Self {
            window: RowWindow::new(options.feature_kinds.len(), options.window_capacity),
            rules: CompiledRules::new(Vec::new()),
            fading_counts: Vec::new(),
            class_weights: Vec::new(),
            horizon_selector: HorizonSelector::default(),
            drift_detector: ErrorRateDetector::default(),
            pre_drift_model: None,
            abstention_policy: options
                .min_precision
                .map(|precision| AbstentionPolicy::new(precision, options.explained_class)),
            next_rule_id: 0,
            learned_row_count: 0,
            fit_count: 0,
            refit_schedule: RefitSchedule::new(),
            fitted_row_range: 0..0,
            options,
        }
    }

    /// Returns whether predictions follow the last few labels, which means that no concept lasts.
    pub(super) fn is_using_short_horizon(&self) -> bool {
        self.horizon_selector.get_selected_horizon().is_some_and(is_short_horizon)
    }

    /// Returns the rows of the window whose row number is at least `first_row_number`.
    pub(super) fn get_rows_since(&self, first_row_number: u64) -> Rows<'_> {
        let row_count = (self.learned_row_count - first_row_number).min(self.window.len() as u64);
        self.window.as_rows().take_last(row_count as usize)
    }

    /// Returns the number of rows that restoring `model` would add to the training rows.
    pub(super) fn count_recoverable_rows(&self, model: &PreDriftModel) -> u64 {
        model.count_recoverable_rows(self.learned_row_count, self.options.window_capacity)
    }

    /// Wraps `rules`, which were fitted to the newest `training_row_count` rows.
    pub(super) fn build_rule_set(&self, rules: Vec<Rule>, training_row_count: u64) -> RuleSet {
        let omits_rows = training_row_count < self.learned_row_count;
        RuleSet {
            rules,
            is_ordered: true,
            fallback_class: None,
            training_row_count: omits_rows.then_some(training_row_count),
        }
    }
}

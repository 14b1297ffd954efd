//! A short ordered list of rules, refitted to a window of rows whose length adapts to drift.
//!
//! `docs/rule-list.md` describes the method. `state` defines [`RuleList`], `learner` holds its
//! per-row path, `refit` and `final_fit` select the rows of each fit, and `fit` induces the rules.

mod abstention_policy;
mod calibration_bins;
mod compiled_rules;
mod error_rate_detector;
mod fading_class_counts;
mod final_fit;
mod first_match;
mod fit;
mod horizon_selector;
mod learner;
mod options;
mod pre_drift_model;
mod precision_controller;
mod refit;
mod refit_schedule;
mod state;
#[cfg(test)]
mod tests;

pub use state::RuleList;

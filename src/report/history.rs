//! A learner's past, from its snapshots: its rules, their lifetimes, its size and its errors.

use super::rule_metrics::RuleMetrics;
use super::rule_view::{RuleSetView, RuleView};
use crate::data::Class;
use crate::error::Result;
use crate::evaluation::{ConfusionMatrix, ModelSnapshot, RuleLifetime};
use crate::experiment::Experiment;
use crate::model::ScoringBasis;
use crate::rules::{CoverageCounts, Rule};
use crate::statistics::compute_fraction;
use serde::Serialize;
use std::cmp::Reverse;
use tsify::Tsify;

/// When a rule was added and removed, to the nearest snapshot.
#[derive(Debug, Clone, PartialEq)]
pub struct LifetimeView {
    /// The rule's id within its learner.
    pub id: u32,
    /// The rule as text.
    pub text: String,
    /// The rule's class in its last snapshot.
    pub class: u8,
    /// The row by which it had been added.
    pub added_at: u64,
    /// The row by which it had been removed, unless it is still in use.
    pub removed_at: Option<u64>,
}

/// The difference between a learner's rules in two snapshots.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct RuleDiff {
    /// The row of the earlier snapshot.
    pub start_row: u64,
    /// The row of the later snapshot.
    pub end_row: u64,
    /// The earlier rules that the later snapshot lacks, or has with another class.
    pub removed: Vec<RuleView>,
    /// The later rules that the earlier snapshot lacks, or has with another class.
    pub added: Vec<RuleView>,
    /// The number of rules in both.
    pub kept_count: usize,
}

/// A learner's size and speed at one row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ResourceUsage {
    /// The row, counted from 1.
    pub row: u64,
    /// The number of rules, or of a tree's leaves.
    pub rule_count: u64,
    /// The number of conditions in all of them.
    pub condition_count: u64,
    /// The learner's memory.
    pub bytes: u64,
    /// The time spent predicting and learning up to the row.
    pub seconds: f64,
    /// The mean speed up to the row.
    pub rows_per_second: Option<f64>,
}

/// The confusion matrix of the rows between two snapshots.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct WindowConfusion {
    /// The first and the last row, counted from 1.
    pub row_range: [u64; 2],
    /// The counts of those rows.
    pub confusion: ConfusionMatrix,
}

/// Returns the lifetimes of a learner's rules, oldest first. If there are more than `max_count`,
/// those that decided the most rows are returned.
pub fn list_rule_lifetimes(
    experiment: &Experiment,
    learner_index: usize,
    max_count: usize,
) -> Result<Vec<LifetimeView>> {
    read_snapshots(experiment, learner_index, |snapshots| {
        let mut lifetimes = RuleLifetime::collect_from_snapshots(snapshots);
        lifetimes.sort_by_key(|lifetime| Reverse(lifetime.counts.row_count));
        lifetimes.truncate(max_count);
        lifetimes.sort_by_key(|lifetime| (lifetime.created_row, lifetime.rule.id));
        let build_view = |RuleLifetime { rule, created_row, removed_row, .. }| LifetimeView {
            id: rule.id,
            text: rule.format_text(&experiment.context.schema),
            class: rule.class,
            added_at: created_row,
            removed_at: removed_row,
        };
        lifetimes.into_iter().map(build_view).collect()
    })
}

/// Returns how a learner's rules changed from `start_row` to `end_row`.
pub fn build_rule_diff(
    experiment: &Experiment,
    learner_index: usize,
    [start_row, end_row]: [u64; 2],
) -> Result<RuleDiff> {
    read_snapshots(experiment, learner_index, |snapshots| {
        let [start, end] =
            [start_row, end_row].map(|row| snapshots[find_snapshot_index(snapshots, row)]);
        let subtract_rules = |snapshot: &ModelSnapshot, other: &ModelSnapshot| -> Vec<RuleView> {
            let is_in_other = |rule: &Rule| {
                other.iter_rules_with_counts().any(|(other_rule, _)| {
                    other_rule.class == rule.class && other_rule.conditions == rule.conditions
                })
            };
            (snapshot.iter_rules_with_counts())
                .filter(|(rule, _)| !is_in_other(rule))
                .map(|(rule, _)| RuleView::new(rule, &experiment.context.schema))
                .collect()
        };
        let (removed, added) = (subtract_rules(start, end), subtract_rules(end, start));
        let kept_count = end.rule_counts.len() - added.len();
        RuleDiff { start_row: start.row, end_row: end.row, removed, added, kept_count }
    })
}

/// Returns a learner's rules in the last snapshot at or before `row`.
pub fn build_past_rule_view(
    experiment: &Experiment,
    learner_index: usize,
    row: u64,
) -> Result<Option<RuleSetView>> {
    read_snapshots(experiment, learner_index, |snapshots| {
        let snapshots = &snapshots[..=find_snapshot_index(snapshots, row)];
        let snapshot = snapshots.last()?;
        let rule_set = snapshot.rule_set.as_ref()?;
        let build_rule = |(rule, counts): (&Rule, CoverageCounts)| RuleView {
            first_match: Some(RuleMetrics::new(counts, count_rows_in_lifetime(snapshots, rule))),
            ..RuleView::new(rule, &experiment.context.schema)
        };
        Some(RuleSetView {
            rules: snapshot.iter_rules_with_counts().map(build_rule).collect(),
            ..RuleSetView::new(experiment, rule_set, snapshot.row, ScoringBasis::Lifetime)
        })
    })
}

/// Returns each learner's size and speed over time.
pub fn build_resource_usage(experiment: &Experiment) -> Vec<Vec<ResourceUsage>> {
    let build_point =
        |&&ModelSnapshot { row, elapsed_seconds, model_size, .. }: &&ModelSnapshot| ResourceUsage {
            row,
            rule_count: model_size.rule_count,
            condition_count: model_size.condition_count,
            bytes: model_size.byte_size,
            seconds: elapsed_seconds,
            rows_per_second: compute_fraction(row as f64, elapsed_seconds),
        };
    let build_curve = |learner_index| {
        read_snapshots(experiment, learner_index, |snapshots| {
            snapshots.iter().map(build_point).collect()
        })
    };
    (0..experiment.context.setup.learners.len()).flat_map(build_curve).collect()
}

/// Returns the confusion matrix of the rows between the last two snapshots at or before `row`.
/// Returns `None` if there are too many classes for snapshots to include one.
pub fn build_past_confusion(
    experiment: &Experiment,
    learner_index: usize,
    row: u64,
) -> Result<Option<WindowConfusion>> {
    read_snapshots(experiment, learner_index, |snapshots| {
        let (end, earlier) = snapshots[..=find_snapshot_index(snapshots, row)].split_last()?;
        let cumulative = end.confusion_matrix.as_ref()?;
        Some(match earlier.last() {
            Some(start) => WindowConfusion {
                row_range: [start.row + 1, end.row],
                confusion: cumulative.subtract_counts(start.confusion_matrix.as_ref()?),
            },
            None => WindowConfusion { row_range: [1, end.row], confusion: cumulative.clone() },
        })
    })
}

/// Calls `read` with a learner's snapshots. There is at least one: the last is the present.
pub(super) fn read_snapshots<T>(
    experiment: &Experiment,
    learner_index: usize,
    read: impl FnOnce(&[&ModelSnapshot]) -> T,
) -> Result<T> {
    let evaluation = experiment.get_evaluation(learner_index)?;
    let current = evaluation.capture_snapshot(experiment.evaluator.get_row_count());
    let past = evaluation.get_snapshots().iter().filter(|snapshot| snapshot.row < current.row);
    Ok(read(&past.chain([&current]).collect::<Vec<_>>()))
}

/// Returns the number of labeled rows up to `snapshot`, and of those that have `class`.
pub(super) fn count_class_rows(snapshot: &ModelSnapshot, class: Class) -> CoverageCounts {
    CoverageCounts {
        row_count: snapshot.class_counts.iter().sum(),
        correct_count: snapshot.class_counts.get(usize::from(class)).copied().unwrap_or(0),
    }
}

/// Returns the index of the last snapshot at or before `row`, or 0 if there is none.
fn find_snapshot_index(snapshots: &[&ModelSnapshot], row: u64) -> usize {
    snapshots.partition_point(|snapshot| snapshot.row <= row).saturating_sub(1)
}

/// Returns [`count_class_rows`] from just before `rule` was added to the last of `snapshots`.
fn count_rows_in_lifetime(snapshots: &[&ModelSnapshot], rule: &Rule) -> CoverageCounts {
    let lacks_rule = |snapshot: &&&ModelSnapshot| {
        snapshot.iter_rules_with_counts().all(|(other, _)| other.id != rule.id)
    };
    let count_rows = |snapshot: &&ModelSnapshot| count_class_rows(snapshot, rule.class);
    let start_counts = snapshots.iter().rfind(lacks_rule).map_or_default(count_rows);
    snapshots.last().map_or_default(count_rows).subtract_counts(start_counts)
}

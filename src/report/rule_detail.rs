//! One rule in detail: example rows, and its metrics over time.

use super::history::{count_class_rows, read_snapshots};
use super::rule_metrics::RuleMetrics;
use crate::data::{FeatureKind, Rows, Schema};
use crate::error::Result;
use crate::evaluation::ModelSnapshot;
use crate::experiment::Experiment;
use crate::model::{FinalModel, ScoringBasis};
use crate::rules::{Rule, RuleId, RuleSet};
use indexmap::IndexSet;
use serde::Serialize;
use tsify::Tsify;

const MAX_EXAMPLE_ROWS: usize = 8;
/// An example has the features that the rule reads, and this many of the first features.
const MAX_CONTEXT_FEATURES: usize = 12;

/// A rule's prequential metrics on the rows that it decided between two snapshots.
#[derive(Debug, Clone, PartialEq)]
pub struct RulePoint {
    /// The row of the later snapshot.
    pub row: u64,
    /// The rule's metrics.
    pub metrics: RuleMetrics,
    /// The fraction of the rows between the snapshots that have the rule's class.
    pub base_rate: Option<f64>,
}

/// A row that a rule decided.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ExampleRow {
    /// One for each of [`RuleDetail::columns`]. A missing value is empty.
    pub cells: Vec<String>,
    /// The row's true class.
    pub class: u8,
}

/// One rule in detail. It contains rows of the user's data, so it is not part of any report.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct RuleDetail {
    /// The names of the displayed features, starting with those that the rule reads.
    pub columns: Vec<String>,
    /// The newest rows that it classifies correctly.
    pub correct: Vec<ExampleRow>,
    /// The newest rows that it misclassifies.
    pub incorrect: Vec<ExampleRow>,
    /// Its metrics over time. Empty for a rule that the final fit created.
    #[serde(skip)]
    pub points: Vec<RulePoint>,
}

/// Returns the detail of the rule `rule_id`, which may be disabled or removed. Returns `None` if
/// no snapshot has it any more.
pub fn build_rule_detail(
    experiment: &Experiment,
    learner_index: usize,
    rule_id: RuleId,
) -> Result<Option<RuleDetail>> {
    let model = experiment.get_final_models().get(learner_index);
    let final_rules = model.and_then(FinalModel::get_rules);
    let enabled_rules = match final_rules {
        Some(rules) => rules.get_rule_set().clone(),
        None => experiment.get_evaluation(learner_index)?.learner.get_rules().unwrap_or_default(),
    };
    let editable = final_rules.and_then(|rules| rules.get_editable());
    let rows = match model.and_then(FinalModel::get_scoring_rows) {
        Some((_, rows)) => rows,
        None => ScoringBasis::Recent.select_rows(experiment.get_recent_rows(), &enabled_rules),
    };
    read_snapshots(experiment, learner_index, |snapshots| {
        let past_rules =
            snapshots.iter().rev().flat_map(|snapshot| snapshot.iter_rules_with_counts());
        let rule = (enabled_rules.rules.iter())
            .chain(editable.into_iter().flat_map(|editable| &editable.get_all_rules().rules))
            .chain(past_rules.map(|(rule, _)| rule))
            .find(|rule| rule.id == rule_id)?;
        let detail = collect_examples(rule, &enabled_rules, rows, &experiment.context.schema);
        Some(RuleDetail { points: build_rule_curve(snapshots, rule), ..detail })
    })
}

/// Returns the newest `rows` for which `rule` is the first match in `rule_set`, or which it covers
/// if it is not in `rule_set`.
fn collect_examples(rule: &Rule, rule_set: &RuleSet, rows: Rows, schema: &Schema) -> RuleDetail {
    let rule_index = rule_set.rules.iter().position(|other| other.id == rule.id).unwrap_or(0);
    let decided = rule_set.rules[..rule_index]
        .iter()
        .fold(rule.compute_coverage(rows), |remaining, earlier| {
            remaining.difference(&earlier.compute_coverage(rows))
        });
    let decided_indices: Vec<usize> = decided.iter().collect();

    let format_cell = |feature_index: usize, row_index: usize| {
        let (feature, value) =
            (&schema.features[feature_index], rows.get_column(feature_index)[row_index]);
        match feature.kind {
            FeatureKind::Nominal => feature.categories.get_name(value as u32).into(),
            FeatureKind::Numeric if value.is_nan() => String::new(),
            FeatureKind::Numeric => value.to_string(),
        }
    };
    let has_values = |&feature: &usize| {
        (0..rows.len()).any(|row_index| !format_cell(feature, row_index).is_empty())
    };
    let feature_indices: IndexSet<usize> = (rule.conditions.iter())
        .flat_map(|condition| condition.list_features())
        .chain((0..rows.get_feature_count()).filter(has_values).take(MAX_CONTEXT_FEATURES))
        .collect();

    let collect_newest = |is_correct: bool| {
        let build_example = |&row_index: &usize| {
            let class = rows.get_labels()[row_index]
                .filter(|&class| (class == rule.class) == is_correct)?;
            let cells = feature_indices.iter().map(|&feature| format_cell(feature, row_index));
            Some(ExampleRow { cells: cells.collect(), class })
        };
        decided_indices.iter().rev().filter_map(build_example).take(MAX_EXAMPLE_ROWS).collect()
    };
    RuleDetail {
        columns: feature_indices.iter().map(|&index| schema.features[index].name.clone()).collect(),
        correct: collect_newest(true),
        incorrect: collect_newest(false),
        points: Vec::new(),
    }
}

/// Returns one point for each two consecutive snapshots that both have `rule`.
fn build_rule_curve(snapshots: &[&ModelSnapshot], rule: &Rule) -> Vec<RulePoint> {
    let find_counts = |snapshot: &ModelSnapshot| {
        let mut rules = snapshot.iter_rules_with_counts();
        rules.find(|(other, _)| other.id == rule.id).map(|(_, counts)| counts)
    };
    let build_point = |&[start, end]: &[&ModelSnapshot; 2]| {
        let baseline =
            count_class_rows(end, rule.class).subtract_counts(count_class_rows(start, rule.class));
        let counts = find_counts(end)?.subtract_counts(find_counts(start)?);
        let (metrics, base_rate) =
            (RuleMetrics::new(counts, baseline), baseline.compute_precision());
        Some(RulePoint { row: end.row, metrics, base_rate })
    };
    snapshots.array_windows().filter_map(build_point).collect()
}

//! Rules as they are displayed: as text, with their metrics.

use super::rule_metrics::RuleMetrics;
use crate::data::{Rows, Schema};
use crate::error::Result;
use crate::evaluation::{CumulativeMetrics, Metrics};
use crate::experiment::Experiment;
use crate::formatting::format_count;
use crate::model::{FinalModel, ScoringBasis};
use crate::preprocessing::Order;
use crate::rules::{Bounds, Condition, Rule, RuleScore, RuleSet};
use serde::Serialize;
use tsify::Tsify;

/// Only a large tree has more rules than this, and the others are not displayed.
const MAX_DISPLAYED_RULES: usize = 1024;

/// One condition of a rule.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ConditionView {
    /// The condition as text.
    #[serde(rename = "words")]
    pub text: String,
    /// Its thresholds, if it has any to edit.
    pub bounds: Option<Bounds>,
}

/// One rule, with its metrics.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct RuleView {
    /// The rule's id within its learner.
    pub id: u32,
    /// The whole rule as text.
    #[serde(rename = "words")]
    pub text: String,
    /// The IF part. A default rule has none.
    pub conditions: Vec<ConditionView>,
    /// The THEN part, as an index into the report's classes.
    pub class: u8,
    /// Whether the rule withholds its class, to meet the minimum precision.
    #[serde(rename = "abstains")]
    pub is_abstaining: bool,
    /// The learner's own estimate of the rule's precision.
    pub confidence: f64,
    /// The metrics on the rows for which it is the first match.
    #[serde(rename = "in_place")]
    pub first_match: Option<RuleMetrics>,
    /// The metrics on all the rows that it covers.
    #[serde(rename = "alone")]
    pub standalone: Option<RuleMetrics>,
    /// The fraction of all rows that have its class.
    pub base_rate: Option<f64>,
    /// The number of cross-validation folds in which a rule with similar coverage was found.
    #[serde(rename = "recurs")]
    pub recurrence_count: Option<u32>,
    /// Whether the user has disabled it.
    #[serde(rename = "off")]
    pub is_disabled: bool,
    /// Whether the user has changed one of its thresholds.
    #[serde(rename = "changed")]
    pub is_modified: bool,
}

impl RuleView {
    /// Returns the view of `rule` without metrics.
    pub(super) fn new(rule: &Rule, schema: &Schema) -> Self {
        let build_condition = |condition: &Condition| ConditionView {
            text: condition.format_text(schema),
            bounds: match condition {
                Condition::Range { bounds, .. } | Condition::Sum { bounds, .. } => Some(*bounds),
                Condition::Set { .. } => None,
            },
        };
        Self {
            id: rule.id,
            text: rule.format_text(schema),
            conditions: rule.conditions.iter().map(build_condition).collect(),
            class: rule.class,
            is_abstaining: rule.is_abstaining,
            confidence: rule.to_prediction().get_rounded_confidence(),
            first_match: None,
            standalone: None,
            base_rate: None,
            recurrence_count: None,
            is_disabled: false,
            is_modified: false,
        }
    }

    fn with_score(self, score: &RuleScore) -> Self {
        Self {
            first_match: Some(RuleMetrics::new(score.first_match, score.baseline)),
            standalone: Some(RuleMetrics::new(score.standalone, score.baseline)),
            base_rate: score.baseline.compute_precision(),
            ..self
        }
    }
}

/// A learner's rules, in the order in which they are tried.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct RuleSetView {
    /// The rules, or the first 1,024 of them.
    pub rules: Vec<RuleView>,
    /// The number of enabled rules, displayed or not.
    #[serde(rename = "total")]
    pub rule_count: usize,
    /// Whether each rule reads as ELSE IF, instead of standing alone.
    #[serde(rename = "ordered")]
    pub is_ordered: bool,
    /// Whether these are the final rules, which can be edited.
    pub is_final: bool,
    /// Whether the user has edited them.
    #[serde(rename = "edited")]
    pub is_edited: bool,
    /// The row at which the learner had these rules.
    pub row: u64,
    /// One sentence on the rows that they were learned from.
    pub origin: String,
    /// The kind of rows that their metrics come from.
    pub basis: ScoringBasis,
    /// One sentence on those rows.
    pub basis_text: String,
    /// The number of those rows, unless each rule has its own.
    #[serde(rename = "scored_rows")]
    pub scored_row_count: Option<u64>,
    /// The metrics of all the rules together on those rows.
    pub score: Option<Metrics>,
    /// The maximum of [`RuleView::recurrence_count`].
    #[serde(rename = "resamples")]
    pub resample_count: u32,
}

impl RuleSetView {
    /// Returns the view of `rule_set` at `row`, without rules or metrics.
    pub(super) fn new(
        experiment: &Experiment,
        rule_set: &RuleSet,
        row: u64,
        basis: ScoringBasis,
    ) -> Self {
        Self {
            rules: Vec::new(),
            rule_count: rule_set.rules.len(),
            is_ordered: rule_set.is_ordered,
            is_final: false,
            is_edited: false,
            row,
            origin: describe_training_rows(experiment, rule_set, row),
            basis,
            basis_text: basis.describe_rows(0),
            scored_row_count: None,
            score: None,
            resample_count: 0,
        }
    }
}

/// Returns the rules of the learner at `learner_index`: those of its final model once the input has
/// ended, and its current rules before. Returns `None` if its model is not a rule set.
pub fn build_rule_view(
    experiment: &Experiment,
    learner_index: usize,
) -> Result<Option<RuleSetView>> {
    if let Some(model) = experiment.get_final_models().get(learner_index) {
        return Ok(build_final_view(experiment, model));
    }
    let rule_set = experiment.get_evaluation(learner_index)?.learner.get_rules();
    Ok(rule_set.map(|rule_set| build_current_view(experiment, rule_set)))
}

/// Returns the rules of `model`, including the disabled ones.
pub(super) fn build_final_view(experiment: &Experiment, model: &FinalModel) -> Option<RuleSetView> {
    let rules = model.get_rules()?;
    let editable = rules.get_editable()?;
    let mut scores = rules.get_scores().iter();
    let build_rule = |(rule_index, rule): (usize, &Rule)| {
        let view = RuleView {
            is_disabled: editable.is_disabled(rule),
            is_modified: editable.is_modified(rule_index),
            recurrence_count: editable.count_recurrences(rule_index),
            ..RuleView::new(rule, model.get_schema())
        };
        match (!view.is_disabled).then(|| scores.next()).flatten() {
            Some(score) => view.with_score(score),
            None => view,
        }
    };
    let displayed_rules = editable.get_all_rules().rules.iter().take(MAX_DISPLAYED_RULES);
    let view = build_scored_view(experiment, rules.get_rule_set(), model.get_scoring_rows()?);
    let origin =
        model.get_sample_row_count().map(|row_count| describe_sample(experiment, row_count));
    Some(RuleSetView {
        rules: displayed_rules.enumerate().map(build_rule).collect(),
        is_final: true,
        is_edited: rules.is_edited(),
        resample_count: editable.get_resample_count(),
        origin: origin.unwrap_or(view.origin),
        ..view
    })
}

fn build_current_view(experiment: &Experiment, mut rule_set: RuleSet) -> RuleSetView {
    let basis = ScoringBasis::Recent;
    let rows = basis.select_rows(experiment.get_recent_rows(), &rule_set);
    let view = build_scored_view(experiment, &rule_set, (basis, rows));
    rule_set.rules.truncate(MAX_DISPLAYED_RULES);
    let rules = (rule_set.rules.iter().zip(rule_set.score_rules(rows)))
        .map(|(rule, score)| RuleView::new(rule, &experiment.context.schema).with_score(&score));
    RuleSetView { rules: rules.collect(), ..view }
}

/// Returns the view of `rule_set` with its overall metrics on `rows`, and without rules.
fn build_scored_view(
    experiment: &Experiment,
    rule_set: &RuleSet,
    (basis, rows): (ScoringBasis, Rows),
) -> RuleSetView {
    let score = (rule_set.rules.len() <= MAX_DISPLAYED_RULES).then(|| {
        CumulativeMetrics::from_predictions(&rule_set.predict_batch(rows), rows.get_labels())
            .compute_metrics()
    });
    let row_count = rows.get_labels().iter().flatten().count() as u64;
    RuleSetView {
        scored_row_count: Some(row_count),
        basis_text: basis.describe_rows(row_count),
        score,
        ..RuleSetView::new(experiment, rule_set, experiment.evaluator.get_row_count(), basis)
    }
}

fn describe_sample(experiment: &Experiment, sample_row_count: u64) -> String {
    let labeled_count = experiment.context.labeled_row_count;
    let [sample, labeled] = [sample_row_count, labeled_count].map(format_count);
    let rows = match sample_row_count == labeled_count {
        true => format!("all {labeled} rows"),
        false => format!("{sample} of the {labeled} rows"),
    };
    match experiment.context.order {
        Order::None => format!("Learned from {rows}."),
        Order::Time => format!("Learned from {rows}, and not from the newest alone."),
    }
}

fn describe_training_rows(experiment: &Experiment, rule_set: &RuleSet, row: u64) -> String {
    let labeled_count = experiment.context.labeled_row_count;
    let last_row = row.saturating_sub(experiment.evaluator.count_delayed_rows());
    let training_count = rule_set.training_row_count.unwrap_or(last_row).min(last_row);
    let [training, last, labeled] = [training_count, last_row, labeled_count].map(format_count);
    match experiment.context.is_shuffled {
        _ if training_count == 0 => "No row has been learned yet.".into(),
        true if training_count == labeled_count => {
            format!("Learned from all {labeled} rows, shuffled.")
        }
        true => format!("Learned from {training} of the {labeled} rows, drawn at random."),
        false if training_count == last_row => format!("Learned from rows 1 to {last}."),
        false => {
            format!("Learned from the newest {training} labelled rows up to row {last}.")
        }
    }
}

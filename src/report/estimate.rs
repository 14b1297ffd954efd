//! The estimate as it is reported: with its method in one sentence, and what a reader must know.

use crate::estimation::ValidationMethod;
use crate::evaluation::Metrics;
use crate::experiment::Experiment;
use crate::formatting::{format_count, format_percent, format_plural, quote_text};
use crate::learners::get_min_precision;
use crate::model::{Estimate, FinalModel};
use crate::preprocessing::{ColumnRole, WarningKind};
use crate::settings::{ComponentConfig, SettingValue};
use serde::Serialize;
use tsify::Tsify;

/// The expected precision may be this far below the minimum before that is reported.
const PRECISION_TOLERANCE: f64 = 0.01;

/// The expected score of a final model on new rows.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct EstimateReport {
    /// How it was measured, in one sentence.
    pub method: String,
    /// The number of rows that were tested.
    #[serde(rename = "rows")]
    pub row_count: u64,
    /// The expected metrics.
    #[serde(flatten)]
    pub metrics: Metrics,
    /// The 95% interval of the accuracy. For a backtest it is widened by the spread between segments.
    pub interval: Option<[f64; 2]>,
    /// The same for the tentative accuracy.
    pub tentative_interval: Option<[f64; 2]>,
    /// For a backtest, the accuracy of the unedited rules on each segment, oldest first.
    pub segments: Vec<Option<f64>>,
    /// What a reader must know before relying on the figures.
    pub notices: Vec<String>,
}

/// Describes the `estimate` of `model`, which was learned with `config`.
pub(super) fn build_estimate_report(
    experiment: &Experiment,
    config: &ComponentConfig,
    model: &FinalModel,
    estimate: &Estimate,
) -> EstimateReport {
    let is_edited = model.get_rules().is_some_and(|rules| rules.is_edited());
    let segments = match &estimate.method {
        ValidationMethod::Backtest { segment_accuracies, .. } => {
            segment_accuracies.iter().map(|&[accuracy, _]| accuracy).collect()
        }
        _ => Vec::new(),
    };
    let mut notices = list_leak_notices(experiment);
    if let ValidationMethod::Backtest { has_seen_groups: true, .. } = estimate.method {
        notices.push(match &experiment.context.setup.file.group {
            Some(column) => format!(
                "The tested rows share their {} with rows that were learned. On new ones the rules may do far worse: --order none measures that.",
                quote_text(column)
            ),
            None => "The tested rows repeat rows that were learned, so on other rows the rules may do far worse.".into(),
        });
    }
    notices.extend(check_min_precision(experiment, config, &estimate.metrics, is_edited));
    notices.extend(check_baseline(experiment, config, estimate));
    EstimateReport {
        method: describe_method(experiment, estimate, is_edited),
        row_count: estimate.row_count,
        metrics: estimate.metrics.clone(),
        interval: estimate.interval,
        tentative_interval: estimate.tentative_interval,
        segments,
        notices,
    }
}

fn describe_method(experiment: &Experiment, estimate: &Estimate, is_edited: bool) -> String {
    let rows = format_plural(estimate.row_count, "row");
    let entity_clause = experiment.context.setup.file.group.as_ref().map_or_default(|column| {
        format!(", with the rows of each {} kept together", quote_text(column))
    });
    let edit_clause =
        if is_edited { ", then adjusted for the edits on the training rows" } else { "" };
    match &estimate.method {
        ValidationMethod::Holdout => {
            format!("Measured on {rows} that were held out from learning{entity_clause}.")
        }
        ValidationMethod::CrossValidation {
            fold_count,
            tested_fold_count,
            has_duplicate_groups,
        } => {
            let procedure = match tested_fold_count == fold_count {
                true => format!("{fold_count}-fold cross-validation on {rows}"),
                false => format!(
                    "testing {tested_fold_count} of {fold_count} folds ({rows}) with rules fitted to the other folds"
                ),
            };
            let duplicate_clause =
                if *has_duplicate_groups { ", with duplicate rows kept together" } else { "" };
            format!("Estimated by {procedure}{entity_clause}{duplicate_clause}{edit_clause}.")
        }
        ValidationMethod::Backtest {
            segment_accuracies,
            segment_row_count,
            is_within_concept,
            ..
        } => {
            format!(
                "Estimated by a backtest: rules frozen at {} earlier points{} were each tested on about the next {} rows, \
                 and the newest test counts most{edit_clause}.",
                segment_accuracies.len(),
                if *is_within_concept { " since the latest drift" } else { "" },
                format_count(*segment_row_count),
            )
        }
    }
}

/// Returns the leakage warnings about columns that the rules may still use.
fn list_leak_notices(experiment: &Experiment) -> Vec<String> {
    let context = &experiment.context;
    let is_feature = |name: &String| {
        context
            .columns
            .iter()
            .any(|column| column.name == *name && column.role == ColumnRole::Feature)
    };
    (context.warnings.iter())
        .filter(|warning| {
            warning.kind == WarningKind::Leak && warning.column.as_ref().is_none_or(is_feature)
        })
        .map(|warning| warning.message.clone())
        .collect()
}

fn check_min_precision(
    experiment: &Experiment,
    config: &ComponentConfig,
    metrics: &Metrics,
    is_edited: bool,
) -> Option<String> {
    let minimum = get_min_precision(config)?;
    let precision = match experiment.explained_class {
        Some(class) => metrics.class_metrics.get(usize::from(class))?.precision,
        None => metrics.tentative_accuracy,
    };
    let class_clause = (experiment.explained_class).map_or_default(|class| {
        format!(" for {}", quote_text(experiment.context.schema.get_class_name(class)))
    });
    let (precision_text, minimum_text) =
        (precision.map(format_percent), format_percent(minimum) + &class_clause);
    match precision_text {
        _ if precision.unwrap_or(0.0) >= minimum - PRECISION_TOLERANCE => None,
        None => Some(format!("No rule was found that reaches a precision of {minimum_text}.")),
        Some(text) if is_edited => Some(format!(
            "With the edits, the expected precision is {text}, below the minimum of {minimum_text}."
        )),
        Some(text) => Some(format!(
            "No rules were found that keep a precision of {minimum_text} on new rows. The best available is about {text}."
        )),
    }
}

/// Rules for one class, or for balanced classes, give up accuracy on purpose, and are not checked.
fn check_baseline(
    experiment: &Experiment,
    config: &ComponentConfig,
    estimate: &Estimate,
) -> Option<String> {
    let is_balanced = config.settings.get("balance") == Some(&SettingValue::Boolean(true));
    if experiment.explained_class.is_some() || is_balanced {
        return None;
    }
    let (accuracy, baseline) =
        (estimate.metrics.tentative_accuracy?, estimate.metrics.majority_baseline_accuracy?);
    let [lower_bound, _] = estimate.tentative_interval?;
    (lower_bound <= baseline).then(|| {
        format!(
            "These rules do not {}beat always guessing the commonest class: {} against {}.",
            if accuracy > baseline { "clearly " } else { "" },
            format_percent(accuracy),
            format_percent(baseline)
        )
    })
}

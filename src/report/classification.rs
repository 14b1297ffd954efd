//! The report of a classification run. Apart from its timings, it is the same on every platform.

use super::estimate::{EstimateReport, build_estimate_report};
use super::order_check::{ORDER_NOTICE, check_row_order};
use super::rule_view::{RuleSetView, build_final_view};
use crate::evaluation::{
    ConfusionMatrix, DetectorMetrics, DriftAlarm, GroundTruthDrift, LearnerEvaluation, Metrics,
    MetricsPoint, PrecisionCoveragePoint,
};
use crate::experiment::{Experiment, Setup};
use crate::learners::AnyLearner;
use crate::model::{Estimate, FinalModel};
use crate::preprocessing::{ColumnInfo, Order, Warning};
use crate::settings::{ComponentConfig, ComponentRole, SettingValues};
use serde::Serialize;
use tsify::Tsify;

/// The results of a run. It contains no rows of the data.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Report {
    /// The number of rows read that have a label.
    #[serde(rename = "rows")]
    pub row_count: u64,
    /// The number of rows read that have none.
    #[serde(rename = "unlabelled_rows")]
    pub unlabeled_row_count: u64,
    /// The number of rows that the learners were tested on, which is the end of every curve.
    #[serde(rename = "streamed_rows")]
    pub streamed_row_count: u64,
    /// The name of the label's column.
    pub target: String,
    /// The names of the classes. Other fields refer to a class by its index here.
    pub classes: Vec<String>,
    /// The class that the rules were asked to explain.
    #[serde(rename = "explain")]
    pub explained_class: Option<u8>,
    /// Whether the rows are in time order, or a table.
    pub order: Order,
    /// Every column of the input.
    pub columns: Vec<ColumnInfo>,
    /// The warnings about the input.
    pub warnings: Vec<Warning>,
    /// Why the run ended before its input did.
    #[serde(rename = "stopped")]
    pub stop_reason: Option<String>,
    /// The true drifts of a generated stream.
    pub drifts: Vec<GroundTruthDrift>,
    /// The protocol's settings that differ from the defaults.
    pub protocol: SettingValues,
    /// The headline: the expected score of the first learner's final model on new rows.
    pub estimate: Option<EstimateReport>,
    /// In the order of [`Setup::learners`].
    pub learners: Vec<LearnerReport>,
}

/// One learner's results.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct LearnerReport {
    /// The learner's id.
    pub id: String,
    /// Its name, with its settings if the run has the same learner twice.
    pub name: String,
    /// Whether it is a baseline.
    pub role: ComponentRole,
    /// The settings that differ from the defaults.
    pub settings: SettingValues,
    /// The prequential metrics over all streamed rows.
    #[serde(flatten)]
    pub metrics: Metrics,
    /// The paper's ζ: the first learner's tentative accuracy minus this one's.
    pub loss_band: Option<f64>,
    /// The number of rules in the final model, or of a tree's leaves.
    #[serde(rename = "rules")]
    pub rule_count: u64,
    /// The number of conditions in all of them.
    #[serde(rename = "conditions")]
    pub condition_count: u64,
    /// The learner's memory.
    pub bytes: u64,
    /// The time spent predicting and learning, without reading.
    pub seconds: f64,
    /// The fit that produced the final rules, once the input has ended.
    #[serde(rename = "last_fit")]
    pub final_fit: Option<FinalFitReport>,
    /// The number of labels that the protocol let it learn.
    #[serde(rename = "labels_learned")]
    pub learned_label_count: u64,
    /// The final model's expected score on new rows, once it is fitted and has enough rows to test on.
    pub estimate: Option<EstimateReport>,
    /// For a table, the out-of-fold metrics, or those on the holdout set if there is one.
    pub holdout: Option<HoldoutReport>,
    /// The row counts by true class and by prediction.
    pub confusion: ConfusionMatrix,
    /// Precision against the fraction of rows answered.
    #[serde(rename = "trade_off")]
    pub precision_coverage_curve: Vec<PrecisionCoveragePoint>,
    /// The metrics over a sliding window, through time.
    pub curve: Vec<MetricsPoint>,
    /// The metrics of each periodic holdout test.
    #[serde(rename = "tests")]
    pub periodic_tests: Vec<MetricsPoint>,
    /// The drift detectors' alarms.
    pub alarms: Vec<DriftAlarm>,
    /// Each detector's metrics, if the true drifts are known.
    pub detectors: Vec<DetectorMetrics>,
    /// The first learner's final rules, once the input has ended. Rules name categories, so the
    /// report contains only those that the user has seen. The other learners' can be exported.
    pub final_rules: Option<RuleSetView>,
}

impl LearnerReport {
    /// Returns the metrics by which learners are compared: a table's estimate, or the prequential ones.
    pub fn get_comparison_metrics(&self) -> &Metrics {
        self.holdout.as_ref().map_or(&self.metrics, |holdout| &holdout.metrics)
    }
}

/// The fit that produced the final rules. No prequential prediction came from it.
#[derive(Debug, Clone, Copy, Serialize, Tsify)]
pub struct FinalFitReport {
    /// Its duration, which [`LearnerReport::seconds`] does not include.
    pub seconds: f64,
}

/// A final model's metrics on rows that it was not trained on.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct HoldoutReport {
    /// The number of tested rows.
    #[serde(rename = "rows")]
    pub row_count: u64,
    /// The metrics on those rows.
    #[serde(flatten)]
    pub metrics: Metrics,
    /// The 95% interval of the accuracy.
    pub interval: Option<[f64; 2]>,
    /// The 95% interval of the tentative accuracy.
    pub tentative_interval: Option<[f64; 2]>,
    /// The row counts by true class and by prediction.
    pub confusion: ConfusionMatrix,
}

/// Returns the results of `experiment` so far.
pub fn build_report(experiment: &Experiment) -> Report {
    let context = &experiment.context;
    let drifts = list_true_drifts(&context.setup);
    let mut learners: Vec<LearnerReport> =
        (experiment.evaluator.get_learner_evaluations().iter().enumerate())
            .map(|(index, evaluation)| build_learner_report(experiment, index, evaluation, &drifts))
            .collect();
    let order_warning = check_row_order(experiment);
    if order_warning.is_some() {
        let estimates = learners.iter_mut().filter_map(|learner| learner.estimate.as_mut());
        estimates.for_each(|estimate| estimate.notices.push(ORDER_NOTICE.into()));
    }
    Report {
        row_count: context.labeled_row_count,
        unlabeled_row_count: context.unlabeled_row_count,
        streamed_row_count: experiment.evaluator.get_row_count(),
        target: context.schema.target.as_ref().map_or_default(|target| target.column.clone()),
        classes: context.schema.get_class_names().to_vec(),
        explained_class: experiment.explained_class,
        order: context.order,
        columns: context.columns.clone(),
        warnings: context.warnings.iter().cloned().chain(order_warning).collect(),
        stop_reason: context.stop_reason.clone(),
        drifts,
        protocol: context.setup.protocol.clone(),
        estimate: learners.first().and_then(|learner| learner.estimate.clone()),
        learners,
    }
}

fn build_learner_report(
    experiment: &Experiment,
    learner_index: usize,
    evaluation: &LearnerEvaluation,
    drifts: &[GroundTruthDrift],
) -> LearnerReport {
    let (config, cumulative) = (&evaluation.learner_config, &evaluation.cumulative_metrics);
    let spec = AnyLearner::find_spec(&config.id).ok();
    let model = experiment.get_final_models().get(learner_index);
    let final_rules = model.and_then(FinalModel::get_rules);
    let final_rule_set = final_rules.map(|rules| rules.get_rule_set());
    let estimate = model.and_then(FinalModel::compute_estimate);
    let size = evaluation.learner.get_size();
    let metrics = cumulative.compute_metrics();
    let first_accuracy = (experiment.get_evaluation(0).ok())
        .and_then(|first| first.cumulative_metrics.compute_answered_counts().compute_precision());
    LearnerReport {
        id: config.id.clone(),
        name: format_learner_name(
            spec.map_or("", |spec| spec.name),
            config,
            &experiment.context.setup,
        ),
        role: spec.map_or(ComponentRole::Standard, |spec| spec.role),
        settings: config.settings.clone(),
        loss_band: first_accuracy.zip(metrics.tentative_accuracy).map(|(first, this)| first - this),
        metrics,
        rule_count: final_rule_set.map_or(size.rule_count, |rule_set| rule_set.rules.len() as u64),
        condition_count: final_rule_set
            .map_or(size.condition_count, |rule_set| rule_set.count_conditions() as u64),
        bytes: size.byte_size,
        seconds: evaluation.elapsed_seconds,
        final_fit: final_rules
            .and_then(|rules| Some(FinalFitReport { seconds: rules.get_editable()?.fit_seconds })),
        learned_label_count: evaluation.get_learned_label_count(),
        estimate: (model.zip(estimate.as_ref()))
            .map(|(model, estimate)| build_estimate_report(experiment, config, model, estimate)),
        holdout: estimate.filter(|_| experiment.context.order == Order::None).map(
            |Estimate { row_count, metrics, interval, tentative_interval, confusion, .. }| {
                HoldoutReport { row_count, metrics, interval, tentative_interval, confusion }
            },
        ),
        confusion: cumulative.get_confusion_matrix().clone(),
        precision_coverage_curve: cumulative.compute_precision_coverage_curve(),
        curve: experiment.evaluator.build_learning_curve(evaluation),
        periodic_tests: evaluation.get_holdout_points().to_vec(),
        alarms: evaluation.get_alarms().to_vec(),
        detectors: score_detectors(experiment, evaluation, drifts),
        final_rules: model
            .filter(|_| learner_index == 0)
            .and_then(|model| build_final_view(experiment, model)),
    }
}

fn format_learner_name(name: &str, config: &ComponentConfig, setup: &Setup) -> String {
    let is_repeated = setup.learners.iter().filter(|other| other.id == config.id).count() > 1;
    match config.to_string().split_once(':') {
        Some((_, settings)) if is_repeated => format!("{name} ({})", settings.replace(',', ", ")),
        _ => name.into(),
    }
}

/// Scores each detector against the `drifts` that the stream has reached. A file has no true drifts.
fn score_detectors(
    experiment: &Experiment,
    evaluation: &LearnerEvaluation,
    drifts: &[GroundTruthDrift],
) -> Vec<DetectorMetrics> {
    let setup = &experiment.context.setup;
    if setup.stream.is_none() {
        return Vec::new();
    }
    let row_count = experiment.evaluator.get_row_count();
    let reached = &drifts[..drifts.partition_point(|drift| drift.row <= row_count + drift.width)];
    (setup.detectors.iter())
        .map(|config| DetectorMetrics::new(&config.to_string(), evaluation.get_alarms(), reached))
        .collect()
}

/// Returns the drifts of the generated stream of `setup`, by row.
pub(super) fn list_true_drifts(setup: &Setup) -> Vec<GroundTruthDrift> {
    let mut drifts: Vec<GroundTruthDrift> = (setup.stream.iter())
        .flat_map(|stream| &stream.drifts)
        .map(|drift| GroundTruthDrift { row: drift.row, width: drift.width })
        .collect();
    drifts.sort_by_key(|drift| drift.row);
    drifts
}

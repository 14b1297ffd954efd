//! One classification run, as the page drives and queries it.

use super::blob::open_blob;
use super::charts::fix_row_axis;
use super::conversion::{ToJs, to_js_array, to_js_option};
use super::time_slice::{TIME_SLICE, advance_time_slice};
use crate::checkpoint::{load_checkpoint, save_checkpoint};
use crate::error::Result;
use crate::experiment::{Experiment, Setup};
use crate::model::{ExportFormat, RuleEdit, SqlDialect};
use crate::render::chart::{Chart, ChartMetric};
use crate::render::{html, to_json};
use crate::report::{
    Headline, Report, RuleDetail, RuleDiff, RuleSetView, TreeOutline, WindowConfusion,
    build_headline, build_past_confusion, build_past_rule_view, build_report, build_resource_usage,
    build_rule_detail, build_rule_diff, build_rule_view, build_tree_outline,
};
use crate::runner::{Progress, Runner};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, File};
use web_time::Instant;

/// One classification run. Row numbers are `f64`, since a `u64` would be a `BigInt` in JavaScript.
#[wasm_bindgen]
pub struct Session {
    runner: Runner,
}

/// The current state of a classification run.
#[derive(Serialize, Tsify)]
pub struct SessionSummary {
    progress: Progress,
    /// Without its curves and rules, which are queried when they are displayed.
    report: Report,
    /// One for each learner.
    headlines: Vec<Headline>,
    /// The message of the error that ended the run.
    error: Option<String>,
}

/// A learner's rules, for a table and for a chart.
#[derive(Serialize, Tsify)]
pub struct RulesWithChart {
    view: RuleSetView,
    chart: Chart,
}

/// One rule's examples, and its metrics over time if it has any.
#[derive(Serialize, Tsify)]
pub struct RuleDetailWithChart {
    detail: RuleDetail,
    chart: Option<Chart>,
}

#[wasm_bindgen]
impl Session {
    /// Starts on `file`, or without one on the generated stream of `setup`. With `checkpoint`, the
    /// file continues the saved run.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: Ts<Setup>, file: Option<Blob>, checkpoint: Option<Vec<u8>>) -> Result<Self> {
        let setup = setup.to_rust()?;
        let file_name = file.as_ref().and_then(|file| Some(file.dyn_ref::<File>()?.name()));
        let runner = match (file.map(open_blob).transpose()?, checkpoint) {
            (Some(file), Some(bytes)) => {
                Runner::resume(load_checkpoint(&bytes)?, file, &setup.file)
            }
            (file, _) => Runner::new(setup, file),
        };
        let mut runner = runner?;
        file_name.inspect(|name| runner.add_source_name(name));
        Ok(Self { runner })
    }

    /// Works for one time slice, on at most `max_rows` rows.
    pub fn advance(&mut self, max_rows: Option<usize>) -> Result<Ts<Progress>> {
        advance_time_slice(&mut self.runner, max_rows)
    }

    /// Fits final models to the rows so far, for one time slice. Returns whether any work is left.
    pub fn advance_paused_fit(&mut self) -> Result<bool> {
        let start_time = Instant::now();
        while self.runner.advance_paused_fit()? {
            if start_time.elapsed() >= TIME_SLICE {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Calls [`Runner::cancel`]. The run has finished only when [`Session::advance`] says so.
    pub fn cancel(&mut self) {
        self.runner.cancel();
    }

    /// Returns the current state of the run.
    pub fn get_summary(&self) -> Result<Ts<SessionSummary>> {
        let mut report = build_report(self.get_experiment());
        for learner in &mut report.learners {
            learner.curve.clear();
            learner.precision_coverage_curve.clear();
            learner.final_rules = None;
        }
        let summary = SessionSummary {
            progress: self.runner.get_progress(),
            headlines: report
                .learners
                .iter()
                .map(|learner| build_headline(&report, learner))
                .collect(),
            report,
            error: self.runner.get_error().map(ToString::to_string),
        };
        summary.to_js()
    }

    /// Returns the run's setup. For a resumed run, that is the checkpoint's.
    pub fn get_setup(&self) -> Result<Ts<Setup>> {
        self.get_experiment().context.setup.to_js()
    }

    /// Returns the name that selects a learner in the checkpoint.
    pub fn get_learner_name(&self, learner_index: usize) -> Result<String> {
        Ok(self.get_experiment().get_evaluation(learner_index)?.learner_config.to_string())
    }

    /// Returns the charts that every run displays.
    pub fn get_charts(&self, learner_index: usize) -> Result<Vec<Ts<Chart>>> {
        let charts = Chart::build_run_charts(self.get_experiment(), learner_index)?;
        to_js_array(charts.into_iter().map(|chart| self.fix_row_axis(chart)))
    }

    /// Returns `metric` over time. A per-class metric is that of the learner at `learner_index`.
    pub fn get_metric_chart(
        &self,
        metric: Ts<ChartMetric>,
        learner_index: usize,
    ) -> Result<Option<Ts<Chart>>> {
        let (experiment, metric) = (self.get_experiment(), metric.to_rust()?);
        let (report, usage) = (build_report(experiment), build_resource_usage(experiment));
        let learner = report.learners.get(learner_index);
        let chart = learner.map(|learner| Chart::from_metric(metric, &report, &usage, learner));
        to_js_option(chart.map(|chart| self.fix_row_axis(chart)))
    }

    /// Returns a learner's current rules, or its rules at a past `row`.
    pub fn get_rules(
        &self,
        learner_index: usize,
        row: Option<f64>,
    ) -> Result<Option<Ts<RulesWithChart>>> {
        let view = match row {
            Some(row) => build_past_rule_view(self.get_experiment(), learner_index, row as u64)?,
            None => build_rule_view(self.get_experiment(), learner_index)?,
        };
        to_js_option(view.map(|view| RulesWithChart { chart: Chart::from_rules(&view), view }))
    }

    /// Returns how a learner's rules changed from `start_row` to `end_row`.
    pub fn get_rule_diff(
        &self,
        learner_index: usize,
        start_row: f64,
        end_row: f64,
    ) -> Result<Ts<RuleDiff>> {
        let row_range = [start_row as u64, end_row as u64];
        build_rule_diff(self.get_experiment(), learner_index, row_range)?.to_js()
    }

    /// Returns the detail of one rule, or nothing if it is no longer in the history.
    pub fn get_rule_detail(
        &self,
        learner_index: usize,
        rule_id: u32,
    ) -> Result<Option<Ts<RuleDetailWithChart>>> {
        let experiment = self.get_experiment();
        to_js_option(build_rule_detail(experiment, learner_index, rule_id)?.map(|detail| {
            let chart = (detail.points.len() > 1).then(|| {
                self.fix_row_axis(Chart::from_rule_history(
                    &build_report(experiment),
                    &detail.points,
                ))
            });
            RuleDetailWithChart { detail, chart }
        }))
    }

    /// Returns the confusion matrix of the rows just before a past `row`.
    pub fn get_past_confusion(
        &self,
        learner_index: usize,
        row: f64,
    ) -> Result<Option<Ts<WindowConfusion>>> {
        to_js_option(build_past_confusion(self.get_experiment(), learner_index, row as u64)?)
    }

    /// Returns the top levels of a learner's tree, if it is a tree.
    pub fn get_tree_outline(&self, learner_index: usize) -> Result<Option<Ts<TreeOutline>>> {
        to_js_option(build_tree_outline(self.get_experiment(), learner_index)?)
    }

    /// Returns the current true concept of a generated stream.
    pub fn describe_concept(&self) -> Vec<String> {
        self.runner.get_synthetic_stream().map_or_default(|stream| stream.describe_concept())
    }

    /// Applies `edit` to a learner's final rules.
    pub fn edit_rules(&mut self, learner_index: usize, edit: Ts<RuleEdit>) -> Result<()> {
        self.runner.get_experiment_mut().edit_rules(learner_index, &edit.to_rust()?)
    }

    /// Returns a learner's rules with the user's edits, or nothing if it has no rules.
    pub fn export_rules(
        &self,
        learner_index: usize,
        format: Ts<ExportFormat>,
        dialect: Ts<SqlDialect>,
    ) -> Result<Option<String>> {
        let (format, dialect) = (format.to_rust()?, dialect.to_rust()?);
        let model = self.get_experiment().get_or_fit_model(learner_index)?;
        model.get_rules().map(|_| model.export_rules(format, dialect)).transpose()
    }

    /// Returns the whole report as JSON, as the command prints it.
    pub fn export_report_json(&self) -> Result<String> {
        to_json(&build_report(self.get_experiment()))
    }

    /// Returns the report as one HTML file. `stream_name` names the data.
    pub fn export_report_html(&self, learner_index: usize, stream_name: &str) -> Result<String> {
        html::render_report(self.get_experiment(), learner_index, stream_name)
    }

    /// Returns a checkpoint, which contains up to 100,000 rows of the data.
    pub fn save_checkpoint(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        save_checkpoint(self.get_experiment(), &mut bytes)?;
        Ok(bytes)
    }

    fn get_experiment(&self) -> &Experiment {
        self.runner.get_experiment()
    }

    fn fix_row_axis(&self, chart: Chart) -> Chart {
        fix_row_axis(chart, &self.get_experiment().context.setup)
    }
}

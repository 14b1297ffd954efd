//! One clustering run, as the page drives and queries it.

use super::blob::{BlobWriter, open_blob};
use super::charts::fix_row_axis;
use super::conversion::{ToJs, to_js_array, to_js_option};
use super::time_slice::{TIME_SLICE, advance_time_slice};
use crate::error::Result;
use crate::experiment::{ClusteringExperiment, Setup};
use crate::preprocessing::Order;
use crate::render::chart::Chart;
use crate::render::to_json;
use crate::report::{
    ClusterHeadlineItem, ClusterReport, ClusterView, build_cluster_headline,
    build_cluster_overview, build_cluster_report, build_scatter,
};
use crate::runner::{ClusterAssignmentWriter, Progress, Runner};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;
use web_time::Instant;

/// A running session learns for this many times as long as it spends describing its clusters.
const LEARNING_TIME_FACTOR: u32 = 6;

/// One clustering run.
#[wasm_bindgen]
pub struct ClusteringSession {
    runner: Runner<ClusteringExperiment>,
    file: Option<Blob>,
    cached_clusters: Vec<ClusterView>,
    cache_expiry: Instant,
    assignment_writer: Option<ClusterAssignmentWriter<BlobWriter>>,
}

/// The current state of a clustering run.
#[derive(Serialize, Tsify)]
pub struct ClusteringSummary {
    progress: Progress,
    headline: Vec<ClusterHeadlineItem>,
    /// Without its curve and rules, which are queried when they are displayed.
    report: ClusterReport,
    /// Whether `report` has clusters to display, which it can after an error in a late row.
    has_result: bool,
    /// The message of the error that ended the run.
    error: Option<String>,
}

/// A scatter chart, with the features that it can plot.
#[derive(Serialize, Tsify)]
pub struct ScatterChart {
    chart: Chart,
    feature_names: Vec<String>,
    axes: [String; 2],
}

#[wasm_bindgen]
impl ClusteringSession {
    /// Starts on `file`, or without one on the generated stream of `setup`.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: Ts<Setup>, file: Option<Blob>) -> Result<Self> {
        Ok(Self {
            runner: Runner::new(setup.to_rust()?, file.clone().map(open_blob).transpose()?)?,
            file,
            cached_clusters: Vec::new(),
            cache_expiry: Instant::now(),
            assignment_writer: None,
        })
    }

    /// Works for one time slice, on at most `max_rows` rows.
    pub fn advance(&mut self, max_rows: Option<usize>) -> Result<Ts<Progress>> {
        advance_time_slice(&mut self.runner, max_rows)
    }

    /// Calls [`Runner::cancel`]. The run has finished only when [`ClusteringSession::advance`] says so.
    pub fn cancel(&mut self) {
        self.runner.cancel();
    }

    /// Returns the current state of the run.
    pub fn get_summary(&self) -> Result<Ts<ClusteringSummary>> {
        let overview = build_cluster_overview(self.runner.get_experiment());
        let summary = ClusteringSummary {
            progress: self.runner.get_progress(),
            headline: build_cluster_headline(&overview),
            report: ClusterReport { curve: Vec::new(), ..overview },
            has_result: self.runner.has_result(),
            error: self.runner.get_error().map(ToString::to_string),
        };
        summary.to_js()
    }

    /// Returns the whole report as JSON, as the command prints it.
    pub fn export_report_json(&self) -> Result<String> {
        to_json(&build_cluster_report(self.runner.get_experiment()))
    }

    /// Returns the clusters with their rules. With `allows_cached`, they may be slightly outdated.
    pub fn describe_clusters(&mut self, allows_cached: bool) -> Result<Vec<Ts<ClusterView>>> {
        let start_time = Instant::now();
        if !allows_cached || start_time >= self.cache_expiry {
            self.cached_clusters = build_cluster_report(self.runner.get_experiment()).clusters;
            self.cache_expiry = Instant::now() + start_time.elapsed() * LEARNING_TIME_FACTOR;
        }
        self.cached_clusters.iter().map(ToJs::to_js).collect()
    }

    /// Returns some rows in two features. An axis without a name gets a default.
    pub fn get_scatter(
        &self,
        x_name: Option<String>,
        y_name: Option<String>,
    ) -> Result<Option<Ts<ScatterChart>>> {
        let axis_names = [x_name.as_deref(), y_name.as_deref()];
        to_js_option(build_scatter(self.runner.get_experiment(), axis_names).map(|scatter| {
            let chart = Chart::from_scatter(&scatter);
            ScatterChart { chart, feature_names: scatter.feature_names, axes: scatter.axes }
        }))
    }

    /// Returns the charts over time. A table has none.
    pub fn get_charts(&self) -> Result<Vec<Ts<Chart>>> {
        let experiment = self.runner.get_experiment();
        let report = build_cluster_overview(experiment);
        let charts = (report.order == Order::Time)
            .then(|| [Chart::from_cluster_sizes(&report), Chart::from_cluster_validity(&report)]);
        let charts = charts.into_iter().flatten();
        to_js_array(charts.map(|chart| fix_row_axis(chart, &experiment.context.setup)))
    }

    /// Starts to write the rows with their clusters.
    pub fn start_assignments(&mut self) -> Result<()> {
        let file = self.file.clone().map(open_blob).transpose()?;
        let experiment = self.runner.get_experiment();
        self.assignment_writer =
            Some(ClusterAssignmentWriter::new(experiment, file, BlobWriter::default())?);
        Ok(())
    }

    /// Writes rows for one time slice, and returns the completed fraction.
    pub fn write_assignments(&mut self) -> Result<f64> {
        let Some(writer) = &mut self.assignment_writer else { return Ok(1.0) };
        let start_time = Instant::now();
        while writer.advance()? && start_time.elapsed() < TIME_SLICE {}
        Ok(writer.get_progress().1)
    }

    /// Returns the rows that were written, as a CSV file.
    pub fn take_assignments(&mut self) -> Result<Blob> {
        let writer = self.assignment_writer.take();
        Ok(writer
            .map_or_default(|mut writer| std::mem::take(writer.get_output_mut()))
            .into_blob()?)
    }
}

//! The lab's long jobs, each in a worker of its own: many seeds, the paper, and a stream as a file.

use super::blob::{BlobWriter, open_blob};
use super::conversion::{ToJs, to_js_array};
use crate::batch::{MultiSeedBatch, MultiSeedSummary, PaperReproduction, PaperResult, RunBatch};
use crate::error::{Result, bail};
use crate::experiment::Setup;
use crate::formatting::format_count;
use crate::generators::{StreamSetup, SyntheticStream};
use crate::output::{TableFormat, write_stream};
use crate::render::chart::{Chart, ChartMetric};
use crate::runner::Progress;
use serde::Serialize;
use std::time::Duration;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;
use web_time::Instant;

/// A batch is cancelled by terminating its worker, so this only sets how often it reports progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
/// A longer file could exhaust the browser's blob storage. The command writes any length.
const MAX_EXPORTED_ROWS: u64 = 5_000_000;
/// The metrics of the paper's figures 7 to 11.
const PAPER_METRICS: [ChartMetric; 4] =
    [ChartMetric::LossBand, ChartMetric::Steps, ChartMetric::Abstention, ChartMetric::Seconds];

/// Returns a generated stream as a file.
#[wasm_bindgen]
pub fn export_stream(setup: Ts<StreamSetup>, format: Ts<TableFormat>) -> Result<Blob> {
    let setup = setup.to_rust()?;
    if setup.row_count > MAX_EXPORTED_ROWS {
        bail!(
            LimitExceeded,
            "The page saves at most {} rows. Shorten the stream, or use the command.",
            format_count(MAX_EXPORTED_ROWS)
        );
    }
    let (mut schema, mut stream) = SyntheticStream::from_setup(&setup)?;
    let mut writer = BlobWriter::default();
    write_stream(&mut stream, &mut schema, format.to_rust()?, &mut writer)?;
    Ok(writer.into_blob()?)
}

/// One setup over several seeds.
#[wasm_bindgen]
pub struct MultiSeedJob(MultiSeedBatch);

#[wasm_bindgen]
impl MultiSeedJob {
    /// Queues the generated stream of `setup` with `seed_count` seeds.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: Ts<Setup>, seed_count: u32) -> Result<Self> {
        Ok(Self(MultiSeedBatch::from_seeds(&setup.to_rust()?, seed_count)?))
    }

    /// Works for one progress interval.
    pub fn advance(&mut self) -> Result<Ts<Progress>> {
        advance_batch(&mut self.0)
    }

    /// Returns the means and intervals so far.
    pub fn get_results(&self) -> Result<Ts<MultiSeedSummary>> {
        self.0.build_summary().to_js()
    }
}

/// The result on one of the paper's streams, with its charts.
#[derive(Serialize, Tsify)]
pub struct PaperResultWithCharts {
    result: PaperResult,
    charts: Vec<Chart>,
}

/// The paper's experiments, run again.
#[wasm_bindgen]
pub struct PaperJob(PaperReproduction);

#[wasm_bindgen]
impl PaperJob {
    /// Queues the user's Airlines or Covertype `file`, or without one the six generated streams.
    #[wasm_bindgen(constructor)]
    pub fn new(file: Option<Blob>) -> Result<Self> {
        Ok(Self(match file {
            Some(file) => PaperReproduction::from_file(open_blob(file)?),
            None => PaperReproduction::from_synthetic_streams(),
        }))
    }

    /// Works for one progress interval.
    pub fn advance(&mut self) -> Result<Ts<Progress>> {
        advance_batch(&mut self.0)
    }

    /// Returns the results of the streams that have finished.
    pub fn get_results(&self) -> Result<Vec<Ts<PaperResultWithCharts>>> {
        to_js_array(self.0.get_results().iter().map(|result| {
            let PaperResult { id, report, resource_usage, .. } = result;
            let charts = PAPER_METRICS.map(|metric| {
                let chart = Chart::from_metric(metric, report, resource_usage, &report.learners[0]);
                Chart { id: format!("{id}-{}", chart.id), ..chart }
            });
            PaperResultWithCharts { result: result.clone(), charts: charts.into() }
        }))
    }
}

fn advance_batch<T>(batch: &mut RunBatch<T>) -> Result<Ts<Progress>> {
    let start_time = Instant::now();
    while batch.advance()? && start_time.elapsed() < PROGRESS_INTERVAL {}
    batch.get_progress().to_js()
}

//! Renders and saves charts.

use super::conversion::{ToJs, to_js_array};
use crate::error::Result;
use crate::experiment::Setup;
use crate::render::chart::{Chart, ChartColor, ChartMetric, RenderedChart};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The row axis of a longer stream grows with it, or its curves would be too narrow for a long time.
const MAX_FIXED_AXIS_ROWS: u64 = 1_000_000;

/// A metric that can be charted, and its title.
#[derive(Serialize, Tsify)]
pub struct NamedMetric(ChartMetric, &'static str);

/// Returns every metric that can be charted.
#[wasm_bindgen]
pub fn list_chart_metrics() -> Result<Vec<Ts<NamedMetric>>> {
    to_js_array(
        ChartMetric::ALL.map(|metric| NamedMetric(metric, metric.get_title_and_caption().0)),
    )
}

/// Renders `chart` for the page, `width` pixels wide.
#[wasm_bindgen]
pub fn render_chart(chart: Ts<Chart>, width: u32) -> Result<Ts<RenderedChart>> {
    chart.to_rust()?.render_inline(width).to_js()
}

/// Returns `chart` as an SVG file.
#[wasm_bindgen]
pub fn export_chart_svg(chart: Ts<Chart>) -> Result<String> {
    Ok(chart.to_rust()?.to_svg())
}

/// Returns the points of `chart` as a CSV file.
#[wasm_bindgen]
pub fn export_chart_csv(chart: Ts<Chart>) -> Result<Vec<u8>> {
    chart.to_rust()?.to_csv()
}

/// Returns the color that charts give the cluster `cluster_id`.
#[wasm_bindgen]
pub fn get_cluster_color(cluster_id: u32) -> Result<Ts<ChartColor>> {
    ChartColor::from_cluster_id(cluster_id).to_js()
}

/// Fixes the row axis of `chart` at the length of a generated stream, so that it does not move.
pub fn fix_row_axis(chart: Chart, setup: &Setup) -> Chart {
    let row_count = setup.stream.as_ref().map(|stream| stream.row_count);
    chart.with_row_axis_end(row_count.filter(|&count| count <= MAX_FIXED_AXIS_ROWS).unwrap_or(0))
}

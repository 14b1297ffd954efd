//! The builders that all plots over rows share.

use super::annotation::PlotAnnotation;
use super::axis::ChartAxis;
use super::color::ChartColor;
use super::series::{PlotSeries, SeriesStyle};
use super::xy_plot::XyPlot;
use crate::evaluation::{GroundTruthDrift, MetricsPoint};
use crate::report::{LearnerReport, Report};
use crate::settings::ComponentRole;

/// Only this many of a learner's alarms, or of a clustering's transitions, get a marker.
const MAX_MARKERS: usize = 100;

/// Returns the plot of `series` from row 0 to `row_count`, with a band for each of `drifts`.
pub fn build_time_series_plot(
    row_count: u64,
    drifts: &[GroundTruthDrift],
    y_axis: ChartAxis,
    series: impl IntoIterator<Item = PlotSeries>,
) -> XyPlot {
    XyPlot {
        x_axis: ChartAxis::from_row_count(row_count),
        y_axis,
        series: series.into_iter().collect(),
        annotations: build_drift_annotations(drifts),
    }
}

/// Returns the plot of one metric of the learning curves of `learners`, which are paired with their
/// indices in `report`. The alarms of all but the baselines are marked.
pub fn build_learning_curve_plot<'a>(
    report: &Report,
    y_axis: ChartAxis,
    learners: impl Iterator<Item = (usize, &'a LearnerReport)>,
    get_value: fn(&MetricsPoint) -> Option<f64>,
) -> XyPlot {
    let mut plot = build_time_series_plot(report.streamed_row_count, &report.drifts, y_axis, []);
    for (learner_index, learner) in learners {
        let points = learner.curve.iter().map(|point| (point.row as f64, get_value(point)));
        let series = build_learner_series(learner_index, learner, points);
        if !learner.role.is_baseline() {
            let alarms = select_marked_events(&learner.alarms).iter();
            plot.annotations.extend(alarms.map(|alarm| PlotAnnotation::LegendMarker {
                name: format!("Alarm ({}) on {}", alarm.detector, learner.name),
                position: alarm.row as f64,
                color: series.color,
            }));
        }
        plot.series.push(series);
    }
    plot
}

/// Returns the series of `learner`, which has the same color and style in every chart.
pub fn build_learner_series(
    learner_index: usize,
    learner: &LearnerReport,
    points: impl Iterator<Item = (f64, Option<f64>)>,
) -> PlotSeries {
    let color = match learner.role {
        ComponentRole::MajorityBaseline => ChartColor::SecondaryText,
        _ => ChartColor::Series(learner_index),
    };
    let style = if learner.role.is_baseline() { SeriesStyle::ThinLine } else { SeriesStyle::Line };
    PlotSeries::new(&learner.name, color, points).with_style(style)
}

/// Returns the learners that are not baselines, with their indices in `report`.
pub fn iter_non_baselines(report: &Report) -> impl Iterator<Item = (usize, &LearnerReport)> {
    report.learners.iter().enumerate().filter(|(_, learner)| !learner.role.is_baseline())
}

/// Returns a band for each of `drifts`.
pub fn build_drift_annotations(drifts: &[GroundTruthDrift]) -> Vec<PlotAnnotation> {
    let build_band = |drift: &GroundTruthDrift| {
        let (center, half_width) = (drift.row as f64, drift.width as f64 / 2.0);
        let (start, end) = (center - half_width, center + half_width);
        PlotAnnotation::Band { name: "True drift".into(), start, end }
    };
    drifts.iter().map(build_band).collect()
}

/// Returns the last [`MAX_MARKERS`] of `events`.
pub fn select_marked_events<T>(events: &[T]) -> &[T] {
    &events[events.len().saturating_sub(MAX_MARKERS)..]
}

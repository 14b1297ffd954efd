//! The charts of a clustering run.

use super::annotation::PlotAnnotation;
use super::axis::{AxisUnit, ChartAxis};
use super::color::ChartColor;
use super::definition::{Chart, ChartPlot};
use super::series::{PlotSeries, SeriesStyle};
use super::time_series::{build_time_series_plot, select_marked_events};
use super::xy_plot::XyPlot;
use crate::clustering::{ClusterId, PALETTE_SIZE};
use crate::experiment::{ClusterPoint, format_cluster_name};
use crate::report::{ClusterReport, Scatter, ScatterSeries, TransitionView};
use std::collections::{BTreeMap, BTreeSet};

/// The ends of a scatter axis are multiples of a step that divides it into about this many parts.
const SCATTER_AXIS_STEP_COUNT: f64 = 6.0;

impl Chart {
    /// Returns the scatter plot of the rows, colored by cluster.
    pub fn from_scatter(scatter: &Scatter) -> Self {
        let iter_points = || scatter.series.iter().flat_map(|series| &series.points);
        let [x_name, y_name] = &scatter.axes;
        let plot = XyPlot {
            x_axis: build_scatter_axis(x_name, iter_points().map(|&(x, _)| x)),
            y_axis: build_scatter_axis(y_name, iter_points().map(|&(_, y)| y)),
            series: (scatter.series.iter().filter(|series| !series.points.is_empty()))
                .map(build_scatter_series)
                .collect(),
            annotations: Vec::new(),
        };
        let (title, subject) = match scatter.is_sample {
            true => ("A sample of the rows", "one row"),
            false => ("The newest rows", "one of the newest rows"),
        };
        let caption =
            format!("Each dot is {subject}. Groups that overlap here may differ in other columns.");
        Self::new("scatter", title, &caption, ChartPlot::Xy(plot))
    }

    /// Returns the chart of each cluster's fraction of the rows over time, with the transitions.
    pub fn from_cluster_sizes(report: &ClusterReport) -> Self {
        let cluster_ids = select_plotted_clusters(report);
        let series = cluster_ids.iter().map(|&cluster_id| {
            let name = format_cluster_name(cluster_id);
            build_curve_series(report, &name, ChartColor::from_cluster_id(cluster_id), |point| {
                point
                    .fractions
                    .iter()
                    .find_map(|&(id, fraction)| (id == cluster_id).then_some(fraction))
            })
        });
        let y_axis = ChartAxis::new("Share of rows", AxisUnit::Fraction, &[0.0]);
        let mut plot =
            build_time_series_plot(report.streamed_row_count, &report.drifts, y_axis, series);
        let transitions: Vec<&TransitionView> = (report.transitions.iter())
            .filter(|view| view.transition.iter_cluster_ids().all(|id| cluster_ids.contains(&id)))
            .collect();
        let marked_transitions = select_marked_events(&transitions).iter().copied();
        plot.annotations.extend(marked_transitions.map(build_transition_marker));
        let mut caption = String::from(
            "Each group's share of the recent rows. \
             A pin marks where a change was reported, once it had settled.",
        );
        if transitions.len() < report.transitions.len() {
            caption += " Smaller past groups and their changes are omitted.";
        }
        Self::new("group-sizes", "Sizes and changes", &caption, ChartPlot::Xy(plot))
    }

    /// Returns the chart of the cluster validity indices over time.
    pub fn from_cluster_validity(report: &ClusterReport) -> Self {
        let silhouette = build_curve_series(report, "Separation", ChartColor::Text, |point| {
            point.validity.silhouette
        });
        let representative_silhouette = build_curve_series(
            report,
            "From summaries alone",
            ChartColor::SecondaryText,
            |point| point.validity.representative_silhouette,
        );
        let mut series =
            vec![silhouette, representative_silhouette.with_style(SeriesStyle::ThinLine)];
        if let Some(target) = &report.target {
            let name = format!("Agreement with {target}");
            series.push(build_curve_series(report, &name, ChartColor::Series(0), |point| {
                point.validity.rand_index
            }));
        }
        let y_axis = ChartAxis::new("Score", AxisUnit::Number, &[0.0, 1.0]);
        let plot =
            build_time_series_plot(report.streamed_row_count, &report.drifts, y_axis, series);
        let caption = "Over the latest 1,000 rows, each scored before the groups learned from it. \
                       1 is perfect.";
        Self::new("validity", "How well the groups fit", caption, ChartPlot::Xy(plot))
    }
}

/// Returns an axis that ends on multiples of a power of two, so that it does not move with each new
/// extreme of `values`.
fn build_scatter_axis(title: &str, values: impl Iterator<Item = f64>) -> ChartAxis {
    let (min, max) =
        values.fold((f64::MAX, f64::MIN), |(min, max), value| (min.min(value), max.max(value)));
    let step = libm::exp2(libm::log2((max - min) / SCATTER_AXIS_STEP_COUNT).round());
    let ends = [(min / step).floor() * step, (max / step).ceil() * step];
    let is_finite = ends.iter().all(|end| end.is_finite());
    ChartAxis::new(title, AxisUnit::Number, if is_finite { &ends } else { &[] })
}

fn build_scatter_series(ScatterSeries { cluster_id, points }: &ScatterSeries) -> PlotSeries {
    let name = cluster_id.map_or("In no group".into(), format_cluster_name);
    let color = cluster_id.map_or(ChartColor::Text, ChartColor::from_cluster_id);
    let points = points.iter().map(|&(x, y)| (x, Some(y)));
    PlotSeries::new(&name, color, points).with_style(SeriesStyle::SmallDots)
}

fn build_curve_series(
    report: &ClusterReport,
    name: &str,
    color: ChartColor,
    get_value: impl Fn(&ClusterPoint) -> Option<f64>,
) -> PlotSeries {
    let points = report.curve.iter().map(|point| (point.row as f64, get_value(point)));
    PlotSeries::new(name, color, points)
}

fn build_transition_marker(view: &TransitionView) -> PlotAnnotation {
    let transition = view.transition;
    PlotAnnotation::SeriesMarker {
        name: view.text.clone(),
        position: transition.row as f64,
        color: ChartColor::from_cluster_id(transition.other.unwrap_or(transition.cluster)),
    }
}

/// Returns ids with distinct colors, in ascending order: those of the current clusters, and those
/// of the past clusters that have a transition, by descending sum of row fractions.
fn select_plotted_clusters(report: &ClusterReport) -> Vec<ClusterId> {
    let mentioned_ids = report.transitions.iter().flat_map(|x| x.transition.iter_cluster_ids());
    let mut priorities: BTreeMap<ClusterId, f64> = mentioned_ids.map(|id| (id, 0.0)).collect();
    priorities.extend(report.clusters.iter().map(|cluster| (cluster.id, f64::INFINITY)));
    for &(cluster_id, fraction) in report.curve.iter().flat_map(|point| &point.fractions) {
        priorities.entry(cluster_id).and_modify(|priority| *priority += fraction);
    }
    let mut cluster_ids: Vec<ClusterId> = priorities.keys().copied().collect();
    cluster_ids.sort_by(|first, second| priorities[second].total_cmp(&priorities[first]));
    let mut used_colors = BTreeSet::new();
    cluster_ids.retain(|id| used_colors.insert(id % PALETTE_SIZE));
    cluster_ids.sort_unstable();
    cluster_ids
}

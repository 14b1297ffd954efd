//! The charts that compare learners on one metric over time.

use super::axis::{AxisUnit, ChartAxis};
use super::color::ChartColor;
use super::definition::{Chart, ChartPlot};
use super::series::PlotSeries;
use super::time_series::{
    build_learner_series, build_learning_curve_plot, build_time_series_plot, iter_non_baselines,
};
use super::xy_plot::XyPlot;
use crate::evaluation::MetricsPoint;
use crate::report::{LearnerReport, Report, ResourceUsage};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A metric that can be charted over time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "`get_title_and_caption` defines each variant")]
pub enum ChartMetric {
    Accuracy,
    Abstention,
    LossBand,
    Steps,
    Kappa,
    TemporalKappa,
    ClassPrecision,
    ClassRecall,
    PeriodicTests,
    Rules,
    Memory,
    Speed,
    Seconds,
}

impl ChartMetric {
    /// Every metric, in display order.
    pub const ALL: [Self; 13] = [
        Self::Accuracy,
        Self::Abstention,
        Self::LossBand,
        Self::Steps,
        Self::Kappa,
        Self::TemporalKappa,
        Self::ClassPrecision,
        Self::ClassRecall,
        Self::PeriodicTests,
        Self::Rules,
        Self::Memory,
        Self::Speed,
        Self::Seconds,
    ];

    /// Returns the title and the caption of its chart.
    pub fn get_title_and_caption(self) -> (&'static str, &'static str) {
        match self {
            Self::Accuracy => (
                "Accuracy",
                "Right over all recent rows, taking the best guess where a learner abstains.",
            ),
            Self::Abstention => ("Abstention", "The share of recent rows that got no answer."),
            Self::LossBand => (
                "Loss band",
                "The paper's ζ: how much more often the first learner's answers are right than each other's. \
                 Below zero is what its readability costs.",
            ),
            Self::Steps => (
                "Classification steps",
                "The mean number of conditions that a person must read to check an answer.",
            ),
            Self::Kappa => {
                ("Kappa", "0 is guessing at random with the same class shares, and 1 is perfect.")
            }
            Self::TemporalKappa => {
                ("Temporal kappa", "0 is repeating the previous label, and 1 is perfect.")
            }
            Self::ClassPrecision => (
                "Precision by class",
                "Of the recent answers that named a class, the share that were right.",
            ),
            Self::ClassRecall => (
                "Recall by class",
                "Of the recent rows of a class, the share that were answered with it.",
            ),
            Self::PeriodicTests => (
                "Periodic holdout",
                "Accuracy on test rows that are never learned. Set the protocol's test-every to get these.",
            ),
            Self::Rules => ("Model size", "The number of rules, or of a tree's leaves."),
            Self::Memory => ("Memory", "The bytes that each learner holds."),
            Self::Speed => {
                ("Rows a second", "Predicting and learning, without reading, since the first row.")
            }
            Self::Seconds => {
                ("Learning time", "The seconds spent predicting and learning since the first row.")
            }
        }
    }
}

impl Chart {
    /// Returns the chart of `metric` over time. `resource_usage` has one curve for each learner of
    /// `report`. A per-class metric is that of `learner`.
    pub fn from_metric(
        metric: ChartMetric,
        report: &Report,
        resource_usage: &[Vec<ResourceUsage>],
        learner: &LearnerReport,
    ) -> Self {
        let (title, caption) = metric.get_title_and_caption();
        let build_axis = |unit| ChartAxis::new(title, unit, &[0.0]);
        let plot_curves = |unit, get_value| {
            build_learning_curve_plot(
                report,
                build_axis(unit),
                iter_non_baselines(report),
                get_value,
            )
        };
        let plot_usage = |get_value| {
            build_resource_plot(report, build_axis(AxisUnit::Number), resource_usage, get_value)
        };
        let plot = match metric {
            ChartMetric::Accuracy => {
                let (y_axis, learners) =
                    (build_accuracy_axis(), report.learners.iter().enumerate());
                build_learning_curve_plot(report, y_axis, learners, |point| point.accuracy)
            }
            ChartMetric::Abstention => plot_curves(AxisUnit::Fraction, |point| point.abstain_rate),
            ChartMetric::LossBand => {
                // The loss band is relative to the first learner, whose own is always zero.
                let learners = iter_non_baselines(report).filter(|&(index, _)| index > 0);
                let y_axis = build_axis(AxisUnit::Fraction);
                build_learning_curve_plot(report, y_axis, learners, |point| point.loss_band)
            }
            ChartMetric::Steps => plot_curves(AxisUnit::Number, |point| point.mean_condition_count),
            ChartMetric::Kappa => plot_curves(AxisUnit::Number, |point| point.kappa),
            ChartMetric::TemporalKappa => {
                plot_curves(AxisUnit::Number, |point| point.temporal_kappa)
            }
            ChartMetric::ClassPrecision => {
                build_class_plot(report, learner, |point| &point.precision)
            }
            ChartMetric::ClassRecall => build_class_plot(report, learner, |point| &point.recall),
            ChartMetric::PeriodicTests => build_periodic_test_plot(report),
            ChartMetric::Rules => plot_usage(|point| Some(point.rule_count as f64)),
            ChartMetric::Memory => plot_usage(|point| Some(point.bytes as f64)),
            ChartMetric::Speed => plot_usage(|point| point.rows_per_second),
            ChartMetric::Seconds => plot_usage(|point| Some(point.seconds)),
        };
        let id = format!("measure-{}", title.to_lowercase().replace(' ', "-"));
        Self::new(&id, title, caption, ChartPlot::Xy(plot))
    }
}

fn build_accuracy_axis() -> ChartAxis {
    ChartAxis::new("Accuracy", AxisUnit::Fraction, &[1.0])
}

fn build_resource_plot(
    report: &Report,
    y_axis: ChartAxis,
    resource_usage: &[Vec<ResourceUsage>],
    get_value: fn(&ResourceUsage) -> Option<f64>,
) -> XyPlot {
    let series = iter_non_baselines(report).filter_map(|(learner_index, learner)| {
        let curve = resource_usage.get(learner_index)?;
        let points = curve.iter().map(|point| (point.row as f64, get_value(point)));
        Some(build_learner_series(learner_index, learner, points))
    });
    build_time_series_plot(report.streamed_row_count, &report.drifts, y_axis, series)
}

/// Returns one series for each class that the last point of the curve of `learner` has a value for.
fn build_class_plot(
    report: &Report,
    learner: &LearnerReport,
    get_class_values: fn(&MetricsPoint) -> &[Option<f64>],
) -> XyPlot {
    let class_count = learner.curve.last().map_or(0, |point| get_class_values(point).len());
    let series = report.classes.iter().take(class_count).enumerate().map(|(class_index, name)| {
        let points = learner.curve.iter().map(|point| {
            (point.row as f64, get_class_values(point).get(class_index).copied().flatten())
        });
        PlotSeries::new(name, ChartColor::Class(class_index), points)
    });
    let y_axis = ChartAxis::new(&learner.name, AxisUnit::Fraction, &[1.0]);
    build_time_series_plot(report.streamed_row_count, &report.drifts, y_axis, series)
}

fn build_periodic_test_plot(report: &Report) -> XyPlot {
    let series = report.learners.iter().enumerate().map(|(learner_index, learner)| {
        let points = learner.periodic_tests.iter().map(|point| (point.row as f64, point.accuracy));
        build_learner_series(learner_index, learner, points)
    });
    build_time_series_plot(report.streamed_row_count, &report.drifts, build_accuracy_axis(), series)
}

//! The default charts of a classification run, and the charts of its rules.

use super::axis::{AxisUnit, ChartAxis};
use super::color::ChartColor;
use super::definition::{Chart, ChartPlot};
use super::lifetime_plot::{LifetimeBar, LifetimePlot};
use super::rule_bar_plot::{RuleBar, RuleBarPlot};
use super::series::{PlotSeries, SeriesStyle};
use super::time_series::{
    build_drift_annotations, build_learner_series, build_learning_curve_plot,
    build_time_series_plot, iter_non_baselines,
};
use super::xy_plot::XyPlot;
use crate::error::Result;
use crate::experiment::Experiment;
use crate::preprocessing::Order;
use crate::report::{
    LifetimeView, Report, RulePoint, RuleSetView, RuleView, build_report, list_rule_lifetimes,
};

/// More bars would be too thin to distinguish.
const MAX_LIFETIME_BARS: usize = 300;
const TENTATIVE_ACCURACY_TITLE: &str = "Right when it answers";
/// A light blue, which contrasts with the text colors of the other series in a rule's history.
const COVERAGE_COLOR: ChartColor = ChartColor::Series(5);

impl Chart {
    /// Returns the default charts. The rule lifetimes are those of the learner at `learner_index`.
    pub fn build_run_charts(experiment: &Experiment, learner_index: usize) -> Result<Vec<Self>> {
        let report = build_report(experiment);
        let mut charts = Self::build_metric_charts(&report);
        if report.order == Order::Time {
            let lifetimes = list_rule_lifetimes(experiment, learner_index, MAX_LIFETIME_BARS)?;
            charts.insert(charts.len() - 1, build_lifetime_chart(&report, lifetimes));
        }
        Ok(charts)
    }

    /// Returns the charts of every run that name no rule.
    pub fn build_metric_charts(report: &Report) -> Vec<Self> {
        let abstention = (report.order == Order::Time).then(|| build_abstention_chart(report));
        let charts = [
            Some(build_accuracy_chart(report)),
            abstention,
            Some(build_precision_coverage_chart(report)),
        ];
        charts.into_iter().flatten().collect()
    }

    /// Returns the chart of the enabled rules of `view`, with their first-match metrics.
    pub fn from_rules(view: &RuleSetView) -> Self {
        let build_bar = |(number, rule): (usize, &RuleView)| RuleBar {
            number,
            text: rule.text.clone(),
            color: if rule.is_abstaining {
                ChartColor::SecondaryText
            } else {
                ChartColor::Class(rule.class.into())
            },
            coverage: rule.first_match.and_then(|metrics| metrics.coverage),
            precision: rule.first_match.and_then(|metrics| metrics.precision),
        };
        let enabled_rules = (1..).zip(&view.rules).filter(|(_, rule)| !rule.is_disabled);
        let plot = RuleBarPlot { rules: enabled_rules.map(build_bar).collect() };
        let title = if view.is_edited { "The rules, as edited" } else { "The rules" };
        let caption = "The first rule that fits a row decides it. Coverage is the share of rows \
                       that a rule decides, and precision is how often it is right on them.";
        Self::new("rules", title, caption, ChartPlot::Rules(plot))
    }

    /// Returns the chart of one rule's metrics over time.
    pub fn from_rule_history(report: &Report, points: &[RulePoint]) -> Self {
        let build_series = |name, color, get_value: fn(&RulePoint) -> Option<f64>| {
            let points = points.iter().map(|point| (point.row as f64, get_value(point)));
            PlotSeries::new(name, color, points)
        };
        let series = [
            build_series("Precision", ChartColor::Text, |point| point.metrics.precision),
            build_series("Base rate", ChartColor::SecondaryText, |point| point.base_rate)
                .with_style(SeriesStyle::ThinLine),
            build_series("Coverage", COVERAGE_COLOR, |point| point.metrics.coverage),
        ];
        let y_axis = ChartAxis::new("Share", AxisUnit::Fraction, &[0.0, 1.0]);
        let plot =
            build_time_series_plot(report.streamed_row_count, &report.drifts, y_axis, series);
        let caption =
            "Measured on the rows that the rule decided, before it had seen their labels.";
        Self::new("rule-record", "This rule over time", caption, ChartPlot::Xy(plot))
    }
}

fn build_accuracy_chart(report: &Report) -> Chart {
    let y_axis = ChartAxis::new(TENTATIVE_ACCURACY_TITLE, AxisUnit::Fraction, &[1.0]);
    let learners = report.learners.iter().enumerate();
    let plot =
        build_learning_curve_plot(report, y_axis, learners, |point| point.tentative_accuracy);
    let caption = "Over the most recent rows, each predicted before its label was learned. \
                   Thin lines are baselines, which look at no column.";
    Chart::new("accuracy", TENTATIVE_ACCURACY_TITLE, caption, ChartPlot::Xy(plot))
}

fn build_abstention_chart(report: &Report) -> Chart {
    let y_axis = ChartAxis::new("Rows not answered", AxisUnit::Fraction, &[0.0]);
    let learners = iter_non_baselines(report);
    let plot = build_learning_curve_plot(report, y_axis, learners, |point| point.abstain_rate);
    let caption = "The share of recent rows that got no answer. \
                   A spike is a sign that the data has changed.";
    Chart::new("abstention", "How often it abstains", caption, ChartPlot::Xy(plot))
}

fn build_lifetime_chart(report: &Report, lifetimes: Vec<LifetimeView>) -> Chart {
    let build_bar = |lifetime: LifetimeView| LifetimeBar {
        text: lifetime.text,
        class_index: lifetime.class.into(),
        start_row: lifetime.added_at,
        end_row: lifetime.removed_at,
    };
    let plot = LifetimePlot {
        x_axis: ChartAxis::from_row_count(report.streamed_row_count),
        current_row: report.streamed_row_count,
        class_names: report.classes.clone(),
        bars: lifetimes.into_iter().map(build_bar).collect(),
        annotations: build_drift_annotations(&report.drifts),
    };
    let caption = "Each bar is one rule, from its birth to its retirement. \
                   Of very many, the busiest are drawn.";
    Chart::new("lifetimes", "The lives of the rules", caption, ChartPlot::Lifetimes(plot))
}

fn build_precision_coverage_chart(report: &Report) -> Chart {
    let series = iter_non_baselines(report).map(|(learner_index, learner)| {
        let curve = &learner.precision_coverage_curve;
        let points = curve.iter().map(|point| (point.coverage, Some(point.precision)));
        let style = if curve.len() == 1 { SeriesStyle::LargeDots } else { SeriesStyle::Line };
        build_learner_series(learner_index, learner, points).with_style(style)
    });
    let plot = XyPlot {
        x_axis: ChartAxis::new("Share of rows answered", AxisUnit::Fraction, &[0.0, 1.0]),
        y_axis: ChartAxis::new(TENTATIVE_ACCURACY_TITLE, AxisUnit::Fraction, &[1.0]),
        series: series.collect(),
        annotations: Vec::new(),
    };
    let caption = "What a learner would have scored, while it learned, by giving only its surest \
                   answers. Higher and further right is better.";
    Chart::new("trade-off", "Precision against share answered", caption, ChartPlot::Xy(plot))
}

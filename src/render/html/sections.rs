//! The sections of the report. A section without content renders as an empty string.

use super::markup::{
    render_definition_list, render_element, render_figure, render_paragraph, render_table,
    render_text_element,
};
use crate::experiment::Setup;
use crate::formatting::{
    format_count, format_interval, format_optional_percent, format_percent, format_plural,
};
use crate::generators::StreamSetup;
use crate::preprocessing::{ColumnRole, Order};
use crate::render::chart::Chart;
use crate::report::{Headline, LearnerReport, Report, RuleSetView, RuleView, build_headline};
use crate::settings::ComponentConfig;

/// A tree can have thousands of rules, which only an export lists in full.
const MAX_LISTED_RULES: usize = 200;

pub fn render_introduction(report: &Report, learner: &LearnerReport, source_name: &str) -> String {
    let rows = format_plural(report.row_count, "labelled row");
    render_paragraph(&format!("{}, on {rows}. Data: {source_name}.", learner.name))
}

/// Renders the headline of `learner`, and one sentence on the rows that it was measured on.
pub fn render_headline(report: &Report, learner: &LearnerReport) -> String {
    let Headline { items, method, notices } = build_headline(report, learner);
    let definitions = items.into_iter().map(|item| (item.label, [item.value, item.detail]));
    let notices =
        notices.iter().map(|notice| render_element("p", &render_text_element("strong", notice)));
    render_definition_list("headline", definitions)
        + &render_paragraph(&method)
        + &notices.collect::<String>()
}

pub fn render_warnings(report: &Report) -> String {
    // The stop reason itself is omitted, because it can quote a cell.
    let stop_message = report.stop_reason.as_ref().map(|_| "The run ended before its rows did.");
    let messages = report.warnings.iter().map(|warning| warning.message.as_str());
    let items: String = (stop_message.into_iter().chain(messages))
        .map(|message| render_text_element("li", message))
        .collect();
    if items.is_empty() { items } else { render_element("ul", &items) }
}

pub fn render_rules(view: &RuleSetView) -> String {
    let mut markup = render_paragraph(&format_rule_guide(view)) + &render_rule_table(view);
    if view.rule_count > MAX_LISTED_RULES {
        markup += &render_paragraph(&format!(
            "These are the first {MAX_LISTED_RULES} of {} rules. An export has them all.",
            format_count(view.rule_count as u64)
        ));
    }
    markup
}

fn format_rule_guide(view: &RuleSetView) -> String {
    let edit_notice =
        if view.is_edited { " These rules were edited after they were learned." } else { "" };
    format!(
        "Read from the top: the first rule that fits a row decides. {}{edit_notice} {}",
        view.origin, view.basis_text
    )
}

fn render_rule_table(view: &RuleSetView) -> String {
    let has_recurrence = view.rules.iter().any(|rule| rule.recurrence_count.is_some());
    let mut header = vec![
        "No.",
        "Rule",
        "Rows decided",
        "Right",
        "Likely range",
        "Its class in all rows",
        "Of its class, caught",
    ];
    header.extend(has_recurrence.then_some("Found again in folds"));
    let build_row = |(number, rule): (usize, &RuleView)| {
        let metrics = rule.first_match;
        let mut cells = vec![
            number.to_string(),
            rule.text.clone(),
            metrics.map_or_default(|metrics| format_count(metrics.row_count)),
            format_optional_percent(metrics.and_then(|metrics| metrics.precision)),
            format_interval(metrics.and_then(|metrics| metrics.interval)),
            format_optional_percent(rule.base_rate),
            format_optional_percent(metrics.and_then(|metrics| metrics.recall)),
        ];
        if has_recurrence {
            let format_recurrence = |count| format!("{count} of {}", view.resample_count);
            cells.push(rule.recurrence_count.map_or_default(format_recurrence));
        }
        cells
    };
    let enabled_rules = (1..).zip(&view.rules).filter(|(_, rule)| !rule.is_disabled);
    render_table(&header, 2, enabled_rules.take(MAX_LISTED_RULES).map(build_row))
}

pub fn render_comparison(report: &Report) -> String {
    if report.learners.len() < 2 {
        return String::new();
    }
    let header =
        ["Learner", "Right when it answers", "No answer", "Right if made to guess", "Rules"];
    let rows = report.learners.iter().map(|learner| {
        let metrics = learner.get_comparison_metrics();
        vec![
            learner.name.clone(),
            format_optional_percent(metrics.tentative_accuracy),
            format_optional_percent(metrics.abstain_rate),
            format_optional_percent(metrics.accuracy),
            format_count(learner.rule_count),
        ]
    });
    render_table(&header, 1, rows)
}

pub fn render_charts(charts: &[Chart]) -> String {
    charts.iter().map(|chart| render_figure(&chart.format_description(), &chart.to_svg())).collect()
}

pub fn render_setup(report: &Report, setup: &Setup) -> String {
    let format_columns = |role| {
        let columns = report.columns.iter().filter(|column| column.role == role);
        columns.map(|column| column.name.as_str()).collect::<Vec<_>>().join(", ")
    };
    let format_configs = |configs: &[ComponentConfig]| {
        configs.iter().map(ComponentConfig::to_string).collect::<Vec<_>>().join("; ")
    };
    let row_order = match report.order {
        Order::Time => "In time order".into(),
        Order::None if setup.holdout > 0.0 => {
            format!("A table, with {} held out; seed {}", format_percent(setup.holdout), setup.seed)
        }
        Order::None => format!("A table; seed {}", setup.seed),
    };
    let protocol_settings: Vec<String> =
        report.protocol.iter().map(|(name, value)| format!("{name}={value}")).collect();
    let entries = [
        ("Label", report.target.clone()),
        ("Rows", row_order),
        ("Generator", setup.stream.as_ref().map_or_default(format_stream)),
        ("Columns learned from", format_columns(ColumnRole::Feature)),
        ("Columns left out", format_columns(ColumnRole::Ignored)),
        ("Rules for", setup.explain.clone().unwrap_or_default()),
        ("Learners", format_configs(&setup.learners)),
        ("Drift detectors", format_configs(&setup.detectors)),
        ("Protocol", protocol_settings.join(", ")),
    ];
    let entries = entries.into_iter().filter(|(_, value)| !value.is_empty());
    render_definition_list("setup", entries.map(|(term, value)| (term, [value])))
}

fn format_stream(stream: &StreamSetup) -> String {
    let drifts: String = (stream.drifts.iter())
        .map(|drift| format!("; drift at row {}", format_count(drift.row)))
        .collect();
    format!("{}; seed {}{drifts}", stream.generator, stream.seed)
}

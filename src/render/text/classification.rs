//! The summary of a classification run.

use super::rule_set::format_rule_set;
use super::table::format_table;
use super::warning::format_warnings;
use crate::evaluation::{DetectorMetrics, DriftAlarm};
use crate::formatting::{format_count, format_optional_percent, format_plural};
use crate::report::{Headline, LearnerReport, Report, build_headline};

/// The maximum number of a learner's newest alarms that are listed.
const MAX_LISTED_ALARMS: usize = 8;

/// Formats the warnings of `report`, its first learner's headline and rules, the comparison of all
/// learners, and their drift alarms.
pub fn format_report(report: &Report) -> String {
    let row_count = format_plural(report.row_count, "labelled row");
    let mut sections = vec![format!("{row_count}. The label is \"{}\".", report.target)];
    sections.extend(format_warnings(&report.warnings));
    if let Some(learner) = report.learners.first() {
        sections.push(format_headline(&learner.name, &build_headline(report, learner)));
        if let Some(rule_set) = &learner.final_rules {
            sections.push(format_rule_set(rule_set, report.explained_class.is_some()));
        }
    }
    sections.push(format_comparison(&report.learners));
    sections.extend(report.learners.iter().filter_map(format_drift_detection));
    sections.join("\n\n")
}

/// Formats `learner_name`, then one line for each item of `headline`, in aligned columns.
fn format_headline(learner_name: &str, Headline { items, method, notices }: &Headline) -> String {
    let label_width = items.iter().map(|item| item.label.chars().count()).max().unwrap_or(0);
    let value_width = items.iter().map(|item| item.value.chars().count()).max().unwrap_or(0);
    let mut lines = vec![learner_name.to_string()];
    lines.extend(items.iter().map(|item| {
        format!("  {:label_width$}  {:>value_width$}  {}", item.label, item.value, item.detail)
    }));
    lines.push(format!("  {method}"));
    lines.extend(notices.iter().map(|notice| format!("  Caution: {notice}")));
    lines.join("\n")
}

fn format_comparison(learners: &[LearnerReport]) -> String {
    let has_holdout = learners.iter().any(|learner| learner.holdout.is_some());
    let protocol = if has_holdout { "On unseen rows" } else { "Test, then train" };
    let header =
        [protocol, "Accuracy", "Balanced", "Answers right", "Abstains", "Rules", "Seconds"];
    let rows = learners.iter().map(|learner| {
        let metrics = learner.get_comparison_metrics();
        let total_seconds = learner.seconds + learner.final_fit.map_or(0.0, |fit| fit.seconds);
        [
            learner.name.clone(),
            format_optional_percent(metrics.accuracy),
            format_optional_percent(metrics.balanced_accuracy),
            format_optional_percent(metrics.tentative_accuracy),
            format_optional_percent(metrics.abstain_rate),
            format_count(learner.rule_count),
            format!("{total_seconds:.2}"),
        ]
    });
    format_table(header, rows)
}

/// Formats the alarms and the detector metrics of `learner`. Returns `None` if it has neither.
fn format_drift_detection(learner: &LearnerReport) -> Option<String> {
    let mut lines = Vec::from_iter(format_alarms(&learner.alarms));
    lines.extend(learner.detectors.iter().map(format_detector_metrics));
    (!lines.is_empty()).then(|| format!("{}\n  {}", learner.name, lines.join("\n  ")))
}

fn format_alarms(alarms: &[DriftAlarm]) -> Option<String> {
    let newest_alarms: Vec<String> = alarms[alarms.len().saturating_sub(MAX_LISTED_ALARMS)..]
        .iter()
        .map(|alarm| format!("{} at row {}", alarm.detector, format_count(alarm.row)))
        .collect();
    let alarm_count = format_count(alarms.len() as u64);
    (!alarms.is_empty())
        .then(|| format!("alarms: {alarm_count}, ending with {}", newest_alarms.join("; ")))
}

fn format_detector_metrics(metrics: &DetectorMetrics) -> String {
    format!(
        "{}: found {}, missed {}, false alarms {}{}",
        metrics.detector,
        format_count(metrics.detected_count),
        format_count(metrics.missed_count),
        format_count(metrics.false_alarm_count),
        metrics.mean_delay.map_or_default(|delay| format!(", mean delay {delay:.0} rows"))
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::experiment::Setup;
    use crate::generators::StreamSetup;
    use crate::report::build_report;
    use crate::runner::Runner;

    #[test]
    fn displays_every_headline_item_below_learner_name() {
        let stream = StreamSetup { row_count: 500, ..StreamSetup::from_name("stagger").unwrap() };
        let setup = Setup { stream: Some(stream), ..Setup::default() };
        let mut runner: Runner = Runner::new(setup, None).unwrap();
        runner.run_to_end();
        let report = build_report(runner.get_experiment());
        let learner = &report.learners[0];

        let text = format_report(&report);
        let mut lines = text.lines().skip_while(|&line| line != learner.name).skip(1);
        for item in build_headline(&report, learner).items {
            let value = lines.next().unwrap().trim().strip_circumfix(item.label, &*item.detail);
            assert_eq!(value.map(str::trim), Some(&*item.value), "{text}");
        }
    }
}

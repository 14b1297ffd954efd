//! The summary of a clustering run.

use super::warning::format_warnings;
use crate::formatting::{format_count, format_optional_percent, format_percent, format_plural};
use crate::report::{ClusterReport, ClusterView, TransitionView, build_cluster_headline};

/// The maximum number of the newest transitions that are listed.
const MAX_LISTED_TRANSITIONS: usize = 20;

/// Formats the headline, the clusters, the newest transitions and the warnings of `report`.
pub fn format_cluster_report(report: &ClusterReport) -> String {
    let mut sections = vec![format_overview(report)];
    if report.clusters.len() > 1 {
        sections.extend(report.clusters.iter().map(format_cluster));
    }
    if !report.transitions.is_empty() {
        sections.push(format_transitions(&report.transitions));
    }
    sections.extend(format_warnings(&report.warnings));
    sections.join("\n\n")
}

fn format_overview(report: &ClusterReport) -> String {
    let items = build_cluster_headline(report).into_iter();
    let mut lines: Vec<String> =
        items.map(|item| format!("{}: {}. {}.", item.label, item.value, item.detail)).collect();
    if report.clusters.len() == 1 {
        lines.push("No separate groups. Use --clusters N to divide the rows regardless.".into());
    }
    lines.join("\n")
}

fn format_cluster(cluster: &ClusterView) -> String {
    let mut heading = format!("{}: {} of rows", cluster.name, format_percent(cluster.fraction));
    if let Some((label, fraction)) = &cluster.label {
        heading += &format!(", {} of them \"{label}\"", format_percent(*fraction));
    }
    let mut lines = vec![heading];
    for (index, rule) in cluster.rules.iter().enumerate() {
        let keyword = if index == 0 { "IF" } else { "OR" };
        lines.push(format!("  {keyword} {}", rule.conditions.join(" AND ")));
        lines.push(format!(
            "     describes {} of the group, and is right {} of the time",
            format_optional_percent(rule.metrics.recall),
            format_optional_percent(rule.metrics.precision)
        ));
    }
    if cluster.rules.is_empty() {
        lines.push("  No short rule sets it apart.".into());
    }
    lines.join("\n")
}

fn format_transitions(transitions: &[TransitionView]) -> String {
    let omitted_count = transitions.len().saturating_sub(MAX_LISTED_TRANSITIONS);
    let mut lines = vec!["Changes".to_string()];
    if omitted_count > 0 {
        let omitted = format_plural(omitted_count as u64, "earlier change");
        lines.push(format!("  Use --json to see {omitted}."));
    }
    for view in &transitions[omitted_count..] {
        lines.push(format!("  Row {}: {}", format_count(view.transition.row), view.text));
    }
    lines.join("\n")
}

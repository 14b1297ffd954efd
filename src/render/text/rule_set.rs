//! A learner's final rules, with their metrics.

use crate::formatting::{format_count, format_optional_percent};
use crate::report::{RuleMetrics, RuleSetView, RuleView};

/// The maximum number of rules that are listed. An export has all of them.
const MAX_LISTED_RULES: usize = 64;

/// Formats the origin of `rule_set`, then each rule with its metrics. These include the lift and
/// the recall if the run `has_explained_class`.
pub fn format_rule_set(rule_set: &RuleSetView, has_explained_class: bool) -> String {
    let match_order = if rule_set.is_ordered {
        "A rule sees only the rows that earlier rules leave."
    } else {
        "The first rule that covers a row answers."
    };
    let mut lines = vec![format!("{} {match_order}", rule_set.origin), rule_set.basis_text.clone()];
    for (number, rule) in (1..=MAX_LISTED_RULES).zip(&rule_set.rules) {
        let metrics = format_rule_metrics(rule, rule_set.resample_count, has_explained_class);
        lines.push(format!("{number:>3}. {}\n       {metrics}", rule.text));
    }
    if rule_set.rule_count > MAX_LISTED_RULES {
        let omitted_count = format_count((rule_set.rule_count - MAX_LISTED_RULES) as u64);
        lines.push(format!("and {omitted_count} more. Use --save, then export, to see them all."));
    }
    lines.join("\n")
}

fn format_rule_metrics(rule: &RuleView, resample_count: u32, has_explained_class: bool) -> String {
    let Some(first_match) = rule.first_match.filter(|metrics| metrics.row_count > 0) else {
        return "decides none of these rows".into();
    };
    let mut clauses = vec![format!(
        "{} ({} of {})",
        format_precision_and_coverage(first_match),
        format_count(first_match.correct_count),
        format_count(first_match.row_count)
    )];
    if has_explained_class && let Some(lift) = first_match.lift {
        let recall = format_optional_percent(first_match.recall);
        clauses.push(format!("lift {lift:.1}, catches {recall}"));
    }
    if let Some(standalone) = rule.standalone
        && standalone.row_count != first_match.row_count
        && !rule.conditions.is_empty()
    {
        clauses.push(format!("alone, {}", format_precision_and_coverage(standalone)));
    }
    if let Some(recurrence_count) = rule.recurrence_count {
        clauses.push(format!("found in {recurrence_count} of {resample_count} folds"));
    }
    clauses.join("; ")
}

fn format_precision_and_coverage(metrics: RuleMetrics) -> String {
    let [precision, coverage] = [metrics.precision, metrics.coverage].map(format_optional_percent);
    format!("{precision} right on {coverage} of rows")
}

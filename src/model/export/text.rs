//! The plain text export.

use super::rule_document::RuleDocument;
use crate::formatting::{format_count, format_percent};
use crate::rules::{Rule, RuleScore, format_name};

/// Returns a heading, then each rule of `document` with its score.
pub fn export_text(document: &RuleDocument) -> String {
    let mut lines = vec![format_heading(document)];
    lines.extend(document.get_edited_notice().map(String::from));
    lines.push(describe_match_order(&document.rule_set.rules).into());

    let number_width = document.rule_numbers.last().map_or(0, |number| number.to_string().len());
    for (number, rule, score) in document.iter_rules() {
        lines.push(format!("\n{number:>number_width$}. {}", rule.format_text(&document.schema)));
        if let Some(score) = score {
            let score_text = format_rule_score(score, rule.is_abstaining);
            lines.push(format!("{:number_width$}  {score_text}", ""));
        }
    }
    lines.join("\n") + "\n"
}

fn format_heading(document: &RuleDocument) -> String {
    let target_name = document.schema.target.as_ref().map_or("the label", |target| &target.column);
    let training_rows = (document.rule_set.training_row_count)
        .map_or_default(|row_count| format!(" from its last {} rows", format_count(row_count)));
    format!(
        "Rules for {}, learned by {}{training_rows}.",
        format_name(target_name, false),
        document.learner_id
    )
}

fn describe_match_order(rules: &[Rule]) -> &'static str {
    if rules.is_empty() {
        "There are no rules, so no row gets an answer."
    } else if rules.iter().any(|rule| rule.conditions.is_empty()) {
        "Read from the top: the first rule that fits a row decides."
    } else {
        "Read from the top: the first rule that fits a row decides. If none fits, there is no answer."
    }
}

fn format_rule_score(score: RuleScore, is_abstaining: bool) -> String {
    let RuleScore { first_match, baseline, .. } = score;
    let total_count = format_count(baseline.row_count);
    let (Some(precision), Some(coverage)) =
        (first_match.compute_precision(), first_match.compute_coverage(baseline))
    else {
        return format!("Decides none of the {total_count} rows checked.");
    };
    format!(
        "Decides {} of {total_count} rows checked ({}), and {} right on {} of them.",
        format_count(first_match.row_count),
        format_percent(coverage),
        if is_abstaining { "its withheld guess is" } else { "is" },
        format_percent(precision),
    )
}

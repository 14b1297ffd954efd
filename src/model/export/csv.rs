//! The CSV export, with one row per rule.

use super::rule_document::RuleDocument;
use crate::error::Result;
use crate::formatting::round_fraction;
use crate::output::CsvWriter;
use crate::rules::{CoverageCounts, RuleScore};

const RULE_COLUMNS: [&str; 5] = ["rule", "conditions", "class", "abstains", "confidence"];
const SCORE_COLUMNS: [&str; 9] = [
    "rows",
    "right",
    "precision",
    "coverage",
    "rows_alone",
    "right_alone",
    "precision_alone",
    "coverage_alone",
    "base_rate",
];
/// The number that [`CsvWriter::write_number`] writes as an empty cell.
const EMPTY_CELL: f64 = f64::NAN;

/// Returns the rules of `document` and their scores as CSV.
pub fn export_csv(document: &RuleDocument) -> Result<String> {
    let mut writer = CsvWriter::new(Vec::new());
    writer.write_row(RULE_COLUMNS.iter().chain(&SCORE_COLUMNS).chain(&["note"]))?;
    for (number, rule, score) in document.iter_rules() {
        let conditions = if rule.conditions.is_empty() {
            "OTHERWISE".into()
        } else {
            rule.format_conditions(&document.schema)
        };
        writer
            .write_number(number.into())
            .write_text(&conditions)
            .write_text(document.schema.get_class_name(rule.class))
            .write_text(if rule.is_abstaining { "yes" } else { "no" })
            .write_number(round_fraction(rule.confidence.into()));
        for cell in score.map_or(vec![EMPTY_CELL; SCORE_COLUMNS.len()], compute_score_cells) {
            writer.write_number(cell);
        }
        writer.write_text(document.get_edited_notice().unwrap_or_default()).end_row()?;
    }
    Ok(String::from_utf8_lossy_owned(writer.finish()?))
}

/// Returns the cells of [`SCORE_COLUMNS`].
fn compute_score_cells(RuleScore { first_match, standalone, baseline }: RuleScore) -> Vec<f64> {
    let round_cell = |fraction: Option<f64>| fraction.map_or(EMPTY_CELL, round_fraction);
    let compute_cells = |counts: CoverageCounts| {
        [
            counts.row_count as f64,
            counts.correct_count as f64,
            round_cell(counts.compute_precision()),
            round_cell(counts.compute_coverage(baseline)),
        ]
    };
    let base_rate = round_cell(baseline.compute_precision());
    [first_match, standalone].into_iter().flat_map(compute_cells).chain([base_rate]).collect()
}

//! The warnings that follow from the rows read so far.

use super::class_counts::{count_non_empty_classes, find_rare_class};
use super::encoding::{FeatureParser, MAX_CATEGORIES, OVERFLOW_CATEGORY, RecordEncoder};
use super::file_setup::FileSetup;
use super::remedy::Remedy;
use super::resumed_classes::build_new_class_warning;
use super::warning::{Warning, WarningKind};
use crate::data::Schema;
use crate::formatting::{format_count, quote_text};
use crate::input::{CellDiagnostic, TableReader, is_date};

/// With fewer labeled rows, few rules can be distinguished from chance.
const MIN_LABELED_ROWS: u64 = 100;

/// The smallest percentage that one decimal can show.
const MIN_DISPLAYED_PERCENT: f64 = 0.1;

/// Returns the warnings about rejected rows, and about the cells that `encoder` has read.
pub fn collect_read_warnings(
    table: &TableReader,
    encoder: &RecordEncoder,
    setup: &FileSetup,
) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let (column_names, rejected_rows) = (table.get_column_names(), table.get_rejected_rows());
    if rejected_rows.get_row_count() > 0 {
        let message = format!(
            "{} left out for not fitting the table of {} columns ({}).",
            format_row_count_clause(rejected_rows.get_row_count()),
            column_names.len(),
            rejected_rows.format_lines()
        );
        warnings.push(Warning::new(WarningKind::Malformed, message));
    }
    for parser in encoder.feature_parsers.iter().chain(&encoder.label_parser) {
        warnings.extend(collect_parser_warnings(parser, &column_names[parser.column_index], setup));
    }
    // The features of one date column have identical warnings.
    warnings.dedup();
    warnings
}

fn collect_parser_warnings(
    parser: &FeatureParser,
    column: &str,
    setup: &FileSetup,
) -> Vec<Warning> {
    let name = quote_text(column);
    let mut warnings = Vec::new();
    let mut add_warning = |kind, cell: &CellDiagnostic, message: String, remedy: Option<Remedy>| {
        let warning = Warning::new(kind, message).with_column(column);
        warnings.push(warning.with_example(cell).with_remedies(remedy));
    };
    if let Some(cell) = &parser.first_value {
        let (kind, remedy) = match parser.is_nominal() {
            true if is_date(&cell.text) => ("categories", Remedy::parse_as_date(setup, column)),
            true => ("categories", Remedy::parse_as_numeric(setup, column)),
            false => ("numbers", Remedy::parse_as_nominal(setup, column)),
        };
        let line = cell.line_number;
        let message =
            format!("{name} is blank until line {line}, and is read as {kind} from there.");
        add_warning(WarningKind::Type, cell, message, Some(remedy));
    }
    if let Some(cell) = &parser.parse_failure {
        let message = cell.format_parse_failure(column, parser.is_date_part());
        add_warning(
            WarningKind::Type,
            cell,
            message,
            Some(Remedy::parse_as_nominal(setup, column)),
        );
    }
    if let Some(cell) = &parser.zero_padded_integer
        && !setup.numeric.iter().any(|numeric_column| numeric_column == column)
    {
        let message = format!(
            "{name} is read as numbers, so the code on line {} lost its leading zeros.",
            cell.line_number
        );
        add_warning(
            WarningKind::Type,
            cell,
            message,
            Some(Remedy::parse_as_nominal(setup, column)),
        );
    }
    if let Some(cell) = &parser.merged_category {
        let message = format!(
            "In {name}, spellings that differ only in case or form are merged into one value, \
             first on line {}.",
            cell.line_number
        );
        add_warning(WarningKind::Merged, cell, message, None);
    }
    if let Some(cell) = &parser.overflowed_category {
        let message = format!(
            "{name} has too many categories to keep apart ({} at most), \
             so new ones from line {} on are pooled as \"{OVERFLOW_CATEGORY}\".",
            format_count(MAX_CATEGORIES as u64),
            cell.line_number
        );
        add_warning(WarningKind::Pooled, cell, message, Some(Remedy::ignore_column(setup, column)));
    }
    warnings
}

/// Returns the warnings about missing labels, too little data and a rare class.
///
/// `row_count` includes unlabeled rows. `is_complete` is whether the counts cover the whole file.
/// `saved_class_count` is that of the saved run, if the file resumes one.
pub fn collect_class_warnings(
    class_counts: &[u64],
    row_count: u64,
    is_complete: bool,
    saved_class_count: Option<usize>,
    schema: &Schema,
) -> Vec<Warning> {
    let Some(target) = &schema.target else { return Vec::new() };
    let name = quote_text(&target.column);
    let labeled_count: u64 = class_counts.iter().sum();
    // A resumed run has also learned from earlier files, so this one can be short.
    let is_all_data = is_complete && saved_class_count.is_none();
    let mut warnings =
        Vec::from_iter(saved_class_count.and_then(|count| build_new_class_warning(target, count)));
    let mut add_warning = |kind, message: String| {
        warnings.push(Warning::new(kind, message).with_column(&target.column));
    };
    if row_count > labeled_count {
        let clause = format_row_count_clause(row_count - labeled_count);
        let message = format!("{clause} blank in {name}, and so not scored or learned.");
        add_warning(WarningKind::Unlabeled, message);
    }
    if is_all_data && count_non_empty_classes(class_counts) == 1 {
        let message = format!("Every row has the same {name}, so there is nothing to tell apart.");
        add_warning(WarningKind::LittleToLearn, message);
    } else if is_all_data && labeled_count < MIN_LABELED_ROWS {
        let message =
            format!("There is little to learn from so few labelled rows ({labeled_count}).");
        add_warning(WarningKind::LittleToLearn, message);
    }
    if let Some(class) = find_rare_class(class_counts) {
        let percent = 100.0 * class_counts[class] as f64 / labeled_count as f64;
        let amount = if percent < MIN_DISPLAYED_PERCENT {
            format!("under {MIN_DISPLAYED_PERCENT}%")
        } else {
            format!("only {percent:.1}%")
        };
        let scope = match (is_complete, is_all_data) {
            (_, true) => "rows".into(),
            (true, _) => "rows of this file".into(),
            _ => format!("first {} labelled rows (an estimate)", format_count(labeled_count)),
        };
        let message = format!(
            "The class {} has {amount} of the {scope}, so a high accuracy can miss it altogether.",
            quote_text(&schema.get_class_names()[class]),
        );
        add_warning(WarningKind::RareClass, message);
    }
    warnings
}

fn format_row_count_clause(row_count: u64) -> String {
    if row_count == 1 { "1 row was".into() } else { format!("{row_count} rows were") }
}

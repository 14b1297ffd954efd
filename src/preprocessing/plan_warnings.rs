//! The warnings that follow from a file's sample, before the run.

use super::column_info::ColumnRole;
use super::file_setup::Order;
use super::leakage::LeakageKind;
use super::plan::PreprocessingPlan;
use super::remedy::Remedy;
use super::warning::{Warning, WarningKind};
use crate::formatting::quote_text;
use crate::input::ColumnType;

/// Returns the warning that `column` leaks the label.
pub fn build_leakage_warning(plan: &PreprocessingPlan, leak: LeakageKind, column: &str) -> Warning {
    let name = quote_text(column);
    let finding = match leak {
        LeakageKind::LabelCopy => format!("{name} is the label under other names"),
        LeakageKind::PredictiveValues => format!("{name} all but settles the label"),
        LeakageKind::PredictiveNulls => {
            format!("Whether {name} is blank all but settles the label")
        }
        LeakageKind::ClassIndicator(class) => {
            let class_name = quote_text(plan.schema.get_class_name(class));
            format!("Some values of {name} always mean the class {class_name}")
        }
    };
    let is_confirmable = leak != LeakageKind::LabelCopy;
    Warning::new(WarningKind::Leak, format!("{finding}. Was this known before the label?"))
        .with_column(column)
        .with_remedies([Remedy::ignore_column(&plan.setup, column)])
        .with_remedies(is_confirmable.then(|| Remedy::keep_column(&plan.setup, column)))
}

/// Returns the warnings about the row order, the header, the encoding and the column types.
pub fn collect_plan_warnings(plan: &PreprocessingPlan) -> Vec<Warning> {
    let mut warnings = Vec::from_iter(build_sorted_warning(plan));
    if !plan.table.has_header() {
        let message = "The file has no header, so its columns are named by their positions.";
        warnings.push(Warning::new(WarningKind::Header, message));
    }
    if let Some(lines) = plan.table.format_skipped_lines() {
        let message = format!("Titles, comments or units on {lines} were passed over.");
        warnings.push(Warning::new(WarningKind::Header, message));
    }
    let non_utf8_cells = plan.profiles.iter().filter_map(|profile| profile.non_utf8_text.as_ref());
    if let Some(line_number) = non_utf8_cells.map(|cell| cell.line_number).min() {
        let message = format!(
            "Line {line_number} is not UTF-8, so such text is read as Windows-1252: \
             if letters look wrong, save the file as \"CSV UTF-8\"."
        );
        warnings.push(Warning::new(WarningKind::Encoding, message));
    }
    if plan.schema.features.is_empty() {
        let message = "No column is left to learn from, so use at least one besides the label.";
        warnings.push(Warning::new(WarningKind::LittleToLearn, message).into_blocking());
    }
    let used_columns =
        (0..plan.roles.len()).filter(|&index| plan.roles[index] != ColumnRole::Ignored);
    warnings.extend(used_columns.filter_map(|index| build_column_warning(plan, index)));
    warnings
}

fn build_sorted_warning(plan: &PreprocessingPlan) -> Option<Warning> {
    let column = &plan.label_statistics.as_ref().filter(|label| label.is_sorted)?.target.column;
    if plan.row_order.sort_order.is_some_and(|order| order.time_column.is_some()) {
        // Sorting by time can interleave the classes.
        return None;
    }
    let name = quote_text(column);
    let warning = if plan.row_order.order == Order::Time {
        let message = format!(
            "All the rows of each class of {name} stand together, \
             so scores in this order say little."
        );
        Warning::new(WarningKind::Order, message).with_remedies([Remedy::set_order(Order::None)])
    } else {
        let message = format!(
            "The file is sorted by {name}, so its rows are shuffled before they are learned."
        );
        Warning::new(WarningKind::Sorted, message).with_remedies([Remedy::set_order(Order::Time)])
    };
    Some(warning.with_column(column))
}

/// Returns a warning if the type or the notation of a column is uncertain.
fn build_column_warning(plan: &PreprocessingPlan, column_index: usize) -> Option<Warning> {
    let (setup, profile) = (&plan.setup, &plan.profiles[column_index]);
    let name = plan.get_column_name(column_index);
    let is_feature = plan.roles[column_index] == ColumnRole::Feature;
    let is_listed_in = |names: &[String]| {
        names.iter().any(|name| plan.table.find_column_index(name) == Some(column_index))
    };
    let warning = match plan.column_types[column_index]? {
        ColumnType::Date if profile.has_numeric_dates && !is_listed_in(&setup.date) => {
            let message = format!("The numbers in {} are read as dates.", quote_text(name));
            Warning::new(WarningKind::Type, message)
                .with_remedies([Remedy::parse_as_numeric(setup, name)])
        }
        ColumnType::Date if is_feature => {
            let cell = profile.ambiguous_date.as_ref()?;
            Warning::new(WarningKind::Ambiguous, cell.format_ambiguous_date(name))
                .with_example(cell)
                .with_remedies([true, false].map(Remedy::set_day_first))
                .with_remedies([Remedy::ignore_column(setup, name)])
                .into_blocking()
        }
        ColumnType::Numeric => {
            let cell = profile.ambiguous_number.as_ref()?;
            let has_decimal_comma = profile.format.has_decimal_comma;
            let message = cell.format_assumed_separator(name, has_decimal_comma);
            Warning::new(WarningKind::Ambiguous, message)
                .with_example(cell)
                .with_remedies([Remedy::set_decimal_comma(!has_decimal_comma)])
        }
        ColumnType::Nominal if is_feature && !is_listed_in(&setup.nominal) => {
            let cell = profile.text_among_numbers.as_ref()?;
            let message = format!(
                "{} holds numbers, but also text from line {}, so it is read as categories.",
                quote_text(name),
                cell.line_number
            );
            Warning::new(WarningKind::Type, message)
                .with_example(cell)
                .with_remedies([Remedy::parse_as_numeric(setup, name)])
        }
        _ => return None,
    };
    Some(warning.with_column(name))
}

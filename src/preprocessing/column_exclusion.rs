//! Excludes the columns that identify rows, people or entities, and selects the entity column.

use super::column_info::ColumnRole;
use super::entity_detection::{ColumnValues, Identifier};
use super::identifier_detection::{has_high_cardinality, is_identifier_column};
use super::plan::PreprocessingPlan;
use super::remedy::Remedy;
use super::warning::{Warning, WarningKind};
use crate::error::{Result, format_error};
use crate::formatting::quote_text;

/// Ignores a column with a warning, unless it is the only feature column. Returns whether it did.
pub fn exclude_column(
    plan: &mut PreprocessingPlan,
    column_index: usize,
    kind: WarningKind,
    reason: &str,
) -> bool {
    if plan.list_feature_columns().len() == 1 {
        return false;
    }
    plan.roles[column_index] = ColumnRole::Ignored;
    let name = plan.get_column_name(column_index);
    let warning = Warning::new(kind, format!("{} {reason}, so it is left out.", quote_text(name)))
        .with_column(name)
        .with_remedies([Remedy::keep_column(&plan.setup, name)]);
    plan.warnings.push(warning);
    true
}

/// Excludes the identifiers other than `kept_columns`. Unless the setup names the entity column,
/// it is the best of them.
pub fn exclude_identifier_columns(
    plan: &mut PreprocessingPlan,
    kept_columns: &[usize],
) -> Result<()> {
    if let Some(column_index) = plan.entity_column_index {
        apply_group_column(plan, column_index, kept_columns)?;
    }
    // Declaring the type of a column is a request to use it. An ignored one can still group rows.
    let candidate_indices: Vec<usize> = (0..plan.roles.len())
        .filter(|&index| plan.roles[index] != ColumnRole::Target)
        .filter(|&index| !kept_columns.contains(&index) && plan.column_types[index].is_none())
        .collect();
    let (identifiers, best_group_index) = detect_identifiers(plan, &candidate_indices);
    plan.entity_column_index = plan.entity_column_index.or(best_group_index);

    for (column_index, identifier) in candidate_indices.into_iter().zip(identifiers) {
        if plan.roles[column_index] == ColumnRole::Ignored {
            continue;
        }
        let (name, profile) = (plan.get_column_name(column_index), &plan.profiles[column_index]);
        let is_row_names = column_index == 0 && plan.table.has_row_names();
        let is_entity_column = plan.entity_column_index == Some(column_index);
        let reason = if !is_entity_column
            && is_identifier_column(name, is_row_names, profile, &plan.sample, column_index)
        {
            Some("names each row, as an ID does")
        } else {
            identifier.map(Identifier::get_reason)
        };
        if let Some(reason) = reason {
            let is_excluded = exclude_column(plan, column_index, WarningKind::Id, reason);
            if is_entity_column && !is_excluded {
                plan.entity_column_index = None;
            } else if is_entity_column
                && !plan.setup.is_unlabeled
                && let Some(warning) = plan.warnings.last_mut()
            {
                warning.message += " Cross-validation keeps the rows of each value in one fold.";
            }
        } else if has_high_cardinality(profile) {
            let message = format!(
                "{} has hundreds of values with few rows each, \
                 so rules on it may be flukes, and may name individuals.",
                quote_text(name)
            );
            let warning = Warning::new(WarningKind::ManyValues, message)
                .with_column(name)
                .with_remedies([Remedy::ignore_column(&plan.setup, name)]);
            plan.warnings.push(warning);
        }
    }
    Ok(())
}

/// Ignores the entity column that the setup names, unless it is one of `kept_columns`.
fn apply_group_column(
    plan: &mut PreprocessingPlan,
    column_index: usize,
    kept_columns: &[usize],
) -> Result<()> {
    if plan.roles[column_index] == ColumnRole::Target {
        let name = plan.get_column_name(column_index);
        let error = format_error!(
            InvalidArgument,
            "The column {} cannot be both the label and the group.",
            quote_text(name)
        );
        return Err(error.with_column(name));
    }
    if !kept_columns.contains(&column_index) {
        plan.roles[column_index] = ColumnRole::Ignored;
    }
    Ok(())
}

/// Returns what each of `column_indices` identifies, and the one that best groups the rows.
fn detect_identifiers(
    plan: &PreprocessingPlan,
    column_indices: &[usize],
) -> (Vec<Option<Identifier>>, Option<usize>) {
    let (mut identifiers, mut groups) = (Vec::new(), Vec::new());
    for &index in column_indices {
        let (name, profile) = (plan.get_column_name(index), &plan.profiles[index]);
        let detection = ColumnValues::detect_identifier(name, profile, &plan.sample, index);
        identifiers.push(detection.as_ref().map(|&(identifier, _)| identifier));
        let rank = detection.and_then(|(identifier, values)| values.rank_as_group(identifier));
        groups.extend(rank.map(|rank| (rank, index)));
    }
    (identifiers, groups.into_iter().min().map(|(_, index)| index))
}

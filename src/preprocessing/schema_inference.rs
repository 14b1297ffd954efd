//! Selects the label and the features of a new file, from the setup and the sample.

use super::column_exclusion::{exclude_column, exclude_identifier_columns};
use super::column_info::ColumnRole;
use super::date_features::{build_date_feature, select_date_parts};
use super::encoding::NullColumnPair;
use super::leakage::{LeakageKind, collect_multi_column_warnings, detect_leakage};
use super::numeric_label::{build_target, check_label_cuts};
use super::plan::PreprocessingPlan;
use super::plan_warnings::build_leakage_warning;
use super::remedy::Remedy;
use super::setup_inference::infer_label_column;
use super::warning::{Warning, WarningKind};
use crate::Result;
use crate::data::Feature;
use crate::input::{ColumnType, TableReader};

/// The label of a setup that names none.
#[derive(Clone, Copy, PartialEq)]
pub enum DefaultLabel {
    /// The last column that is not ignored.
    LastColumn,
    /// The column that most resembles a label.
    BestCandidate,
}

/// Sets the roles, the types and the schema of a newly opened `plan`.
pub fn infer_schema(plan: &mut PreprocessingPlan, default_label: DefaultLabel) -> Result<()> {
    apply_column_options(plan)?;
    let kept_columns = resolve_column_indices(&plan.table, &plan.setup.keep)?;
    let time_index = plan.setup.time.as_ref().and_then(|name| plan.table.find_column_index(name));
    let mut usable_columns = plan.list_feature_columns();
    usable_columns.retain(|&index| ![time_index, plan.entity_column_index].contains(&Some(index)));
    let best_candidate = infer_label_column(
        plan.table.get_column_names(),
        &plan.profiles,
        plan.sample.records.len(),
        &usable_columns,
    );
    let label_index = match (&plan.setup.target, default_label) {
        (Some(name), _) => Some(plan.table.require_column_index(name)?),
        (None, _) if plan.setup.is_unlabeled => None,
        (None, DefaultLabel::BestCandidate) => best_candidate.or(Some(0)),
        (None, DefaultLabel::LastColumn) => usable_columns.last().copied().or(Some(0)),
    };
    if let Some(label_index) = label_index {
        plan.roles[label_index] = ColumnRole::Target;
    }
    // This comes first, because scanning the label can redraw the sample and so hide row numbers.
    exclude_identifier_columns(plan, &kept_columns)?;
    if let Some(label_index) = label_index {
        configure_label(plan, label_index, best_candidate.filter(|&index| index != label_index))?;
    }

    for (column_type, profile) in plan.column_types.iter_mut().zip(&plan.profiles) {
        *column_type = column_type.or(profile.column_type);
    }
    let feature_columns = plan.list_feature_columns().into_iter();
    plan.schema.features =
        feature_columns.flat_map(|index| build_column_features(plan, index)).collect();
    if plan.label_statistics.is_some() && !plan.setup.is_unlabeled {
        check_leakage(plan, &kept_columns)?;
    }
    Ok(())
}

/// Applies the setup's column types and ignored columns.
fn apply_column_options(plan: &mut PreprocessingPlan) -> Result<()> {
    // For a column in several lists, the last one applies.
    for (names, column_type) in [
        (&plan.setup.numeric, ColumnType::Numeric),
        (&plan.setup.date, ColumnType::Date),
        (&plan.setup.nominal, ColumnType::Nominal),
    ] {
        for column_index in resolve_column_indices(&plan.table, names)? {
            plan.column_types[column_index] = Some(column_type);
        }
    }
    for column_index in resolve_column_indices(&plan.table, &plan.setup.ignore)? {
        plan.roles[column_index] = ColumnRole::Ignored;
    }
    Ok(())
}

fn resolve_column_indices(table: &TableReader, names: &[String]) -> Result<Vec<usize>> {
    names.iter().map(|name| table.require_column_index(name)).collect()
}

/// Scans the label. If it is unusable, adds a blocking warning that offers `alternative_index`.
fn configure_label(
    plan: &mut PreprocessingPlan,
    column_index: usize,
    alternative_index: Option<usize>,
) -> Result<()> {
    let name = plan.get_column_name(column_index).to_string();
    let target = build_target(&name, &plan.setup.cuts)?;
    let profile = &plan.profiles[column_index];
    let numbers = profile.parse_numbers(&plan.sample, column_index);
    let is_declared_nominal = plan.column_types[column_index] == Some(ColumnType::Nominal);
    let warning =
        if let Some(warning) = check_label_cuts(&target, profile, numbers, is_declared_nominal) {
            warning
        } else if let Err(error) = plan.scan_label_column(column_index, target) {
            Warning::new_unusable_label(&name, plan.label_error.insert(error).to_string())
        } else if let Some(warning) = plan.check_null_label() {
            warning
        } else {
            return Ok(());
        };
    let remedy = alternative_index.map(|index| Remedy::set_target(plan.get_column_name(index)));
    plan.column_types[column_index] = plan.profiles[column_index].column_type;
    plan.warnings.push(warning.with_remedies(remedy));
    Ok(())
}

fn build_column_features(plan: &PreprocessingPlan, column_index: usize) -> Vec<Feature> {
    let name = plan.get_column_name(column_index);
    match plan.column_types[column_index] {
        Some(ColumnType::Numeric) => vec![Feature::new_numeric(name)],
        Some(ColumnType::Nominal) => vec![Feature::new_nominal(name, &[])],
        Some(ColumnType::Date) => {
            let (requested_parts, profile) =
                (plan.setup.date_parts.as_deref(), &plan.profiles[column_index]);
            let parts = select_date_parts(requested_parts, profile, &plan.sample, column_index);
            parts.into_iter().map(|part| build_date_feature(name, part)).collect()
        }
        None => NullColumnPair::build_features(name).into(),
    }
}

/// Excludes copies of the label other than `kept_columns`, and warns of every other leak that
/// `kept_columns` does not confirm.
fn check_leakage(plan: &mut PreprocessingPlan, kept_columns: &[usize]) -> Result<()> {
    let (encoder, block) = plan.encode_sample()?;
    let mut leaks = Vec::new();
    for (feature_index, feature) in plan.schema.features.iter().enumerate() {
        let leak = match detect_leakage(&block.columns[feature_index], &block.labels, feature.kind)
        {
            // One part of a date is not the whole column, so it does not exclude the column.
            Some(LeakageKind::LabelCopy) if feature.get_date_part().is_some() => {
                LeakageKind::PredictiveValues
            }
            Some(leak) => leak,
            None => continue,
        };
        leaks.push((encoder.feature_parsers[feature_index].column_index, leak));
    }
    leaks.dedup_by_key(|(column_index, _)| *column_index);

    for (column_index, leak) in leaks {
        let name = plan.get_column_name(column_index).to_string();
        if leak == LeakageKind::LabelCopy
            && !kept_columns.contains(&column_index)
            && exclude_column(
                plan,
                column_index,
                WarningKind::Leak,
                "is the label under other names",
            )
        {
            plan.schema.features.retain(|feature| feature.get_column_name() != name);
        } else if leak == LeakageKind::LabelCopy || !kept_columns.contains(&column_index) {
            plan.warnings.push(build_leakage_warning(plan, leak, &name));
        }
    }
    plan.warnings.extend(collect_multi_column_warnings(plan, &block.labels, kept_columns));
    Ok(())
}

//! The description of a file that the page shows before the run.

use super::class_counts::find_rare_class;
use super::column_info::ColumnRole;
use super::file_setup::{FileSetup, Order};
use super::plan::PreprocessingPlan;
use super::plan_builder::{SchemaSource, build_plan};
use super::read_warnings::{collect_class_warnings, collect_read_warnings};
use super::remedy::Remedy;
use super::schema_inference::DefaultLabel;
use super::setup_inference::is_time_series;
use super::warning::{Warning, WarningKind};
use crate::Result;
use crate::data::Schema;
use crate::input::{ByteSource, ColumnType};
use serde::Serialize;
use tsify::Tsify;

/// The classes are counted in the rows that hold this many cells, so that a preview stays quick.
const MAX_COUNTED_CELLS: u64 = 8_000_000;

/// A file as it would be read.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct FilePreview {
    /// The sheets of a workbook. Empty for other formats.
    pub sheets: Vec<String>,
    /// The selected sheet.
    pub sheet: Option<String>,
    /// The columns, in file order.
    pub columns: Vec<ColumnPreview>,
    /// The label: the setup's, or else an inferred one to pass as the setup's `target`.
    pub target: Option<String>,
    /// The classes, in order of first appearance. Empty if the label is unusable.
    pub classes: Vec<ClassFraction>,
    /// A class with few rows, which is probably the one to explain.
    pub rare_class: Option<String>,
    /// The order that a run with the same setup has. Passing it as the setup's `order` would make
    /// it explicit, which shuffles a table.
    pub order: Order,
    /// The column that gives the time order, if one does.
    pub time_column: Option<String>,
    /// The column whose equal values mark the rows of one entity, if there is one.
    pub entity_column: Option<String>,
    /// The number of rows, if it can be estimated.
    pub estimated_row_count: Option<u64>,
    /// Whether the file was read to its end, so that `estimated_row_count` and the fractions of
    /// `classes` are exact. Otherwise they are estimates from the first rows.
    pub is_row_count_exact: bool,
    /// The warnings, with the blocking ones first. The run cannot start while one is blocking.
    pub warnings: Vec<Warning>,
}

/// One column of a [`FilePreview`].
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ColumnPreview {
    /// The name, which is unique in the file.
    pub name: String,
    /// The type that the cells would be parsed as.
    #[serde(rename = "type")]
    pub column_type: ColumnType,
    /// The use of the column.
    pub role: ColumnRole,
    /// The first distinct values.
    pub examples: Vec<String>,
    /// The fraction of the sampled cells that are missing.
    pub missing_fraction: f64,
}

/// One class of a [`FilePreview`].
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct ClassFraction {
    /// The name, in its first spelling.
    pub name: String,
    /// The fraction of the labeled rows that have this class.
    pub fraction: f64,
}

/// Describes `source` from its sample. A problem that `setup` can correct is a blocking warning,
/// and not an error. With `saved_schema`, the file resumes an earlier run.
pub fn build_preview(
    source: ByteSource,
    setup: &FileSetup,
    saved_schema: Option<Schema>,
) -> Result<FilePreview> {
    let schema_source = SchemaSource::new(saved_schema, DefaultLabel::BestCandidate);
    let mut plan = build_plan(source, setup, schema_source)?;
    plan.warnings.extend(build_time_series_warning(&plan));
    let is_complete = plan.sample.has_reached_end || recount_classes(&mut plan)?;
    let resolved_setup = plan.build_resolved_setup();
    let (label, class_names) = (plan.label_statistics.as_ref(), plan.schema.get_class_names());
    let fractions = label.into_iter().flat_map(|label| label.compute_class_fractions());
    let classes = class_names.iter().cloned().zip(fractions);
    let rare_class = label.and_then(|label| find_rare_class(&label.class_counts));
    let label_index = plan.roles.iter().position(|&role| role == ColumnRole::Target);
    let estimated_row_count = estimate_row_count(&plan, is_complete);
    Ok(FilePreview {
        sheets: plan.table.get_sheet_names().to_vec(),
        sheet: plan.table.get_sheet_name().map(String::from),
        columns: build_column_previews(&plan),
        target: label_index.map(|index| plan.get_column_name(index).into()),
        classes: classes.map(|(name, fraction)| ClassFraction { name, fraction }).collect(),
        rare_class: rare_class.map(|class| class_names[class].clone()),
        order: plan.row_order.order,
        time_column: resolved_setup.time,
        entity_column: resolved_setup.group,
        estimated_row_count: estimated_row_count.map(|row_count| row_count.round() as u64),
        is_row_count_exact: is_complete,
        warnings: collect_preview_warnings(&plan, is_complete)?,
    })
}

/// Counts the classes beyond the sample, whose rows can be atypical. Returns whether the count
/// covers the whole file.
fn recount_classes(plan: &mut PreprocessingPlan) -> Result<bool> {
    let Some(label) = &mut plan.label_statistics else { return Ok(false) };
    let max_row_count =
        (MAX_COUNTED_CELLS / plan.roles.len() as u64).max(label.count_labeled_rows());
    let is_complete = label.recount_classes(&mut plan.table, &plan.profiles, max_row_count)?;
    plan.schema.target = Some(label.target.clone());
    Ok(is_complete)
}

fn estimate_row_count(plan: &PreprocessingPlan, is_complete: bool) -> Option<f64> {
    let progress = if is_complete { 1.0 } else { plan.table.get_progress()? };
    (progress > 0.0).then(|| plan.table.get_row_count() as f64 / progress)
}

/// Returns a question if nothing has decided the order, but the rows resemble a time series.
fn build_time_series_warning(plan: &PreprocessingPlan) -> Option<Warning> {
    let is_undecided = plan.setup.order.is_none()
        && plan.row_order.order == Order::None
        && !plan.is_sorted_by_label();
    let message = "Consecutive rows resemble each other, but no dates show a time order, \
                   so the rows are treated as a table. Are they in time order?";
    (is_undecided && is_time_series(&plan.sample, &plan.profiles, plan.label_statistics.as_ref()))
        .then(|| {
            Warning::new(WarningKind::Order, message)
                .with_remedies([Remedy::set_order(Order::Time)])
        })
}

fn build_column_previews(plan: &PreprocessingPlan) -> Vec<ColumnPreview> {
    let row_count = plan.sample.records.len() as f64;
    let columns = plan.build_column_infos().into_iter().zip(&plan.profiles);
    columns
        .map(|(info, profile)| ColumnPreview {
            name: info.name,
            column_type: info.column_type,
            role: info.role,
            examples: profile.example_values.clone(),
            missing_fraction: 1.0 - profile.non_null_count as f64 / row_count,
        })
        .collect()
}

fn collect_preview_warnings(plan: &PreprocessingPlan, is_complete: bool) -> Result<Vec<Warning>> {
    // A column with a blocking warning is misread until that is resolved, so others are redundant.
    let is_column_blocked = |column: &String| {
        plan.warnings
            .iter()
            .any(|warning| warning.blocking && warning.column.as_ref() == Some(column))
    };
    let (encoder, _) = plan.encode_sample()?;
    let mut read_warnings = collect_read_warnings(&plan.table, &encoder, &plan.setup);
    read_warnings.retain(|warning| !warning.column.as_ref().is_some_and(is_column_blocked));

    let mut warnings = [plan.warnings.clone(), read_warnings].concat();
    if let Some(label) = &plan.label_statistics
        && !plan.setup.is_unlabeled
    {
        // Unlabeled rows are reported only if their total is known.
        let row_count =
            if is_complete { plan.table.get_row_count() } else { label.count_labeled_rows() };
        warnings.extend(collect_class_warnings(
            &label.class_counts,
            row_count,
            is_complete,
            plan.saved_class_count,
            &plan.schema,
        ));
    }
    // Renamed classes are refused, and not added.
    if warnings.iter().any(|warning| warning.blocking && warning.kind == WarningKind::Label) {
        warnings.retain(|warning| warning.kind != WarningKind::NewClass);
    }
    warnings.sort_by_key(|warning| !warning.blocking);
    Ok(warnings)
}

//! Builds the plan of a file, from a saved schema or by inference.

use super::column_info::ColumnRole;
use super::encoding::NullColumnPair;
use super::file_setup::FileSetup;
use super::order_inference::infer_row_order;
use super::plan::PreprocessingPlan;
use super::plan_warnings::collect_plan_warnings;
use super::resumed_classes::check_renamed_classes;
use super::schema_inference::{DefaultLabel, infer_schema};
use crate::Result;
use crate::data::Schema;
use crate::input::{ByteSource, ColumnType};

/// The origin of the label and the features.
pub enum SchemaSource {
    /// The setup and the file's sample.
    Inferred(DefaultLabel),
    /// An earlier run.
    Saved(Schema),
}

impl SchemaSource {
    /// Returns `saved_schema` as the source, or without one inference with `default_label`.
    pub fn new(saved_schema: Option<Schema>, default_label: DefaultLabel) -> Self {
        saved_schema.map_or(Self::Inferred(default_label), Self::Saved)
    }
}

/// Opens `source`, and decides its columns, schema and warnings.
pub fn build_plan(
    source: ByteSource,
    setup: &FileSetup,
    schema_source: SchemaSource,
) -> Result<PreprocessingPlan> {
    let mut plan = PreprocessingPlan::open(source, setup)?;
    match schema_source {
        SchemaSource::Inferred(default_label) => infer_schema(&mut plan, default_label)?,
        SchemaSource::Saved(schema) => apply_saved_schema(&mut plan, schema)?,
    }
    infer_row_order(&mut plan)?;
    plan.warnings.extend(collect_plan_warnings(&plan));
    Ok(plan)
}

/// Gives the columns of `schema` their saved roles and types, and ignores the others.
fn apply_saved_schema(plan: &mut PreprocessingPlan, schema: Schema) -> Result<()> {
    let saved_class_count = schema.get_class_names().len();
    plan.saved_class_count = Some(saved_class_count);
    plan.roles.fill(ColumnRole::Ignored);
    plan.column_types = plan.profiles.iter().map(|profile| profile.column_type).collect();
    for (feature_index, feature) in schema.features.iter().enumerate() {
        let column_index = plan.table.require_column_index(feature.get_column_name())?;
        let column_type = NullColumnPair::find(&schema, feature_index)
            .map_or(ColumnType::from_feature(feature), NullColumnPair::get_column_type);
        plan.column_types[column_index] = Some(column_type);
        plan.roles[column_index] = ColumnRole::Feature;
    }
    plan.schema.features = schema.features;
    if let Some(target) = schema.target {
        let column_index = plan.table.require_column_index(&target.column)?;
        plan.roles[column_index] = ColumnRole::Target;
        plan.scan_label_column(column_index, target)?;
    }
    if let Some(label) = &plan.label_statistics
        && !plan.setup.is_unlabeled
    {
        let renaming = check_renamed_classes(&label.target, saved_class_count, &label.class_counts);
        plan.warnings.extend(renaming.or_else(|| plan.check_null_label()));
    }
    Ok(())
}

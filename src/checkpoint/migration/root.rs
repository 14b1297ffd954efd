//! The root of a version 1 checkpoint, which had no row sample and no validation.

use super::conversions::{Conversion, Fields, build_map, get_field, get_integer, get_items};
use serde_value::Value;

pub const ROOT_CONVERSION: (&str, Conversion) = (
    "setup schema order explain columns warnings labelled_rows unlabelled_rows evaluation recent \
     held_out takeaways stopped",
    convert_root,
);

/// The maximum rows and cells of what version 1 did not save the capacity of.
const RECENT_LIMITS: [usize; 2] = [16_384, 1_000_000];
const TABLE_SAMPLE_LIMITS: [usize; 2] = [100_000, 4_000_000];
const STREAM_SAMPLE_LIMITS: [usize; 2] = [50_000, 2_000_000];

fn convert_root(mut fields: Fields) -> Option<Value> {
    let [setup, evaluator, recent, holdout, order, labeled_count, unlabeled_count] =
        ["setup", "evaluation", "recent", "held_out", "order", "labelled_rows", "unlabelled_rows"]
            .map(|key| fields.take_field(key).unwrap_or(Value::Unit));
    let learners: Vec<&Value> = (get_items(get_field(&evaluator, &["learner_evaluations"])?)?
        .iter())
    .map(|evaluation| get_field(evaluation, &["learner"]))
    .collect::<Option<_>>()?;
    let final_fits: Vec<Value> = fields
        .take_array("takeaways")?
        .into_iter()
        .zip(&learners)
        .map(convert_final_rules)
        .collect();

    let feature_count = get_items(get_field(&recent, &["columns"])?)?.len().max(1);
    let compute_capacity =
        |[max_rows, max_cells]: [usize; 2]| max_rows.min(max_cells / feature_count);
    let is_table = order == Value::String("none".into());
    // A rule list has kept more rows than the experiment's window, if the run has one.
    let training_rows = (learners.iter())
        .filter_map(|learner| get_field(learner, &["RuleList", "window", "buffer"]))
        .chain([&recent])
        .max_by_key(|block| {
            get_field(block, &["labels"]).and_then(get_items).map(<[Value]>::len)
        })?;
    let sample = build_sample(
        &[&holdout, training_rows],
        compute_capacity(if is_table { TABLE_SAMPLE_LIMITS } else { STREAM_SAMPLE_LIMITS }),
        get_integer(&labeled_count)?.checked_add(get_integer(&unlabeled_count)?)?,
        get_field(&setup, &["seed"])?.clone(),
    )?;

    let context = build_map([
        ("setup", setup),
        ("schema", fields.take_field("schema")?),
        ("order", order),
        ("is_shuffled", Value::Bool(is_table)),
        ("source_names", Value::Seq(Vec::new())),
        ("sample", sample),
        ("columns", fields.take_field("columns")?),
        ("warnings", fields.take_field("warnings")?),
        ("labeled_row_count", labeled_count),
        ("unlabeled_row_count", unlabeled_count),
        ("stop_reason", fields.take_field("stopped")?),
    ]);
    let recent_capacity = Value::U64(compute_capacity(RECENT_LIMITS) as u64);
    let experiment = build_map([
        ("context", context),
        ("explained_class", fields.take_field("explain")?),
        ("evaluator", evaluator),
        ("recent_rows", build_map([("capacity", recent_capacity), ("buffer", recent)])),
        ("holdout_rows", holdout),
    ]);
    Some(build_map([("experiment", experiment), ("final_fits", Value::Seq(final_fits))]))
}

/// A learner without final rules was its own final model.
fn convert_final_rules((rules, learner): (Value, &&Value)) -> Value {
    let classifier = match rules {
        Value::Option(None) => ("Learner", (*learner).clone()),
        rules => ("Rules", rules),
    };
    build_map([("classifier", build_map([classifier]))])
}

/// Returns a `RowSample` of the last labeled rows of `blocks`, numbered up to `last_row_number`.
fn build_sample(
    blocks: &[&Value],
    capacity: usize,
    last_row_number: u64,
    seed: Value,
) -> Option<Value> {
    let mut rows = Vec::new();
    for block in blocks {
        let columns = get_items(get_field(block, &["columns"])?)?;
        let labels = get_items(get_field(block, &["labels"])?)?.iter().enumerate();
        let labeled_rows = labels.filter(|(_, label)| **label != Value::Option(None));
        rows.extend(labeled_rows.map(|(index, label)| (columns, index, label)));
    }
    let rows = &rows[rows.len().saturating_sub(capacity)..];
    let feature_count = get_items(get_field(blocks.last()?, &["columns"])?)?.len();
    let collect_column = |feature: usize| {
        let values = rows
            .iter()
            .map(|&(columns, index, _)| get_items(columns.get(feature)?)?.get(index).cloned());
        values.collect::<Option<_>>().map(Value::Seq)
    };
    let columns = (0..feature_count).map(collect_column).collect::<Option<_>>()?;
    let labels = rows.iter().map(|&(_, _, label)| label.clone()).collect();
    let origins = (0..rows.len() as u64).rev().map(|age| {
        Value::Seq(vec![
            Value::U64(last_row_number.saturating_sub(age)),
            Value::U64(0),
            Value::Bool(true),
        ])
    });
    Some(build_map([
        ("capacity", Value::U64(capacity as u64)),
        ("seed", seed),
        ("block", build_map([("columns", Value::Seq(columns)), ("labels", Value::Seq(labels))])),
        ("origins", Value::Seq(origins.collect())),
    ]))
}

//! Encodes rows whose cells are looked up by column name: JavaScript objects and typed rows.
//!
//! A call often has one row, so nothing here does work in proportion to the number of categories.

use super::cell_encoder::{convert_to_class, encode_cell, encode_label, intern_category};
use super::null_column::NullColumnPair;
use crate::data::{Block, Class, FeatureKind, Schema, Target};
use crate::error::{Error, Result, bail, format_error};
use crate::formatting::quote_text;
use crate::input::{ColumnFormat, ColumnType, MAX_CELL_BYTES, MEGABYTE, is_missing};
use std::borrow::Cow;

/// The value of one cell of a named row.
#[derive(Debug, Clone, PartialEq)]
pub enum CellValue {
    /// A number. NaN is a missing value.
    Number(f64),
    /// A category, a date or a formatted number, parsed as a cell of a file is. Empty is missing.
    Text(String),
}

/// A batch of rows whose cells are looked up by feature.
pub trait NamedRows {
    /// Returns the number of rows.
    fn get_row_count(&self) -> usize;

    /// Returns the cell in the column of the schema's feature at `feature_index`, or the label's
    /// cell if `feature_index` is `None`.
    fn get_cell(&self, row_index: usize, feature_index: Option<usize>) -> Result<CellValue>;
}

/// A cell whose category is not in the schema yet.
struct NewCategory {
    row_index: usize,
    feature_index: usize,
    name: String,
}

/// Encodes the features at `feature_indices`. The other features and the labels are missing.
pub fn encode_named_rows(
    rows: &dyn NamedRows,
    schema: &Schema,
    feature_indices: &[usize],
) -> Result<Block> {
    let mut block = Block::new(schema.features.len());
    let mut row: Vec<f64> =
        schema.features.iter().map(|feature| feature.get_missing_value()).collect();
    for row_index in 0..rows.get_row_count() {
        for &feature_index in feature_indices {
            (row[feature_index], _) = rows
                .get_cell(row_index, Some(feature_index))
                .and_then(|cell| encode_feature_cell(cell, schema, feature_index))
                .map_err(|error| add_row_index(error, rows, row_index))?;
        }
        block.push(&row, None);
    }
    Ok(block)
}

/// Encodes every feature and the label, and adds new categories and classes to `schema`.
///
/// After an error, `schema` is unchanged.
pub fn encode_labeled_rows(rows: &dyn NamedRows, schema: &mut Schema) -> Result<Block> {
    let mut block = Block::new(schema.features.len());
    let mut new_categories = Vec::new();
    let mut target = schema.target.as_ref().map(Cow::Borrowed);
    for row_index in 0..rows.get_row_count() {
        let locate_error = |error| add_row_index(error, rows, row_index);
        for (feature_index, column) in block.columns.iter_mut().enumerate() {
            let (value, new_name) = rows
                .get_cell(row_index, Some(feature_index))
                .and_then(|cell| encode_feature_cell(cell, schema, feature_index))
                .map_err(locate_error)?;
            column.push(value);
            new_categories.extend(new_name.map(|name| NewCategory {
                row_index,
                feature_index,
                name,
            }));
        }
        let cell = rows.get_cell(row_index, None).map_err(locate_error)?;
        let label = target.as_mut().map_or(Ok(None), |target| encode_label_cell(cell, target));
        block.labels.push(label.map_err(locate_error)?);
    }

    // Every row is valid, so the schema can change.
    if let Some(Cow::Owned(target)) = target {
        schema.target = Some(target);
    }
    for NewCategory { row_index, feature_index, name } in new_categories {
        let (code, _) =
            intern_category(&name, &mut schema.features[feature_index].categories, true);
        block.columns[feature_index][row_index] = code.into();
    }
    Ok(block)
}

/// Sets the row index of `error`, unless the batch has only one row.
fn add_row_index(error: Error, rows: &dyn NamedRows, row_index: usize) -> Error {
    if rows.get_row_count() > 1 { error.with_row_index(row_index) } else { error }
}

/// Returns the value of `cell`, and its text if that is a category which `schema` lacks.
fn encode_feature_cell(
    cell: CellValue,
    schema: &Schema,
    feature_index: usize,
) -> Result<(f64, Option<String>)> {
    let feature = &schema.features[feature_index];
    let (column, column_type) = (feature.get_column_name(), ColumnType::from_feature(feature));
    let text = match cell {
        CellValue::Number(number) if number.is_infinite() => {
            let name = quote_text(column);
            let error =
                format_error!(MalformedInput, "{name} is infinite. Give a finite number, or null.");
            return Err(error.with_column(column));
        }
        CellValue::Number(number) if column_type == ColumnType::Numeric => {
            return Ok((number, None));
        }
        cell => convert_to_text(cell).map_err(|error| error.with_column(column))?,
    };
    let pair = NullColumnPair::find(schema, feature_index);
    if pair.is_some_and(|pair| pair.select_cell_kind(text.trim()) != feature.kind) {
        return Ok((feature.get_missing_value(), None));
    }
    let Some(value) = encode_cell(text.trim(), feature, ColumnFormat::default()) else {
        let expected =
            if column_type == ColumnType::Date { "a date, such as 2024-12-31" } else { "a number" };
        let (name, text) = (quote_text(column), quote_text(&text));
        return Err(format_error!(MalformedInput, "{name} must be {expected}, not {text}.")
            .with_column(column));
    };
    let is_new_category = feature.kind == FeatureKind::Nominal
        && value as usize >= feature.categories.get_names().len();
    Ok((value, is_new_category.then_some(text)))
}

/// Returns the class of `cell`. A new class is added to a copy of a borrowed `target`.
fn encode_label_cell(cell: CellValue, target: &mut Cow<Target>) -> Result<Option<Class>> {
    let text = convert_to_text(cell).map_err(|error| error.with_column(&target.column))?;
    let class = encode_label(text.trim(), target, ColumnFormat::default());
    if class.is_some() || is_missing(text.trim()) {
        return Ok(class);
    }
    if !target.cuts.is_empty() {
        let (name, text) = (quote_text(&target.column), quote_text(&text));
        let error = format_error!(MalformedInput, "The label {name} must be a number, not {text}.");
        return Err(error.with_column(&target.column));
    }
    let target = target.to_mut();
    let code = target.classes.intern_name(&text);
    convert_to_class(code, target).map(Some)
}

fn convert_to_text(cell: CellValue) -> Result<String> {
    match cell {
        CellValue::Number(number) if number.is_nan() => Ok(String::new()),
        // Adding 0.0 turns -0.0 into 0.0, so that both are one category.
        CellValue::Number(number) => Ok((number + 0.0).to_string()),
        CellValue::Text(text) if text.len() > MAX_CELL_BYTES => {
            bail!(LimitExceeded, "A value is longer than {} MB.", MAX_CELL_BYTES / MEGABYTE)
        }
        CellValue::Text(text) => Ok(text),
    }
}

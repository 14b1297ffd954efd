//! JavaScript objects as rows with named cells.

use crate::data::Schema;
use crate::error::{Result, bail, format_error};
use crate::formatting::quote_text;
use crate::preprocessing::{CellValue, NamedRows};
use js_sys::{Array, Date, Object, Reflect};
use wasm_bindgen::prelude::*;

/// The column name of each feature and then of the label, converted to JavaScript strings once.
pub struct ColumnKeys(Vec<JsValue>);

/// An array of objects, each with a property for each column.
pub struct JsRows<'a> {
    keys: &'a [JsValue],
    rows: Vec<JsValue>,
}

impl ColumnKeys {
    pub fn new(schema: &Schema) -> Self {
        let label_name = schema.target.as_ref().map_or("", |target| &target.column);
        let column_names = schema.features.iter().map(|feature| feature.get_column_name());
        Self(column_names.chain([label_name]).map(JsValue::from_str).collect())
    }

    pub fn bind_rows(&self, rows: &Array) -> Result<JsRows<'_>> {
        let rows = rows.to_vec();
        if !rows.iter().all(JsValue::is_object) {
            bail!(InvalidArgument, "A row must be an object, with a value for each column's name.");
        }
        Ok(JsRows { keys: &self.0, rows })
    }
}

impl NamedRows for JsRows<'_> {
    fn get_row_count(&self) -> usize {
        self.rows.len()
    }

    fn get_cell(&self, row_index: usize, feature_index: Option<usize>) -> Result<CellValue> {
        let row = &self.rows[row_index];
        let key = &self.keys[feature_index.unwrap_or(self.keys.len() - 1)];
        let value = Reflect::get(row, key).unwrap_or_default();
        if let Some(number) = value.as_f64() {
            return Ok(CellValue::Number(number));
        }
        if let Some(text) = convert_to_text(&value) {
            return Ok(CellValue::Text(text));
        }
        // An absent property is an error, so that a misspelled name does not pass for a missing value.
        let is_absent = value.is_undefined() && !key.js_in(row);
        if value.is_null_or_undefined() && !is_absent {
            return Ok(CellValue::Number(f64::NAN));
        }
        let column = key.as_string().unwrap_or_default();
        let name = quote_text(&column);
        let error = if is_absent {
            format_error!(MissingColumn, "The row has no {name}. Give null for a missing value.")
        } else {
            format_error!(
                MalformedInput,
                "{name} must be a number, a string, a boolean, a valid Date or null."
            )
        };
        Err(error.with_column(&column))
    }
}

/// Returns the text of a string, a boolean, a valid `Date` or a `BigInt`.
fn convert_to_text(value: &JsValue) -> Option<String> {
    value.as_string().or_else(|| Some(value.as_bool()?.to_string())).or_else(|| {
        match value.dyn_ref::<Date>() {
            Some(date) => date.get_time().is_finite().then(|| date.to_iso_string().into()),
            None => value.is_bigint().then(|| value.unchecked_ref::<Object>().to_string().into()),
        }
    })
}

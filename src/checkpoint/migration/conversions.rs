//! The structs whose shape differs between versions 1 and 2.

use serde_value::Value;
use std::collections::BTreeMap;

/// Builds the version 2 value from a struct's fields. Returns `None` if they are malformed.
pub type Conversion = fn(Fields) -> Option<Value>;

/// The version 1 keys of each reshaped struct, and its conversion.
pub const CONVERSIONS: &[(&str, Conversion)] = &[
    ("name column part kind categories", convert_feature),
    ("feature test", convert_term),
    ("ring capacity oldest", convert_ring_buffer),
    ("most rows labels oldest counts", convert_recent_rows),
];

/// The fields of one struct.
pub struct Fields(pub BTreeMap<Value, Value>);

impl Fields {
    pub fn from_value(value: Value) -> Option<Self> {
        match value {
            Value::Map(entries) => Some(Self(entries)),
            _ => None,
        }
    }

    /// Removes and returns the field `key`.
    pub fn take_field(&mut self, key: &str) -> Option<Value> {
        self.0.remove(&Value::String(key.into()))
    }

    pub fn take_array(&mut self, key: &str) -> Option<Vec<Value>> {
        match self.take_field(key)? {
            Value::Seq(items) => Some(items),
            _ => None,
        }
    }
}

/// Returns the value at `path` below `value`.
pub fn get_field<'a>(value: &'a Value, path: &[&str]) -> Option<&'a Value> {
    path.iter().try_fold(value, |value, &key| match value {
        Value::Map(entries) => entries.get(&Value::String(key.into())),
        _ => None,
    })
}

pub fn get_items(value: &Value) -> Option<&[Value]> {
    match value {
        Value::Seq(items) => Some(items),
        _ => None,
    }
}

pub fn get_integer(value: &Value) -> Option<u64> {
    match *value {
        Value::U8(integer) => Some(integer.into()),
        Value::U16(integer) => Some(integer.into()),
        Value::U32(integer) => Some(integer.into()),
        Value::U64(integer) => Some(integer),
        _ => None,
    }
}

pub fn build_map<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    Value::Map(entries.into_iter().map(|(key, value)| (Value::String(key.into()), value)).collect())
}

/// A feature's `column` and optional `part` become its `source`.
fn convert_feature(mut fields: Fields) -> Option<Value> {
    let column = fields.take_field("column")?;
    let source = match fields.take_field("part")? {
        Value::Option(None) => ("column", build_map([("name", column)])),
        part => ("date_part", build_map([("column", column), ("part", part)])),
    };
    fields.0.insert(Value::String("source".into()), build_map([source]));
    Some(Value::Map(fields.0))
}

/// A term of Hoeffding Rules or VFDR becomes a `Condition`.
fn convert_term(mut fields: Fields) -> Option<Value> {
    let feature = ("feature", fields.take_field("feature")?);
    let mut test = Fields::from_value(fields.take_field("test")?)?;
    Some(build_map([match test.take_field("Within") {
        Some(bounds) => ("Range", build_map([feature, ("bounds", bounds)])),
        None => {
            let categories = ("categories", Value::Seq(vec![test.take_field("Is")?]));
            ("Set", build_map([feature, categories, ("is_negated", Value::Bool(false))]))
        }
    }]))
}

/// The rule list's ring buffer becomes a `RowWindow`, whose oldest row is first.
fn convert_ring_buffer(mut fields: Fields) -> Option<Value> {
    let oldest_index = usize::try_from(get_integer(&fields.take_field("oldest")?)?).ok()?;
    let rotate_array = |array: Value| match array {
        Value::Seq(mut items) if oldest_index <= items.len() => {
            items.rotate_left(oldest_index);
            Some(Value::Seq(items))
        }
        _ => None,
    };
    let mut ring = Fields::from_value(fields.take_field("ring")?)?;
    let columns =
        ring.take_array("columns")?.into_iter().map(rotate_array).collect::<Option<_>>()?;
    let labels = rotate_array(ring.take_field("labels")?)?;
    let buffer = build_map([("columns", Value::Seq(columns)), ("labels", labels)]);
    Some(build_map([("capacity", fields.take_field("capacity")?), ("buffer", buffer)]))
}

/// The recent rows of Hoeffding Rules become a `RowWindow`. Their class counts are rebuilt on load.
fn convert_recent_rows(mut fields: Fields) -> Option<Value> {
    Some(build_map([
        ("capacity", fields.take_field("most")?),
        ("buffer", fields.take_field("rows")?),
    ]))
}

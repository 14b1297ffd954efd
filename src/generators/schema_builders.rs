//! Builders of the schemas of generated streams.

use crate::data::{Feature, Schema, Target};

/// Returns the schema with `features` and `target`.
pub fn build_labeled_schema(features: impl IntoIterator<Item = Feature>, target: Target) -> Schema {
    Schema { features: features.into_iter().collect(), target: Some(target) }
}

/// Returns the names `{prefix}1` to `{prefix}{count}`.
pub fn build_numbered_names(prefix: &str, count: usize) -> impl Iterator<Item = String> {
    (1..=count).map(move |number| format!("{prefix}{number}"))
}

/// Returns numeric features named `{prefix}1` to `{prefix}{count}`.
pub fn build_numeric_features(prefix: &str, count: usize) -> impl Iterator<Item = Feature> {
    build_numbered_names(prefix, count).map(|name| Feature::new_numeric(&name))
}

/// Returns the nominal feature `name`, with the categories `{prefix}1` to `{prefix}{count}`.
pub fn build_nominal_feature(name: &str, prefix: &str, count: usize) -> Feature {
    let categories: Vec<String> = build_numbered_names(prefix, count).collect();
    Feature::new_nominal(name, &categories.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Returns a target with the classes `class1` to `class{count}`.
pub fn build_numbered_target(count: usize) -> Target {
    Target { classes: build_numbered_names("class", count).collect(), ..Target::new("class", &[]) }
}

/// Returns the row value of the category at `index`. Codes start at 1, because 0 means missing.
#[inline]
pub fn encode_category(index: usize) -> f64 {
    f64::from(index as u32 + 1)
}

//! The structure of the JSON export. Every key is public.

use crate::data::{DatePart, FeatureKind};
use crate::rules::{RuleId, RuleScore};
use serde::{Deserialize, Serialize};

/// The value of the `format` key.
pub const FORMAT_ID: &str = "hoeffding-rules/rules";
/// Increment this with any change to the types below. The files in `tests/samples` must still load.
pub const FORMAT_VERSION: u64 = 1;

/// The keys that every format version has. They are parsed first, to identify the file.
#[derive(Default, Deserialize)]
pub struct JsonFormatHeader {
    pub format: Option<String>,
    pub version: Option<u64>,
}

/// The root object.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JsonDocument {
    pub format: String,
    pub version: u64,
    #[serde(rename = "learner")]
    pub learner_id: String,
    #[serde(rename = "edited")]
    pub is_edited: bool,
    #[serde(rename = "label")]
    pub target: JsonTarget,
    pub features: Vec<JsonFeature>,
    #[serde(rename = "ordered")]
    pub is_ordered: bool,
    #[serde(rename = "learned_from")]
    pub training_row_count: Option<u64>,
    pub rules: Vec<JsonRule>,
    #[serde(rename = "fallback")]
    pub fallback_class: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JsonTarget {
    pub column: String,
    pub classes: Vec<String>,
    /// The boundaries between the classes of a numeric target.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cuts: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JsonFeature {
    pub name: String,
    pub column: String,
    #[serde(rename = "part", skip_serializing_if = "Option::is_none")]
    pub date_part: Option<DatePart>,
    pub kind: FeatureKind,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JsonRule {
    pub number: u32,
    pub id: RuleId,
    /// The rule as text. It is informational, and loading ignores it.
    #[serde(default)]
    pub text: String,
    pub conditions: Vec<JsonCondition>,
    pub class: String,
    pub confidence: f32,
    #[serde(rename = "abstains")]
    pub is_abstaining: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<RuleScore>,
}

/// Either a `feature` or a `sum` with its bounds, or a `feature` with `in` or `not_in`.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JsonCondition {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feature: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sum: Option<Vec<JsonSummand>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub above: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<f64>,
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    pub included_categories: Option<JsonCategories>,
    #[serde(rename = "not_in", skip_serializing_if = "Option::is_none")]
    pub excluded_categories: Option<JsonCategories>,
}

/// Category names, in which `None` is the missing category.
pub type JsonCategories = Vec<Option<String>>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JsonSummand {
    pub feature: String,
    pub weight: f64,
}

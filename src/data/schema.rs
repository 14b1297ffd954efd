//! The features and the label of a stream, and the columns that they come from.

use super::{Class, Dictionary};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The code of a missing category. Its name is empty.
pub const MISSING_CATEGORY: u32 = 0;

/// The interpretation of a feature's values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FeatureKind {
    /// Finite numbers, or NaN where missing.
    Numeric,
    /// Category codes.
    Nominal,
}

/// A component of a date that can be a feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum DatePart {
    /// Nominal: `Monday` to `Sunday`.
    Weekday,
    /// Nominal: `January` to `December`.
    Month,
    /// Numeric: 0 to 23.
    Hour,
    /// Numeric: seconds since the start of 1970, ignoring the time zone.
    Instant,
}

/// The input from which a feature's value is computed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum FeatureSource {
    /// The cell of a column.
    Column {
        /// The name of the column.
        name: String,
    },
    /// A component of the date in a column.
    DatePart {
        /// The name of the column.
        column: String,
        /// The component.
        part: DatePart,
    },
}

impl FeatureSource {
    /// Creates the source that reads `date_part` of `column`, or the whole cell if that is `None`.
    pub fn new(column: String, date_part: Option<DatePart>) -> Self {
        match date_part {
            Some(part) => Self::DatePart { column, part },
            None => Self::Column { name: column },
        }
    }
}

/// One input of the learners.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    /// The name that rules show.
    pub name: String,
    /// The input from which the value is computed.
    pub source: FeatureSource,
    /// The kind, which is fixed for the whole run.
    pub kind: FeatureKind,
    /// The categories seen so far. Empty for a numeric feature.
    pub categories: Dictionary,
}

impl Feature {
    /// Creates a numeric feature that reads the column `name`.
    pub fn new_numeric(name: &str) -> Self {
        Self {
            name: name.into(),
            source: FeatureSource::Column { name: name.into() },
            kind: FeatureKind::Numeric,
            categories: Dictionary::default(),
        }
    }

    /// Creates a nominal feature that reads the column `name`. `categories` get the codes from 1.
    pub fn new_nominal(name: &str, categories: &[&str]) -> Self {
        let categories = [""].iter().chain(categories).collect();
        Self { kind: FeatureKind::Nominal, categories, ..Self::new_numeric(name) }
    }

    /// Returns the name of the column that the feature reads.
    pub fn get_column_name(&self) -> &str {
        match &self.source {
            FeatureSource::Column { name } => name,
            FeatureSource::DatePart { column, .. } => column,
        }
    }

    /// Returns the date component that the feature reads, if its column holds dates.
    #[inline]
    pub fn get_date_part(&self) -> Option<DatePart> {
        match self.source {
            FeatureSource::Column { .. } => None,
            FeatureSource::DatePart { part, .. } => Some(part),
        }
    }

    /// Returns the value that encodes a missing cell.
    #[inline]
    pub fn get_missing_value(&self) -> f64 {
        match self.kind {
            FeatureKind::Numeric => f64::NAN,
            FeatureKind::Nominal => MISSING_CATEGORY.into(),
        }
    }
}

/// The label of a stream.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    /// The name of the label's column.
    pub column: String,
    /// The classes seen so far.
    pub classes: Dictionary,
    /// For a numeric label, the inclusive upper bounds of all ranges but the last, in ascending
    /// order. Range `i` is class `i`.
    pub cuts: Vec<f64>,
}

impl Target {
    /// Creates a nominal label. `classes` get the codes from 0.
    pub fn new(column: &str, classes: &[&str]) -> Self {
        Self { column: column.into(), classes: classes.iter().collect(), cuts: Vec::new() }
    }
}

/// The features and the label.
///
/// Learners do not receive it, because it can hold categories of rows that they have not seen yet.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schema {
    /// The features, in the order of a block's columns.
    pub features: Vec<Feature>,
    /// The label, or `None` for an unlabeled stream.
    pub target: Option<Target>,
}

impl Schema {
    /// Returns the kind of each feature.
    pub fn get_feature_kinds(&self) -> Vec<FeatureKind> {
        self.features.iter().map(|feature| feature.kind).collect()
    }

    /// Returns the class names, indexed by class.
    pub fn get_class_names(&self) -> &[String] {
        self.target.as_ref().map_or_default(|target| target.classes.get_names())
    }

    /// Returns the name of `class`, or an empty string if there is no such class.
    pub fn get_class_name(&self, class: Class) -> &str {
        self.get_class_names().get(usize::from(class)).map_or_default(String::as_str)
    }
}

//! The type of a file's column.

use crate::data::{Feature, FeatureKind};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The type of the values in a file's column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ColumnType {
    /// Numbers.
    Numeric,
    /// Categories.
    Nominal,
    /// Dates, times of day, or both.
    Date,
}

impl ColumnType {
    /// Returns the type of the column that `feature` reads.
    pub fn from_feature(feature: &Feature) -> Self {
        match (feature.get_date_part(), feature.kind) {
            (Some(_), _) => Self::Date,
            (None, FeatureKind::Numeric) => Self::Numeric,
            (None, FeatureKind::Nominal) => Self::Nominal,
        }
    }
}

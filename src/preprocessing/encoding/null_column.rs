//! The two features of a column that is null in the whole sample.
//!
//! A feature's kind is fixed before the first row, but the type of such a column is not known
//! until it has a value. It therefore gets a numeric feature followed by a nominal one. A cell
//! fills one of them, and the other is missing.

use crate::data::{Feature, FeatureKind, Schema};
use crate::input::{
    ColumnFormat, ColumnType, is_missing_number_or_date, is_zero_padded_integer, parse_number,
};

/// The numeric and the nominal feature of one column.
#[derive(Clone, Copy)]
pub struct NullColumnPair {
    /// Whether the nominal feature has a category, which makes the column nominal from then on.
    pub has_categories: bool,
}

impl NullColumnPair {
    /// Returns the features of `column`, in schema order.
    pub fn build_features(column: &str) -> [Feature; 2] {
        [Feature::new_numeric(column), Feature::new_nominal(column, &[])]
    }

    /// Returns the pair that contains the feature at `feature_index`, if there is one.
    pub fn find(schema: &Schema, feature_index: usize) -> Option<Self> {
        let numeric_index = match schema.features[feature_index].kind {
            FeatureKind::Numeric => feature_index,
            FeatureKind::Nominal => feature_index.checked_sub(1)?,
        };
        let [numeric, nominal] = schema.features[numeric_index..].first_chunk()?;
        let is_pair = (numeric.kind, nominal.kind) == (FeatureKind::Numeric, FeatureKind::Nominal)
            && numeric.source == nominal.source;
        is_pair.then(|| Self { has_categories: nominal.categories.get_names().len() > 1 })
    }

    /// Returns the type of the column, which is numeric until it has a category.
    pub fn get_column_type(self) -> ColumnType {
        if self.has_categories { ColumnType::Nominal } else { ColumnType::Numeric }
    }

    /// Returns the kind of the feature that a file fills for the rest of its rows, if `text` is
    /// the column's first value. Returns `None` if `text` is missing.
    pub fn infer_file_kind(text: &str) -> Option<FeatureKind> {
        if is_missing_number_or_date(text) {
            return None;
        }
        let is_numeric = is_number(text) && !is_zero_padded_integer(text.as_bytes());
        Some(if is_numeric { FeatureKind::Numeric } else { FeatureKind::Nominal })
    }

    /// Returns the kind of the feature that `text` fills in a named row. Named rows keep no state
    /// between calls, so the decision is made for each cell.
    pub fn select_cell_kind(self, text: &str) -> FeatureKind {
        let is_numeric =
            !self.has_categories && (is_missing_number_or_date(text) || is_number(text));
        if is_numeric { FeatureKind::Numeric } else { FeatureKind::Nominal }
    }
}

/// Returns whether `text` is a number. A null column has no sample to infer a format from.
fn is_number(text: &str) -> bool {
    parse_number(text, ColumnFormat::default().has_decimal_comma).is_some()
}

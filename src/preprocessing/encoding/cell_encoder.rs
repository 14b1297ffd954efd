//! Encodes the trimmed text of one cell as a feature value or a class, for every source of rows.

use crate::Result;
use crate::data::{Class, Dictionary, Feature, FeatureKind, MAX_CLASSES, Target};
use crate::error::format_error;
use crate::formatting::quote_text;
use crate::input::{
    ColumnFormat, ParsedDateTime, is_missing_category, is_missing_number_or_date, parse_date,
    parse_number,
};

/// The maximum number of categories of one feature, excluding the missing and overflow categories.
pub const MAX_CATEGORIES: usize = 65_000;

/// The category of every new value after a dictionary is full.
pub const OVERFLOW_CATEGORY: &str = "(other)";

/// Returns the value of `text` for `feature`, or `None` if a number or a date does not parse.
///
/// An unknown category gets the first unused code.
pub fn encode_cell(text: &str, feature: &Feature, format: ColumnFormat) -> Option<f64> {
    let categories = &feature.categories;
    match (feature.get_date_part(), feature.kind) {
        (None, FeatureKind::Nominal) if is_missing_category(text, categories, format) => {
            Some(feature.get_missing_value())
        }
        (None, FeatureKind::Nominal) => {
            let unused_code = categories.get_names().len() as f64;
            Some(categories.find_code(text).map_or(unused_code, f64::from))
        }
        _ if is_missing_number_or_date(text) => Some(feature.get_missing_value()),
        (None, FeatureKind::Numeric) => parse_number(text, format.has_decimal_comma),
        (Some(_), _) => encode_date_part(parse_date(text, format.is_day_first)?, feature),
    }
}

/// Returns the value of `date_time` for `feature`, or `None` if it lacks the feature's date part.
pub fn encode_date_part(date_time: ParsedDateTime, feature: &Feature) -> Option<f64> {
    let part = feature.get_date_part()?;
    if feature.kind == FeatureKind::Numeric {
        return date_time.get_part(part);
    }
    // The schema of a rules file lists only the names that its rules use, in any order.
    let part_name = date_time.get_part_name(part)?;
    let names = feature.categories.get_names();
    Some(names.iter().position(|name| name == part_name).unwrap_or(names.len()) as f64)
}

/// Returns the class of `text`, or `None` if it is missing or is not a class of `target`.
pub fn encode_label(text: &str, target: &Target, format: ColumnFormat) -> Option<Class> {
    if !target.cuts.is_empty() {
        let value = parse_number(text, format.has_decimal_comma)?;
        return Some(target.cuts.partition_point(|&cut| cut < value) as Class);
    }
    let code = target.classes.find_code(text)?;
    Class::try_from(code).ok().filter(|_| !is_missing_category(text, &target.classes, format))
}

/// The outcome of [`intern_category`].
#[derive(Clone, Copy, PartialEq)]
pub enum InternOutcome {
    /// The dictionary already had the name.
    Found,
    /// The name was added.
    Added,
    /// The dictionary is full, so the code is that of [`OVERFLOW_CATEGORY`].
    Overflowed,
}

/// Returns the code of `name`, which is added to `dictionary` unless that exceeds
/// [`MAX_CATEGORIES`] or `has_memory` is false.
pub fn intern_category(
    name: &str,
    dictionary: &mut Dictionary,
    has_memory: bool,
) -> (u32, InternOutcome) {
    if let Some(code) = dictionary.find_code(name) {
        (code, InternOutcome::Found)
    } else if has_memory && dictionary.get_names().len() <= MAX_CATEGORIES {
        (dictionary.intern_name(name), InternOutcome::Added)
    } else {
        (dictionary.intern_name(OVERFLOW_CATEGORY), InternOutcome::Overflowed)
    }
}

/// Converts a `code` of `target.classes` to a class.
///
/// A code beyond [`MAX_CLASSES`] is an error, and its name is removed from `target`.
#[inline]
pub fn convert_to_class(code: u32, target: &mut Target) -> Result<Class> {
    Class::try_from(code).map_err(|_| {
        target.classes = target.classes.get_names()[..MAX_CLASSES].iter().collect();
        format_error!(
            LimitExceeded,
            "The label {} has more than {MAX_CLASSES} classes. \
             Pick another column, or cut a numeric one into ranges.",
            quote_text(&target.column)
        )
        .with_column(&target.column)
    })
}

//! The features of a date column.

use crate::data::{DatePart, Feature, FeatureSource};
use crate::input::{ColumnProfile, MONTH_NAMES, RecordSample, WEEKDAY_NAMES};

/// Every part, in schema order.
const ALL_PARTS: [DatePart; 4] =
    [DatePart::Weekday, DatePart::Month, DatePart::Hour, DatePart::Instant];

const DEFAULT_PARTS: [DatePart; 3] = [DatePart::Weekday, DatePart::Month, DatePart::Hour];

/// Returns the feature that reads `part` of the dates in `column`.
pub fn build_date_feature(column: &str, part: DatePart) -> Feature {
    let format_name = |suffix| format!("{column} ({suffix})");
    let feature = match part {
        DatePart::Weekday => Feature::new_nominal(&format_name("weekday"), &WEEKDAY_NAMES),
        DatePart::Month => Feature::new_nominal(&format_name("month"), &MONTH_NAMES),
        DatePart::Hour => Feature::new_numeric(&format_name("hour")),
        DatePart::Instant => Feature::new_numeric(&format_name("seconds since 1970")),
    };
    Feature { source: FeatureSource::DatePart { column: column.into(), part }, ..feature }
}

/// Returns those of `requested_parts`, or of the default parts, that occur in `sample`.
///
/// Dates without times have no hour, and times without dates have no weekday or month. If no cell
/// of the sample is a date, every part is kept.
pub fn select_date_parts(
    requested_parts: Option<&[DatePart]>,
    profile: &ColumnProfile,
    sample: &RecordSample,
    column_index: usize,
) -> Vec<DatePart> {
    let requested_parts = requested_parts.unwrap_or(&DEFAULT_PARTS);
    let iter_values = |part| profile.parse_date_parts(sample, column_index, part);
    let has_dates = iter_values(DatePart::Instant).next().is_some();
    let is_present = |&part: &DatePart| {
        !has_dates || iter_values(part).any(|value| part != DatePart::Hour || value != 0.0)
    };
    ALL_PARTS.into_iter().filter(|part| requested_parts.contains(part)).filter(is_present).collect()
}

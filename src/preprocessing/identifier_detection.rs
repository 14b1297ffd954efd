//! Detects columns that identify rows, and so must not appear in rules.

use super::identifier_names::{NameKind, classify_name, has_id_affix};
use crate::input::{ColumnProfile, ColumnType, RecordSample, tokenize_name};

/// The last tokens of a name that denote an ID. `id` also does as the first token.
#[rustfmt::skip]
const ID_KEYWORDS: [&str; 10] =
    ["id", "uid", "uuid", "guid", "key", "rowid", "rownames", "rownum", "identifier", "serial"];

/// The last tokens of a name that denote an ID only if no number repeats.
const ROW_NUMBER_KEYWORDS: [&str; 5] = ["no", "nr", "number", "row", "idx"];

/// The measurements of which a small table can have one row for each consecutive value.
const MEASUREMENT_KEYWORDS: [&str; 2] = ["age", "year"];

/// With fewer rows, all values can differ by chance.
const MIN_ROWS_FOR_UNIQUENESS: usize = 10;

/// The minimum number of distinct values in an ID column, as a percentage of its non-null cells.
const MIN_DISTINCT_PERCENT: usize = 95;

/// From this many rows, row numbers can have gaps, up to `MAX_RANGE_PER_ROW` on average.
const MIN_ROWS_FOR_GAPS: f64 = 100.0;
const MAX_RANGE_PER_ROW: f64 = 3.0;

/// Numbers from this value are Unix timestamps, even if they increase by one for each row.
const MIN_TIMESTAMP: f64 = 1e9;

/// A column has high cardinality if it has at least this many categories, and they have fewer than
/// `MIN_ROWS_PER_CATEGORY` rows on average.
const MIN_HIGH_CARDINALITY: usize = 200;
const MIN_ROWS_PER_CATEGORY: usize = 8;

/// Returns whether the column at `column_index` of `sample` holds row numbers or unique IDs.
pub fn is_identifier_column(
    name: &str,
    is_row_names: bool,
    profile: &ColumnProfile,
    sample: &RecordSample,
    column_index: usize,
) -> bool {
    let &ColumnProfile { non_null_count, distinct_count, .. } = profile;
    let tokens = tokenize_name(name);
    let has_suffix =
        |keywords: &[&str]| tokens.last().is_some_and(|token| keywords.contains(&token.as_str()));
    let has_id_name = is_row_names
        || has_id_affix(name)
        || matches!(classify_name(name), NameKind::EntityId(_))
        || has_suffix(&ID_KEYWORDS);
    let has_enough_rows = non_null_count >= MIN_ROWS_FOR_UNIQUENESS;
    let is_unique = distinct_count * 100 >= non_null_count * MIN_DISTINCT_PERCENT
        && non_null_count * 2 > sample.records.len();
    match profile.column_type {
        Some(ColumnType::Nominal) => is_unique && (has_id_name || has_enough_rows),
        Some(ColumnType::Numeric) if is_unique || is_row_names => {
            let numbers = profile.parse_numbers(sample, column_index);
            let is_measurement =
                tokens.iter().any(|token| MEASUREMENT_KEYWORDS.contains(&token.as_str()));
            let is_row_number = (distinct_count == non_null_count
                && has_suffix(&ROW_NUMBER_KEYWORDS))
                || (is_row_number_sequence(&numbers, distinct_count) && !is_measurement);
            numbers.iter().all(|number| number.fract() == 0.0)
                && (has_id_name || (has_enough_rows && is_row_number))
        }
        _ => false,
    }
}

/// Returns whether a column has so many small categories that a rule on it can identify rows.
pub fn has_high_cardinality(profile: &ColumnProfile) -> bool {
    profile.column_type == Some(ColumnType::Nominal)
        && profile.distinct_count >= MIN_HIGH_CARDINALITY
        && profile.non_null_count < MIN_ROWS_PER_CATEGORY * profile.distinct_count
}

/// Returns whether `numbers` fill their range without a repeat, which a measurement rarely does.
fn is_row_number_sequence(numbers: &[f64], distinct_count: usize) -> bool {
    let min = numbers.iter().copied().fold(f64::INFINITY, f64::min);
    let max = numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let (row_count, range) = (numbers.len() as f64, max - min + 1.0);
    let is_dense = range == row_count
        || (row_count >= MIN_ROWS_FOR_GAPS && range <= MAX_RANGE_PER_ROW * row_count);
    distinct_count == numbers.len() && is_dense && (0.0..MIN_TIMESTAMP).contains(&min)
}

//! Infers the defaults that the preview offers: the label's column, and a possible time order.

use super::label_statistics::LabelStatistics;
use super::numeric_label::{MAX_DISCRETE_VALUES, MIN_ROWS_PER_DISCRETE_VALUE};
use crate::data::MAX_CLASSES;
use crate::input::{ColumnProfile, ColumnType, RecordSample, tokenize_name};

const LABEL_KEYWORDS: [&str; 6] = ["label", "target", "class", "outcome", "classe", "clase"];

/// The stems of the outcomes that are most often predicted.
#[rustfmt::skip]
const OUTCOME_PREFIXES: [&str; 22] = [
    "churn", "fail", "fraud", "surviv", "attrition", "diagnos", "result", "classif", "species",
    "approv", "convert", "conversion", "exited", "cancel", "respon", "spam", "anomal", "defect",
    "purchased", "subscribed", "defaulted", "readmit",
];

// The terms of a column's score as a label. Any keyword outweighs being the last column, and a
// date or a constant column outweighs any keyword.
const EXACT_KEYWORD_SCORE: i32 = 8;
const KEYWORD_AND_OUTCOME_SCORE: i32 = 7;
const EXACT_OUTCOME_SCORE: i32 = 5;
const PARTIAL_NAME_SCORE: i32 = 4;
const LAST_COLUMN_SCORE: i32 = 3;
const BINARY_SCORE: i32 = 1;
const MANY_VALUES_SCORE: i32 = -2;
const MOSTLY_NULL_SCORE: i32 = -2;
const CONTINUOUS_SCORE: i32 = -7;
const CONSTANT_SCORE: i32 = -10;
const DATE_SCORE: i32 = -20;

/// Autocorrelation is tested only in numeric columns with at least this many distinct values.
const MIN_CONTINUOUS_VALUES: usize = 11;

/// One autocorrelated column is not evidence of time order, because the file can be sorted by it.
const MIN_AUTOCORRELATED_COLUMNS: usize = 2;

/// The lag between values that are assumed to be independent, in eighths of the sample.
const DISTANT_LAG_EIGHTHS: usize = 3;

/// The label is autocorrelated if its transitions are fewer than chance by more than this fraction,
/// and by more than `MIN_LABEL_Z_SCORE` standard errors.
const MIN_LABEL_AUTOCORRELATION: f64 = 0.15;
const MIN_LABEL_Z_SCORE: f64 = 5.0;

/// Returns the one of `candidate_indices` that most resembles a label by name, values and position.
/// A tie gives the later column.
pub fn infer_label_column(
    names: &[String],
    profiles: &[ColumnProfile],
    row_count: usize,
    candidate_indices: &[usize],
) -> Option<usize> {
    let &last_index = candidate_indices.last()?;
    candidate_indices.iter().copied().max_by_key(|&index| {
        let position_score = if index == last_index { LAST_COLUMN_SCORE } else { 0 };
        score_name(&names[index]) + score_values(&profiles[index], row_count) + position_score
    })
}

fn score_name(name: &str) -> i32 {
    let tokens = tokenize_name(name);
    let has_keyword = tokens.iter().any(|token| LABEL_KEYWORDS.contains(&token.as_str()));
    let has_outcome =
        tokens.iter().any(|token| OUTCOME_PREFIXES.iter().any(|prefix| token.starts_with(prefix)));
    match &tokens[..] {
        [token] if has_keyword || token == "y" => EXACT_KEYWORD_SCORE,
        [_] if has_outcome => EXACT_OUTCOME_SCORE,
        _ if has_keyword && has_outcome => KEYWORD_AND_OUTCOME_SCORE,
        _ if has_keyword || has_outcome => PARTIAL_NAME_SCORE,
        _ => 0,
    }
}

fn score_values(profile: &ColumnProfile, row_count: usize) -> i32 {
    let cardinality_score = match profile.distinct_count {
        _ if profile.column_type == Some(ColumnType::Date) => DATE_SCORE,
        0 | 1 => CONSTANT_SCORE,
        2 => BINARY_SCORE,
        3..=MAX_DISCRETE_VALUES => 0,
        count if count > MAX_CLASSES || count * MIN_ROWS_PER_DISCRETE_VALUE > row_count => {
            CONTINUOUS_SCORE
        }
        _ => MANY_VALUES_SCORE,
    };
    let null_score = if profile.non_null_count * 2 < row_count { MOSTLY_NULL_SCORE } else { 0 };
    cardinality_score + null_score
}

/// Returns whether the label and at least half of the continuous columns are autocorrelated.
pub fn is_time_series(
    sample: &RecordSample,
    profiles: &[ColumnProfile],
    label: Option<&LabelStatistics>,
) -> bool {
    if !label.is_some_and(is_label_autocorrelated) {
        return false;
    }
    let continuous_columns = profiles.iter().enumerate().filter(|(_, profile)| {
        profile.column_type == Some(ColumnType::Numeric)
            && profile.distinct_count >= MIN_CONTINUOUS_VALUES
    });
    let min_count = (continuous_columns.clone().count() / 2).max(MIN_AUTOCORRELATED_COLUMNS);
    let autocorrelated_columns = continuous_columns
        .filter(|&(index, profile)| is_autocorrelated(&profile.parse_numbers(sample, index)));
    autocorrelated_columns.count() >= min_count
}

/// Returns whether the squared differences of adjacent `values` are under half those of distant ones.
fn is_autocorrelated(values: &[f64]) -> bool {
    let sum_squared_differences = |lag: usize| {
        let pairs = values.iter().zip(values.iter().cycle().skip(lag));
        pairs.map(|(value, lagged)| (value - lagged) * (value - lagged)).sum::<f64>()
    };
    2.0 * sum_squared_differences(1)
        < sum_squared_differences(values.len() * DISTANT_LAG_EIGHTHS / 8)
}

fn is_label_autocorrelated(label: &LabelStatistics) -> bool {
    let row_count = label.count_labeled_rows() as f64;
    let chance_transition_rate =
        1.0 - label.compute_class_fractions().map(|fraction| fraction * fraction).sum::<f64>();
    let autocorrelation =
        1.0 - label.transition_count as f64 / (chance_transition_rate * row_count);
    autocorrelation > MIN_LABEL_AUTOCORRELATION
        && autocorrelation * row_count.sqrt() > MIN_LABEL_Z_SCORE
}

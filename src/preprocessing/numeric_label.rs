//! Cuts a numeric label into ranges, and suggests cuts for one that has none.

use super::remedy::Remedy;
use super::warning::Warning;
use crate::data::{MAX_CLASSES, Target};
use crate::error::{Result, format_error};
use crate::formatting::quote_text;
use crate::input::{ColumnProfile, ColumnType};

/// A numeric label with at most this many distinct values is used as classes.
pub const MAX_DISCRETE_VALUES: usize = 20;

/// With fewer rows for each distinct value, a column is continuous.
pub const MIN_ROWS_PER_DISCRETE_VALUE: usize = 3;

/// The numbers of ranges that are suggested: halves and quartiles.
const SUGGESTED_RANGE_COUNTS: [usize; 2] = [2, 4];

/// Rounding a cut can move at most one row in this many to another range.
const ROUNDING_ERROR_PERIOD: usize = 50;

/// Returns the label of `column`, with one class for each range, or with none if `cuts` is empty.
pub fn build_target(column: &str, cuts: &[f64]) -> Result<Target> {
    if cuts.len() >= MAX_CLASSES || cuts.iter().any(|cut| !cut.is_finite()) {
        let error = format_error!(
            InvalidArgument,
            "Give at most {} cuts for the label, each of them a finite number.",
            MAX_CLASSES - 1
        );
        return Err(error.with_column(column));
    }
    // Adding 0.0 turns -0.0 into 0.0.
    let mut cuts: Vec<f64> = cuts.iter().map(|cut| cut + 0.0).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    let lowest = cuts.first().map(|cut| format!("up to {cut}"));
    let middle = cuts.array_windows().map(|[lower, upper]| format!("over {lower} up to {upper}"));
    let highest = cuts.last().map(|cut| format!("over {cut}"));
    let classes = lowest.into_iter().chain(middle).chain(highest).collect();
    Ok(Target { column: column.into(), classes, cuts })
}

/// Returns a blocking warning if `target` has cuts but few numbers, or is continuous without cuts.
///
/// `numbers` are the column's numbers in the sample.
pub fn check_label_cuts(
    target: &Target,
    profile: &ColumnProfile,
    mut numbers: Vec<f64>,
    is_declared_nominal: bool,
) -> Option<Warning> {
    let name = quote_text(&target.column);
    if !target.cuts.is_empty() {
        let message = format!("{name} does not hold numbers, so it cannot be cut into ranges.");
        let is_mostly_text = numbers.len() * 2 < profile.non_null_count;
        return is_mostly_text.then(|| Warning::new_unusable_label(&target.column, message));
    }
    let distinct_count = profile.distinct_count;
    let is_numeric = profile.column_type == Some(ColumnType::Numeric) && !is_declared_nominal;
    let is_continuous = distinct_count * MIN_ROWS_PER_DISCRETE_VALUE > profile.non_null_count
        || numbers.iter().any(|number| number.fract() != 0.0);
    let needs_cuts =
        distinct_count > MAX_CLASSES || (distinct_count > MAX_DISCRETE_VALUES && is_continuous);
    if !(is_numeric && needs_cuts) {
        return None;
    }
    numbers.sort_by(f64::total_cmp);
    let mut suggestions = SUGGESTED_RANGE_COUNTS
        .map(|range_count| compute_quantile_cuts(&numbers, range_count))
        .to_vec();
    suggestions.dedup();
    let message = format!(
        "The label {name} is a number with {distinct_count} or more values, \
         so cut it into ranges or pick another column."
    );
    let remedies = suggestions.into_iter().map(Remedy::set_cuts);
    Some(Warning::new_unusable_label(&target.column, message).with_remedies(remedies))
}

/// Returns round numbers that cut `sorted_values` into `range_count` ranges of similar frequency.
fn compute_quantile_cuts(sorted_values: &[f64], range_count: usize) -> Vec<f64> {
    // A cut at the maximum would leave the last range empty.
    let max_index =
        sorted_values.partition_point(|value| Some(value) < sorted_values.last()).saturating_sub(1);
    let mut cuts: Vec<f64> = (1..range_count)
        .filter_map(|cut_number| {
            sorted_values.get((sorted_values.len() * cut_number / range_count).min(max_index))
        })
        .map(|&quantile| round_cut(quantile, sorted_values))
        .collect();
    cuts.dedup();
    cuts
}

/// Rounds `cut` to the fewest significant digits, at least two, that nearly keep its rank.
fn round_cut(cut: f64, sorted_values: &[f64]) -> f64 {
    let compute_rank = |bound: f64| sorted_values.partition_point(|&value| value <= bound);
    let has_similar_rank = |&rounded: &f64| {
        compute_rank(rounded).abs_diff(compute_rank(cut)) * ROUNDING_ERROR_PERIOD
            <= sorted_values.len()
    };
    (1..=f64::DIGITS as usize)
        .filter_map(|precision| format!("{cut:.precision$e}").parse().ok())
        .find(has_similar_rank)
        .unwrap_or(cut)
}

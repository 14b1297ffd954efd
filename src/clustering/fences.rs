//! Bounds on each numeric feature, beyond which a value is extreme.
//!
//! They find the outliers that a partition cannot: those in a feature that it does not use, and
//! those that are numerous enough to have a micro-cluster of their own.

use crate::data::{FeatureKind, Rows};

/// A tail starts at this quantile of the values on its side of the median. Values equal to the
/// median do not count, so that a mostly constant column gets the scale of its other values.
const TAIL_QUANTILE: f64 = 0.9;

/// A fence is this multiple of the range between the tails beyond its tail. That is 15 standard
/// deviations from the mean of a Gaussian, and excludes 0.06% of a standard log-normal.
const FENCE_RANGE_FACTOR: f64 = 4.0;

/// The fences of one set of rows.
#[derive(Clone)]
pub struct OutlierFences {
    /// The index, the lower fence and the upper fence of each numeric feature that has values.
    bounds: Vec<(usize, f64, f64)>,
}

impl OutlierFences {
    /// Fits the fences to the rows at `row_indices` of `rows`.
    pub fn fit(feature_kinds: &[FeatureKind], rows: Rows, row_indices: &[usize]) -> Self {
        let fit_feature = |feature: usize| {
            let values = row_indices.iter().map(|&row| rows.get_column(feature)[row]);
            let (lower, upper) = find_tails(values.filter(|value| !value.is_nan()).collect())?;
            let margin = FENCE_RANGE_FACTOR * (upper - lower);
            Some((feature, lower - margin, upper + margin))
        };
        let numeric_features =
            (0..feature_kinds.len()).filter(|&index| feature_kinds[index] == FeatureKind::Numeric);
        Self { bounds: numeric_features.filter_map(fit_feature).collect() }
    }

    /// Returns whether any value of `row` is beyond a fence.
    pub fn excludes_row(&self, rows: Rows, row: usize) -> bool {
        self.bounds.iter().any(|&(feature, lower, upper)| {
            let value = rows.get_column(feature)[row];
            value < lower || value > upper
        })
    }
}

/// Returns the starts of the lower and the upper tail, or `None` if there are no `values`.
fn find_tails(mut values: Vec<f64>) -> Option<(f64, f64)> {
    values.sort_unstable_by(f64::total_cmp);
    let median = *values.get(values.len() / 2)?;
    let lower_count = values.partition_point(|&value| value < median);
    let upper_count = values.len() - values.partition_point(|&value| value <= median);
    let count_tail_values = |count: usize| ((1.0 - TAIL_QUANTILE) * count as f64) as usize;
    let upper_index = values.len() - 1 - count_tail_values(upper_count);
    Some((values[count_tail_values(lower_count)], values[upper_index]))
}

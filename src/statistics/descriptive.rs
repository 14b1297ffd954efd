//! Descriptive statistics of a list of values.

/// Returns the index of the first maximum of `values`, or `None` if there are none.
pub fn find_argmax<T: PartialOrd>(values: impl IntoIterator<Item = T>) -> Option<usize> {
    let entries = values.into_iter().enumerate();
    let maximum = entries.reduce(|best, next| if next.1 > best.1 { next } else { best });
    maximum.map(|(index, _)| index)
}

/// Returns the unbiased sample variance of `values`, or `None` if there are fewer than two.
pub fn compute_sample_variance(values: &[f64]) -> Option<f64> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squared_sum: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    (values.len() > 1).then(|| squared_sum / (count - 1.0))
}

/// Returns the lower median of `values`, or `None` if there are none.
pub fn compute_median(mut values: Vec<f64>) -> Option<f64> {
    let middle_index = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle_index, f64::total_cmp).1)
}

/// Returns the most frequent of `values` and its fraction. A tie gives the smallest value.
pub fn find_mode(mut values: Vec<f64>) -> Option<(f64, f64)> {
    values.sort_by(f64::total_cmp);
    let runs: Vec<&[f64]> = values.chunk_by(|left, right| left == right).collect();
    let longest = runs[find_argmax(runs.iter().map(|run| run.len()))?];
    Some((longest[0], longest.len() as f64 / values.len() as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_resolve_to_first_or_smallest_value() {
        assert_eq!(find_argmax([1, 3, 3, 2]), Some(1));
        assert_eq!(compute_median(vec![4.0, 1.0, 3.0, 2.0]), Some(2.0));
        assert_eq!(find_mode(vec![7.0, 5.0, 7.0, 5.0, 1.0]), Some((5.0, 0.4)));
        assert_eq!((compute_median(vec![]), find_mode(vec![])), (None, None));
    }
}

//! Least squares on a few selected columns. NaN denotes a missing value.

/// A variance below this fraction of the original one is rounding error.
const MIN_RELATIVE_VARIANCE: f64 = 1e-9;

/// A term is kept if removing it increases the residual sum of squares by this fraction, and if
/// it has this F statistic.
const MIN_RELATIVE_LOSS: f64 = 0.03;
const MIN_F_STATISTIC: f64 = 15.0;

/// Returns the squared Pearson correlation over the rows that have both values, or 0 if undefined.
pub fn compute_squared_correlation(left: &[f64], right: &[f64]) -> f64 {
    let row_indices: Vec<usize> = (0..left.len().min(right.len()))
        .filter(|&index| !left[index].is_nan() && !right[index].is_nan())
        .collect();
    let [left, right] = [left, right].map(|values| standardize_values(values, &row_indices).0);
    let correlation = sum_products(&left, &right);
    correlation * correlation
}

/// Regresses `target` on at most `max_term_count` of `columns` and an intercept, and returns the
/// index and the weight of each term. Rows without a target are omitted, and other missing values
/// are replaced by their column's mean.
///
/// It starts from all independent columns and eliminates backward, because the terms of a
/// difference can each be uncorrelated with it.
pub fn fit_sparse_regression(
    columns: &[&[f64]],
    target: &[f64],
    max_term_count: usize,
) -> Vec<(usize, f64)> {
    let row_indices: Vec<usize> =
        (0..target.len()).filter(|&index| !target[index].is_nan()).collect();
    let (standardized, norms): (Vec<_>, Vec<_>) = columns
        .iter()
        .chain([&target])
        .map(|values| standardize_values(values, &row_indices))
        .unzip();
    let mut matrix = vec![vec![0.0; standardized.len()]; standardized.len()];
    for (i, left) in standardized.iter().enumerate() {
        for (j, right) in standardized[..=i].iter().enumerate() {
            let correlation = sum_products(left, right);
            (matrix[i][j], matrix[j][i]) = (correlation, correlation);
        }
    }

    let target_index = columns.len();
    // The change in the residual sum of squares if a column enters or leaves the model.
    let compute_change = |matrix: &[Vec<f64>], index: usize| {
        (index, matrix[index][target_index] * matrix[index][target_index] / matrix[index][index])
    };
    let mut terms = Vec::new();
    while let Some((index, _)) = (0..target_index)
        .filter(|index| !terms.contains(index) && matrix[*index][*index] > MIN_RELATIVE_VARIANCE)
        .map(|index| compute_change(&matrix, index))
        .max_by(|left, right| left.1.total_cmp(&right.1))
    {
        sweep_matrix(&mut matrix, index);
        terms.push(index);
    }
    terms.sort_unstable();
    let min_relative_loss = MIN_RELATIVE_LOSS.max(MIN_F_STATISTIC / row_indices.len() as f64);
    while let Some((index, loss)) = (terms.iter().map(|&index| compute_change(&matrix, index)))
        .min_by(|left, right| left.1.total_cmp(&right.1))
    {
        let min_loss = min_relative_loss * matrix[target_index][target_index];
        if terms.len() <= max_term_count && loss > min_loss.max(MIN_RELATIVE_VARIANCE) {
            break;
        }
        sweep_matrix(&mut matrix, index);
        terms.retain(|&term| term != index);
    }
    let compute_weight =
        |index: usize| matrix[index][target_index] * norms[target_index] / norms[index];
    terms.into_iter().map(|index| (index, compute_weight(index))).collect()
}

/// Returns the centered `values` at `row_indices` scaled to unit norm, and their original norm.
/// They are all zero if that norm is zero or overflows.
fn standardize_values(values: &[f64], row_indices: &[usize]) -> (Vec<f64>, f64) {
    let mut values: Vec<f64> = row_indices.iter().map(|&index| values[index]).collect();
    let present_values = values.iter().filter(|value| !value.is_nan());
    let mean = present_values.clone().sum::<f64>() / present_values.count() as f64;
    for value in &mut values {
        *value = if value.is_nan() { 0.0 } else { *value - mean };
    }
    let norm = sum_products(&values, &values).sqrt();
    for value in &mut values {
        *value = if norm.is_normal() { *value / norm } else { 0.0 };
    }
    (values, norm)
}

fn sum_products(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(x, y)| x * y).sum()
}

/// Applies the sweep operator, which adds a column to the model, or removes it if it is there.
fn sweep_matrix(matrix: &mut [Vec<f64>], pivot_index: usize) {
    let mut pivot_row = std::mem::take(&mut matrix[pivot_index]);
    let pivot = std::mem::replace(&mut pivot_row[pivot_index], 1.0);
    pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
    for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
        let factor = std::mem::take(&mut row[pivot_index]);
        for (entry, pivot_entry) in row.iter_mut().zip(&pivot_row) {
            *entry -= factor * pivot_entry;
        }
    }
    matrix[pivot_index] = pivot_row;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recovers_exact_weights_and_omits_other_columns() {
        let build_column = |modulus| (0..60).map(|index| f64::from(index % modulus)).collect();
        let [x, noise, y, constant]: [Vec<f64>; 4] = [7, 5, 11, 1].map(build_column);
        let target: Vec<f64> = x.iter().zip(&y).map(|(x, y)| 2.0 * x - 3.0 * y + 4.0).collect();
        let terms = fit_sparse_regression(&[&x, &noise, &y, &constant], &target, 3);
        let rounded_terms: Vec<_> =
            terms.iter().map(|&(index, weight)| (index, (weight * 1e6).round())).collect();
        assert_eq!(rounded_terms, [(0, 2e6), (2, -3e6)]);
    }

    #[test]
    fn squared_correlation_omits_incomplete_rows() {
        let r2 = compute_squared_correlation(&[1.0, 2.0, 3.0, f64::NAN], &[1.0, 3.0, 2.0, 9.0]);
        assert!((r2 - 0.25).abs() < 1e-12);
        assert_eq!(compute_squared_correlation(&[1.0, 1.0], &[1.0, 2.0]), 0.0);
    }
}

//! The Cholesky inversion of a symmetric positive definite matrix.
//!
//! Matrices are square, with `dimension` rows, and are stored in row-major order.

/// Returns the inverse of the Cholesky factor of `matrix`: the lower triangular `W` for which `WᵀW`
/// is the inverse of `matrix`. Pivots are raised to `min_pivot`, so that `W` is finite even if
/// `matrix` is numerically singular.
pub fn compute_inverse_cholesky(matrix: &[f64], dimension: usize, min_pivot: f64) -> Vec<f64> {
    let mut inverse = vec![0.0; dimension * dimension];
    for i in 0..dimension {
        let (previous_rows, remaining_rows) = inverse.split_at_mut(i * dimension);
        let row = &mut remaining_rows[..=i];
        let matrix_row = &matrix[i * dimension..];
        let mut pivot = matrix_row[i];
        row[i] = 1.0;
        for (j, previous_row) in previous_rows.chunks(dimension).enumerate() {
            let previous_row = &previous_row[..=j];
            let factor: f64 = previous_row.iter().zip(matrix_row).map(|(x, y)| x * y).sum();
            pivot -= factor * factor;
            for (entry, previous_entry) in row.iter_mut().zip(previous_row) {
                *entry -= factor * previous_entry;
            }
        }
        let diagonal = pivot.max(min_pivot).sqrt();
        row.iter_mut().for_each(|entry| *entry /= diagonal);
    }
    inverse
}

/// Returns the Gram matrix `WᵀW` of the lower triangular matrix `W` in `lower`.
pub fn compute_gram_matrix(lower: &[f64], dimension: usize) -> Vec<f64> {
    let mut product = vec![0.0; dimension * dimension];
    for k in 0..dimension {
        let row = &lower[k * dimension..][..=k];
        for (i, factor) in row.iter().enumerate() {
            for (sum, entry) in product[i * dimension..].iter_mut().zip(row) {
                *sum += factor * entry;
            }
        }
    }
    product
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gram_matrix_of_inverse_factor_is_inverse_matrix() {
        let inverse_factor = compute_inverse_cholesky(&[4.0, 2.0, 2.0, 2.0], 2, 0.0);
        assert_eq!(inverse_factor, [0.5, 0.0, -0.5, 1.0]);
        assert_eq!(compute_gram_matrix(&inverse_factor, 2), [0.5, -0.5, -0.5, 1.0]);
    }

    #[test]
    fn singular_matrix_uses_min_pivot() {
        assert_eq!(compute_inverse_cholesky(&[1.0; 4], 2, 0.25), [1.0, 0.0, -2.0, 2.0]);
    }
}

//! The missing values of one row under a Gaussian: marginalizing them out, and sampling them.

use super::covariance::CovarianceMatrix;
use crate::clustering::features::{MAX_NUMERIC_AXES, ScaledPoints};
use crate::data::SeededRng;
use rand::RngExt;
use rand_distr::StandardNormal;

/// The minimum Cholesky pivot, which keeps the factor invertible despite rounding errors.
const MIN_PIVOT: f64 = 1e-6;

/// The conditional distribution of a row's missing values, given its observed values.
pub struct NullMarginalization {
    null_count: usize,
    null_axes: [u8; MAX_NUMERIC_AXES],
    /// The Cholesky factor of the precision submatrix of `null_axes`, packed by row.
    cholesky_factor: Vec<f64>,
    /// Half the gradient of the squared distance along `null_axes`, multiplied by the inverse of
    /// `cholesky_factor`.
    whitened_gradient: [f64; MAX_NUMERIC_AXES],
}

impl NullMarginalization {
    /// Conditions the Gaussian with `mean` and `covariance` on the observed values of `row`.
    pub fn new(
        mean: &[f32],
        covariance: &CovarianceMatrix,
        points: &ScaledPoints,
        row: usize,
    ) -> Self {
        let mut null_mask = points.null_masks[row];
        let null_count = null_mask.count_ones() as usize;
        let mut null_axes = [0; MAX_NUMERIC_AXES];
        let mut cholesky_factor: Vec<f64> = Vec::with_capacity(get_row_offset(null_count));
        let mut whitened_gradient = [0.0; MAX_NUMERIC_AXES];
        for i in 0..null_count {
            let axis = null_mask.trailing_zeros() as usize;
            // Clears the lowest set bit.
            null_mask &= null_mask - 1;
            let precision_row = covariance.get_precision_row(axis);
            let deviations =
                points.numeric_axes.iter().zip(mean).map(|(values, mean)| values[row] - mean);
            let mut gradient: f64 =
                precision_row.iter().zip(deviations).map(|(x, y)| x * f64::from(y)).sum();
            let mut pivot = precision_row[axis];
            for j in 0..i {
                // Row `i` has `j` entries so far, which bounds the inner product.
                let row_i = &cholesky_factor[get_row_offset(i)..];
                let row_j = &cholesky_factor[get_row_offset(j)..];
                let inner_product: f64 = row_i.iter().zip(row_j).map(|(x, y)| x * y).sum();
                let entry = (precision_row[usize::from(null_axes[j])] - inner_product) / row_j[j];
                pivot -= entry * entry;
                gradient -= entry * whitened_gradient[j];
                cholesky_factor.push(entry);
            }
            let diagonal = pivot.max(MIN_PIVOT).sqrt();
            cholesky_factor.push(diagonal);
            null_axes[i] = axis as u8;
            whitened_gradient[i] = gradient / diagonal;
        }
        Self { null_count, null_axes, cholesky_factor, whitened_gradient }
    }

    /// Returns the term that converts the squared distance of the imputed row into that of its
    /// observed values alone.
    pub fn compute_distance_correction(&self) -> f32 {
        let determinant: f64 = (0..self.null_count).map(|i| self.get_factor_entry(i, i)).product();
        let gradient = &self.whitened_gradient[..self.null_count];
        let squared_norm: f64 = gradient.iter().map(|x| x * x).sum();
        (2.0 * libm::log(determinant) - squared_norm) as f32
    }

    /// Replaces the imputed values of `row` with a sample of the conditional distribution.
    pub fn resample_null_values(&self, points: &mut ScaledPoints, row: usize, rng: &mut SeededRng) {
        // Back substitution with the transposed factor.
        let mut offsets = [0.0; MAX_NUMERIC_AXES];
        for i in (0..self.null_count).rev() {
            let solved_sum: f64 =
                (i + 1..self.null_count).map(|j| self.get_factor_entry(j, i) * offsets[j]).sum();
            let noise: f64 = rng.sample(StandardNormal);
            offsets[i] =
                (noise - self.whitened_gradient[i] - solved_sum) / self.get_factor_entry(i, i);
            points.numeric_axes[usize::from(self.null_axes[i])][row] += offsets[i] as f32;
        }
    }

    fn get_factor_entry(&self, row: usize, column: usize) -> f64 {
        self.cholesky_factor[get_row_offset(row) + column]
    }
}

/// Returns the offset of `row` in a packed lower triangular matrix.
fn get_row_offset(row: usize) -> usize {
    row * (row + 1) / 2
}

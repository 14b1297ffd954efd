//! A regularized covariance matrix, with the factorizations that are derived from it.

use crate::clustering::features::ScaledPoints;
use crate::statistics::{compute_dot_product, compute_gram_matrix, compute_inverse_cholesky};
use serde::{Deserialize, Serialize, Serializer};

/// The ridge that is added to each variance, in scaled units. It bounds the density of a
/// micro-cluster whose rows are constant in some direction.
const MIN_VARIANCE: f64 = 1e-4;

/// The factor on each variance. It keeps the matrix positive definite despite rounding errors
/// that are proportional to the variances.
const VARIANCE_INFLATION: f64 = 1.0001;

/// The minimum Cholesky pivot. An exact pivot is at least [`MIN_VARIANCE`], so only rounding
/// errors can reach it.
const MIN_PIVOT: f64 = MIN_VARIANCE / 2.0;

/// The initial sum of squared correlations, which prevents a division by zero.
const CORRELATION_EPSILON: f64 = 1e-12;

/// A covariance matrix over the numeric axes. All matrices are square and in row-major order.
///
/// Only `matrix` is serialized. The other fields are recomputed from it on load.
#[derive(Clone, Deserialize)]
#[serde(from = "Vec<f64>")]
pub struct CovarianceMatrix {
    matrix: Vec<f64>,
    dimension: usize,
    /// The inverse of the Cholesky factor, which transforms the covariance into the identity.
    whitening_matrix: Vec<f32>,
    whitening_determinant: f64,
    /// The inverse of `matrix`.
    precision_matrix: Vec<f64>,
}

impl CovarianceMatrix {
    /// Estimates the covariance of `points` about `mean`, from `weights` that sum to
    /// `total_weight`. Also returns the factor in `[0, 1]` that shrinkage applied to the
    /// correlations.
    pub fn fit(
        points: &ScaledPoints,
        mean: &[f32],
        weights: &[f32],
        total_weight: f32,
    ) -> (Self, f32) {
        let dimension = mean.len();
        let root_weights: Vec<f32> =
            weights.iter().map(|weight| (weight / total_weight).sqrt()).collect();
        let center_axis = |(axis, mean): (&Vec<f32>, &f32)| -> Vec<f32> {
            axis.iter().zip(&root_weights).map(|(value, root)| (value - mean) * root).collect()
        };
        let deviations: Vec<_> = points.numeric_axes.iter().zip(mean).map(center_axis).collect();
        let mut matrix = vec![0.0; dimension * dimension];
        for i in 0..dimension {
            for j in 0..=i {
                let covariance = f64::from(compute_dot_product(&deviations[i], &deviations[j]));
                matrix[i * dimension + j] = covariance;
                matrix[j * dimension + i] = covariance;
            }
            let variance = &mut matrix[i * dimension + i];
            *variance = *variance * VARIANCE_INFLATION + MIN_VARIANCE;
        }
        let correlation_factor = shrink_correlations(&mut matrix, dimension, total_weight.into());
        (matrix.into(), correlation_factor as f32)
    }

    pub fn as_slice(&self) -> &[f64] {
        &self.matrix
    }

    pub fn get_variance(&self, axis: usize) -> f64 {
        self.matrix[axis * self.dimension + axis]
    }

    /// Returns a row of the lower triangular whitening matrix. Entries after `axis` are zero.
    #[inline]
    pub fn get_whitening_row(&self, axis: usize) -> &[f32] {
        &self.whitening_matrix[axis * self.dimension..][..self.dimension]
    }

    /// Returns the determinant of the covariance to the power of -1/2.
    pub fn get_whitening_determinant(&self) -> f64 {
        self.whitening_determinant
    }

    #[inline]
    pub fn get_precision_row(&self, axis: usize) -> &[f64] {
        &self.precision_matrix[axis * self.dimension..][..self.dimension]
    }

    /// Returns the inverse of the mean of `self` and `other`.
    pub fn compute_pooled_precision(&self, other: &Self) -> Vec<f64> {
        let pooled: Vec<f64> =
            self.matrix.iter().zip(&other.matrix).map(|(x, y)| (x + y) / 2.0).collect();
        let whitening_matrix = compute_inverse_cholesky(&pooled, self.dimension, MIN_PIVOT);
        compute_gram_matrix(&whitening_matrix, self.dimension)
    }

    /// Returns `tr(A⁻¹B) + tr(B⁻¹A) - 2d`, which is twice the symmetrized Kullback-Leibler
    /// divergence of two Gaussians with these covariances and equal means.
    pub fn compute_divergence(&self, other: &Self) -> f32 {
        let compute_trace = |left: &Self, right: &Self| -> f64 {
            left.precision_matrix.iter().zip(&right.matrix).map(|(x, y)| x * y).sum()
        };
        let trace_sum = compute_trace(self, other) + compute_trace(other, self);
        trace_sum as f32 - 2.0 * self.dimension as f32
    }
}

impl From<Vec<f64>> for CovarianceMatrix {
    fn from(matrix: Vec<f64>) -> Self {
        let dimension = matrix.len().isqrt();
        let whitening = compute_inverse_cholesky(&matrix, dimension, MIN_PIVOT);
        Self {
            matrix,
            dimension,
            whitening_matrix: whitening.iter().map(|&entry| entry as f32).collect(),
            whitening_determinant: (0..dimension).map(|i| whitening[i * dimension + i]).product(),
            precision_matrix: compute_gram_matrix(&whitening, dimension),
        }
    }
}

impl Serialize for CovarianceMatrix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.matrix.serialize(serializer)
    }
}

/// Shrinks the off-diagonal entries of `matrix` by the fraction that sampling error explains
/// (Schäfer and Strimmer, 2005), and returns the factor that was applied.
fn shrink_correlations(matrix: &mut [f64], dimension: usize, sample_size: f64) -> f64 {
    let mut sampling_variance = 0.0;
    let mut squared_correlation_sum = CORRELATION_EPSILON;
    for i in 0..dimension {
        for j in 0..i {
            let variance_product = matrix[i * dimension + i] * matrix[j * dimension + j];
            let squared_correlation = matrix[i * dimension + j].powi(2) / variance_product;
            sampling_variance += (1.0 - squared_correlation).powi(2) / sample_size;
            squared_correlation_sum += squared_correlation;
        }
    }
    let factor = (1.0 - sampling_variance / squared_correlation_sum).max(0.0);
    for (index, entry) in matrix.iter_mut().enumerate() {
        let is_diagonal = index.is_multiple_of(dimension + 1);
        *entry *= if is_diagonal { 1.0 } else { factor };
    }
    factor
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deserialization_recomputes_factorizations() {
        let original = CovarianceMatrix::from(vec![4.0, 2.0, 2.0, 2.0]);
        let json = serde_json::to_string(&original).unwrap();
        assert_eq!(json, "[4.0,2.0,2.0,2.0]");
        let restored: CovarianceMatrix = serde_json::from_str(&json).unwrap();
        assert_eq!(restored.get_whitening_row(1), [-0.5, 1.0]);
        assert_eq!(restored.get_precision_row(0), [0.5, -0.5]);
    }
}

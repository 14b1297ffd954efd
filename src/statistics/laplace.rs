//! Laplace's rule of succession.

/// Returns the probability of success, estimated with one prior success and one prior failure.
#[inline]
pub fn compute_laplace_estimate(success_count: f64, trial_count: f64) -> f32 {
    (success_count + 1.0) as f32 / (trial_count + 2.0) as f32
}

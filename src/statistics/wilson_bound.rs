//! The upper Wilson score bound in single precision.
//!
//! It equals the upper end of [`compute_wilson_interval`](super::compute_wilson_interval)
//! algebraically, but is computed from counts in `f32` and so rounds differently. Abstention
//! decisions depend on this rounding, and reported intervals on the other.

/// Returns the upper bound, at `z` standard errors, on the rate of an event that occurred
/// `event_count` times in `trial_count` trials. The counts may be fractional.
#[inline]
pub fn compute_wilson_upper_bound(event_count: f32, trial_count: f32, z: f32) -> f32 {
    let z_squared = z * z;
    let variance = event_count * (1.0 - event_count / trial_count).max(0.0);
    let margin = z * (variance + z_squared / 4.0).sqrt();
    (event_count + z_squared / 2.0 + margin) / (trial_count + z_squared)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::statistics::compute_wilson_interval;

    #[test]
    fn upper_bound_agrees_with_interval() {
        let [_, expected] = compute_wilson_interval(0.2, 40.0, 1.5);
        assert!((f64::from(compute_wilson_upper_bound(8.0, 40.0, 1.5)) - expected).abs() < 1e-6);
    }
}

//! Test statistics for counts.

/// Returns the standard normal deviate with the same tail probability as `chi_square`
/// (Wilson and Hilferty, 1931).
pub fn convert_chi_square_to_z_score(chi_square: f32, degrees_of_freedom: f32) -> f32 {
    let variance = 2.0 / (9.0 * degrees_of_freedom);
    (libm::cbrtf(chi_square / degrees_of_freedom) - 1.0 + variance) / variance.sqrt()
}

/// Returns the log-likelihood ratio of the observed success rate against `probability`.
pub fn compute_binomial_log_likelihood_ratio(
    success_count: f64,
    trial_count: f64,
    probability: f64,
) -> f64 {
    let compute_term = |observed: f64, expected: f64| {
        if observed > 0.0 { observed * libm::log(observed / expected) } else { 0.0 }
    };
    compute_term(success_count, trial_count * probability)
        + compute_term(trial_count - success_count, trial_count * (1.0 - probability))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chi_square_quantile_maps_to_normal_quantile() {
        // Both values are 95th percentiles.
        assert!((convert_chi_square_to_z_score(16.919, 9.0) - 1.645).abs() < 0.01);
    }

    #[test]
    fn log_likelihood_ratio_handles_zero_successes() {
        assert_eq!(compute_binomial_log_likelihood_ratio(5.0, 10.0, 0.5), 0.0);
        let ratio = compute_binomial_log_likelihood_ratio(0.0, 10.0, 0.5);
        assert!((ratio - 10.0 * std::f64::consts::LN_2).abs() < 1e-12);
    }
}

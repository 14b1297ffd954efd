//! Proportions and their confidence intervals.

/// The z value of a two-sided 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// Returns `numerator / denominator`, or `None` unless `denominator` is positive.
pub fn compute_fraction(numerator: f64, denominator: f64) -> Option<f64> {
    (denominator > 0.0).then(|| numerator / denominator)
}

/// Returns the Wilson score interval of `proportion`, observed in `trial_count` trials.
pub fn compute_wilson_interval(proportion: f64, trial_count: f64, z: f64) -> [f64; 2] {
    let shrinkage = z * z / trial_count;
    let center = proportion + shrinkage / 2.0;
    let margin = (shrinkage * (proportion * (1.0 - proportion) + shrinkage / 4.0)).sqrt();
    [center - margin, center + margin].map(|bound| (bound / (1.0 + shrinkage)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_interval_matches_textbook_value() {
        let [lower, upper] = compute_wilson_interval(0.8, 10.0, Z_95);
        assert!((lower - 0.4902).abs() < 1e-4 && (upper - 0.9433).abs() < 1e-4);
    }
}

//! Selects thresholds with few significant digits, so that rules are readable.

/// The exponent of the largest power of ten that an `f64` represents exactly.
const MAX_EXACT_POWER_OF_TEN: i32 = 22;
/// The number of significant decimal digits that identifies any `f64`.
const MAX_SIGNIFICANT_DIGITS: i32 = 17;
/// Exceeds the decimal exponent of any `f64`. It prevents overflow when a logarithm is infinite.
const MAX_DECIMAL_EXPONENT: i32 = 400;

/// Returns the number in `low..high` with the fewest significant digits, and of those the nearest
/// to the midpoint. As a threshold it is equivalent to `low`, if no value is between the two bounds.
pub fn find_roundest_between(low: f64, high: f64) -> f64 {
    let interval = low..high;
    if interval.contains(&0.0) {
        return 0.0;
    }
    let midpoint = low / 2.0 + high / 2.0;
    let magnitude =
        (libm::log10(midpoint.abs()) as i32).clamp(-MAX_DECIMAL_EXPONENT, MAX_DECIMAL_EXPONENT);
    for exponent in (magnitude - MAX_SIGNIFICANT_DIGITS..=magnitude + 1).rev() {
        let scaled_midpoint = scale_by_power_of_ten(midpoint, -exponent);
        let nearest = libm::round(scaled_midpoint);
        let second_nearest = if nearest > scaled_midpoint { nearest - 1.0 } else { nearest + 1.0 };
        for significand in [nearest, second_nearest] {
            let threshold = scale_by_power_of_ten(significand, exponent);
            if interval.contains(&threshold) {
                return threshold;
            }
        }
    }
    low
}

/// Returns `number * 10^exponent` with a single rounding, so that a short integer gives a short
/// decimal.
fn scale_by_power_of_ten(number: f64, exponent: i32) -> f64 {
    if exponent.abs() > MAX_EXACT_POWER_OF_TEN {
        return format!("{number}e{exponent}").parse().unwrap_or(f64::NAN);
    }
    let scale = (0..exponent.abs()).fold(1.0, |scale, _| scale * 10.0);
    if exponent < 0 { number / scale } else { number * scale }
}

#[cfg(test)]
mod tests {
    use super::find_roundest_between;

    #[test]
    fn prefers_fewest_digits_then_midpoint() {
        for (low, high, expected) in [
            (7.9931, 8.0142, 8.0),
            (1.0, 2.0, 1.0),
            (-2.0, -1.0, -2.0),
            (-3.5, 12.0, 0.0),
            (-0.7, 0.0, -0.4),
            (0.2913, 0.3, 0.296),
            (940.0, 1730.0, 1000.0),
            (1.1e300, 1.7e308, 1e308),
            (1.21e-300, 1.39e-300, 1.3e-300),
            (0.1, 0.1f64.next_up(), 0.1),
        ] {
            assert_eq!(find_roundest_between(low, high), expected, "{low} to {high}");
        }
    }
}

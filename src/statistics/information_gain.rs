//! The information gain of a binary split, with a fast approximation of the logarithm.

const MANTISSA_BIT_COUNT: u32 = f32::MANTISSA_DIGITS - 1;
/// The coefficients of `r` and `r³` in the series of `log2((1 + r) / (1 - r))`. The first is
/// `2 / ln 2`. The second is raised from `2 / (3 ln 2)` to compensate for the omitted terms.
const LINEAR_COEFFICIENT: f32 = 2.885_39;
const CUBIC_COEFFICIENT: f32 = 0.98;
/// Added to a weight inside a logarithm, so that the logarithm of a zero weight is finite.
const LOG_EPSILON: f32 = 1e-3;

/// Approximates `log2(x)` for a positive normal `x`. It is much faster than `log2f`, and accurate
/// enough to rank candidates.
#[inline]
pub fn approximate_log2(x: f32) -> f32 {
    // Decomposes `x` into `mantissa * 2^exponent`, with `mantissa` in `[1/√2, √2)`.
    let bits = x.to_bits() as i32;
    let exponent = (bits - std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> MANTISSA_BIT_COUNT;
    let mantissa = f32::from_bits((bits - (exponent << MANTISSA_BIT_COUNT)) as u32);
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    exponent as f32 + ratio * (LINEAR_COEFFICIENT + CUBIC_COEFFICIENT * ratio * ratio)
}

/// Returns the total number of bits saved by splitting `subset` from `total`. Each pair holds the
/// weights of two classes.
#[inline]
pub fn compute_information_gain(subset: (f32, f32), total: (f32, f32)) -> f32 {
    let compute_x_log_x = |x: f32| x * approximate_log2(x.abs() + LOG_EPSILON);
    let compute_total_entropy =
        |(a, b): (f32, f32)| compute_x_log_x(a + b) - compute_x_log_x(a) - compute_x_log_x(b);
    let complement = (total.0 - subset.0, total.1 - subset.1);
    compute_total_entropy(total) - compute_total_entropy(subset) - compute_total_entropy(complement)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn log2_error_is_small() {
        for x in (-200..200).map(|exponent| 1.07_f32.powi(exponent)) {
            assert!((approximate_log2(x) - x.log2()).abs() < 1e-4, "{x}");
        }
    }

    #[test]
    fn gain_is_one_bit_per_row_for_pure_split_and_zero_for_proportional_split() {
        assert!((compute_information_gain((50.0, 0.0), (50.0, 50.0)) - 100.0).abs() < 0.01);
        assert!(compute_information_gain((20.0, 20.0), (50.0, 50.0)).abs() < 0.01);
    }
}

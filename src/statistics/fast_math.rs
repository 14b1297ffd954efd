//! Approximations for the inner loops of Gaussian models. They use only basic arithmetic, so they
//! inline, vectorize and give the same bits on every platform.

use std::f32::consts::LOG2_E;
use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

/// The number of explicit mantissa bits, which is also the offset of the exponent field.
const F32_MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const F64_MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// Approximates `exp(-x)` for `x >= 0`, with a relative error below 1e-4. The result is never below
/// about 1e-26, so a sum of results is a safe divisor.
#[inline]
pub fn approximate_negative_exp(x: f32) -> f32 {
    /// Larger arguments are clamped, which keeps the exponent field from underflowing.
    const MAX_ARGUMENT: f32 = 60.0;
    /// Adding this rounds a float to an integer, and leaves that integer in the lowest bits.
    const ROUNDING_OFFSET: f32 = 1.5 * (1 << F32_MANTISSA_BITS) as f32;
    /// The coefficients of degrees 1 to 4 of a polynomial fit to `2^x` on `[-0.5, 0.5]`.
    const COEFFICIENTS: [f32; 4] = [0.693_124, 0.240_241, 0.055_906, 0.009_583];

    let clamped_x = if x < MAX_ARGUMENT { x } else { MAX_ARGUMENT };
    let exponent = clamped_x * -LOG2_E;
    let offset_integer = exponent + ROUNDING_OFFSET;
    let fraction = exponent - (offset_integer - ROUNDING_OFFSET);
    let [c1, c2, c3, c4] = COEFFICIENTS;
    let mantissa = 1.0 + fraction * (c1 + fraction * (c2 + fraction * (c3 + fraction * c4)));
    f32::from_bits(mantissa.to_bits().wrapping_add(offset_integer.to_bits() << F32_MANTISSA_BITS))
}

/// Approximates `ln(x)` for `x > 0`, with an absolute error below 1e-5. Returns about −709 for
/// zero, so `x * approximate_ln(x)` needs no special case.
#[inline]
pub fn approximate_ln(x: f64) -> f64 {
    /// The coefficients of z, z³ and z⁵ in the series of `2 atanh(z)`. The last is raised from 2/5
    /// to compensate for the omitted terms.
    const COEFFICIENTS: [f64; 3] = [2.0, 2.0 / 3.0, 0.408];

    // x = 2^exponent × mantissa, with the mantissa between √½ and √2.
    let exponent = (x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i64) >> F64_MANTISSA_BITS;
    let mantissa = f64::from_bits(x.to_bits().wrapping_sub((exponent as u64) << F64_MANTISSA_BITS));
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let z_squared = z * z;
    let [c1, c3, c5] = COEFFICIENTS;
    f64::from(exponent as i32) * LN_2 + z * (c1 + z_squared * (c3 + z_squared * c5))
}

/// Approximates the standard normal distribution function at `z`, with an absolute error below
/// 1e-4. The constants are those of Abramowitz and Stegun, formula 26.2.16.
#[inline]
pub fn approximate_normal_cdf(z: f32) -> f32 {
    const P: f32 = 0.33267;
    const COEFFICIENTS: [f32; 3] = [0.436_183_6, -0.120_167_6, 0.937_298];
    /// 1 / √(2π).
    const PEAK_DENSITY: f32 = 0.398_942_3;

    let t = 1.0 / (1.0 + P * z.abs());
    let density = PEAK_DENSITY * approximate_negative_exp(z * z / 2.0);
    let [a1, a2, a3] = COEFFICIENTS;
    let tail_probability = density * t * (a1 + t * (a2 + t * a3));
    if z < 0.0 { tail_probability } else { 1.0 - tail_probability }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample_interval(min: f64, max: f64) -> impl Iterator<Item = f64> {
        const SAMPLE_COUNT: u32 = 6000;
        let spacing = (max - min) / f64::from(SAMPLE_COUNT);
        (0..SAMPLE_COUNT).map(move |index| min + spacing * f64::from(index))
    }

    #[test]
    fn negative_exp_meets_error_bound() {
        for x in sample_interval(0.0, 60.0) {
            let ratio = f64::from(approximate_negative_exp(x as f32)) / (-x).exp();
            assert!((ratio - 1.0).abs() < 1e-4, "{x}");
        }
        assert!(approximate_negative_exp(f32::INFINITY) < 1e-25);
    }

    #[test]
    fn ln_meets_error_bound() {
        for expected in sample_interval(-600.0, 600.0) {
            assert!((approximate_ln(expected.exp()) - expected).abs() < 1e-5, "{expected}");
        }
    }

    #[test]
    fn normal_cdf_meets_error_bound() {
        for z in sample_interval(-6.0, 6.0) {
            let expected = libm::erfc(-z * FRAC_1_SQRT_2) / 2.0;
            assert!((f64::from(approximate_normal_cdf(z as f32)) - expected).abs() < 1e-4, "{z}");
        }
    }
}

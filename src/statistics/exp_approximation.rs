//! A fast approximation of the exponential function, by scaling and squaring.

/// The number of times that the Taylor polynomial is squared.
const SQUARING_COUNT: u32 = 4;

/// The divisor of the exponent, which the squarings undo. Exponents are raised to `-SCALE`, so the
/// polynomial is evaluated on `[-1, 0]` only.
const SCALE: f32 = (1 << SQUARING_COUNT) as f32;

/// Approximates `exp(exponent)` for `exponent <= 0`, several times faster than `expf`.
#[inline]
pub fn approximate_exp(exponent: f32) -> f32 {
    let x = exponent.max(-SCALE) / SCALE;
    let cubic_taylor_polynomial = 1.0 + x * (1.0 + x * (0.5 + x / 6.0));
    (0..SQUARING_COUNT).fold(cubic_taylor_polynomial, |power, _| power * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn absolute_error_is_small() {
        for exponent in (0..300_u16).map(|tenths| -f32::from(tenths) / 10.0) {
            assert!((approximate_exp(exponent) - exponent.exp()).abs() < 1e-4, "{exponent}");
        }
    }
}

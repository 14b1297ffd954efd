//! The Shannon entropy of class counts.

use super::fast_math::approximate_ln;
use std::f64::consts::LOG2_E;

/// An entropy multiplied by its row count, so that the branches of a split can be summed.
#[derive(Debug, Clone, Copy)]
pub struct WeightedEntropy {
    /// The sum of the class counts.
    pub row_count: f64,
    /// The entropy in bits, times `row_count`.
    pub total_bits: f64,
}

impl WeightedEntropy {
    /// Computes the entropy of `class_counts`, which may be fractional or zero.
    #[inline]
    pub fn from_counts(class_counts: &[f64]) -> Self {
        let (mut row_count, mut weighted_log_sum) = (0.0, 0.0);
        for &count in class_counts {
            row_count += count;
            weighted_log_sum += count * approximate_ln(count);
        }
        let total_bits = (row_count * approximate_ln(row_count) - weighted_log_sum) * LOG2_E;
        Self { row_count, total_bits }
    }

    /// Returns the entropy in bits.
    #[inline]
    pub fn compute_bits_per_row(self) -> f64 {
        self.total_bits / self.row_count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entropy_matches_textbook_value() {
        let entropy = WeightedEntropy::from_counts(&[6.0, 0.0, 3.0, 3.0]);
        assert_eq!(entropy.row_count, 12.0);
        assert!((entropy.compute_bits_per_row() - 1.5).abs() < 1e-4);
    }
}

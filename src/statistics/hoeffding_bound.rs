//! The Hoeffding bound: Hoeffding, "Probability inequalities for sums of bounded random
//! variables", 1963.

use serde::{Deserialize, Serialize};

/// The Hoeffding bound for a fixed error probability δ.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HoeffdingBound {
    /// ln(1/δ) / 2, which is ε² for one sample of range 1.
    squared_unit_epsilon: f64,
}

impl HoeffdingBound {
    /// Creates the bound that is exceeded with a probability of at most `delta`.
    pub fn new(delta: f64) -> Self {
        Self { squared_unit_epsilon: -libm::log(delta) / 2.0 }
    }

    /// Returns ε, the bound on the error of the mean of `sample_count` values that lie in an
    /// interval of width `range`.
    #[inline]
    pub fn compute_epsilon(self, range: f64, sample_count: f64) -> f64 {
        range * (self.squared_unit_epsilon / sample_count).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn epsilon_matches_textbook_value() {
        let epsilon = HoeffdingBound::new(1e-7).compute_epsilon(2.0, 200.0);
        assert!((epsilon - 0.401_47).abs() < 1e-5);
    }
}

//! The mean of a small sample, with Student's confidence interval.

use super::descriptive::compute_sample_variance;
use serde::Serialize;
use tsify::Tsify;

/// A sample mean with its confidence interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct MeanInterval {
    /// The sample mean.
    pub mean: f64,
    /// Half the width of Student's 95% interval. `None` for a single value.
    pub margin: Option<f64>,
}

impl MeanInterval {
    /// Returns `None` if `values` is empty.
    pub fn from_values(values: &[f64]) -> Option<Self> {
        let (count, degrees_of_freedom) = (values.len() as f64, values.len().checked_sub(1)?);
        let mean = values.iter().sum::<f64>() / count;
        let margin = compute_sample_variance(values)
            .map(|variance| compute_student_t_95(degrees_of_freedom) * (variance / count).sqrt());
        Some(Self { mean, margin })
    }
}

/// Returns the two-sided 95% critical value of Student's t, to within 0.002.
fn compute_student_t_95(degrees_of_freedom: usize) -> f64 {
    const TABLE: [f64; 4] = [12.706, 4.303, 3.182, 2.776];
    // Beyond the table, Fisher's expansion in powers of 1 / degrees_of_freedom.
    const COEFFICIENTS: [f64; 5] = [1.959_964, 2.372_27, 2.822_5, 2.555_85, 1.589_5];
    TABLE.get(degrees_of_freedom - 1).copied().unwrap_or_else(|| {
        COEFFICIENTS.iter().rev().fold(0.0, |sum, term| sum / degrees_of_freedom as f64 + term)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_match_published_table() {
        let table = [(1, 12.706), (5, 2.571), (9, 2.262), (29, 2.045), (99, 1.984)];
        for (degrees_of_freedom, expected) in table {
            let actual = compute_student_t_95(degrees_of_freedom);
            assert!((actual - expected).abs() < 0.002, "{degrees_of_freedom}");
        }
    }

    #[test]
    fn computes_mean_and_margin() {
        // The standard deviation is 2, so the margin is 4.303 × 2 / √3.
        let interval = MeanInterval::from_values(&[2.0, 4.0, 6.0]).unwrap();
        assert_eq!(interval.mean, 4.0);
        assert!((interval.margin.unwrap() - 4.9687).abs() < 1e-3);
        assert_eq!(MeanInterval::from_values(&[]), None);
    }
}

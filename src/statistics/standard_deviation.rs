//! The mean and standard deviation of single-precision values.

/// Returns the mean and the population standard deviation of `values`, or zeros if there are none.
pub fn compute_mean_and_std_dev(values: &[f32]) -> (f32, f32) {
    let count = values.len().max(1) as f32;
    let mean = values.iter().sum::<f32>() / count;
    let squared_sum: f32 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    (mean, (squared_sum / count).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn computes_population_standard_deviation() {
        assert_eq!(compute_mean_and_std_dev(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]), (5.0, 2.0));
        assert_eq!(compute_mean_and_std_dev(&[]), (0.0, 0.0));
    }
}

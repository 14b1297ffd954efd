//! The dot product of single-precision vectors.

/// The number of independent partial sums. It fixes the order of the additions, so the loop is
/// vectorized and still gives the same result on every target.
const LANE_COUNT: usize = 16;

/// Returns the dot product of `left` and `right`, which must have the same length.
pub fn compute_dot_product(left: &[f32], right: &[f32]) -> f32 {
    let (left_chunks, left_remainder) = left.as_chunks::<LANE_COUNT>();
    let (right_chunks, right_remainder) = right.as_chunks::<LANE_COUNT>();
    let mut sums = [0.0; LANE_COUNT];
    for (left, right) in left_chunks.iter().zip(right_chunks) {
        for lane in 0..LANE_COUNT {
            sums[lane] += left[lane] * right[lane];
        }
    }
    let remainder_sum: f32 = left_remainder.iter().zip(right_remainder).map(|(x, y)| x * y).sum();
    sums.iter().sum::<f32>() + remainder_sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn includes_full_chunks_and_remainder() {
        let values: Vec<f32> = (1..=35_u8).map(f32::from).collect();
        assert_eq!(compute_dot_product(&values, &values), 35.0 * 36.0 * 71.0 / 6.0);
    }
}

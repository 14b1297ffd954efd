//! Equal-width histograms, and the dip between two modes of one.

/// Counts `values` in `BIN_COUNT` equal bins over `[min, max)`. Other values and NaN are ignored.
pub fn build_histogram<const BIN_COUNT: usize>(
    values: impl IntoIterator<Item = f32>,
    min: f32,
    max: f32,
) -> [u32; BIN_COUNT] {
    let mut counts = [0; BIN_COUNT];
    let bins_per_unit = BIN_COUNT as f32 / (max - min);
    for value in values {
        let position = (value - min) * bins_per_unit;
        if position >= 0.0 && position < BIN_COUNT as f32 {
            counts[position as u32 as usize] += 1;
        }
    }
    counts
}

/// A local minimum between two peaks of a histogram, which is evidence of two modes.
#[derive(Clone, Copy)]
pub struct HistogramDip {
    /// The height of the lower peak minus that of the dip, in Poisson standard errors.
    pub z_score: f32,
    /// The height of the dip divided by that of the lower peak.
    pub height_ratio: f32,
}

impl HistogramDip {
    /// The result for a unimodal histogram.
    const NONE: Self = Self { z_score: 0.0, height_ratio: 1.0 };

    /// Returns the dip with the highest z-score in the moving sum of `smoothing_width` bins.
    pub fn find_most_significant(counts: &[u32], smoothing_width: usize) -> Self {
        let heights: Vec<u32> =
            counts.windows(smoothing_width).map(|bins| bins.iter().sum()).collect();
        let mut suffix_maxima = heights.clone();
        for index in (1..heights.len()).rev() {
            suffix_maxima[index - 1] = suffix_maxima[index - 1].max(suffix_maxima[index]);
        }
        let mut best = Self::NONE;
        let mut prefix_max = 0;
        for (&height, &suffix_max) in heights.iter().zip(&suffix_maxima) {
            prefix_max = prefix_max.max(height);
            let (peak, dip) = (prefix_max.min(suffix_max) as f32, height as f32);
            let z_score = (peak - dip) / (peak + dip).max(1.0).sqrt();
            if z_score > best.z_score {
                best = Self { z_score, height_ratio: dip / peak };
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ignores_values_outside_half_open_range() {
        let values = [-0.1, 0.0, 0.9, 1.0, 2.0, f32::NAN];
        assert_eq!(build_histogram(values, 0.0, 2.0), [2, 1]);
    }

    #[test]
    fn measures_dip_against_lower_peak() {
        let dip = HistogramDip::find_most_significant(&[90, 5, 20], 1);
        assert_eq!((dip.z_score, dip.height_ratio), (3.0, 0.25));
        assert_eq!(HistogramDip::find_most_significant(&[5, 90, 20], 1).z_score, 0.0);
    }
}

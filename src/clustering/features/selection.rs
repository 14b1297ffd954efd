//! Unsupervised feature selection, by tests of multimodality and of pairwise dependence.
//!
//! A unimodal feature that is independent of all others adds no mode to the joint density, so it
//! only adds noise to the distances. The same holds for an independent nominal feature.

use crate::data::SeededRng;
use crate::statistics::{HistogramDip, build_histogram, convert_chi_square_to_z_score};
use rand::RngExt;

/// The z-score that selects a feature.
const SELECTION_Z_THRESHOLD: f32 = 4.2;

/// The z-score that retains a selected feature. The hysteresis keeps the selection stable.
const RETENTION_Z_THRESHOLD: f32 = 3.2;

/// Two features that both have this z-score are not tested against each other, unless there are
/// enough features for their rank to matter.
const CONCLUSIVE_Z_SCORE: f32 = 2.0 * SELECTION_Z_THRESHOLD;

/// The number of bins of each feature in a contingency table: the quartile intervals of a numeric
/// feature, or the frequency ranks of a nominal one, modulo this count.
const CONTINGENCY_BIN_COUNT: usize = 4;

/// The minimum denominator of a chi-square term. It limits the effect of two rare values that
/// coincide by chance.
const MIN_EXPECTED_COUNT: f32 = 2.0;

/// The maximum number of dependence tests that each feature initiates.
const MAX_COMPARISONS_PER_FEATURE: usize = 24;

/// How many of those tests use the next columns, which are the most likely to be dependent. In a
/// wide table the others start at a random offset, so that every pair is eventually tested.
const ADJACENT_COMPARISON_COUNT: usize = MAX_COMPARISONS_PER_FEATURE / 2;

/// The number of bins in the histogram of the multimodality test.
const HISTOGRAM_BIN_COUNT: usize = 64;

/// That histogram covers scaled values up to this magnitude. Most lie in `[-2, 2]`.
const HISTOGRAM_RADIUS: f32 = 3.0;

/// The smoothing widths in bins, for narrow, medium and wide dips.
const SMOOTHING_WIDTHS: [usize; 3] = [2, 5, 9];

/// For `u64::BITS` consecutive rows, the membership bitset of each contingency bin.
type BinBitsets = [u64; CONTINGENCY_BIN_COUNT];

/// A transformed column to be scored. One of `numeric_values` and `levels` is empty.
pub struct CandidateFeature {
    pub numeric_values: Vec<f32>,
    pub levels: Vec<u8>,
    was_selected: bool,
    bin_bitsets: Vec<BinBitsets>,
}

impl CandidateFeature {
    pub fn from_numeric(numeric_values: Vec<f32>, quartiles: [f32; 3], was_selected: bool) -> Self {
        let [lower, median, upper] = quartiles;
        let bin_bitsets = build_bin_bitsets(&numeric_values, |value| {
            (!value.is_nan()).then(|| {
                usize::from(value > lower)
                    + usize::from(value > median)
                    + usize::from(value > upper)
            })
        });
        Self { numeric_values, levels: Vec::new(), was_selected, bin_bitsets }
    }

    pub fn from_nominal(levels: Vec<u8>, was_selected: bool) -> Self {
        let bin_bitsets = build_bin_bitsets(&levels, |level| {
            usize::from(level).checked_sub(1).map(|rank| rank % CONTINGENCY_BIN_COUNT)
        });
        Self { numeric_values: Vec::new(), levels, was_selected, bin_bitsets }
    }

    fn get_z_threshold(&self) -> f32 {
        if self.was_selected { RETENTION_Z_THRESHOLD } else { SELECTION_Z_THRESHOLD }
    }

    /// Returns the z-score of the most significant histogram dip, or 0 for a nominal feature.
    fn compute_multimodality_z_score(&self) -> f32 {
        let values = self.numeric_values.iter().copied();
        let counts: [u32; HISTOGRAM_BIN_COUNT] =
            build_histogram(values, -HISTOGRAM_RADIUS, HISTOGRAM_RADIUS);
        SMOOTHING_WIDTHS
            .into_iter()
            .map(|width| HistogramDip::find_most_significant(&counts, width).z_score)
            .fold(0.0, f32::max)
    }

    /// Returns the z-score of Pearson's chi-square test of independence from `other`.
    fn compute_dependence_z_score(&self, other: &Self) -> f32 {
        let mut table = [[0; CONTINGENCY_BIN_COUNT]; CONTINGENCY_BIN_COUNT];
        for (bitsets, other_bitsets) in self.bin_bitsets.iter().zip(&other.bin_bitsets) {
            for (counts, bitset) in table.iter_mut().zip(bitsets) {
                for (count, other_bitset) in counts.iter_mut().zip(other_bitsets) {
                    *count += (bitset & other_bitset).count_ones();
                }
            }
        }
        let row_totals = table.map(|counts| counts.iter().sum::<u32>() as f32);
        let column_totals: [f32; CONTINGENCY_BIN_COUNT] =
            std::array::from_fn(|bin| table.iter().map(|counts| counts[bin] as f32).sum());
        let total = row_totals.iter().sum::<f32>().max(1.0);
        let mut chi_square = 0.0;
        for (counts, row_total) in table.iter().zip(row_totals) {
            for (&count, column_total) in counts.iter().zip(column_totals) {
                let expected = row_total * column_total / total;
                chi_square += (count as f32 - expected).powi(2) / expected.max(MIN_EXPECTED_COUNT);
            }
        }
        let degrees_of_freedom =
            count_degrees_of_freedom(&row_totals) * count_degrees_of_freedom(&column_totals);
        convert_chi_square_to_z_score(chi_square, degrees_of_freedom as f32)
    }
}

/// Returns each candidate's highest z-score minus its threshold. A positive score selects it.
pub fn compute_relevance_scores(candidates: &[CandidateFeature], rng: &mut SeededRng) -> Vec<f32> {
    let candidate_count = candidates.len();
    let mut z_scores: Vec<f32> =
        candidates.iter().map(CandidateFeature::compute_multimodality_z_score).collect();
    // The test is symmetric, so cyclic offsets up to half the count cover every pair.
    let offset_count = MAX_COMPARISONS_PER_FEATURE.min(candidate_count / 2);
    let random_shift = if candidate_count > 2 * MAX_COMPARISONS_PER_FEATURE {
        rng.random_range(0..candidate_count as u32) as usize
    } else {
        0
    };
    for offset in 1..=offset_count {
        let shift = if offset <= ADJACENT_COMPARISON_COUNT { 0 } else { random_shift };
        for (index, candidate) in candidates.iter().enumerate() {
            let other_index = (index + offset + shift) % candidate_count;
            let needs_test = candidate_count > MAX_COMPARISONS_PER_FEATURE
                || z_scores[index].min(z_scores[other_index]) < CONCLUSIVE_Z_SCORE;
            if other_index != index && needs_test {
                let z_score = candidate.compute_dependence_z_score(&candidates[other_index]);
                z_scores[index] = z_scores[index].max(z_score);
                z_scores[other_index] = z_scores[other_index].max(z_score);
            }
        }
    }
    let thresholds = candidates.iter().map(CandidateFeature::get_z_threshold);
    z_scores.iter().zip(thresholds).map(|(z_score, threshold)| z_score - threshold).collect()
}

/// Returns the number of nonzero marginal `totals` minus one, and at least 1.
fn count_degrees_of_freedom(totals: &[f32]) -> usize {
    totals.iter().filter(|&&total| total > 0.0).count().saturating_sub(1).max(1)
}

/// Returns the bin membership of `values`. `find_bin` returns `None` for a missing value.
fn build_bin_bitsets<T: Copy>(
    values: &[T],
    find_bin: impl Fn(T) -> Option<usize>,
) -> Vec<BinBitsets> {
    let build_chunk = |chunk: &[T]| {
        let mut bitsets = BinBitsets::default();
        for (bit, &value) in chunk.iter().enumerate() {
            if let Some(bin) = find_bin(value) {
                bitsets[bin] |= 1 << bit;
            }
        }
        bitsets
    };
    values.chunks(u64::BITS as usize).map(build_chunk).collect()
}

//! Histogram calibration: maps a confidence to an upper bound on its observed error rate.
//!
//! A rule's confidence is optimistic: the rule was selected for its counts, and a short run of
//! correct predictions looks certain. So a confidence only selects a bin, and each bin is evaluated
//! by its out-of-sample outcomes.

use crate::statistics::compute_wilson_upper_bound;
use serde::{Deserialize, Serialize};

const CONFIDENCE_BIN_COUNT: usize = 24;
/// The counts of a bin fade over about this many of its outcomes.
const CALIBRATION_HORIZON: f32 = 4096.0;
const FADING_FACTOR: f32 = 1.0 - 1.0 / CALIBRATION_HORIZON;
/// Keeps a fading error count above the subnormal range, where arithmetic is slow.
const MIN_ERROR_COUNT: f32 = 1e-12;
/// The right shift that reduces an `f32` to its exponent and the first bit of its mantissa.
const HALF_OCTAVE_SHIFT: u32 = 22;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CalibrationBins {
    /// The fading outcome count and error count of each bin.
    counts: [(f32, f32); CONFIDENCE_BIN_COUNT],
    /// The upper bound on the error rate of each bin, as of the last [`Self::update_bounds`].
    error_upper_bounds: [f32; CONFIDENCE_BIN_COUNT],
}

impl CalibrationBins {
    pub fn new() -> Self {
        Self {
            counts: [(0.0, 0.0); CONFIDENCE_BIN_COUNT],
            error_upper_bounds: [1.0; CONFIDENCE_BIN_COUNT],
        }
    }

    #[inline]
    pub fn get_error_upper_bound(&self, confidence: f32) -> f32 {
        self.error_upper_bounds[compute_confidence_bin(confidence)]
    }

    #[inline]
    pub fn record_outcome(&mut self, confidence: f32, is_correct: bool) {
        let (outcome_count, error_count) = &mut self.counts[compute_confidence_bin(confidence)];
        *outcome_count = *outcome_count * FADING_FACTOR + 1.0;
        *error_count = (*error_count * FADING_FACTOR + f32::from(!is_correct)).max(MIN_ERROR_COUNT);
    }

    /// Recomputes the Wilson bounds at `z` standard errors. A bin is pooled with the adjacent bins
    /// of lower confidence where that gives a tighter bound.
    pub fn update_bounds(&mut self, z: f32) {
        for (bin, bound) in self.error_upper_bounds.iter_mut().enumerate() {
            let (mut pooled_outcomes, mut pooled_errors) = (0.0, 0.0);
            *bound = 1.0;
            for &(outcome_count, error_count) in self.counts[..=bin].iter().rev() {
                if outcome_count > 0.0 {
                    pooled_outcomes += outcome_count;
                    pooled_errors += error_count;
                    *bound =
                        bound.min(compute_wilson_upper_bound(pooled_errors, pooled_outcomes, z));
                }
            }
        }
    }
}

/// Returns the bin of `confidence`. Each halving of `1 - confidence` raises the bin by two.
#[inline]
fn compute_confidence_bin(confidence: f32) -> usize {
    let count_half_octaves = |value: f32| value.to_bits() >> HALF_OCTAVE_SHIFT;
    let bin = count_half_octaves(1.0).saturating_sub(count_half_octaves(1.0 - confidence));
    (bin as usize).min(CONFIDENCE_BIN_COUNT - 1)
}

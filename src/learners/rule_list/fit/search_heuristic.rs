//! The functions that score a test by the positive and negative weight that it covers.

use crate::statistics::{approximate_log2, compute_information_gain};

/// The weight added to each class in FOIL's precision, so that its logarithm is finite.
const FOIL_PRIOR_WEIGHT: f32 = 1e-3;

#[derive(Clone, Copy)]
pub enum SearchHeuristic {
    /// FOIL gain: the covered positive weight times the increase in log precision (Quinlan, 1990).
    Foil,
    /// The covered positive weight minus the covered negative weight.
    NetGain,
    /// The information gain of the split into covered and uncovered rows.
    InformationGain,
}

impl SearchHeuristic {
    /// Replaces the contents of `scores` with the score of each candidate test. Test `i` covers
    /// `positive_weights[i]` and `negative_weights[i]`, out of the pair `total_weights`.
    pub fn score_candidates(
        self,
        positive_weights: &[f32],
        negative_weights: &[f32],
        total_weights: (f32, f32),
        scores: &mut Vec<f32>,
    ) {
        let candidates = positive_weights.iter().zip(negative_weights);
        scores.clear();
        // The match is outside the loops, so that each loop is vectorized.
        match self {
            Self::NetGain => {
                scores.extend(candidates.map(|(positive, negative)| positive - negative))
            }
            Self::Foil => {
                let baseline = compute_log_precision(total_weights.0, total_weights.1);
                scores.extend(candidates.map(|(&positive, &negative)| {
                    positive * (compute_log_precision(positive, negative) - baseline)
                }));
            }
            Self::InformationGain => scores.extend(candidates.map(|(&positive, &negative)| {
                compute_information_gain((positive, negative), total_weights)
            })),
        }
    }
}

#[inline]
fn compute_log_precision(positive: f32, negative: f32) -> f32 {
    approximate_log2(
        (positive + FOIL_PRIOR_WEIGHT) / (positive + negative + 2.0 * FOIL_PRIOR_WEIGHT),
    )
}

//! Makes validation outcomes describe a final classifier that abstains more or less often than the
//! classifiers that were tested. How often it abstains needs no labels, so it is measured directly.

use crate::rules::Prediction;
use crate::statistics::{compute_fraction, mix_hash};

/// A smaller difference in coverage is left alone, as sampling error.
const MAX_COVERAGE_DIFFERENCE: f64 = 0.05;

/// If `tested` answers a clearly different fraction of rows than `actual` does, marks that fraction
/// of it as answered: first its own answers, and among those and the others the most confident.
pub fn match_coverage(tested: &mut [Prediction], actual: &[Prediction]) {
    let compute_coverage = |predictions: &[Prediction]| {
        let answered_count = predictions.iter().filter(|prediction| prediction.is_answered).count();
        compute_fraction(answered_count as f64, predictions.len() as f64)
    };
    let Some((tested_coverage, coverage)) = compute_coverage(tested).zip(compute_coverage(actual))
    else {
        return;
    };
    if (tested_coverage - coverage).abs() <= MAX_COVERAGE_DIFFERENCE {
        return;
    }
    let mut indices: Vec<usize> = (0..tested.len()).collect();
    // A confidence is not negative, so its bits sort as it does. The hash breaks ties at random.
    indices.sort_by_cached_key(|&index| {
        let Prediction { is_answered, confidence, .. } = tested[index];
        std::cmp::Reverse((is_answered, confidence.to_bits(), mix_hash(0, index as u64)))
    });
    let answered_count = (coverage * tested.len() as f64).round() as usize;
    for (rank, index) in indices.into_iter().enumerate() {
        tested[index].is_answered =
            rank < answered_count && tested[index].predicted_class.is_some();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_most_confident_abstentions_to_reach_actual_coverage() {
        let build = |(is_answered, confidence)| Prediction {
            is_answered,
            ..Prediction::from_class(0, confidence)
        };
        let mut tested = [(false, 0.5), (true, 0.6), (false, 0.8), (false, 0.7)].map(build);
        match_coverage(&mut tested, &[(true, 0.9), (false, 0.9)].map(build));
        assert_eq!(tested.map(|prediction| prediction.is_answered), [false, true, true, false]);
    }
}

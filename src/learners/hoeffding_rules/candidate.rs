//! The candidate conditions for a growing rule, and their ranking.

use crate::learners::observers::ThresholdInterval;
use crate::rules::{Bounds, Condition};

/// A candidate condition, and its coverage of the growing rule's rows.
#[derive(Clone, Copy)]
pub struct PrismCandidate {
    pub feature: usize,
    pub test: PrismCandidateTest,
    /// The number of covered rows in the target class.
    pub positive_count: u32,
    pub covered_count: u32,
}

/// The test of a [`PrismCandidate`].
#[derive(Clone, Copy)]
pub enum PrismCandidateTest {
    /// A numeric range. Each bound lies between two adjacent values, or is `None` if unbounded.
    InRange { above: Option<ThresholdInterval>, at_most: Option<ThresholdInterval> },
    /// One category code.
    Equals(u32),
}

impl PrismCandidate {
    pub fn compute_precision(&self) -> f64 {
        f64::from(self.positive_count) / f64::from(self.covered_count)
    }

    /// Compares by precision, cross-multiplied to be exact, and then by coverage.
    fn is_better_than(&self, other: &Self) -> bool {
        (self.positive_count * other.covered_count, self.covered_count)
            > (other.positive_count * self.covered_count, other.covered_count)
    }

    pub fn to_condition(self) -> Condition {
        match self.test {
            PrismCandidateTest::InRange { above, at_most } => {
                let bounds = Bounds {
                    above: above.map(ThresholdInterval::to_rounded_threshold),
                    at_most: at_most.map(ThresholdInterval::to_rounded_threshold),
                };
                Condition::Range { feature: self.feature, bounds }
            }
            PrismCandidateTest::Equals(code) => Condition::from_category(self.feature, code),
        }
    }
}

/// The two best candidates so far. The earlier candidate wins a tie.
#[derive(Default)]
pub struct TopTwoCandidates {
    pub best: Option<PrismCandidate>,
    pub second: Option<PrismCandidate>,
}

impl TopTwoCandidates {
    #[inline]
    pub fn insert_candidate(&mut self, candidate: PrismCandidate) {
        if self.second.as_ref().is_none_or(|second| candidate.is_better_than(second)) {
            let is_best = self.best.as_ref().is_none_or(|best| candidate.is_better_than(best));
            self.second = if is_best { self.best.replace(candidate) } else { Some(candidate) };
        }
    }
}

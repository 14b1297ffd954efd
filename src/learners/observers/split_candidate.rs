//! A candidate test on one feature, and the class counts of its branches.

use crate::rules::{Condition, find_roundest_between};

/// The range `lower <= threshold < upper` of equivalent thresholds. Rounding is slow, so it is
/// deferred until a candidate is selected.
#[derive(Clone, Copy)]
pub struct ThresholdInterval {
    pub lower: f64,
    pub upper: f64,
}

impl ThresholdInterval {
    /// Returns the threshold in the range that has the fewest digits.
    pub fn to_rounded_threshold(self) -> f64 {
        find_roundest_between(self.lower, self.upper)
    }
}

/// The test of a [`SplitCandidate`].
#[derive(Clone)]
pub enum CandidateSplitTest {
    /// Branch 0 takes the values up to the threshold, and branch 1 those above it.
    Threshold(ThresholdInterval),
    /// One branch for each category code, in ascending order.
    Categories(Vec<u32>),
}

impl CandidateSplitTest {
    /// Returns the condition on `feature` that leads to `branch`.
    pub fn get_branch_condition(&self, feature: usize, branch: usize) -> Condition {
        match self {
            Self::Threshold(interval) => {
                Condition::from_threshold(feature, interval.to_rounded_threshold(), branch > 0)
            }
            Self::Categories(codes) => Condition::from_category(feature, codes[branch]),
        }
    }
}

/// A test, and the class counts of the rows that would take each branch.
#[derive(Clone)]
pub struct SplitCandidate {
    pub feature: usize,
    pub test: CandidateSplitTest,
    /// A row-major matrix of branches by classes, in the class order of the sufficient statistics.
    pub(super) branch_class_counts: Vec<f64>,
    class_count: usize,
}

impl SplitCandidate {
    /// Creates a buffer with two empty branches, which an enumeration overwrites for each
    /// candidate.
    pub(super) fn new_buffer(class_count: usize) -> Self {
        Self {
            feature: 0,
            test: CandidateSplitTest::Categories(Vec::new()),
            branch_class_counts: vec![0.0; 2 * class_count],
            class_count,
        }
    }

    /// Returns the class counts of each branch.
    pub fn iter_branches(&self) -> impl ExactSizeIterator<Item = &[f64]> {
        self.branch_class_counts.chunks_exact(self.class_count)
    }

    /// Returns the class counts of the lower and the upper branch of a threshold test.
    #[inline]
    pub(super) fn get_binary_branches_mut(&mut self) -> (&mut [f64], &mut [f64]) {
        self.branch_class_counts.split_at_mut(self.class_count)
    }
}

//! Conditions: the predicates on a row that a rule joins with AND.

use super::bit_set::BitSet;
use crate::data::Rows;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The interval `above < x <= at_most`. A missing value is in no interval.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Bounds {
    /// The exclusive lower bound, if there is one.
    pub above: Option<f64>,
    /// The inclusive upper bound, if there is one.
    pub at_most: Option<f64>,
}

impl Bounds {
    /// Returns the interval of the values that are in both intervals.
    pub fn intersect(self, other: Self) -> Self {
        Self {
            above: self.above.into_iter().chain(other.above).reduce(f64::max),
            at_most: self.at_most.into_iter().chain(other.at_most).reduce(f64::min),
        }
    }

    /// Returns the membership test, which compiles to two comparisons and no branch.
    #[inline]
    pub fn to_predicate(self) -> impl Fn(f64) -> bool {
        let above = self.above.unwrap_or(f64::NEG_INFINITY);
        let at_most = self.at_most.unwrap_or(f64::INFINITY);
        move |value| (above < value) & (value <= at_most)
    }
}

/// One term of a weighted sum of numeric features.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summand {
    /// The index of the feature in the schema.
    pub feature: usize,
    /// The coefficient, which has few significant digits.
    pub weight: f64,
}

impl Summand {
    /// Returns the sum for one row, whose values `get_value` returns by feature index. The terms
    /// are added from left to right, so that the SQL export rounds identically.
    #[inline]
    pub fn compute_sum(summands: &[Self], get_value: impl Fn(usize) -> f64) -> f64 {
        summands.iter().fold(0.0, |sum, summand| sum + summand.weight * get_value(summand.feature))
    }

    /// Returns [`Self::compute_sum`] for each of `rows`.
    pub fn compute_sums(summands: &[Self], rows: Rows) -> Vec<f64> {
        let mut sums = vec![0.0; rows.len()];
        for summand in summands {
            for (sum, value) in sums.iter_mut().zip(rows.get_column(summand.feature)) {
                *sum += summand.weight * value;
            }
        }
        sums
    }
}

/// A predicate on a row.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Condition {
    /// A numeric feature is within `bounds`.
    Range { feature: usize, bounds: Bounds },
    /// A nominal feature is one of `categories`, or none of them if `is_negated`. The missing value
    /// is a category.
    Set { feature: usize, categories: Vec<u32>, is_negated: bool },
    /// A weighted sum is within `bounds`. The condition is false if any of its features is missing.
    Sum { summands: Vec<Summand>, bounds: Bounds },
}

impl Condition {
    /// Creates `feature > threshold` if `is_above`, and `feature <= threshold` otherwise.
    pub fn from_threshold(feature: usize, threshold: f64, is_above: bool) -> Self {
        let (above, at_most) = (is_above.then_some(threshold), (!is_above).then_some(threshold));
        Self::Range { feature, bounds: Bounds { above, at_most } }
    }

    /// Creates `feature == category`.
    pub fn from_category(feature: usize, category: u32) -> Self {
        Self::Set { feature, categories: vec![category], is_negated: false }
    }

    /// Returns the tested feature, or `None` for a sum.
    #[inline]
    pub fn get_feature(&self) -> Option<usize> {
        match self {
            Self::Range { feature, .. } | Self::Set { feature, .. } => Some(*feature),
            Self::Sum { .. } => None,
        }
    }

    /// Returns the indices of the features that the condition reads.
    pub fn list_features(&self) -> Vec<usize> {
        match self {
            Self::Range { feature, .. } | Self::Set { feature, .. } => vec![*feature],
            Self::Sum { summands, .. } => summands.iter().map(|summand| summand.feature).collect(),
        }
    }

    /// Returns whether `row` satisfies the condition.
    #[inline]
    pub fn matches_row(&self, row: &[f64]) -> bool {
        self.matches_value(match self {
            Self::Range { feature, .. } | Self::Set { feature, .. } => row[*feature],
            Self::Sum { summands, .. } => Summand::compute_sum(summands, |feature| row[feature]),
        })
    }

    /// Returns whether the condition holds when its feature, or its sum, equals `value`.
    #[inline]
    pub fn matches_value(&self, value: f64) -> bool {
        match self {
            Self::Range { bounds, .. } | Self::Sum { bounds, .. } => bounds.to_predicate()(value),
            Self::Set { categories, is_negated, .. } => {
                contains_category(categories, value) != *is_negated
            }
        }
    }

    /// Returns the indices of the `rows` that satisfy the condition.
    pub fn compute_coverage(&self, rows: Rows) -> BitSet {
        match self {
            Self::Range { feature, bounds } => {
                BitSet::from_predicate(rows.get_column(*feature), bounds.to_predicate())
            }
            Self::Set { feature, categories, is_negated } => {
                let predicate = |value| contains_category(categories, value) != *is_negated;
                BitSet::from_predicate(rows.get_column(*feature), predicate)
            }
            Self::Sum { summands, bounds } => {
                let sums = Summand::compute_sums(summands, rows);
                BitSet::from_predicate(&sums, bounds.to_predicate())
            }
        }
    }
}

#[inline]
fn contains_category(categories: &[u32], value: f64) -> bool {
    categories.iter().any(|&category| f64::from(category) == value)
}

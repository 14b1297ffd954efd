//! The coverage and precision of rules on labeled rows.

use super::bit_set::BitSet;
use super::rule::RuleSet;
use crate::data::Rows;
use crate::statistics::{Z_95, compute_fraction, compute_wilson_interval};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The number of covered rows, and of those that have the predicted class.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct CoverageCounts {
    /// The number of covered rows.
    #[serde(rename = "rows")]
    pub row_count: u64,
    /// The number of those that have the predicted class.
    #[serde(rename = "right")]
    pub correct_count: u64,
}

impl CoverageCounts {
    /// Counts one covered row.
    #[inline]
    pub fn add_row(&mut self, is_correct: bool) {
        self.row_count += 1;
        self.correct_count += u64::from(is_correct);
    }

    /// Returns the counts of the rows that were added since the snapshot `earlier`.
    pub fn subtract_counts(self, earlier: Self) -> Self {
        Self {
            row_count: self.row_count.saturating_sub(earlier.row_count),
            correct_count: self.correct_count.saturating_sub(earlier.correct_count),
        }
    }

    /// Returns the fraction of the covered rows that are correct, or `None` if there are none.
    pub fn compute_precision(self) -> Option<f64> {
        compute_fraction(self.correct_count as f64, self.row_count as f64)
    }

    /// Returns the covered rows as a fraction of the rows of `baseline`.
    pub fn compute_coverage(self, baseline: Self) -> Option<f64> {
        compute_fraction(self.row_count as f64, baseline.row_count as f64)
    }

    /// Returns the 95% Wilson score interval of the precision.
    pub fn compute_wilson_interval(self) -> Option<[f64; 2]> {
        Some(compute_wilson_interval(self.compute_precision()?, self.row_count as f64, Z_95))
    }
}

/// The counts of one rule on a set of labeled rows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct RuleScore {
    /// The counts on the rows for which the rule is the first match.
    #[serde(rename = "in_place")]
    pub first_match: CoverageCounts,
    /// The counts on all the rows that the rule covers.
    #[serde(rename = "alone")]
    pub standalone: CoverageCounts,
    /// The counts on all labeled rows. Their precision is the base rate of the rule's class.
    #[serde(rename = "base")]
    pub baseline: CoverageCounts,
}

impl RuleSet {
    /// Returns the score of each rule on those of `rows` that have a label.
    pub fn score_rules(&self, rows: Rows) -> Vec<RuleScore> {
        let labels = rows.get_labels();
        let labeled_rows = BitSet::from_predicate(labels, |label| label.is_some());
        let max_class = self.rules.iter().map(|rule| rule.class).max().unwrap_or(0);
        let rows_by_class: Vec<BitSet> = (0..=max_class)
            .map(|class| BitSet::from_predicate(labels, |label| label == Some(class)))
            .collect();

        let mut remaining_rows = labeled_rows.clone();
        let mut scores = Vec::with_capacity(self.rules.len());
        for rule in &self.rules {
            let class_rows = &rows_by_class[usize::from(rule.class)];
            let count_rows = |subset: &BitSet| CoverageCounts {
                row_count: subset.count_ones().into(),
                correct_count: subset.count_intersection(class_rows).into(),
            };
            let covered_rows = labeled_rows.intersection(&rule.compute_coverage(rows));
            scores.push(RuleScore {
                first_match: count_rows(&covered_rows.intersection(&remaining_rows)),
                standalone: count_rows(&covered_rows),
                baseline: count_rows(&labeled_rows),
            });
            remaining_rows.difference_with(&covered_rows);
        }
        scores
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Block;
    use crate::rules::{Condition, Rule};

    #[test]
    fn wilson_interval_matches_textbook_value() {
        let counts = CoverageCounts { row_count: 10, correct_count: 8 };
        let [low, high] = counts.compute_wilson_interval().unwrap();
        assert!((low - 0.4902).abs() < 1e-4 && (high - 0.9433).abs() < 1e-4);
        assert_eq!(CoverageCounts::default().compute_wilson_interval(), None);
    }

    #[test]
    fn first_match_excludes_rows_of_earlier_rules() {
        let build_rule = |id, threshold, class| Rule {
            id,
            conditions: vec![Condition::from_threshold(0, threshold, true)],
            class,
            confidence: 1.0,
            is_abstaining: false,
        };
        let rules = vec![build_rule(0, 3.0, 1), build_rule(1, 1.0, 0)];
        let rule_set = RuleSet { rules, ..RuleSet::default() };
        let block = Block {
            columns: vec![vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0]],
            labels: vec![Some(0), Some(0), Some(1), Some(1), Some(0), None],
        };
        let score = rule_set.score_rules(block.as_rows())[1];
        assert_eq!(score.first_match, CoverageCounts { row_count: 2, correct_count: 1 });
        assert_eq!(score.standalone, CoverageCounts { row_count: 4, correct_count: 2 });
        assert_eq!(score.baseline, CoverageCounts { row_count: 5, correct_count: 3 });
    }
}

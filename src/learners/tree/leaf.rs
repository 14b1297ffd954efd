//! The learned state of a leaf.

use crate::data::Class;
use crate::learners::observers::{
    ClassDistribution, EncodedInstance, NaiveBayesPrediction, SufficientStatistics,
};
use crate::rules::RuleId;
use serde::{Deserialize, Serialize};

/// The statistics of the rows that reached a leaf.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeafState {
    /// The id of the leaf's rule.
    pub id: RuleId,
    /// Until the first split attempt, it includes the weights inherited from the parent.
    pub class_distribution: ClassDistribution,
    /// The inherited weight plus the number of rows learned: the n of the Hoeffding bound.
    pub total_weight: f64,
    /// `None` after a split, and while the leaf is deactivated to save memory.
    pub statistics: Option<SufficientStatistics>,
    pub rows_since_split_attempt: u32,
    /// The correct predictions of naive Bayes minus those of the majority class.
    naive_bayes_advantage: i64,
}

impl LeafState {
    pub fn new(id: RuleId, inherited_distribution: ClassDistribution) -> Self {
        Self {
            id,
            total_weight: inherited_distribution.get_total_weight(),
            class_distribution: inherited_distribution,
            statistics: Some(SufficientStatistics::default()),
            rows_since_split_attempt: 0,
            naive_bayes_advantage: 0,
        }
    }

    /// Learns `instance`, for which the leaf's naive Bayes prediction was `naive_bayes`.
    #[inline]
    pub fn learn_one(
        &mut self,
        instance: &EncodedInstance,
        class: Class,
        naive_bayes: Option<NaiveBayesPrediction>,
    ) {
        let is_majority_correct = self.class_distribution.get_majority_class() == Some(class);
        self.class_distribution.add_weight(class, 1.0);
        self.total_weight += 1.0;
        if let Some(statistics) = &mut self.statistics {
            let is_naive_bayes_correct = naive_bayes.is_some_and(|bayes| bayes.class == class);
            self.naive_bayes_advantage +=
                i64::from(is_naive_bayes_correct) - i64::from(is_majority_correct);
            statistics.add_instance(instance, class);
            self.rows_since_split_attempt += 1;
        }
    }

    /// Rebuilds the class distribution from `statistics`, because inherited weights are estimates
    /// and may be stale.
    pub fn discard_inherited_weights(&mut self) {
        if let Some(statistics) = &self.statistics {
            self.class_distribution =
                statistics.build_class_distribution(&statistics.list_row_counts());
        }
    }

    /// Returns whether naive Bayes has been at least as accurate as the majority class.
    #[inline]
    pub fn is_naive_bayes_preferred(&self) -> bool {
        self.naive_bayes_advantage >= 0
    }

    pub fn get_statistics_byte_size(&self) -> u64 {
        self.statistics.as_ref().map_or(0, SufficientStatistics::get_byte_size)
    }
}

//! The statistics from which a VFDR rule selects its next condition.

use crate::data::Class;
use crate::learners::observers::{
    EncodedInstance, HistogramObserver, InstanceEncoder, SplitCandidate, SufficientStatistics,
    visit_histogram_splits, visit_split_candidates,
};
use crate::rules::Condition;
use crate::statistics::WeightedEntropy;
use serde::{Deserialize, Serialize};

/// A condition that a rule could add.
pub struct RuleExpansion {
    pub condition: Condition,
    /// The class counts of the rule's rows that satisfy `condition`.
    pub covered_counts: Vec<f64>,
}

/// The class counts of every candidate condition.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttributeObservers {
    pub nominal_statistics: SufficientStatistics,
    /// One for each numeric feature.
    histograms: Vec<HistogramObserver>,
    histogram_bytes: u64,
}

impl AttributeObservers {
    pub fn get_byte_size(&self) -> u64 {
        self.nominal_statistics.get_byte_size() + self.histogram_bytes
    }

    /// Counts one row. `instance` holds only its nominal features.
    pub fn add_instance(
        &mut self,
        numeric_values: impl ExactSizeIterator<Item = f64>,
        instance: &EncodedInstance,
        class: Class,
    ) {
        self.nominal_statistics.add_instance(instance, class);
        self.histograms.resize_with(numeric_values.len(), HistogramObserver::default);
        for (histogram, value) in self.histograms.iter_mut().zip(numeric_values) {
            self.histogram_bytes += histogram.add_value(value, class);
        }
    }

    /// Returns the first condition with the lowest entropy, among those that cover more than
    /// `min_row_count` rows and whose entropy passes `is_significant`.
    pub fn find_min_entropy_expansion(
        &self,
        numeric_features: &[usize],
        encoder: &InstanceEncoder,
        min_row_count: f64,
        is_significant: impl Fn(WeightedEntropy) -> bool,
    ) -> Option<RuleExpansion> {
        let mut best_branch = None;
        let mut min_bits_per_row = f64::INFINITY;
        let mut evaluate_candidate = |candidate: &SplitCandidate| {
            for (branch, counts) in candidate.iter_branches().enumerate() {
                if counts.iter().sum::<f64>() <= min_row_count {
                    continue;
                }
                let entropy = WeightedEntropy::from_counts(counts);
                let bits_per_row = entropy.compute_bits_per_row();
                if bits_per_row < min_bits_per_row && is_significant(entropy) {
                    min_bits_per_row = bits_per_row;
                    best_branch =
                        Some((candidate.feature, candidate.test.clone(), branch, counts.to_vec()));
                }
            }
        };
        let statistics = &self.nominal_statistics;
        for (&feature, histogram) in numeric_features.iter().zip(&self.histograms) {
            visit_histogram_splits(statistics, feature, histogram, &mut evaluate_candidate);
        }
        visit_split_candidates(statistics, encoder, evaluate_candidate);

        let (feature, test, branch, covered_counts) = best_branch?;
        Some(RuleExpansion {
            condition: test.get_branch_condition(feature, branch),
            covered_counts,
        })
    }
}

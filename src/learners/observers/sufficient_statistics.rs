//! The statistics of a leaf's or a rule's rows that suffice for naive Bayes and for scoring splits:
//! for each class, a Gaussian for each numeric feature and a count for each category.

use super::class_distribution::ClassDistribution;
use super::gaussian::GaussianEstimator;
use super::instance_encoder::{EncodedInstance, UNKNOWN_CATEGORY_ID};
use crate::data::Class;
use crate::statistics::{approximate_ln, approximate_negative_exp};
use serde::{Deserialize, Serialize};
use std::hint::select_unpredictable;

/// The number of counts that can be multiplied without overflow, and so share one logarithm.
const MAX_FACTORS_PER_PRODUCT: usize = 24;

/// The statistics of the rows of one class.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClassStatistics {
    pub class: Class,
    row_count: f64,
    /// One for each numeric feature.
    pub gaussians: Vec<GaussianEstimator>,
    /// Indexed by category id, up to the highest id seen in this class.
    category_counts: Vec<u32>,
    /// The terms of the joint log likelihood that do not depend on the instance: the class count
    /// and the denominators of the Laplace smoothing.
    base_log_score: f64,
}

impl ClassStatistics {
    /// The size of `class`, `row_count` and `base_log_score`.
    const FIXED_BYTE_SIZE: u64 = (size_of::<Class>() + 2 * size_of::<f64>()) as u64;

    fn new(class: Class, numeric_feature_count: usize) -> Self {
        Self {
            class,
            row_count: 0.0,
            gaussians: vec![GaussianEstimator::EMPTY; numeric_feature_count],
            category_counts: Vec::new(),
            base_log_score: 0.0,
        }
    }

    #[inline]
    pub fn get_category_count(&self, id: u32) -> u32 {
        self.category_counts.get(id as usize).copied().unwrap_or(0)
    }

    /// Returns ln(class count × likelihood of `instance`), with Laplace smoothing.
    #[inline]
    fn compute_joint_log_likelihood(&self, instance: &EncodedInstance) -> f64 {
        let mut score = self.base_log_score;
        for (gaussian, &value) in self.gaussians.iter().zip(&instance.numeric_values) {
            score += gaussian.compute_log_density(value);
        }
        for ids in instance.category_ids.chunks(MAX_FACTORS_PER_PRODUCT) {
            let smoothed_counts =
                ids.iter().map(|&id| f64::from(self.get_category_count(id)) + 1.0);
            score += approximate_ln(smoothed_counts.product());
        }
        score
    }

    #[inline]
    fn update_base_log_score(&mut self, cardinalities: &[f64]) {
        // The class count is the numerator of the first chunk, which saves one logarithm.
        let mut numerator = self.row_count;
        self.base_log_score =
            if cardinalities.is_empty() { approximate_ln(numerator) } else { 0.0 };
        for chunk in cardinalities.chunks(MAX_FACTORS_PER_PRODUCT) {
            let denominator: f64 =
                chunk.iter().map(|cardinality| self.row_count + cardinality).product();
            self.base_log_score += approximate_ln(numerator / denominator);
            numerator = 1.0;
        }
    }
}

/// The class with the highest naive Bayes posterior, and that posterior.
#[derive(Clone, Copy)]
pub struct NaiveBayesPrediction {
    pub class: Class,
    pub confidence: f32,
}

/// The statistics of each observed class.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SufficientStatistics {
    /// In ascending order of class. Unobserved classes have no entry.
    pub(super) class_statistics: Vec<ClassStatistics>,
    /// The number of observed categories of each nominal feature.
    pub(super) cardinalities: Vec<f64>,
    byte_size: u64,
}

impl SufficientStatistics {
    pub fn get_byte_size(&self) -> u64 {
        self.byte_size
    }

    /// Returns the number of observed classes.
    pub fn get_class_count(&self) -> usize {
        self.class_statistics.len()
    }

    /// Returns the row count of each observed class, in the order of a split candidate's counts.
    pub fn list_row_counts(&self) -> Vec<f64> {
        self.class_statistics.iter().map(|entry| entry.row_count).collect()
    }

    /// Returns the distribution of `row_counts`, which has one count for each observed class.
    pub fn build_class_distribution(&self, row_counts: &[f64]) -> ClassDistribution {
        let mut distribution = ClassDistribution::default();
        for (entry, &row_count) in self.class_statistics.iter().zip(row_counts) {
            distribution.add_weight(entry.class, row_count);
        }
        distribution
    }

    #[inline]
    pub fn add_instance(&mut self, instance: &EncodedInstance, class: Class) {
        let class_index = self.find_or_insert_class(class, instance);
        let entry = &mut self.class_statistics[class_index];
        entry.row_count += 1.0;
        for (gaussian, &value) in entry.gaussians.iter_mut().zip(&instance.numeric_values) {
            gaussian.add_value(value);
        }
        let mut has_new_category = false;
        for &id in &instance.category_ids {
            match entry.category_counts.get_mut(id as usize) {
                Some(count) if *count > 0 => *count = count.saturating_add(1),
                _ => has_new_category |= id != UNKNOWN_CATEGORY_ID,
            }
        }
        if has_new_category {
            self.add_new_categories(instance, class_index);
        }
        self.class_statistics[class_index].update_base_log_score(&self.cardinalities);
    }

    /// Returns the index of `class` in `class_statistics`. `instance` gives the feature counts.
    #[inline]
    fn find_or_insert_class(&mut self, class: Class, instance: &EncodedInstance) -> usize {
        // Unlike a search, counting has no branch to mispredict.
        let index = self.class_statistics.iter().filter(|entry| entry.class < class).count();
        if self.class_statistics.get(index).is_none_or(|entry| entry.class != class) {
            let numeric_feature_count = instance.numeric_values.len();
            let added_cardinality_count = instance.category_ids.len() - self.cardinalities.len();
            self.byte_size += ClassStatistics::FIXED_BYTE_SIZE
                + GaussianEstimator::BYTE_SIZE * numeric_feature_count as u64
                + (size_of::<f64>() * added_cardinality_count) as u64;
            self.cardinalities.resize(instance.category_ids.len(), 0.0);
            self.class_statistics.insert(index, ClassStatistics::new(class, numeric_feature_count));
        }
        index
    }

    /// Counts the categories of `instance` that are new to the class at `class_index`.
    #[cold]
    fn add_new_categories(&mut self, instance: &EncodedInstance, class_index: usize) {
        let classes = &mut self.class_statistics;
        let mut has_cardinality_changed = false;
        for (&id, cardinality) in instance.category_ids.iter().zip(&mut self.cardinalities) {
            if id == UNKNOWN_CATEGORY_ID || classes[class_index].get_category_count(id) > 0 {
                continue;
            }
            if classes.iter().all(|entry| entry.get_category_count(id) == 0) {
                *cardinality += 1.0;
                has_cardinality_changed = true;
            }
            let counts = &mut classes[class_index].category_counts;
            let added_length = (id as usize + 1).saturating_sub(counts.len());
            counts.resize(counts.len() + added_length, 0);
            counts[id as usize] = 1;
            self.byte_size += (size_of::<u32>() * added_length) as u64;
        }
        if has_cardinality_changed {
            for entry in classes {
                entry.update_base_log_score(&self.cardinalities);
            }
        }
    }

    /// Returns the naive Bayes prediction for `instance`, or `None` if there are no rows.
    #[inline]
    pub fn predict_naive_bayes(&self, instance: &EncodedInstance) -> Option<NaiveBayesPrediction> {
        let (first, others) = self.class_statistics.split_first()?;
        let mut best_class = first.class;
        let mut best_score = first.compute_joint_log_likelihood(instance);
        // The sum of the likelihoods so far, each divided by the highest: a one-pass softmax.
        let mut ratio_sum = 1.0;
        for entry in others {
            let score = entry.compute_joint_log_likelihood(instance);
            let ratio = approximate_negative_exp((score - best_score).abs() as f32);
            let is_better = score > best_score;
            ratio_sum = select_unpredictable(is_better, ratio_sum * ratio + 1.0, ratio_sum + ratio);
            best_class = select_unpredictable(is_better, entry.class, best_class);
            best_score = if is_better { score } else { best_score };
        }
        Some(NaiveBayesPrediction { class: best_class, confidence: 1.0 / ratio_sum })
    }
}

//! The confusion matrix, with an additional column for abstentions.

use crate::data::Class;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Row counts by true class and answered class. The matrix grows when a new class appears.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct ConfusionMatrix {
    /// The number of answered rows, indexed by true class and then by answered class.
    #[serde(rename = "answers")]
    pub answer_counts: Vec<Vec<u64>>,
    /// The number of abstentions, indexed by true class.
    #[serde(rename = "abstained")]
    pub abstention_counts: Vec<u64>,
}

impl ConfusionMatrix {
    /// Counts one row. `answered_class` is `None` for an abstention.
    #[inline]
    pub(super) fn record_prediction(&mut self, true_class: Class, answered_class: Option<Class>) {
        let min_class_count = usize::from(true_class.max(answered_class.unwrap_or(0))) + 1;
        if min_class_count > self.get_class_count() {
            self.resize_matrix(min_class_count);
        }
        let true_index = usize::from(true_class);
        match answered_class {
            Some(class) => self.answer_counts[true_index][usize::from(class)] += 1,
            None => self.abstention_counts[true_index] += 1,
        }
    }

    pub(super) fn get_class_count(&self) -> usize {
        self.abstention_counts.len()
    }

    /// Returns the number of rows of each true class.
    pub fn count_rows_by_class(&self) -> Vec<u64> {
        self.answer_counts
            .iter()
            .zip(&self.abstention_counts)
            .map(|(counts, abstention_count)| counts.iter().sum::<u64>() + abstention_count)
            .collect()
    }

    /// Returns the counts recorded since `earlier`, which must be a past state of this matrix.
    pub fn subtract_counts(&self, earlier: &Self) -> Self {
        let mut difference = self.clone();
        for (counts, earlier_counts) in
            difference.answer_counts.iter_mut().zip(&earlier.answer_counts)
        {
            subtract_elementwise(counts, earlier_counts);
        }
        subtract_elementwise(&mut difference.abstention_counts, &earlier.abstention_counts);
        difference
    }

    fn resize_matrix(&mut self, class_count: usize) {
        self.abstention_counts.resize(class_count, 0);
        self.answer_counts.resize(class_count, Vec::new());
        for counts in &mut self.answer_counts {
            counts.resize(class_count, 0);
        }
    }
}

fn subtract_elementwise(counts: &mut [u64], earlier_counts: &[u64]) {
    for (count, earlier_count) in counts.iter_mut().zip(earlier_counts) {
        *count -= earlier_count;
    }
}

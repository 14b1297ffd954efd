//! Assigns a table's rows to folds, stratified by class, with each group of dependent rows in one.

use super::row_groups::find_row_groups;
use super::training_data::TrainingData;
use crate::data::{Block, MAX_CLASSES};

/// A small table gets more folds, because leaving out a fifth of it would cost accuracy.
const SMALL_TABLE_ROWS: usize = 2000;
const SMALL_TABLE_FOLD_COUNT: usize = 10;
const FOLD_COUNT: usize = 5;
/// Folds are tested until they have this many rows, which gives an interval of at most ±0.8 points.
const SUFFICIENT_TEST_ROWS: usize = 16_000;

/// The split of a table for cross-validation, or for a holdout set that the user asked for.
#[derive(Clone)]
pub struct FoldPlan {
    /// For each row, the fold that excludes it from training. Fold 0 is the holdout set, if any.
    fold_indices: Vec<usize>,
    /// For each row, the index of the first row of its group.
    pub(super) leader_indices: Vec<usize>,
    pub(super) has_duplicate_groups: bool,
    pub(super) fold_count: usize,
    /// 0 with a holdout set, or if there are too few groups.
    pub(super) tested_fold_count: usize,
    pub(super) has_holdout: bool,
}

impl FoldPlan {
    /// Plans cross-validation, or with a positive `holdout_fraction` one holdout set.
    pub fn new(data: &TrainingData, holdout_fraction: f64) -> Self {
        let groups = find_row_groups(data);
        let (labels, row_count) = (data.as_rows().get_labels(), data.origins.len());
        let mut leaders = data.filter_indices(|index| groups.leader_indices[index] == index);
        // The sort is stable, so the groups of each class stay shuffled.
        leaders.sort_by_key(|&index| labels[index]);
        let max_fold_count =
            if row_count <= SMALL_TABLE_ROWS { SMALL_TABLE_FOLD_COUNT } else { FOLD_COUNT };
        let fold_count = max_fold_count.min(leaders.len()).max(1);

        let mut leader_folds = vec![0; row_count];
        let mut class_counts = [0.0; MAX_CLASSES];
        for (position, &leader) in leaders.iter().enumerate() {
            leader_folds[leader] = if holdout_fraction > 0.0 {
                let count = &mut class_counts[usize::from(labels[leader].unwrap_or(0))];
                *count += 1.0;
                let [before, after] =
                    [*count - 1.0, *count].map(|count| (count * holdout_fraction).floor());
                usize::from(before == after)
            } else {
                position % fold_count
            };
        }
        if holdout_fraction > 0.0 && leaders.iter().all(|&leader| leader_folds[leader] != 0) {
            // There are too few groups to hold out any.
            return Self::new(data, 0.0);
        }
        let is_cross_validated = holdout_fraction == 0.0 && fold_count > 1;
        let sufficient_fold_count = (SUFFICIENT_TEST_ROWS * fold_count).div_ceil(row_count.max(1));
        Self {
            fold_indices: groups
                .leader_indices
                .iter()
                .map(|&leader| leader_folds[leader])
                .collect(),
            leader_indices: groups.leader_indices,
            has_duplicate_groups: groups.has_duplicates,
            fold_count,
            tested_fold_count: if is_cross_validated {
                fold_count.min(sufficient_fold_count)
            } else {
                0
            },
            has_holdout: holdout_fraction > 0.0,
        }
    }

    /// Returns the holdout set, which is empty under cross-validation.
    pub fn select_holdout_rows(&self, data: &TrainingData) -> Block {
        data.filter_rows(|index| self.has_holdout && self.is_test_row(data, index, 0))
    }

    /// Returns the rows of the final fit: all that are not in the holdout set.
    pub(super) fn select_final_rows(&self, data: &TrainingData) -> Block {
        data.filter_rows(|index| !self.has_holdout || self.is_training_row(index, 0))
    }

    pub(super) fn is_training_row(&self, row_index: usize, fold_index: usize) -> bool {
        self.fold_indices[row_index] != fold_index
    }

    pub(super) fn is_test_row(
        &self,
        data: &TrainingData,
        row_index: usize,
        fold_index: usize,
    ) -> bool {
        self.fold_indices[row_index] == fold_index && data.origins[row_index].is_representative
    }
}

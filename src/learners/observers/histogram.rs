//! Exact class counts on each side of the first distinct values of a numeric feature.
//!
//! It replaces VFDR's binary search tree of all values, so that memory use is bounded.

use crate::data::Class;
use serde::{Deserialize, Serialize};

/// The number of distinct values that become cut points.
const MAX_CUT_POINTS: usize = 64;

/// The counted sizes of the cut points and of one class's bins, both at full capacity.
const CUT_POINTS_BYTE_SIZE: u64 = (MAX_CUT_POINTS * size_of::<f64>()) as u64;
const CLASS_BINS_BYTE_SIZE: u64 = (MAX_CUT_POINTS * size_of::<u32>()) as u64;

/// A histogram for each class, over shared bins.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HistogramObserver {
    /// The inclusive upper bounds of the bins, ascending. One more bin holds all greater values.
    cut_points: Vec<f64>,
    /// Indexed by class, then by bin. Empty for an unseen class.
    bin_counts: Vec<Vec<u32>>,
}

impl HistogramObserver {
    /// Counts `value` unless it is missing, and returns the increase in the counted byte size.
    #[inline]
    pub fn add_value(&mut self, value: f64, class: Class) -> u64 {
        if value.is_nan() {
            return 0;
        }
        let class_index = usize::from(class);
        let is_new_class = self.bin_counts.get(class_index).is_none_or(Vec::is_empty);
        let added_bytes = if is_new_class { self.add_class(class_index) } else { 0 };
        let bin = self.cut_points.partition_point(|&cut_point| cut_point < value);
        if self.cut_points.len() < MAX_CUT_POINTS && self.cut_points.get(bin) != Some(&value) {
            // Every earlier value is a cut point, so none of them belongs in the new bin.
            self.cut_points.insert(bin, value);
            for counts in self.bin_counts.iter_mut().filter(|counts| !counts.is_empty()) {
                counts.insert(bin, 0);
            }
        }
        let count = &mut self.bin_counts[class_index][bin];
        *count = count.saturating_add(1);
        added_bytes
    }

    /// Allocates the bins of a class, and returns the increase in the counted byte size.
    fn add_class(&mut self, class_index: usize) -> u64 {
        let is_first_class = self.bin_counts.is_empty();
        if class_index >= self.bin_counts.len() {
            self.bin_counts.resize(class_index + 1, Vec::new());
        }
        self.bin_counts[class_index] = vec![0; self.cut_points.len() + 1];
        CLASS_BINS_BYTE_SIZE + if is_first_class { CUT_POINTS_BYTE_SIZE } else { 0 }
    }

    pub fn get_cut_points(&self) -> &[f64] {
        &self.cut_points
    }

    /// Returns the count of `class` in each bin, or an empty slice for an unseen class.
    pub fn get_bin_counts(&self, class: Class) -> &[u32] {
        self.bin_counts.get(usize::from(class)).map_or(&[], Vec::as_slice)
    }
}

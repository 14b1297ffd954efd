//! Encodes a row as the numeric values and category ids that sufficient statistics count.

use crate::data::FeatureKind;
use crate::learners::LearnerContext;
use serde::{Deserialize, Serialize};

/// Numeric values are clamped to this magnitude, so that sums of their squares stay finite.
const MAX_MAGNITUDE: f64 = 1e100;

/// The memory reserved for one category: a 4-byte count for each of 256 possible classes.
const CATEGORY_BYTE_SIZE: u64 = 1024;

/// The range of the number of tracked categories of one feature, whatever the memory limit.
const MIN_TRACKED_CATEGORIES: u64 = 16;
const MAX_TRACKED_CATEGORIES: u64 = 1 << 20;

/// The id of a category that is unseen or not tracked.
pub const UNKNOWN_CATEGORY_ID: u32 = u32::MAX;

/// One encoded row.
#[derive(Default)]
pub struct EncodedInstance {
    /// The clamped value of each numeric feature.
    pub numeric_values: Vec<f64>,
    /// The category id of each nominal feature.
    pub category_ids: Vec<u32>,
}

/// The category ids of one nominal feature.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CategoryIdMap {
    pub feature: usize,
    ids_by_code: Vec<u32>,
}

impl CategoryIdMap {
    #[inline]
    fn get_id(&self, code: u32) -> u32 {
        self.ids_by_code.get(code as usize).copied().unwrap_or(UNKNOWN_CATEGORY_ID)
    }

    fn insert_id(&mut self, code: u32, id: u32) {
        let index = code as usize;
        if index >= self.ids_by_code.len() {
            self.ids_by_code.resize(index + 1, UNKNOWN_CATEGORY_ID);
        }
        self.ids_by_code[index] = id;
    }

    /// Returns the `(code, id)` of each registered category, in ascending order of code.
    pub fn iter_categories(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(self.ids_by_code.iter().copied()).filter(|&(_, id)| id != UNKNOWN_CATEGORY_ID)
    }
}

/// An encoder that gives the categories of all features consecutive ids, in order of first
/// occurrence, so that one vector can hold all their counts.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InstanceEncoder {
    pub(super) numeric_features: Vec<usize>,
    pub(super) nominal_features: Vec<CategoryIdMap>,
    next_id: u32,
    /// Only categories whose code is below this are tracked.
    max_categories: u32,
}

impl InstanceEncoder {
    pub fn new(context: &LearnerContext) -> Self {
        let (mut numeric_features, mut nominal_features) = (Vec::new(), Vec::new());
        for (feature, kind) in context.feature_kinds.iter().enumerate() {
            match kind {
                FeatureKind::Numeric => numeric_features.push(feature),
                FeatureKind::Nominal => {
                    nominal_features.push(CategoryIdMap { feature, ids_by_code: Vec::new() });
                }
            }
        }
        let categories_per_feature =
            context.memory_limit / CATEGORY_BYTE_SIZE / nominal_features.len().max(1) as u64;
        let max_categories =
            categories_per_feature.clamp(MIN_TRACKED_CATEGORIES, MAX_TRACKED_CATEGORIES) as u32;
        Self { numeric_features, nominal_features, next_id: 0, max_categories }
    }

    /// Removes and returns the numeric features, so that only nominal features are encoded.
    pub fn take_numeric_features(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.numeric_features)
    }

    pub fn is_category_tracked(&self, code: u32) -> bool {
        code < self.max_categories
    }

    /// Encodes `row` for prediction. An unseen category gets [`UNKNOWN_CATEGORY_ID`].
    pub fn encode_row(&self, row: &[f64]) -> EncodedInstance {
        let numeric_values =
            self.numeric_features.iter().map(|&feature| clamp_magnitude(row[feature]));
        let category_ids =
            self.nominal_features.iter().map(|id_map| id_map.get_id(row[id_map.feature] as u32));
        EncodedInstance {
            numeric_values: numeric_values.collect(),
            category_ids: category_ids.collect(),
        }
    }

    /// Encodes `row` into `instance` for training, and assigns ids to its new categories.
    #[inline]
    pub fn register_and_encode_row(&mut self, row: &[f64], instance: &mut EncodedInstance) {
        instance.numeric_values.resize(self.numeric_features.len(), 0.0);
        for (value, &feature) in instance.numeric_values.iter_mut().zip(&self.numeric_features) {
            *value = clamp_magnitude(row[feature]);
        }
        instance.category_ids.resize(self.nominal_features.len(), UNKNOWN_CATEGORY_ID);
        for (id, id_map) in instance.category_ids.iter_mut().zip(&mut self.nominal_features) {
            let code = row[id_map.feature] as u32;
            *id = id_map.get_id(code);
            if *id == UNKNOWN_CATEGORY_ID && code < self.max_categories {
                *id = self.next_id;
                self.next_id += 1;
                id_map.insert_id(code, *id);
            }
        }
    }

    /// Returns the size of the assigned ids.
    pub fn get_byte_size(&self) -> u64 {
        size_of::<u32>() as u64 * u64::from(self.next_id)
    }
}

#[inline]
fn clamp_magnitude(value: f64) -> f64 {
    value.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE)
}

//! The training rows of one fit, with binned columns and a bit set for each class.

use super::binned_column::{BinnedColumn, BinnedColumnSource};
use super::search_params::SearchParams;
use crate::data::{Class, FeatureKind, MAX_CLASSES, Rows};
use crate::learners::rule_list::options::RuleListOptions;
use crate::rules::BitSet;
use crate::statistics::find_argmax;

/// With an explained class, the class index that pools all other classes.
pub const POOLED_CLASS_INDEX: usize = 0;
/// The class index of the explained class, if both it and another class occur in the rows.
pub const EXPLAINED_CLASS_INDEX: usize = 1;
/// Up to this many classes, one popcount pass per class is faster than one visit per row.
const MAX_POPCOUNT_CLASSES: usize = 16;

/// A *class index* numbers the classes that occur in `rows` densely from 0.
pub struct BinnedDataset<'a> {
    pub options: &'a RuleListOptions,
    pub rows: Rows<'a>,
    /// The set that contains every one of `rows`.
    pub all_rows: BitSet,
    /// The non-constant features, followed by any sums. Empty if there is only one class.
    pub columns: Vec<BinnedColumn<'a>>,
    /// The rows of each class index.
    pub rows_by_class: Vec<BitSet>,
    /// The weight of one row of each class index. The mean over the rows is 1.
    pub class_weights: Vec<f32>,
    /// The class code of each class index.
    pub class_codes: Vec<Class>,
    /// The class index of each row.
    class_indices: Vec<u8>,
    /// The rows from which the bin edges of numeric columns are computed.
    pub quantile_sample: Vec<u32>,
}

impl<'a> BinnedDataset<'a> {
    pub fn new(rows: Rows<'a>, options: &'a RuleListOptions, params: SearchParams) -> Self {
        let labels: Vec<Class> = rows.get_labels().iter().map(|label| label.unwrap_or(0)).collect();
        let class_codes = select_class_codes(&labels, options.explained_class);
        let class_indices = convert_to_class_indices(labels, &class_codes);
        let rows_by_class: Vec<BitSet> = (0..class_codes.len())
            .map(|index| {
                BitSet::from_predicate(&class_indices, |row_class| row_class == index as u8)
            })
            .collect();

        let all_rows = BitSet::new_full(rows.len());
        let quantile_sample = all_rows.sample_indices(params.quantile_sample_size);
        let build_column = |(feature, kind): (usize, &FeatureKind)| match kind {
            FeatureKind::Numeric => {
                let source = BinnedColumnSource::Feature(feature);
                BinnedColumn::from_numeric(source, rows, &quantile_sample, params.max_bins)
            }
            FeatureKind::Nominal => BinnedColumn::from_nominal(feature, rows),
        };
        let columns = if class_codes.len() > 1 {
            options.feature_kinds.iter().enumerate().filter_map(build_column).collect()
        } else {
            Vec::new()
        };
        let class_weights = compute_class_weights(&rows_by_class, options);
        Self {
            options,
            rows,
            all_rows,
            columns,
            rows_by_class,
            class_weights,
            class_codes,
            class_indices,
            quantile_sample,
        }
    }

    pub fn get_class_count(&self) -> usize {
        self.class_codes.len()
    }

    /// Returns the index of the column with `source`.
    pub fn find_column(&self, source: &BinnedColumnSource) -> Option<usize> {
        self.columns.iter().position(|column| column.source == *source)
    }

    /// Returns the number of `rows` of each class index.
    pub fn count_rows_by_class(&self, rows: &BitSet) -> Vec<u32> {
        if self.get_class_count() <= MAX_POPCOUNT_CLASSES {
            let count_class_rows = |class_rows| rows.count_intersection(class_rows);
            return self.rows_by_class.iter().map(count_class_rows).collect();
        }
        let mut counts = vec![0; self.get_class_count()];
        rows.iter().for_each(|row| counts[usize::from(self.class_indices[row])] += 1);
        counts
    }

    /// Returns the total weight of the `rows` of each class index.
    pub fn sum_weights_by_class(&self, rows: &BitSet) -> Vec<f32> {
        let counts = self.count_rows_by_class(rows);
        counts
            .iter()
            .zip(&self.class_weights)
            .map(|(&count, weight)| count as f32 * weight)
            .collect()
    }

    /// Returns the total weight of `rows`.
    pub fn sum_weights(&self, rows: &BitSet) -> f32 {
        if self.is_weighted() {
            self.sum_weights_by_class(rows).iter().sum()
        } else {
            rows.count_ones() as f32
        }
    }

    /// Returns whether a class weight can differ from 1.
    pub fn is_weighted(&self) -> bool {
        self.options.is_class_balanced || self.options.explained_class.is_some()
    }
}

/// Returns the indices of `class_totals` in descending order of weight. The sort is stable.
pub fn rank_classes_by_weight(class_totals: &[f32]) -> Vec<usize> {
    let mut class_indices: Vec<usize> = (0..class_totals.len()).collect();
    class_indices.sort_by(|&a, &b| class_totals[b].total_cmp(&class_totals[a]));
    class_indices
}

/// Returns the classes in `labels`, in ascending order. With `explained_class`, returns instead the
/// most frequent other class and then `explained_class`, each only if it occurs.
fn select_class_codes(labels: &[Class], explained_class: Option<Class>) -> Vec<Class> {
    let mut row_counts = [0_u32; MAX_CLASSES];
    labels.iter().for_each(|&label| row_counts[usize::from(label)] += 1);
    let Some(explained_class) = explained_class else {
        return (0..=Class::MAX).filter(|&code| row_counts[usize::from(code)] > 0).collect();
    };
    let explained_count = std::mem::take(&mut row_counts[usize::from(explained_class)]);
    let pooled_class = find_argmax(row_counts).filter(|&code| row_counts[code] > 0);
    let explained_class = (explained_count > 0).then_some(explained_class);
    pooled_class.map(|code| code as Class).into_iter().chain(explained_class).collect()
}

/// Replaces each of `labels` with its index in `class_codes`, or else [`POOLED_CLASS_INDEX`].
fn convert_to_class_indices(mut labels: Vec<Class>, class_codes: &[Class]) -> Vec<u8> {
    let mut index_by_code = [POOLED_CLASS_INDEX as u8; MAX_CLASSES];
    for (index, &code) in class_codes.iter().enumerate() {
        index_by_code[usize::from(code)] = index as u8;
    }
    labels.iter_mut().for_each(|label| *label = index_by_code[usize::from(*label)]);
    labels
}

/// Returns the row weight of each class under `balance` and `miss-cost`, with a mean of 1 per row.
fn compute_class_weights(rows_by_class: &[BitSet], options: &RuleListOptions) -> Vec<f32> {
    let row_counts: Vec<f32> = rows_by_class.iter().map(|rows| rows.count_ones() as f32).collect();
    let mut weights: Vec<f32> = row_counts
        .iter()
        .map(|row_count| if options.is_class_balanced { 1.0 / (row_count + 1.0) } else { 1.0 })
        .collect();
    if options.explained_class.is_some()
        && let Some(weight) = weights.get_mut(EXPLAINED_CLASS_INDEX)
    {
        *weight *= options.miss_cost;
    }
    let total_weight: f32 =
        weights.iter().zip(&row_counts).map(|(weight, count)| weight * count).sum();
    let scale = row_counts.iter().sum::<f32>() / total_weight;
    weights.iter().map(|weight| weight * scale).collect()
}

//! The rows of one Prism run, in a layout for finding conditions.

use crate::data::{Class, FeatureKind, Rows};
use std::ops::Range;

/// The index of a row in a [`TrainingSet`], which holds at most three windows of 10,000 rows.
pub type TrainingRowIndex = u16;

/// The number of rows in one word of a row bit set.
pub const WORD_BITS: usize = u64::BITS as usize;

/// A column with at most this many categories also has a row bit set for each.
const MAX_BITSET_CATEGORIES: usize = 24;

/// The window's rows and the recent rows, sorted by class.
pub struct TrainingSet {
    pub row_count: usize,
    /// In ascending order of class.
    pub class_ranges: Vec<ClassRowRange>,
    /// The non-constant features, in ascending order.
    pub columns: Vec<TrainingColumn>,
}

/// The contiguous rows of one class.
pub struct ClassRowRange {
    pub class: Class,
    pub rows: Range<TrainingRowIndex>,
    /// The end of the window's rows. The recent rows follow, and serve only as negative examples
    /// for the other classes.
    pub window_end: TrainingRowIndex,
}

/// The values of one feature, with an index over them.
pub struct TrainingColumn {
    pub feature: usize,
    pub values: Vec<f64>,
    pub layout: TrainingColumnLayout,
}

/// The index of a column, by feature kind.
pub enum TrainingColumnLayout {
    /// The rows whose numeric value is not missing, in ascending order of value.
    SortedRows(Vec<TrainingRowIndex>),
    Categories(CategoryMembership),
}

/// The category of each row of a nominal column.
pub struct CategoryMembership {
    /// The distinct codes, in ascending order.
    pub codes: Vec<u32>,
    /// For each row, the index of its code in `codes`.
    pub code_indices: Vec<TrainingRowIndex>,
    /// The row bit set of each code, concatenated. Empty above [`MAX_BITSET_CATEGORIES`].
    pub row_bitsets: Vec<u64>,
}

impl TrainingSet {
    /// Builds the training set. Every row of `window` and `recent_rows` must be labeled.
    pub fn new(window: Rows, recent_rows: Rows, feature_kinds: &[FeatureKind]) -> Self {
        // A source index refers to the concatenation of `window` and `recent_rows`.
        let labels = window.get_labels().iter().chain(recent_rows.get_labels()).flatten();
        let mut sources: Vec<(Class, usize)> = labels.copied().zip(0..).collect();
        sources.sort_unstable();

        let mut class_ranges = Vec::new();
        let mut start = 0;
        for class_sources in sources.chunk_by(|left, right| left.0 == right.0) {
            let end = start + class_sources.len() as TrainingRowIndex;
            let window_row_count =
                class_sources.partition_point(|&(_, source_index)| source_index < window.len());
            class_ranges.push(ClassRowRange {
                class: class_sources[0].0,
                rows: start..end,
                window_end: start + window_row_count as TrainingRowIndex,
            });
            start = end;
        }

        let mut columns = Vec::new();
        for (feature, kind) in feature_kinds.iter().enumerate() {
            let source_values =
                [window.get_column(feature), recent_rows.get_column(feature)].concat();
            if source_values.iter().all(|&value| value == source_values[0]) {
                continue;
            }
            let values: Vec<f64> =
                sources.iter().map(|&(_, source_index)| source_values[source_index]).collect();
            let layout = match kind {
                FeatureKind::Numeric => {
                    TrainingColumnLayout::SortedRows(sort_rows_by_value(&values))
                }
                FeatureKind::Nominal => {
                    TrainingColumnLayout::Categories(CategoryMembership::new(&values))
                }
            };
            columns.push(TrainingColumn { feature, values, layout });
        }
        Self { row_count: sources.len(), class_ranges, columns }
    }
}

impl CategoryMembership {
    fn new(values: &[f64]) -> Self {
        let mut codes = Vec::new();
        for &value in values {
            if let Err(index) = codes.binary_search(&(value as u32)) {
                codes.insert(index, value as u32);
            }
        }
        let code_indices: Vec<TrainingRowIndex> = values
            .iter()
            .map(|&value| codes.partition_point(|&code| code < value as u32) as TrainingRowIndex)
            .collect();
        let mut row_bitsets = Vec::new();
        if codes.len() <= MAX_BITSET_CATEGORIES {
            let word_count = values.len().div_ceil(WORD_BITS);
            row_bitsets.resize(codes.len() * word_count, 0);
            for (row, &code_index) in code_indices.iter().enumerate() {
                let word_index = usize::from(code_index) * word_count + row / WORD_BITS;
                row_bitsets[word_index] |= 1 << (row % WORD_BITS);
            }
        }
        Self { codes, code_indices, row_bitsets }
    }
}

/// Returns the indices of the non-missing `values`, in ascending order of value.
fn sort_rows_by_value(values: &[f64]) -> Vec<TrainingRowIndex> {
    let mut keyed_rows: Vec<(u64, TrainingRowIndex)> = values
        .iter()
        .zip(0..)
        .filter(|(value, _)| !value.is_nan())
        .map(|(&value, row)| (compute_sort_key(value), row))
        .collect();
    keyed_rows.sort_unstable_by_key(|&(key, _)| key);
    keyed_rows.into_iter().map(|(_, row)| row).collect()
}

/// Returns an integer with the order of `f64::total_cmp`, because integers sort faster. It inverts
/// all bits of a negative value, and the sign bit of any other.
#[inline]
fn compute_sort_key(value: f64) -> u64 {
    const SIGN_SHIFT: u32 = u64::BITS - 1;
    let negative_mask = (value.to_bits().cast_signed() >> SIGN_SHIFT).cast_unsigned();
    value.to_bits() ^ (negative_mask | 1 << SIGN_SHIFT)
}

/// Overwrites `output` with the `rows` that satisfy `predicate`, with no branch to mispredict.
#[inline]
pub fn filter_rows(
    rows: &[TrainingRowIndex],
    output: &mut Vec<TrainingRowIndex>,
    predicate: impl Fn(usize) -> bool,
) {
    output.resize(rows.len(), 0);
    let mut output_length = 0;
    for &row in rows {
        output[output_length] = row;
        output_length += usize::from(predicate(row.into()));
    }
    output.truncate(output_length);
}

//! Maps values to a few bins, which are fitted on the training rows.

use super::leakage_sample::LeakageSample;
use crate::data::Class;

/// The index of a bin. Bin 0 holds missing values and infrequent categories.
pub type Bin = u8;

/// The number of bins: one for each day of a month, and bin 0.
pub const BIN_COUNT: usize = 32;

/// The number of equal-frequency intervals. They expose interactions without a marginal effect.
const QUANTILE_COUNT: usize = 4;

/// The depth of the decision tree whose thresholds are added to the quantiles.
const MAX_SPLIT_DEPTH: usize = 3;

/// The minimum decrease of a split in Gini impurity, summed over rows. Noise rarely reaches it.
const MIN_SPLIT_GAIN: f64 = 5.0;

/// Returns the bin of each of `values`. If they have few distinct values, each has its own bin.
pub fn discretize_numbers(values: &[f64], sample: &LeakageSample) -> Vec<Bin> {
    let rows = values.iter().copied().zip(sample.get_training_labels().iter().copied());
    let mut rows: Vec<(f64, Class)> = rows.filter(|row| !row.0.is_nan()).collect();
    rows.sort_unstable_by(|left, right| left.0.total_cmp(&right.0));
    let groups = rows.chunk_by(|left, right| left.0 == right.0);
    // Each threshold is the inclusive upper bound of a bin.
    let mut thresholds: Vec<f64> = groups.map(|group| group[0].0).take(BIN_COUNT).collect();
    if thresholds.len() < BIN_COUNT {
        thresholds.pop();
    } else {
        thresholds =
            (1..QUANTILE_COUNT).map(|index| rows[index * rows.len() / QUANTILE_COUNT].0).collect();
        collect_split_thresholds(&rows, sample.class_count, MAX_SPLIT_DEPTH, &mut thresholds);
        thresholds.sort_unstable_by(f64::total_cmp);
    }
    let find_bin = |&value: &f64| match value.is_nan() {
        true => 0,
        false => 1 + thresholds.partition_point(|&threshold| threshold < value) as Bin,
    };
    values.iter().map(find_bin).collect()
}

/// Returns the bin of each of `codes`, which are small integers. The most frequent have their own.
pub fn discretize_categories(codes: &[u32], sample: &LeakageSample) -> Vec<Bin> {
    let mut training_codes = codes[..sample.training_row_count].to_vec();
    training_codes.sort_unstable();
    let mut groups: Vec<&[u32]> = training_codes.chunk_by(|left, right| left == right).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let mut frequent_codes: Vec<u32> =
        groups.iter().take(BIN_COUNT - 1).map(|group| group[0]).collect();
    frequent_codes.sort_unstable();
    codes
        .iter()
        .map(|code| frequent_codes.binary_search(code).map_or(0, |index| index as Bin + 1))
        .collect()
}

/// Appends the thresholds of a greedy decision tree of at most `depth` levels over sorted `rows`.
fn collect_split_thresholds(
    rows: &[(f64, Class)],
    class_count: usize,
    depth: usize,
    thresholds: &mut Vec<f64>,
) {
    if depth > 0
        && let Some(split_index) = find_best_split(rows, class_count)
    {
        thresholds.push(rows[split_index - 1].0);
        collect_split_thresholds(&rows[..split_index], class_count, depth - 1, thresholds);
        collect_split_thresholds(&rows[split_index..], class_count, depth - 1, thresholds);
    }
}

/// Returns the index that splits sorted `rows` with the least Gini impurity, if it gains enough.
fn find_best_split(rows: &[(f64, Class)], class_count: usize) -> Option<usize> {
    let (mut left_counts, mut right_counts) = (vec![0.0; class_count], vec![0.0; class_count]);
    for &(_, class) in rows {
        right_counts[usize::from(class)] += 1.0;
    }
    let mut left_square_sum = 0.0;
    let mut right_square_sum: f64 = right_counts.iter().map(|count| count * count).sum();
    let mut best_purity = right_square_sum / rows.len() as f64 + MIN_SPLIT_GAIN;
    let mut best_index = None;
    for index in 1..rows.len() {
        let class = usize::from(rows[index - 1].1);
        left_square_sum += 2.0 * left_counts[class] + 1.0;
        right_square_sum -= 2.0 * right_counts[class] - 1.0;
        left_counts[class] += 1.0;
        right_counts[class] -= 1.0;
        let purity =
            left_square_sum / index as f64 + right_square_sum / (rows.len() - index) as f64;
        if purity > best_purity && rows[index - 1].0 < rows[index].0 {
            (best_purity, best_index) = (purity, Some(index));
        }
    }
    best_index
}

//! Ranks pairs of variables by their interaction, on a bounded number of training rows.

use super::discretization::{BIN_COUNT, Bin};
use super::leakage_sample::LeakageSample;
use super::variable::{Variable, VariableKind};
use std::cmp::Ordering;

/// The number of rows that are screened. They are divided equally among the classes.
const MAX_SCREENED_ROWS: usize = 1_500;

/// The limit on pairs times rows. Beyond it, the variables that predict least alone are omitted.
const MAX_SCREENED_CELLS: usize = 8_000_000;

/// The limit on variables, which bounds the number of pairs if the rows are few.
const MAX_SCREENED_VARIABLES: usize = 256;

/// The minimum fraction of the better variable's impurity that a pair removes.
const MIN_RELATIVE_GAIN: f64 = 0.05;

/// The number of pairs that go on to validation.
const MAX_CANDIDATE_COUNT: usize = 12;

/// Returns the bin of the comparison of two values: missing, less, equal or greater. Categories
/// are only equal or not.
pub fn compare_values(left: f64, right: f64, kind: VariableKind) -> Bin {
    match left.partial_cmp(&right) {
        None => 0,
        Some(Ordering::Equal) => 1,
        Some(Ordering::Less) if kind != VariableKind::Nominal => 2,
        Some(_) => 3,
    }
}

/// A variable, restricted to the screened rows.
struct ScreenedVariable<'a> {
    variable: &'a Variable,
    values: Vec<f64>,
    bins: Vec<usize>,
    impurity: f64,
}

/// Returns the pairs of `variables` that predict the label much better than either alone, the
/// best first.
pub fn select_candidate_pairs<'a>(
    sample: &LeakageSample,
    variables: &'a [Variable],
) -> Vec<[&'a Variable; 2]> {
    let row_indices = select_balanced_rows(sample);
    let mut estimator = ImpurityEstimator::new(sample, &row_indices);
    let screen_variable = |variable: &'a Variable| {
        let values = row_indices.iter().map(|&index| variable.values[index]).collect();
        let bins: Vec<usize> =
            row_indices.iter().map(|&index| variable.bins[index].into()).collect();
        ScreenedVariable { variable, values, impurity: estimator.estimate_impurity(&bins), bins }
    };
    let mut screened: Vec<_> = variables.iter().map(screen_variable).collect();
    // Dates come first, because they leak most often and predict little alone.
    screened.sort_by(|left, right| {
        (right.variable.is_from_date().cmp(&left.variable.is_from_date()))
            .then(left.impurity.total_cmp(&right.impurity))
    });
    let max_pair_count = MAX_SCREENED_CELLS / row_indices.len().max(1);
    screened.truncate((2 * max_pair_count).isqrt().min(MAX_SCREENED_VARIABLES));

    let mut candidates = Vec::new();
    let mut cell_indices = Vec::new();
    for (index, left) in screened.iter().enumerate() {
        for right in &screened[index + 1..] {
            if left.variable.column_index == right.variable.column_index {
                continue;
            }
            cell_indices.clear();
            cell_indices.extend(
                left.bins.iter().zip(&right.bins).map(|(left, right)| left * BIN_COUNT + right),
            );
            let mut impurity = estimator.estimate_impurity(&cell_indices);
            // Bins are too coarse to show the order of two close values.
            let kind = left.variable.kind;
            if kind == right.variable.kind {
                cell_indices.clear();
                let pairs = left.values.iter().zip(&right.values);
                cell_indices.extend(
                    pairs.map(|(&left, &right)| usize::from(compare_values(left, right, kind))),
                );
                impurity = impurity.min(estimator.estimate_impurity(&cell_indices));
            }
            let relative_gain = 1.0 - impurity / left.impurity.min(right.impurity);
            if relative_gain >= MIN_RELATIVE_GAIN {
                candidates.push((relative_gain, [left.variable, right.variable]));
            }
        }
    }
    candidates.sort_by(|left, right| right.0.total_cmp(&left.0));
    candidates.into_iter().take(MAX_CANDIDATE_COUNT).map(|(_, pair)| pair).collect()
}

/// Returns the indices of the first training rows of each class, so that a rare class has weight.
fn select_balanced_rows(sample: &LeakageSample) -> Vec<usize> {
    let max_class_size = MAX_SCREENED_ROWS / sample.class_count.max(2);
    let mut class_sizes = vec![0; sample.class_count];
    let is_selected = |&row_index: &usize| {
        let size = &mut class_sizes[usize::from(sample.labels[row_index])];
        *size += 1;
        *size <= max_class_size
    };
    (0..sample.training_row_count).filter(is_selected).collect()
}

/// Estimates Gini impurity by leave-one-out, which does not favor a table with many cells.
struct ImpurityEstimator {
    labels: Vec<usize>,
    class_count: usize,
    /// The probability that two random rows have the same class.
    chance_agreement: f64,
    /// The rows in each cell, and of each class in each cell. Both are zero between calls.
    cell_sizes: Vec<u16>,
    class_sizes: Vec<u16>,
}

impl ImpurityEstimator {
    fn new(sample: &LeakageSample, row_indices: &[usize]) -> Self {
        let mut estimator = Self {
            labels: row_indices.iter().map(|&index| sample.labels[index].into()).collect(),
            class_count: sample.class_count,
            chance_agreement: 0.0,
            cell_sizes: vec![0; BIN_COUNT * BIN_COUNT],
            class_sizes: vec![0; BIN_COUNT * BIN_COUNT * sample.class_count],
        };
        estimator.chance_agreement = 1.0 - estimator.estimate_impurity(&vec![0; row_indices.len()]);
        estimator
    }

    /// Returns the probability that a row and another one of its cell have different classes.
    fn estimate_impurity(&mut self, cell_indices: &[usize]) -> f64 {
        for (&cell_index, &class) in cell_indices.iter().zip(&self.labels) {
            self.cell_sizes[cell_index] += 1;
            self.class_sizes[cell_index * self.class_count + class] += 1;
        }
        let cell_count = cell_indices.iter().max().map_or(0, |index| index + 1);
        let cells = self.cell_sizes[..cell_count].iter_mut();
        let mut agreement_sum = 0.0;
        for (size, class_sizes) in cells.zip(self.class_sizes.chunks_mut(self.class_count)) {
            if *size == 0 {
                continue;
            }
            let other_row_count = f64::from(std::mem::take(size) - 1);
            let class_sizes = class_sizes.iter_mut().map(|size| u32::from(std::mem::take(size)));
            let agreeing_pair_count: u32 = class_sizes.map(|size| size * size - size).sum();
            agreement_sum += match other_row_count > 0.0 {
                true => f64::from(agreeing_pair_count) / other_row_count,
                false => self.chance_agreement,
            };
        }
        1.0 - agreement_sum / self.labels.len() as f64
    }
}

//! Fits lookup tables on the training rows, and measures them on the validation rows.

use super::discretization::{BIN_COUNT, Bin};
use super::leakage_sample::LeakageSample;
use super::suspect::Finding;
use super::variable::Variable;
use crate::data::Class;

/// A table determines a class if its errors are at most this fraction of the majority classifier's.
const MAX_ERROR_FRACTION: f64 = 0.03;

/// The lower fraction for one of many classes, some of which legitimate features often separate.
const MAX_MULTICLASS_ERROR_FRACTION: f64 = 0.01;

/// Each column alone must have at least this fraction of those errors, and this many errors.
const MIN_SINGLE_ERROR_FRACTION: f64 = 0.25;
const MIN_SINGLE_ERROR_COUNT: f64 = 15.0;

/// A cell is pure if it has this many training rows of a class, and this training precision.
const MIN_PURE_CELL_ROWS: f64 = 2.0;
const MIN_PURE_CELL_PRECISION: f64 = 0.95;

/// The maximum false positives of the pure cells, as a fraction of their true positives and also
/// of all negative rows.
const MAX_FALSE_POSITIVE_FRACTION: f64 = 0.015;

/// The minimum number of validation rows in the pure cells.
const MIN_IDENTIFIED_ROWS: f64 = 50.0;

/// Pure cells with this recall are suspect, even if independent effects explain them.
const NEAR_TOTAL_RECALL: f64 = 0.85;

/// A baseline explains the pure cells if it reaches this fraction of their recall.
const MAX_BASELINE_RECALL_FRACTION: f64 = 0.5;

/// The numbers of rows in one class and outside it.
#[derive(Clone, Copy, Default)]
struct BinaryCounts {
    positive: f64,
    negative: f64,
}

impl BinaryCounts {
    fn add(self, other: Self) -> Self {
        Self { positive: self.positive + other.positive, negative: self.negative + other.negative }
    }

    fn estimate_odds(self) -> f64 {
        (self.positive + 1.0) / (self.negative + 1.0)
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    training: BinaryCounts,
    validation: BinaryCounts,
}

struct RowRole {
    is_training: bool,
    is_positive: bool,
}

/// The counts of one class against the others, for each bin or pair of bins.
pub struct LookupTable {
    cells: Vec<Cell>,
}

impl LookupTable {
    fn new(
        cell_count: usize,
        cell_indices: impl Iterator<Item = usize>,
        row_roles: &[RowRole],
    ) -> Self {
        let mut cells = vec![Cell::default(); cell_count];
        for (cell_index, role) in cell_indices.zip(row_roles) {
            let cell = &mut cells[cell_index];
            let counts = if role.is_training { &mut cell.training } else { &mut cell.validation };
            counts.positive += f64::from(role.is_positive);
            counts.negative += f64::from(!role.is_positive);
        }
        Self { cells }
    }

    /// Sums the validation rows of the cells whose training rows satisfy `predicate`.
    fn sum_validation_rows(&self, predicate: impl Fn(BinaryCounts) -> bool) -> BinaryCounts {
        let cells = self.cells.iter().filter(|cell| predicate(cell.training));
        cells.fold(BinaryCounts::default(), |sum, cell| sum.add(cell.validation))
    }

    fn count_errors(&self) -> f64 {
        let is_positive = |counts: BinaryCounts| counts.positive > counts.negative;
        self.sum_validation_rows(is_positive).negative
            + self.sum_validation_rows(|counts| !is_positive(counts)).positive
    }

    /// Counts the true positives of the cells with the highest `get_score` of their index, up to
    /// `max_false_positives`.
    fn count_top_positives(
        &self,
        get_score: impl Fn(usize) -> f64,
        max_false_positives: f64,
    ) -> f64 {
        let mut indices: Vec<usize> = (0..self.cells.len()).collect();
        indices.sort_by(|&left, &right| get_score(right).total_cmp(&get_score(left)));
        let mut sum = BinaryCounts::default();
        for index in indices {
            let next_sum = sum.add(self.cells[index].validation);
            if next_sum.negative > max_false_positives {
                break;
            }
            sum = next_sum;
        }
        sum.positive
    }

    fn estimate_odds(&self, cell_index: usize) -> f64 {
        self.cells[cell_index].training.estimate_odds()
    }
}

/// Compares tables over several variables with the tables of each variable alone, for one class.
pub struct Validator {
    class: Class,
    max_error_fraction: f64,
    row_roles: Vec<RowRole>,
    single_tables: Vec<LookupTable>,
}

impl Validator {
    pub fn new(
        sample: &LeakageSample,
        training_mask: &[bool],
        class: Class,
        variables: &[&Variable],
    ) -> Self {
        let row_roles = (training_mask.iter().zip(&sample.labels))
            .map(|(&is_training, &label)| RowRole { is_training, is_positive: label == class })
            .collect();
        let max_error_fraction =
            if sample.class_count > 2 { MAX_MULTICLASS_ERROR_FRACTION } else { MAX_ERROR_FRACTION };
        let mut validator =
            Self { class, max_error_fraction, row_roles, single_tables: Vec::new() };
        validator.single_tables =
            variables.iter().map(|variable| validator.build_table(&variable.bins)).collect();
        validator
    }

    pub fn build_table(&self, bins: &[Bin]) -> LookupTable {
        LookupTable::new(BIN_COUNT, bins.iter().map(|&bin| bin.into()), &self.row_roles)
    }

    pub fn build_joint_table(&self, [left, right]: [&Variable; 2]) -> LookupTable {
        let cell_indices = (left.bins.iter().zip(&right.bins))
            .map(|(&left, &right)| usize::from(left) * BIN_COUNT + usize::from(right));
        LookupTable::new(BIN_COUNT * BIN_COUNT, cell_indices, &self.row_roles)
    }

    /// Returns a finding if `table` has almost no errors, while every variable alone has many.
    pub fn check_determination(&self, table: &LookupTable) -> Option<Finding> {
        let total = table.sum_validation_rows(|_| true);
        let majority_error_count = total.positive.min(total.negative);
        let min_single_error_count =
            (MIN_SINGLE_ERROR_FRACTION * majority_error_count).max(MIN_SINGLE_ERROR_COUNT);
        let is_suspect = table.count_errors() <= self.max_error_fraction * majority_error_count
            && self
                .single_tables
                .iter()
                .all(|table| table.count_errors() >= min_single_error_count);
        is_suspect.then_some(Finding::DeterminesClass(self.class))
    }

    /// Returns a finding if the pure cells of `table` hold `min_recall` of the class, and neither a
    /// variable alone nor naive Bayes comes close with as few false positives.
    pub fn check_pure_cells(&self, table: &LookupTable, min_recall: f64) -> Option<Finding> {
        let total = table.sum_validation_rows(|_| true);
        let pure = table.sum_validation_rows(|BinaryCounts { positive, negative }| {
            positive >= MIN_PURE_CELL_ROWS.max(MIN_PURE_CELL_PRECISION * (positive + negative))
        });
        let recall = pure.positive / total.positive;
        let max_false_positives = MAX_FALSE_POSITIVE_FRACTION * pure.positive.min(total.negative);
        if recall < min_recall
            || pure.positive < MIN_IDENTIFIED_ROWS
            || pure.negative > max_false_positives
        {
            return None;
        }
        let is_explained_by = |table: &LookupTable, get_score: &dyn Fn(usize) -> f64| {
            table.count_top_positives(get_score, max_false_positives)
                >= MAX_BASELINE_RECALL_FRACTION * pure.positive
        };
        let is_explained_by_single = (self.single_tables.iter())
            .any(|table| is_explained_by(table, &|index| table.estimate_odds(index)));
        let is_explained_by_naive_bayes = match &self.single_tables[..] {
            [left, right] if table.cells.len() > BIN_COUNT && recall < NEAR_TOTAL_RECALL => {
                is_explained_by(table, &|index| {
                    left.estimate_odds(index / BIN_COUNT) * right.estimate_odds(index % BIN_COUNT)
                })
            }
            _ => false,
        };
        (!is_explained_by_single && !is_explained_by_naive_bayes)
            .then_some(Finding::IdentifiesRows { class: self.class, recall })
    }
}

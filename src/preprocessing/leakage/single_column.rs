//! Detects a single feature that predicts the label too well to precede it.

use crate::data::{Class, FeatureKind, MAX_CLASSES, MISSING_CATEGORY};
use crate::preprocessing::class_counts::{
    compute_log_multinomial, count_non_empty_classes, is_rare_class,
};

/// A feature leaks if its errors are at most this fraction of the majority classifier's.
const MAX_RESIDUAL_ERROR_FRACTION: f64 = 0.1;

/// The minimum negative log-probability of a pattern under chance, in nats.
const MIN_SURPRISAL: f64 = 9.0;

/// The stricter minimum for a class indicator, because many groups of rows are tested.
const MIN_INDICATOR_SURPRISAL: f64 = 1.5 * MIN_SURPRISAL;

/// A copy of the label has at least this many non-null rows for each null row, and for each value.
const MIN_COPY_ROWS_PER_NULL: usize = 4;
const MIN_COPY_ROWS_PER_VALUE: usize = 2;

/// The fraction of the allowed errors that one threshold for each class costs in total.
const THRESHOLD_PENALTY_FRACTION: f64 = 0.4;

/// The minimum number of rows in a group that indicates a class.
const MIN_INDICATOR_ROWS: f64 = 5.0;

/// The minimum fraction of a rare class that one value must cover to indicate it.
const MIN_VALUE_COVERAGE: f64 = 0.1;

/// The minimum fraction of a minority class, and number of rows, in a tail that indicates it.
const MIN_TAIL_COVERAGE: f64 = 0.4;
const MIN_TAIL_ROWS: usize = 30;

/// The maximum fraction of the rows in the minority class of a binary label.
const MAX_MINORITY_FRACTION: f64 = 0.3;

/// The way in which a feature reveals the label.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LeakageKind {
    /// Its values correspond one to one with the classes.
    LabelCopy,
    /// Its values almost determine the label.
    PredictiveValues,
    /// Whether it is missing almost determines the label.
    PredictiveNulls,
    /// Some of its values occur only with this small class.
    ClassIndicator(Class),
}

#[derive(Clone, Copy)]
struct LabeledValue {
    value: f64,
    class: Class,
}

/// Returns how a feature's `values` reveal `labels`, if they do. Unlabeled rows are ignored.
pub fn detect_leakage(
    values: &[f64],
    labels: &[Option<Class>],
    kind: FeatureKind,
) -> Option<LeakageKind> {
    let column = LabeledColumn::new(values, labels, kind);
    if compute_log_multinomial(&column.class_counts) < MIN_SURPRISAL {
        return None;
    }
    let row_count = column.get_row_count();
    let max_error_count =
        MAX_RESIDUAL_ERROR_FRACTION * (row_count - find_max_count(&column.class_counts));
    // The errors that remain if the null rows get their majority class and no other row is correct.
    let remaining_count = row_count - count_majority_rows(&column.null_rows);
    if column.is_label_copy() {
        Some(LeakageKind::LabelCopy)
    } else if remaining_count - count_majority_rows(&column.non_null_rows) <= max_error_count {
        Some(LeakageKind::PredictiveNulls)
    } else if remaining_count - column.estimate_correct_count(max_error_count) <= max_error_count {
        Some(LeakageKind::PredictiveValues)
    } else {
        let class = column
            .find_class_indicated_by_value()
            .or_else(|| column.find_class_indicated_by_tail());
        class.map(LeakageKind::ClassIndicator)
    }
}

/// The labeled rows of one feature.
struct LabeledColumn {
    null_rows: Vec<LabeledValue>,
    /// Sorted by value, and then by class.
    non_null_rows: Vec<LabeledValue>,
    class_counts: Vec<u64>,
    kind: FeatureKind,
}

impl LabeledColumn {
    fn new(values: &[f64], labels: &[Option<Class>], kind: FeatureKind) -> Self {
        // Adding 0.0 turns -0.0 into 0.0, which `total_cmp` would order apart.
        let rows = values.iter().zip(labels).filter_map(|(&value, &label)| {
            Some(LabeledValue { value: value + 0.0, class: label? })
        });
        let (null_rows, mut non_null_rows): (Vec<_>, Vec<_>) = rows.partition(|row| {
            row.value.is_nan()
                || (kind == FeatureKind::Nominal && row.value == f64::from(MISSING_CATEGORY))
        });
        non_null_rows.sort_unstable_by(|left, right| {
            left.value.total_cmp(&right.value).then(left.class.cmp(&right.class))
        });
        let class_counts = count_rows_by_class(null_rows.iter().chain(&non_null_rows));
        Self { null_rows, non_null_rows, class_counts, kind }
    }

    fn get_row_count(&self) -> f64 {
        (self.null_rows.len() + self.non_null_rows.len()) as f64
    }

    /// Iterates over the groups of non-null rows with equal values, in ascending order.
    fn group_by_value(&self) -> impl DoubleEndedIterator<Item = &[LabeledValue]> {
        self.non_null_rows.chunk_by(|left, right| left.value == right.value)
    }

    fn is_label_copy(&self) -> bool {
        let classes: Option<Vec<Class>> = self.group_by_value().map(find_single_class).collect();
        let Some(mut classes) = classes else { return false };
        let value_count = classes.len();
        classes.sort_unstable();
        classes.dedup();
        value_count == classes.len()
            && value_count == count_non_empty_classes(&self.class_counts)
            && self.non_null_rows.len() >= MIN_COPY_ROWS_PER_NULL * self.null_rows.len()
            && self.non_null_rows.len() >= MIN_COPY_ROWS_PER_VALUE * value_count
    }

    /// Estimates how many non-null rows the feature classifies correctly, discounting overfitting.
    fn estimate_correct_count(&self, max_error_count: f64) -> f64 {
        match self.kind {
            FeatureKind::Nominal => self.score_category_lookup(),
            FeatureKind::Numeric => self.score_best_intervals(max_error_count),
        }
    }

    /// Counts the rows of each category's majority class. The first row of a category could only
    /// have been predicted as the overall majority class, so it counts as that class's fraction.
    fn score_category_lookup(&self) -> f64 {
        let majority_fraction = find_max_count(&self.class_counts) / self.get_row_count();
        let score_category = |rows| {
            let majority_count = group_by_class(rows).map(<[LabeledValue]>::len).max().unwrap_or(0);
            majority_count as f64 - 1.0 + majority_fraction
        };
        self.group_by_value().map(score_category).sum()
    }

    /// Counts the correct rows of the best partition into intervals of one class each, minus a
    /// penalty for each threshold, by dynamic programming.
    fn score_best_intervals(&self, max_error_count: f64) -> f64 {
        let class_count = count_non_empty_classes(&self.class_counts) as f64;
        let threshold_penalty =
            (THRESHOLD_PENALTY_FRACTION * max_error_count / class_count).max(1.0);
        // The best score so far of a partition whose last interval has each class.
        let mut scores_by_class = vec![0.0_f64; self.class_counts.len()];
        let mut best_score = 0.0_f64;
        for value_rows in self.group_by_value() {
            let new_interval_score = best_score - threshold_penalty;
            for class_rows in group_by_class(value_rows) {
                let score = &mut scores_by_class[usize::from(class_rows[0].class)];
                *score = score.max(new_interval_score) + class_rows.len() as f64;
                best_score = best_score.max(*score);
            }
        }
        best_score
    }

    /// Returns a rare class that is implied by one value, by null, or by any non-null value.
    fn find_class_indicated_by_value(&self) -> Option<Class> {
        self.group_by_value()
            .chain([&self.null_rows[..], &self.non_null_rows[..]])
            .filter_map(|rows| self.find_significant_class(rows, MIN_VALUE_COVERAGE))
            .find(|&class| is_rare_class(&self.class_counts, class.into()))
    }

    /// Returns a minority class that is implied by the lowest or the highest numbers.
    fn find_class_indicated_by_tail(&self) -> Option<Class> {
        if self.kind != FeatureKind::Numeric {
            return None;
        }
        let rows = &self.non_null_rows;
        let lower_tail = &rows[..count_pure_prefix_rows(self.group_by_value())];
        let upper_tail = &rows[rows.len() - count_pure_prefix_rows(self.group_by_value().rev())..];
        [lower_tail, upper_tail]
            .into_iter()
            .filter(|tail| tail.len() >= MIN_TAIL_ROWS)
            .filter_map(|tail| self.find_significant_class(tail, MIN_TAIL_COVERAGE))
            .find(|&class| self.is_minority_class(class.into()))
    }

    /// Returns the only class of `rows`, if they cover `min_coverage` of it and chance is unlikely.
    fn find_significant_class(&self, rows: &[LabeledValue], min_coverage: f64) -> Option<Class> {
        let class = find_single_class(rows)?;
        let (class_size, covered_count) =
            (self.class_counts[usize::from(class)] as f64, rows.len() as f64);
        let is_significant = covered_count >= (min_coverage * class_size).max(MIN_INDICATOR_ROWS)
            && covered_count * libm::log(self.get_row_count() / class_size)
                >= MIN_INDICATOR_SURPRISAL;
        is_significant.then_some(class)
    }

    fn is_minority_class(&self, class: usize) -> bool {
        is_rare_class(&self.class_counts, class)
            || (count_non_empty_classes(&self.class_counts) == 2
                && self.class_counts[class] as f64 <= MAX_MINORITY_FRACTION * self.get_row_count())
    }
}

fn count_rows_by_class<'a>(rows: impl IntoIterator<Item = &'a LabeledValue>) -> Vec<u64> {
    let mut class_counts = vec![0; MAX_CLASSES];
    for row in rows {
        class_counts[usize::from(row.class)] += 1;
    }
    class_counts
}

fn find_max_count(class_counts: &[u64]) -> f64 {
    class_counts.iter().max().map_or(0.0, |&count| count as f64)
}

fn count_majority_rows(rows: &[LabeledValue]) -> f64 {
    find_max_count(&count_rows_by_class(rows))
}

/// Returns the class of `rows`, if they all have the same one.
fn find_single_class(rows: &[LabeledValue]) -> Option<Class> {
    let class = rows.first()?.class;
    rows.iter().all(|row| row.class == class).then_some(class)
}

fn group_by_class(rows: &[LabeledValue]) -> impl Iterator<Item = &[LabeledValue]> {
    rows.chunk_by(|left, right| left.class == right.class)
}

/// Counts the rows in the leading `groups` that all have the same single class.
fn count_pure_prefix_rows<'a>(groups: impl Iterator<Item = &'a [LabeledValue]>) -> usize {
    let mut groups = groups.peekable();
    let Some(class) = groups.peek().and_then(|rows| find_single_class(rows)) else { return 0 };
    groups
        .take_while(|rows| find_single_class(rows) == Some(class))
        .map(<[LabeledValue]>::len)
        .sum()
}

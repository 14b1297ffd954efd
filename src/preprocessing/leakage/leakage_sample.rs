//! The labeled rows of a file's sample, split into training and validation rows.

use crate::data::{Class, SeededRng};
use crate::input::{RawRecord, parse_number};
use crate::preprocessing::plan::PreprocessingPlan;
use foldhash::fast::FixedState;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use std::collections::{HashMap, HashSet};

/// The number of rows that are searched, which bounds the time.
const MAX_ROW_COUNT: usize = 10_000;

/// Equal rows are duplicates if the feature values have this many combinations per distinct row.
/// With fewer, independent rows coincide.
const MIN_COMBINATIONS_PER_DISTINCT_ROW: f64 = 20.0;

/// The minimum number of validation rows both in a tested class and outside it.
const MIN_CLASS_ROWS: usize = 30;

/// An entity column has at least this many values, and at most one for every two rows.
const MIN_ENTITY_COUNT: usize = 20;

/// No entity has more than this fraction of the rows.
const MAX_ENTITY_FRACTION: f64 = 0.1;

/// The maximum fraction of an entity's repeated rows whose class differs from that of its first.
const MAX_ENTITY_CONFLICT_FRACTION: f64 = 0.02;

/// Shuffled rows. The first half is used to find suspects, and the second half to validate them.
pub struct LeakageSample<'a> {
    pub plan: &'a PreprocessingPlan,
    pub records: Vec<&'a RawRecord>,
    pub labels: Vec<Class>,
    pub training_row_count: usize,
    /// One more than the largest class in `labels`.
    pub class_count: usize,
    /// The classes with enough validation rows, the smallest first.
    pub testable_classes: Vec<Class>,
}

impl<'a> LeakageSample<'a> {
    /// Returns `None` if no class has enough rows to validate a suspect.
    pub fn new(plan: &'a PreprocessingPlan, labels: &[Option<Class>]) -> Option<Self> {
        let rows = plan.sample.records.iter().zip(labels);
        let mut rows: Vec<_> = rows.filter_map(|(record, &label)| Some((record, label?))).collect();
        rows.shuffle(&mut SeededRng::seed_from_u64(0));
        rows.truncate(MAX_ROW_COUNT);
        let rows = remove_duplicate_rows(rows, plan);
        let entity_rows =
            (0..plan.roles.len()).filter_map(|index| select_entity_rows(&rows, index));
        let rows = entity_rows.max_by_key(Vec::len).unwrap_or(rows);
        let (records, labels): (Vec<_>, Vec<_>) = rows.into_iter().unzip();

        let training_row_count = labels.len() / 2;
        let validation_labels = &labels[training_row_count..];
        let mut class_sizes = vec![0; usize::from(*labels.iter().max()?) + 1];
        for &class in validation_labels {
            class_sizes[usize::from(class)] += 1;
        }
        let mut testable_classes: Vec<Class> = (0..=Class::MAX)
            .zip(&class_sizes)
            .filter(|&(_, &size)| size.min(validation_labels.len() - size) >= MIN_CLASS_ROWS)
            .map(|(class, _)| class)
            .collect();
        testable_classes.sort_by_key(|&class| class_sizes[usize::from(class)]);
        let class_count = class_sizes.len();
        (!testable_classes.is_empty()).then_some(Self {
            plan,
            records,
            labels,
            training_row_count,
            class_count,
            testable_classes,
        })
    }

    pub fn get_training_labels(&self) -> &[Class] {
        &self.labels[..self.training_row_count]
    }

    /// Returns whether each row is a training row.
    pub fn build_training_mask(&self) -> Vec<bool> {
        (0..self.labels.len()).map(|index| index < self.training_row_count).collect()
    }

    /// Returns the number in each row of a column, or NaN where there is none.
    pub fn parse_numbers(&self, column_index: usize) -> Vec<f64> {
        let has_decimal_comma = self.plan.profiles[column_index].format.has_decimal_comma;
        let parse_cell = |record: &&RawRecord| {
            let number = parse_number(&record.get_cell(column_index), has_decimal_comma);
            number.filter(|number| number.is_finite()).unwrap_or(f64::NAN)
        };
        self.records.iter().map(parse_cell).collect()
    }
}

type LabeledRecord<'a> = (&'a RawRecord, Class);

/// Keeps one of each set of duplicates, so that no validation row is also a training row.
fn remove_duplicate_rows<'a>(
    rows: Vec<LabeledRecord<'a>>,
    plan: &PreprocessingPlan,
) -> Vec<LabeledRecord<'a>> {
    let columns = plan.list_feature_columns();
    let mut seen_rows = HashSet::with_hasher(FixedState::default());
    let is_first = |&(record, class): &LabeledRecord<'a>| {
        let cells: Vec<&[u8]> = columns.iter().map(|&index| record.get_cell_bytes(index)).collect();
        seen_rows.insert((cells, class))
    };
    let distinct_rows: Vec<_> = rows.iter().copied().filter(is_first).collect();
    let combination_count: f64 =
        columns.iter().map(|&index| plan.profiles[index].distinct_count.max(1) as f64).product();
    let has_duplicates =
        combination_count >= MIN_COMBINATIONS_PER_DISTINCT_ROW * distinct_rows.len() as f64;
    if has_duplicates { distinct_rows } else { rows }
}

/// Returns one row for each value of a column, if its values denote entities with several rows and
/// one class each. Otherwise any pair of columns that memorizes the entities would pass validation.
fn select_entity_rows<'a>(
    rows: &[LabeledRecord<'a>],
    column_index: usize,
) -> Option<Vec<LabeledRecord<'a>>> {
    let max_entity_size = (MAX_ENTITY_FRACTION * rows.len() as f64) as usize;
    let is_within_conflict_limit = |conflict_count: usize, repeat_count: usize| {
        conflict_count as f64 <= MAX_ENTITY_CONFLICT_FRACTION * repeat_count as f64
    };
    let mut entities = HashMap::with_hasher(FixedState::default());
    let (mut first_rows, mut conflict_count) = (Vec::new(), 0);
    for &(record, class) in rows {
        let (first_class, size) =
            entities.entry(record.get_cell_bytes(column_index)).or_insert_with(|| {
                first_rows.push((record, class));
                (class, 0)
            });
        *size += 1;
        conflict_count += usize::from(*first_class != class);
        if *size > max_entity_size
            || 2 * first_rows.len() > rows.len()
            || !is_within_conflict_limit(conflict_count, rows.len())
        {
            return None;
        }
    }
    // With a rare class, any column has few conflicts, so they are also compared with that class.
    let class_size = rows.iter().filter(|row| row.1 == rows[0].1).count();
    let repeat_count = (rows.len() - first_rows.len()).min(class_size).min(rows.len() - class_size);
    (first_rows.len() >= MIN_ENTITY_COUNT && is_within_conflict_limit(conflict_count, repeat_count))
        .then_some(first_rows)
}

//! Counts the classes of the label, and detects a file that is sorted by it.

use super::class_counts::{
    compute_log_factorial, compute_log_multinomial, count_non_empty_classes,
};
use super::encoding::RecordEncoder;
use crate::Result;
use crate::data::{Block, Class, MAX_CLASSES, Schema, Target};
use crate::input::{ColumnProfile, RawRecord, RecordSample, TableReader};

/// With at most this many transitions for each class, the head does not represent the file.
const MAX_GROUPED_TRANSITIONS_PER_CLASS: u64 = 2;

/// A file is sorted only if fewer than one shuffle in this many gives each class a single run.
const MIN_SORTING_ODDS: f64 = 100.0;

/// The statistics of the label over the rows read so far.
pub struct LabelStatistics {
    /// The label, with the classes that were seen.
    pub target: Target,
    pub class_counts: Vec<u64>,
    /// The number of labeled rows whose class differs from that of the previous one.
    pub transition_count: u64,
    /// Whether each class is a single run in the whole file.
    pub is_sorted: bool,
    /// Whether the sample was redrawn from more than the head.
    pub is_sample_extended: bool,
}

impl LabelStatistics {
    /// Counts the classes in `sample`. While they come in long runs, it continues reading `table`
    /// and redraws `sample` from all the rows read.
    pub fn scan_table(
        target: Target,
        table: &mut TableReader,
        profiles: &[ColumnProfile],
        sample: &mut RecordSample,
    ) -> Result<Self> {
        let mut counter = LabelCounter::new(target, table, profiles)?;
        sample.records.iter().try_for_each(|record| counter.add_record(record))?;
        let is_sample_extended = counter.is_grouped_by_class() && !sample.has_reached_end;
        if is_sample_extended {
            sample.resample_while(table, |record| {
                counter.add_record(record).is_ok() && counter.is_grouped_by_class()
            });
        }
        let LabelCounter { schema, mut class_counts, class_count, transition_count, .. } = counter;
        class_counts.truncate(schema.get_class_names().len());
        let is_sorted = sample.has_reached_end
            && transition_count + 1 == class_count
            && is_sorting_significant(&class_counts);
        let target = schema.target.unwrap_or_default();
        Ok(Self { target, class_counts, transition_count, is_sorted, is_sample_extended })
    }

    /// Counts the classes again, in the first `max_row_count` rows of `table`. Returns whether those
    /// are all its rows. An error in a row only ends the count, since the run reports it.
    pub fn recount_classes(
        &mut self,
        table: &mut TableReader,
        profiles: &[ColumnProfile],
        max_row_count: u64,
    ) -> Result<bool> {
        table.rewind()?;
        let mut counter = LabelCounter::new(self.target.clone(), table, profiles)?;
        let mut record = RawRecord::default();
        let has_reached_end = loop {
            match table.read_valid_record(&mut record) {
                Ok(true) if table.get_row_count() <= max_row_count => {}
                result => break matches!(result, Ok(false)),
            }
            if counter.add_record(&record).is_err() {
                break false;
            }
        };
        counter.class_counts.truncate(counter.schema.get_class_names().len());
        self.class_counts = counter.class_counts;
        self.transition_count = counter.transition_count;
        self.target = counter.schema.target.unwrap_or_default();
        Ok(has_reached_end)
    }

    pub fn count_labeled_rows(&self) -> u64 {
        self.class_counts.iter().sum()
    }

    /// Iterates over each class's fraction of the labeled rows.
    pub fn compute_class_fractions(&self) -> impl Iterator<Item = f64> {
        let row_count = self.count_labeled_rows().max(1) as f64;
        self.class_counts.iter().map(move |&count| count as f64 / row_count)
    }
}

/// Encodes only the label of each record, and counts classes and transitions.
struct LabelCounter {
    encoder: RecordEncoder,
    schema: Schema,
    /// The encoder's output, which is discarded.
    block: Block,
    class_counts: Vec<u64>,
    /// The number of non-empty classes.
    class_count: u64,
    transition_count: u64,
    previous_class: Option<Class>,
}

impl LabelCounter {
    fn new(target: Target, table: &TableReader, profiles: &[ColumnProfile]) -> Result<Self> {
        let schema = Schema { features: Vec::new(), target: Some(target) };
        Ok(Self {
            encoder: RecordEncoder::new(table, profiles, &schema, |_| false)?,
            schema,
            block: Block::default(),
            class_counts: vec![0; MAX_CLASSES],
            class_count: 0,
            transition_count: 0,
            previous_class: None,
        })
    }

    fn add_record(&mut self, record: &RawRecord) -> Result<()> {
        self.block.clear();
        let label = self.encoder.fit_transform_record(record, &mut self.schema, &mut self.block)?;
        let Some(class) = label else { return Ok(()) };
        let count = &mut self.class_counts[usize::from(class)];
        self.class_count += u64::from(*count == 0);
        *count += 1;
        let previous_class = self.previous_class.replace(class);
        self.transition_count +=
            u64::from(previous_class.is_some_and(|previous| previous != class));
        Ok(())
    }

    fn is_grouped_by_class(&self) -> bool {
        self.transition_count <= MAX_GROUPED_TRANSITIONS_PER_CLASS * self.class_count
    }
}

/// Returns whether one run for each class is too improbable for shuffled rows.
fn is_sorting_significant(class_counts: &[u64]) -> bool {
    let log_sorted_count = compute_log_factorial(count_non_empty_classes(class_counts) as u64);
    compute_log_multinomial(class_counts) - log_sorted_count > libm::log(MIN_SORTING_ODDS)
}

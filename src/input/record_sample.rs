//! The rows from which the types of a file's columns are inferred.

use super::limits::MEGABYTE;
use super::record::RawRecord;
use super::table_reader::TableReader;
use crate::data::SeededRng;
use crate::error::{Result, bail};
use rand::{RngExt, SeedableRng};

// The first two limits count rows and cells, so that every dialect of a table has the same sample.
const MAX_SAMPLE_ROWS: usize = 20_000;
const MAX_SAMPLE_CELLS: usize = 1_000_000;
const MAX_SAMPLE_BYTES: usize = 24 * MEGABYTE;

/// Resampling replaces rows by others that can be longer, so it has a higher limit.
const MAX_RESAMPLED_BYTES: usize = 2 * MAX_SAMPLE_BYTES;

/// The head of a table, or a uniform sample of more of it.
pub struct RecordSample {
    /// The rows, in file order.
    pub records: Vec<RawRecord>,
    /// Whether the table was read to its end.
    pub has_reached_end: bool,
}

impl RecordSample {
    /// Reads the first valid rows of `table`. A table without rows is an error.
    pub fn read_head(table: &mut TableReader) -> Result<Self> {
        let column_count = table.get_column_names().len().max(1);
        let max_row_count = MAX_SAMPLE_ROWS.min(MAX_SAMPLE_CELLS / column_count);
        let mut sample = Self { records: Vec::new(), has_reached_end: false };
        let mut record = RawRecord::default();
        let mut byte_size = 0;
        while sample.records.len() < max_row_count && byte_size < MAX_SAMPLE_BYTES {
            if !table.read_valid_record(&mut record)? {
                sample.has_reached_end = true;
                break;
            }
            byte_size += record.get_byte_size();
            sample.records.push(record.clone());
        }
        if sample.records.is_empty() {
            bail!(
                InsufficientData,
                "The file has a header but no rows. Add rows of data below the column names."
            );
        }
        Ok(sample)
    }

    /// Continues reading `table` while `should_continue` accepts each row, and keeps a reservoir
    /// sample of all the rows read.
    ///
    /// A read error only stops the sampling. The run reports it later, after the rows before it.
    pub fn resample_while(
        &mut self,
        table: &mut TableReader,
        mut should_continue: impl FnMut(&RawRecord) -> bool,
    ) {
        let mut rng = SeededRng::seed_from_u64(0);
        let mut byte_size: usize = self.records.iter().map(RawRecord::get_byte_size).sum();
        let mut record = RawRecord::default();
        while !self.has_reached_end {
            match table.read_valid_record(&mut record) {
                Ok(false) => self.has_reached_end = true,
                Ok(true) if should_continue(&record) => {
                    let index = usize::try_from(rng.random_range(0..table.get_row_count())).ok();
                    let Some(slot) = index.and_then(|index| self.records.get_mut(index)) else {
                        continue;
                    };
                    let new_byte_size = byte_size - slot.get_byte_size() + record.get_byte_size();
                    if new_byte_size <= MAX_RESAMPLED_BYTES {
                        byte_size = new_byte_size;
                        *slot = record.clone();
                    }
                }
                _ => break,
            }
        }
        self.records.sort_unstable_by_key(RawRecord::get_line_number);
    }
}

//! Reads the rows of a file oldest first, in bounded memory and without a temporary file.
//!
//! Each pass over the file selects the oldest remaining rows that fit in the buffer.

use super::time_column::TimeColumn;
use crate::error::{Error, Result};
use crate::input::{MEGABYTE, RawRecord, TableReader};
use std::cmp::Ordering;

/// The capacity of the buffer. A larger file needs more than one pass.
pub const MAX_SORT_BUFFER_BYTES: usize = 128 * MEGABYTE;

/// The memory of a buffered row apart from its cells: its key, two vectors and their allocations.
const ROW_OVERHEAD_BYTES: usize = 112;

/// A full buffer discards one row in this many.
const DISCARD_PERIOD: usize = 4;

/// The permutation that puts the rows of a file in time order.
#[derive(Clone, Copy)]
pub struct SortOrder {
    /// The column to sort by. A null cell has the time of the row above it.
    pub time_column: Option<TimeColumn>,
    /// Whether rows of equal time, or all rows if there is no column, are in reverse file order.
    pub is_reversed: bool,
}

/// The unique position of a row in a [`SortOrder`].
#[derive(Clone, Copy)]
struct SortKey {
    time: f64,
    sequence_number: i64,
}

impl SortKey {
    fn compare(&self, other: &Self) -> Ordering {
        self.time.total_cmp(&other.time).then(self.sequence_number.cmp(&other.sequence_number))
    }
}

/// Yields the valid rows of a table in a [`SortOrder`].
pub struct RecordSorter {
    sort_order: SortOrder,
    max_buffer_bytes: usize,
    /// The next rows, by descending key.
    buffer: Vec<(SortKey, RawRecord)>,
    /// The smallest key that the previous pass discarded.
    next_pass_start: Option<SortKey>,
    has_next_pass: bool,
    /// The error that ends the file. It is returned after the rows that precede it in the file.
    read_error: Option<Error>,
}

impl RecordSorter {
    pub fn new(sort_order: SortOrder, max_buffer_bytes: usize) -> Self {
        Self {
            sort_order,
            max_buffer_bytes,
            buffer: Vec::new(),
            next_pass_start: None,
            has_next_pass: true,
            read_error: None,
        }
    }

    /// Moves the next row of `table` into `record`. Returns false at the end.
    pub fn read_record(&mut self, table: &mut TableReader, record: &mut RawRecord) -> Result<bool> {
        if self.buffer.is_empty() && self.has_next_pass {
            self.fill_buffer(table)?;
        }
        let Some((_, next_record)) = self.buffer.pop() else {
            self.buffer = Vec::new();
            return self.read_error.take().map_or(Ok(false), Err);
        };
        *record = next_record;
        Ok(true)
    }

    fn fill_buffer(&mut self, table: &mut TableReader) -> Result<()> {
        table.rewind()?;
        let SortOrder { time_column, is_reversed } = self.sort_order;
        let (start, mut end) = (self.next_pass_start, None);
        let mut key = SortKey { time: f64::NEG_INFINITY, sequence_number: 0 };
        let mut record = RawRecord::default();
        let mut byte_size = 0;
        self.read_error = loop {
            match table.read_valid_record(&mut record) {
                Ok(true) => {}
                result => break result.err(),
            }
            key.sequence_number += if is_reversed { -1 } else { 1 };
            key.time =
                time_column.and_then(|column| column.parse_time(&record)).unwrap_or(key.time);
            if start.is_some_and(|start| key.compare(&start).is_lt())
                || end.is_some_and(|end| key.compare(&end).is_ge())
            {
                continue;
            }
            byte_size += measure_row_bytes(&record);
            self.buffer.push((key, record.clone()));
            while byte_size > self.max_buffer_bytes && self.buffer.len() > 1 {
                let kept_count = self.buffer.len() - self.buffer.len().div_ceil(DISCARD_PERIOD);
                let (_, (first_discarded_key, _), _) =
                    self.buffer.select_nth_unstable_by(kept_count, |a, b| a.0.compare(&b.0));
                end = Some(*first_discarded_key);
                let discarded = self.buffer.drain(kept_count..);
                byte_size -= discarded.map(|(_, row)| measure_row_bytes(&row)).sum::<usize>();
            }
        };
        self.buffer.sort_unstable_by(|a, b| b.0.compare(&a.0));
        (self.next_pass_start, self.has_next_pass) = (end, end.is_some());
        Ok(())
    }
}

fn measure_row_bytes(record: &RawRecord) -> usize {
    record.get_byte_size() + ROW_OVERHEAD_BYTES
}

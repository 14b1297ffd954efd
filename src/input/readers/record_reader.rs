//! The interface of the format readers.

use crate::Result;
use crate::input::limits::MEGABYTE;
use crate::input::record::RawRecord;

const MAX_HEAD_RECORDS: usize = 300;
const MAX_HEAD_BYTES: usize = 2 * MEGABYTE;

/// A header and two rows are read even if they exceed `MAX_HEAD_BYTES`.
const MIN_HEAD_RECORDS: usize = 3;

/// Reads the records of a file in one format, without interpreting a header.
pub trait RecordReader {
    /// Reads the next record, which can be blank. Returns false at the end.
    fn read_record(&mut self, record: &mut RawRecord) -> Result<bool>;

    /// Returns the fraction of the file read so far, or `None` if its length is unknown.
    fn get_progress(&self) -> Option<f64>;

    /// Reads the next record that is not blank, and validates its size. Returns false at the end.
    fn read_non_blank_record(&mut self, record: &mut RawRecord) -> Result<bool> {
        while self.read_record(record)? {
            if !record.is_blank() {
                record.validate_size()?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns the first non-blank records, from which the dialect and the header are inferred,
    /// and the error that ended them early, if any.
    fn read_head_records(&mut self) -> (Vec<RawRecord>, Result<()>) {
        let mut records = Vec::new();
        let mut byte_size = 0;
        while records.len() < MAX_HEAD_RECORDS
            && (byte_size < MAX_HEAD_BYTES || records.len() < MIN_HEAD_RECORDS)
        {
            let mut record = RawRecord::default();
            match self.read_non_blank_record(&mut record) {
                Ok(true) => byte_size += record.get_byte_size(),
                Ok(false) => break,
                Err(error) => return (records, Err(error)),
            }
            records.push(record);
        }
        (records, Ok(()))
    }
}

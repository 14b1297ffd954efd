//! From blocks to bytes: the CSV writer that every export uses, and ARFF.

mod arff;
mod csv_writer;
mod stream_writer;

pub use csv_writer::{CsvWriter, EncodedCells};
pub use stream_writer::{TableFormat, write_stream};

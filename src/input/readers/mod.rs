//! From bytes to records: one reader for each file format.

pub mod arff;
pub mod byte_source;
pub mod delimited;
mod errors;
pub mod format_detection;
pub mod line_reader;
pub mod record_reader;
pub mod xlsx;
pub mod xlsx_validation;

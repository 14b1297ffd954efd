//! Encodes cells as feature values and classes.
//!
//! `cell_encoder` defines the encoding, and `null_column` the one case in which two features share
//! a cell. Files (`record_encoder`) and rows from a program (`named_rows`) both use them. Files add
//! caches and report a bad cell in a warning, whereas named rows reject it with an error.

mod category_cache;
mod cell_encoder;
mod feature_parser;
mod feature_row_reader;
mod named_rows;
mod null_column;
mod record_encoder;

#[cfg(any(test, fuzzing))]
pub use cell_encoder::encode_cell;
#[cfg(test)]
pub use cell_encoder::encode_label;
pub use cell_encoder::{MAX_CATEGORIES, OVERFLOW_CATEGORY};
pub use feature_parser::FeatureParser;
pub use feature_row_reader::FeatureRowReader;
pub use named_rows::{CellValue, NamedRows, encode_labeled_rows, encode_named_rows};
pub use null_column::NullColumnPair;
pub use record_encoder::RecordEncoder;

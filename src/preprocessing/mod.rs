//! From a table to a stream of feature values: column roles, features, encoding and data checks.
//!
//! `plan_builder` decides how a file is read. [`build_preview`] describes that plan, and
//! [`FileStream`] executes it.

mod class_counts;
mod column_exclusion;
mod column_info;
mod date_features;
mod encoding;
mod entity_detection;
mod file_setup;
mod file_stream;
mod identifier_detection;
mod identifier_names;
mod identifier_values;
mod label_statistics;
mod leakage;
mod numeric_label;
mod order_inference;
mod plan;
mod plan_builder;
mod plan_warnings;
mod preview;
mod read_warnings;
mod record_sorter;
mod rejected_rows_csv;
mod remedy;
mod resumed_classes;
mod row_order;
mod schema_inference;
mod setup_inference;
mod time_column;
mod time_trend;
mod warning;

pub use column_info::{ColumnInfo, ColumnRole};
pub use date_features::build_date_feature;
#[cfg(fuzzing)]
pub use encoding::encode_cell;
pub use encoding::{
    CellValue, FeatureRowReader, NamedRows, encode_labeled_rows, encode_named_rows,
};
pub use file_setup::{FileSetup, Order};
pub use file_stream::FileStream;
pub use preview::{FilePreview, build_preview};
pub use rejected_rows_csv::write_rejected_rows;
pub use warning::{Warning, WarningKind};

#[cfg(test)]
mod tests;

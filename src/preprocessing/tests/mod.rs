//! End-to-end tests of reading files and named rows: the values, the warnings and the errors.

mod data_checks;
mod dialects;
mod entities;
mod errors;
mod multi_column_leaks;
mod named_rows;
mod resumed_files;
mod round_trips;
mod row_order;
mod saved_schema;
mod support;
mod warnings;
mod workbooks;

//! Detects target leakage in the sample of a file: in one column, in a pair of columns, and in a
//! linear combination of numeric columns.

mod discretization;
mod leakage_sample;
mod linear_search;
mod multi_column;
mod pair_screening;
mod pair_search;
mod single_column;
mod suspect;
mod validation;
mod variable;

pub use multi_column::collect_multi_column_warnings;
pub use single_column::{LeakageKind, detect_leakage};

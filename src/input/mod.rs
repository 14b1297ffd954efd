//! From bytes to records: file formats, dialects, headers and column types.
//!
//! A [`ByteSource`] supplies bytes, which `readers` split into [`RawRecord`]s. A [`TableReader`]
//! locates the header and rejects malformed records. A [`ColumnProfile`] infers a column's type and
//! format from a [`RecordSample`], and `parsers` convert the text of one cell.

mod cell_diagnostic;
mod column_names;
mod column_profile;
mod column_type;
mod delimiter_detection;
mod distinct_value;
mod format_inference;
mod header_location;
mod limits;
mod parsers;
mod read_options;
mod readers;
mod record;
mod record_sample;
mod rejected_rows;
mod table_layout;
mod table_reader;

pub use cell_diagnostic::CellDiagnostic;
pub use column_names::tokenize_name;
pub use column_profile::ColumnProfile;
pub use column_type::ColumnType;
pub use distinct_value::{DistinctValue, collect_distinct_values};
pub use format_inference::profile_columns;
pub use limits::{MAX_CELL_BYTES, MAX_COLUMNS, MEGABYTE};
pub use parsers::cell::{
    ColumnFormat, is_missing, is_missing_category, is_missing_number_or_date, needs_formula_escape,
};
pub use parsers::date::{MONTH_NAMES, ParsedDateTime, WEEKDAY_NAMES, is_date, parse_date};
pub use parsers::number::{is_zero_padded_integer, parse_number, parse_plain_number};
pub use read_options::ReadOptions;
pub use readers::byte_source::ByteSource;
pub use record::RawRecord;
pub use record_sample::RecordSample;
pub use table_reader::TableReader;

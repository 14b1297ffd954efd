//! The errors that more than one reader returns.

use crate::error::{Error, format_error};
use std::io;

/// Returns the error for a quote that opens at `line_number` and is not closed.
pub fn build_unclosed_quote_error(line_number: u64) -> Error {
    format_error!(MalformedInput, "A quote opens and never closes. Close it or remove it.")
        .with_line(line_number)
}

/// Returns the error for a failure to read or to decompress the text of a file.
pub fn build_read_error(source: io::Error) -> Error {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    let error = match source.kind() {
        InvalidData | InvalidInput | UnexpectedEof => {
            format_error!(
                MalformedInput,
                "The file is damaged or cut off ({source}). Get a new copy."
            )
        }
        _ => format_error!(Io, "The file cannot be read: {source}."),
    };
    error.with_source(source)
}

/// Returns the error for a workbook whose archive or XML does not parse.
pub fn build_workbook_error(source: impl std::error::Error + Send + Sync + 'static) -> Error {
    format_error!(
        MalformedInput,
        "The workbook is damaged ({source}). Save it again as xlsx or CSV."
    )
    .with_source(source)
}

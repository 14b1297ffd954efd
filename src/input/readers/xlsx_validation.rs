//! Rejects zip archives that are not workbooks, and workbooks that would exhaust memory.
//!
//! calamine limits the cell count of a dense range, which the streaming reader never builds. It
//! has no limit on decompressed bytes, so these checks run first.

use super::byte_source::ByteSource;
use super::errors::build_workbook_error;
use crate::error::{Result, bail, format_error};
use crate::input::limits::{MAX_CELL_BYTES, MEGABYTE};
use std::io::{self, Read};

const GIGABYTE: u128 = 1 << 30;

/// The maximum declared size of all entries together.
const MAX_DECOMPRESSED_BYTES: u128 = GIGABYTE;

/// The entries that calamine loads whole, in lowercase. Sheets are streamed.
const IN_MEMORY_ENTRIES: [&str; 2] = ["sharedstrings.xml", "styles.xml"];

/// The maximum size of each of `IN_MEMORY_ENTRIES`.
const MAX_IN_MEMORY_BYTES: u64 = 128 * MEGABYTE as u64;

/// Rows compress about tenfold. An entry above `MAX_UNCHECKED_ENTRY_BYTES` that exceeds this ratio
/// holds one huge cell, which calamine would load whole.
const MAX_COMPRESSION_RATIO: u64 = 200;
const MAX_UNCHECKED_ENTRY_BYTES: u64 = MAX_IN_MEMORY_BYTES / 2;

/// Returns an error unless `source` is an xlsx workbook within the size limits.
pub fn validate_workbook(source: &ByteSource) -> Result<()> {
    let mut archive = zip::ZipArchive::new(source.clone()).map_err(|error| {
        format_error!(
            MalformedInput,
            "This file is a damaged or cut-off workbook or archive. Get a new copy."
        )
        .with_source(error)
    })?;
    if archive.decompressed_size().is_some_and(|size| size > MAX_DECOMPRESSED_BYTES) {
        bail!(
            LimitExceeded,
            "The workbook unpacks to more than {} GB. Save the sheet as CSV, which has no limit.",
            MAX_DECOMPRESSED_BYTES / GIGABYTE
        );
    }
    let mut is_workbook = false;
    for entry_index in 0..archive.len() {
        let Ok(entry) = archive.by_index(entry_index) else { continue };
        if entry.size() > MAX_UNCHECKED_ENTRY_BYTES
            && entry.size() / MAX_COMPRESSION_RATIO > entry.compressed_size()
        {
            bail!(
                LimitExceeded,
                "The workbook has a cell of more than {} MB. Shorten it, or remove its column.",
                MAX_CELL_BYTES / MEGABYTE
            );
        }
        let name = String::from_utf8_lossy(entry.name_raw()).to_lowercase();
        is_workbook |= name.ends_with("workbook.xml");
        if IN_MEMORY_ENTRIES.iter().any(|suffix| name.ends_with(suffix)) {
            validate_in_memory_entry(entry)?;
        }
    }
    if !is_workbook {
        bail!(
            UnsupportedFormat,
            "This file is a zip archive or a document, not an xlsx workbook. \
             Unpack it, or save the table as xlsx or CSV."
        );
    }
    Ok(())
}

/// Measures `entry` by decompressing it, because its declared size can be false.
fn validate_in_memory_entry(entry: impl Read) -> Result<()> {
    let byte_count = io::copy(&mut entry.take(MAX_IN_MEMORY_BYTES + 1), &mut io::sink())
        .map_err(build_workbook_error)?;
    if byte_count > MAX_IN_MEMORY_BYTES {
        bail!(
            LimitExceeded,
            "The workbook holds more than {} MB of text. Save the sheet as CSV.",
            MAX_IN_MEMORY_BYTES / MEGABYTE as u64
        );
    }
    Ok(())
}

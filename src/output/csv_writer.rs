//! Writes CSV that is safe to open in a spreadsheet.

use crate::Result;
use crate::input::{RawRecord, needs_formula_escape, parse_number};
use std::io::{Sink, Write, sink};

/// The buffer is flushed at the end of the row that makes it this large.
const FLUSH_THRESHOLD_BYTES: usize = 64 << 10;

/// Writes UTF-8 CSV, cell by cell. It is buffered, so call [`finish`](Self::finish) at the end.
///
/// Text that a spreadsheet would evaluate as a formula is prefixed with an apostrophe, which this
/// crate's reader removes. Negative numbers are not prefixed.
pub struct CsvWriter<W: Write> {
    writer: W,
    buffer: Vec<u8>,
    is_row_started: bool,
}

impl<W: Write> CsvWriter<W> {
    /// Creates a writer at the start of a row.
    pub fn new(writer: W) -> Self {
        Self { writer, buffer: Vec::new(), is_row_started: false }
    }

    /// Writes a cell of `text`.
    pub fn write_text(&mut self, text: &str) -> &mut Self {
        push_text(self.begin_cell(), text);
        self
    }

    /// Writes a cell that parses back to exactly `number`, or an empty one if it is not finite.
    pub fn write_number(&mut self, number: f64) -> &mut Self {
        push_number(self.begin_cell(), number);
        self
    }

    /// Writes each cell of `record`.
    pub fn write_record_cells(&mut self, record: &RawRecord) -> &mut Self {
        for column_index in 0..record.get_cell_count() {
            let bytes = record.get_cell_bytes(column_index);
            // Such a cell needs no decoding, quoting or escaping.
            if bytes.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'.') {
                self.begin_cell().extend_from_slice(bytes);
            } else {
                self.write_text(&record.get_cell(column_index));
            }
        }
        self
    }

    /// Writes `cells` that were encoded in advance.
    pub fn write_encoded_cells(&mut self, cells: &EncodedCells) {
        self.begin_cell().extend_from_slice(&cells.0);
    }

    /// Writes `cells` as text, and ends the row.
    pub fn write_row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        for cell in cells {
            self.write_text(cell.as_ref());
        }
        self.end_row()
    }

    /// Ends the row, and flushes the buffer if it is full.
    pub fn end_row(&mut self) -> Result<()> {
        self.buffer.push(b'\n');
        self.is_row_started = false;
        if self.buffer.len() >= FLUSH_THRESHOLD_BYTES { self.flush() } else { Ok(()) }
    }

    /// Writes the buffer to the underlying writer, and flushes that.
    pub fn flush(&mut self) -> Result<()> {
        self.writer.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(self.writer.flush()?)
    }

    /// Returns the underlying writer, which is up to date only after [`flush`](Self::flush).
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.writer
    }

    /// Flushes the buffer, and returns the underlying writer.
    pub fn finish(mut self) -> Result<W> {
        self.flush()?;
        Ok(self.writer)
    }

    /// Writes the delimiter if one is due, and returns the buffer to append the cell to.
    pub(super) fn begin_cell(&mut self) -> &mut Vec<u8> {
        if self.is_row_started {
            self.buffer.push(b',');
        }
        self.is_row_started = true;
        &mut self.buffer
    }
}

/// Consecutive cells that are encoded once and copied into many rows.
pub struct EncodedCells(Vec<u8>);

impl EncodedCells {
    /// Captures the cells that `write_cells` writes. It must not end the row.
    pub fn new(write_cells: impl FnOnce(&mut CsvWriter<Sink>)) -> Self {
        let mut csv = CsvWriter::new(sink());
        write_cells(&mut csv);
        Self(csv.buffer)
    }
}

/// Appends `text` to `buffer`, quoted and escaped if necessary.
pub fn push_text(buffer: &mut Vec<u8>, text: &str) {
    // Spreadsheets in some locales split at the other delimiters, so those are quoted too.
    let needs_quotes =
        text.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'|' | b'"' | b'\n' | b'\r'));
    let is_negative_number =
        || text.trim_start_matches(' ').starts_with('-') && parse_number(text, false).is_some();
    if needs_quotes {
        buffer.push(b'"');
    }
    if needs_formula_escape(text.as_bytes()) && !is_negative_number() {
        buffer.push(b'\'');
    }
    if needs_quotes {
        for byte in text.bytes() {
            if byte == b'"' {
                buffer.push(b'"');
            }
            buffer.push(byte);
        }
        buffer.push(b'"');
    } else {
        buffer.extend_from_slice(text.as_bytes());
    }
}

/// Appends the shortest text that parses back to `number`, or nothing if it is not finite.
pub fn push_number(buffer: &mut Vec<u8>, number: f64) {
    if number.is_finite() {
        let mut digit_buffer = zmij::Buffer::new();
        let text = digit_buffer.format_finite(number);
        buffer.extend_from_slice(text.strip_suffix(".0").unwrap_or(text).as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_formulas_and_quotes_delimiters() {
        let mut csv = CsvWriter::new(Vec::new());
        csv.write_text("=1+1").write_text("a, b").write_text("-4").write_number(0.5);
        csv.end_row().unwrap();
        assert_eq!(csv.finish().unwrap(), b"'=1+1,\"a, b\",-4,0.5\n");
    }
}

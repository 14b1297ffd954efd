//! Reads delimited text, as in RFC 4180.
//!
//! It also allows spaces around a quoted cell. An unclosed quote is an error, whereas common CSV
//! readers silently merge the following rows into its cell.

use super::byte_source::ByteSource;
use super::errors::build_unclosed_quote_error;
use super::line_reader::LineReader;
use super::record_reader::RecordReader;
use crate::error::{Result, format_error};
use crate::input::limits::{MAX_CELL_BYTES, MEGABYTE};
use crate::input::record::RawRecord;
use memchr::{memchr, memchr_iter};

/// Splits lines into cells at one delimiter.
pub struct DelimitedReader {
    line_reader: LineReader,
    delimiter: u8,
    /// Whether every line so far was empty or a `#` comment, in which a quote can be unbalanced.
    is_in_preamble: bool,
}

impl DelimitedReader {
    pub fn open(source: &ByteSource, delimiter: u8) -> Result<Self> {
        Ok(Self { line_reader: LineReader::open(source)?, delimiter, is_in_preamble: true })
    }
}

impl RecordReader for DelimitedReader {
    fn read_record(&mut self, record: &mut RawRecord) -> Result<bool> {
        let delimiter = self.delimiter;
        let Some(mut line) = self.line_reader.read_line()? else { return Ok(false) };
        record.begin_row(line.line_number);
        self.is_in_preamble &= matches!(line.text, [] | [b'#', ..]);
        let has_unbalanced_quote = || memchr_iter(b'"', line.text).count() % 2 == 1;
        if memchr(b'"', line.text).is_none() || (self.is_in_preamble && has_unbalanced_quote()) {
            record.split_line(line.text, delimiter);
            return Ok(true);
        }

        // Each iteration reads one cell from `unread`, which is a suffix of `line.text`.
        let mut unread = line.text;
        loop {
            if let Some(mut quoted) = skip_spaces(unread).strip_prefix(b"\"") {
                let opening_line = line.line_number;
                let cell_start = line.text.len() - unread.len();
                unread = loop {
                    if let Some(remainder) = read_to_closing_quote(quoted, record) {
                        break skip_spaces(remainder);
                    }
                    record.append_to_cell(line.terminator);
                    validate_multiline_cell(record, opening_line)?;
                    let next_line = self.line_reader.read_line()?;
                    line = next_line.ok_or_else(|| build_unclosed_quote_error(opening_line))?;
                    quoted = line.text;
                };
                if unread.first().is_some_and(|&byte| byte != delimiter) {
                    if line.line_number != opening_line {
                        // The apparent closing quote opens a cell of a later row.
                        return Err(build_unclosed_quote_error(opening_line));
                    }
                    // The quotes are part of the text, as in `"Big" Joe`.
                    record.discard_pending_cell();
                    record.append_to_cell(&line.text[cell_start..line.text.len() - unread.len()]);
                }
            }
            let Some(end) = unread.iter().position(|&byte| byte == delimiter) else {
                record.push_cell(unread);
                return Ok(true);
            };
            record.push_cell(&unread[..end]);
            unread = &unread[end + 1..];
        }
    }

    fn get_progress(&self) -> Option<f64> {
        self.line_reader.get_progress()
    }
}

/// Appends the unescaped `text` to the pending cell, up to the closing quote. Returns the text
/// after that quote, or `None` if there is none.
fn read_to_closing_quote<'a>(mut text: &'a [u8], record: &mut RawRecord) -> Option<&'a [u8]> {
    while let Some(quote_index) = memchr(b'"', text) {
        if text.get(quote_index + 1) != Some(&b'"') {
            record.append_to_cell(&text[..quote_index]);
            return Some(&text[quote_index + 1..]);
        }
        record.append_to_cell(&text[..=quote_index]);
        text = &text[quote_index + 2..];
    }
    record.append_to_cell(text);
    None
}

/// Limits the pending cell, so that an unclosed quote cannot buffer the rest of the file.
fn validate_multiline_cell(record: &RawRecord, opening_line: u64) -> Result<()> {
    record.validate_row_size()?;
    if record.get_pending_length() <= MAX_CELL_BYTES {
        return Ok(());
    }
    let error = format_error!(
        MalformedInput,
        "A quote opens and never closes, or its cell holds more than {} MB. \
         Close or remove the quote, or shorten the cell.",
        MAX_CELL_BYTES / MEGABYTE
    );
    Err(error.with_line(opening_line))
}

fn skip_spaces(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|&&byte| byte == b' ').count()..]
}

//! Splits text into lines that end in LF, CRLF or CR, in bounded memory.

use super::byte_source::ByteSource;
use super::errors::build_read_error;
use super::format_detection::open_text_reader;
use crate::error::{Error, Result, format_error};
use crate::input::limits::{MAX_CELL_BYTES, MAX_ROW_BYTES, MEGABYTE};
use std::io::Read;

const MIN_REFILL_BYTES: usize = 128 << 10;

/// Reads the decompressed and decoded text of a source, line by line.
pub struct LineReader {
    source: ByteSource,
    text_reader: Box<dyn Read>,
    buffer: Vec<u8>,
    /// The offset in `buffer` of the next line.
    buffer_offset: usize,
    /// The number of bytes read from `text_reader`.
    read_byte_count: u64,
    is_eof: bool,
    /// A read error, which is returned after the complete lines before it.
    deferred_error: Option<Error>,
    line_number: u64,
}

/// One line of a file.
pub struct InputLine<'a> {
    pub text: &'a [u8],
    /// LF, CRLF or CR, or empty at the end of the file.
    pub terminator: &'a [u8],
    /// Counted from 1.
    pub line_number: u64,
}

impl LineReader {
    pub fn open(source: &ByteSource) -> Result<Self> {
        Ok(Self {
            source: source.clone(),
            text_reader: open_text_reader(source)?,
            buffer: Vec::new(),
            buffer_offset: 0,
            read_byte_count: 0,
            is_eof: false,
            deferred_error: None,
            line_number: 0,
        })
    }

    /// Returns the next line, or `None` at the end.
    #[inline]
    pub fn read_line(&mut self) -> Result<Option<InputLine<'_>>> {
        let (text_length, terminator_length) = loop {
            let unread = &self.buffer[self.buffer_offset..];
            match memchr::memchr2(b'\n', b'\r', unread) {
                Some(end) if unread[end] == b'\n' => break (end, 1),
                Some(end) if end + 1 < unread.len() => {
                    break (end, 1 + usize::from(unread[end + 1] == b'\n'));
                }
                Some(end) if self.is_eof => break (end, 1),
                None if self.is_eof && unread.is_empty() => return Ok(None),
                None if self.is_eof => break (unread.len(), 0),
                // The line is incomplete, or ends in a CR that an LF could follow.
                _ => self.refill_buffer()?,
            }
        };
        let line = &self.buffer[self.buffer_offset..][..text_length + terminator_length];
        let (text, terminator) = line.split_at(text_length);
        self.buffer_offset += line.len();
        self.line_number += 1;
        Ok(Some(InputLine { text, terminator, line_number: self.line_number }))
    }

    /// Returns the fraction of the source that the returned lines cover, if its length is known.
    pub fn get_progress(&self) -> Option<f64> {
        let unread_count = self.buffer.len() - self.buffer_offset;
        let unread_fraction = unread_count as f64 / self.read_byte_count.max(1) as f64;
        self.source.get_progress().map(|progress| progress * (1.0 - unread_fraction))
    }

    #[cold]
    fn refill_buffer(&mut self) -> Result<()> {
        let line_number = self.line_number + 1;
        if let Some(error) = &self.deferred_error {
            return Err(error.clone().with_line(line_number));
        }
        self.buffer.drain(..self.buffer_offset);
        self.buffer_offset = 0;
        let unread_count = self.buffer.len();
        if unread_count > MAX_ROW_BYTES {
            let error = format_error!(
                LimitExceeded,
                "The line is too long: the limits are {} MB for a cell and {} MB for a row. \
                 Shorten it, or remove its column.",
                MAX_CELL_BYTES / MEGABYTE,
                MAX_ROW_BYTES / MEGABYTE
            );
            return Err(error.with_line(line_number));
        }
        // Doubling the buffer keeps the repeated search of a long line linear in its length.
        let requested_count =
            MIN_REFILL_BYTES.max(unread_count).min(MAX_ROW_BYTES + 1 - unread_count);
        match self.text_reader.by_ref().take(requested_count as u64).read_to_end(&mut self.buffer) {
            Ok(byte_count) => self.is_eof = byte_count < requested_count,
            Err(error) => self.deferred_error = Some(build_read_error(error)),
        }
        self.read_byte_count += (self.buffer.len() - unread_count) as u64;
        Ok(())
    }
}

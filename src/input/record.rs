//! The cells of one row, in a buffer that is reused for the next row.

use super::limits::{MAX_CELL_BYTES, MAX_ROW_BYTES, MEGABYTE};
use super::parsers::cell::decode_cell;
use crate::error::{Result, format_error};
use std::borrow::Cow;
use std::ops::Range;

/// The undecoded cells of one row of a file.
#[derive(Debug, Clone)]
pub struct RawRecord {
    /// The cells, each followed by one separator byte.
    bytes: Vec<u8>,
    /// The offset in `bytes` of each cell, followed by that of the pending cell.
    cell_offsets: Vec<u32>,
    line_number: u64,
    is_valid: bool,
}

impl Default for RawRecord {
    fn default() -> Self {
        Self { bytes: Vec::new(), cell_offsets: vec![0], line_number: 0, is_valid: true }
    }
}

impl RawRecord {
    /// Returns the line of the file, or the row of the sheet, on which it starts, counted from 1.
    pub fn get_line_number(&self) -> u64 {
        self.line_number
    }

    /// Returns the number of cells.
    pub fn get_cell_count(&self) -> usize {
        self.cell_offsets.len() - 1
    }

    /// Returns whether it is a data row with one cell for each column of its table.
    pub fn is_valid(&self) -> bool {
        self.is_valid
    }

    /// Returns the untrimmed text of a cell. It is empty if `column_index` is out of range.
    pub fn get_cell(&self, column_index: usize) -> Cow<'_, str> {
        decode_cell(self.get_cell_bytes(column_index))
    }

    /// Iterates over the text of each cell.
    pub fn iter_cells(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.get_cell_count()).map(|column_index| self.get_cell(column_index))
    }

    /// Returns the bytes of a cell. They are empty if `column_index` is out of range.
    #[inline]
    pub fn get_cell_bytes(&self, column_index: usize) -> &[u8] {
        match self.cell_offsets.get(column_index..column_index + 2) {
            Some(&[start, next_start]) => &self.bytes[start as usize..next_start as usize - 1],
            _ => &[],
        }
    }

    /// Packs a cell of up to seven bytes into a nonzero key: the bytes at the most significant end,
    /// and the length plus one in the least significant byte.
    #[inline(always)]
    pub fn pack_short_cell(&self, column_index: usize) -> Option<u64> {
        let &[start, next_start] = self.cell_offsets.get(column_index..column_index + 2)? else {
            return None;
        };
        let length = Some(next_start - start - 1).filter(|&length| length < 8)?;
        let tail = &self.bytes[start as usize..];
        let word = match tail.first_chunk() {
            Some(&chunk) => u64::from_le_bytes(chunk),
            None => tail.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        // Two shifts, because one of 64 bits would overflow for an empty cell.
        Some(word << (56 - 8 * length) << 8 | u64::from(length + 1))
    }

    /// Returns whether a cell has any byte other than ASCII whitespace.
    #[inline]
    pub(super) fn is_cell_filled(&self, column_index: usize) -> bool {
        !self.get_cell_bytes(column_index).trim_ascii().is_empty()
    }

    pub(super) fn iter_filled_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.get_cell_count()).filter(|&column_index| self.is_cell_filled(column_index))
    }

    pub(super) fn is_blank(&self) -> bool {
        self.iter_filled_columns().next().is_none()
    }

    pub(super) fn has_same_cells(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }

    /// Returns the approximate heap size.
    pub fn get_byte_size(&self) -> usize {
        self.bytes.len() + size_of::<u32>() * self.cell_offsets.len()
    }

    pub(super) fn set_valid(&mut self, is_valid: bool) {
        self.is_valid = is_valid;
    }

    /// Removes every cell, to read the row at `line_number`.
    pub(super) fn begin_row(&mut self, line_number: u64) {
        self.bytes.clear();
        self.cell_offsets.clear();
        self.cell_offsets.push(0);
        self.line_number = line_number;
    }

    /// Appends `bytes` to the pending cell.
    pub(super) fn append_to_cell(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Returns the byte length of the pending cell.
    pub(super) fn get_pending_length(&self) -> usize {
        self.bytes.len() - self.cell_offsets[self.get_cell_count()] as usize
    }

    pub(super) fn discard_pending_cell(&mut self) {
        self.bytes.truncate(self.cell_offsets[self.get_cell_count()] as usize);
    }

    /// Appends `bytes` to the pending cell, and ends that cell.
    pub(super) fn push_cell(&mut self, bytes: &[u8]) {
        self.append_to_cell(bytes);
        self.bytes.push(0);
        self.cell_offsets.push(self.bytes.len() as u32);
    }

    /// Fills an empty record from a `line` without quotes, searching eight bytes at a time.
    #[inline]
    pub(super) fn split_line(&mut self, line: &[u8], delimiter: u8) {
        const LOW_BITS: u64 = u64::from_le_bytes([0x7F; 8]);
        self.push_cell(line);
        self.cell_offsets.pop();
        // Pads the last word with zeros, which no delimiter equals.
        self.bytes.extend([0; 7]);
        for (word_index, &word) in self.bytes.as_chunks::<8>().0.iter().enumerate() {
            let differences = u64::from_le_bytes(word) ^ u64::from_le_bytes([delimiter; 8]);
            // Sets the top bit of each zero byte of `differences`, and no other bit.
            let mut match_bits = !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
            while match_bits != 0 {
                self.cell_offsets.push(8 * word_index as u32 + match_bits.trailing_zeros() / 8 + 1);
                match_bits &= match_bits - 1;
            }
        }
        self.bytes.truncate(line.len() + 1);
        self.cell_offsets.push(self.bytes.len() as u32);
    }

    /// Appends empty cells until there are `cell_count`.
    pub(super) fn pad_cells(&mut self, cell_count: usize) {
        while self.get_cell_count() < cell_count {
            self.push_cell(&[]);
        }
    }

    #[inline]
    pub(super) fn retain_columns(&mut self, column_range: Range<usize>) {
        self.cell_offsets.truncate(column_range.end + 1);
        if column_range.start > 0 {
            self.cell_offsets.drain(..column_range.start);
        }
    }

    /// Returns an error if a cell exceeds [`MAX_CELL_BYTES`] or the row exceeds [`MAX_ROW_BYTES`].
    #[inline]
    pub(super) fn validate_size(&self) -> Result<()> {
        if self.bytes.len() <= MAX_CELL_BYTES {
            return Ok(());
        }
        let is_oversized =
            |&column_index: &usize| self.get_cell_bytes(column_index).len() > MAX_CELL_BYTES;
        if let Some(column_index) = (0..self.get_cell_count()).find(is_oversized) {
            let error = format_error!(
                LimitExceeded,
                "Column {} has a cell of more than {} MB. Shorten it, or remove the column.",
                column_index + 1,
                MAX_CELL_BYTES / MEGABYTE
            );
            return Err(error.with_line(self.line_number));
        }
        self.validate_row_size()
    }

    /// Returns an error if the row exceeds [`MAX_ROW_BYTES`].
    pub(super) fn validate_row_size(&self) -> Result<()> {
        if self.bytes.len() <= MAX_ROW_BYTES {
            return Ok(());
        }
        let error = format_error!(
            LimitExceeded,
            "The row holds more than {} MB. Remove its long cells.",
            MAX_ROW_BYTES / MEGABYTE
        );
        Err(error.with_line(self.line_number))
    }
}

//! Reads ARFF, the format of Weka and MOA, with dense or sparse rows.

use super::byte_source::ByteSource;
use super::errors::build_unclosed_quote_error;
use super::line_reader::LineReader;
use super::record_reader::RecordReader;
use crate::error::{Result, bail, format_error};
use crate::formatting::quote_text;
use crate::input::column_type::ColumnType;
use crate::input::limits::validate_column_count;
use crate::input::parsers::cell::decode_cell;
use crate::input::record::RawRecord;
use std::ops::Range;

/// The declaration of one column.
#[derive(Default)]
pub struct ArffAttribute {
    pub name: String,
    /// `None` for a string attribute, whose type is inferred from its values.
    pub column_type: Option<ColumnType>,
    /// The order of day and month in the declared date format.
    pub is_day_first: Option<bool>,
    /// Whether `NA` is a declared category, and so not a missing value.
    pub has_na_category: bool,
    /// The value of a cell that a sparse row omits.
    sparse_default: Vec<u8>,
}

/// Reads the rows after the `@data` line.
pub struct ArffReader {
    line_reader: LineReader,
    pub attributes: Vec<ArffAttribute>,
    /// The unescaped values of the current row.
    value_buffer: Vec<u8>,
    /// For a sparse row, the range in `value_buffer` of each column's value.
    value_ranges: Vec<Option<Range<usize>>>,
}

impl ArffReader {
    /// Parses the header, up to and including the `@data` line.
    pub fn open(source: &ByteSource) -> Result<Self> {
        let mut line_reader = LineReader::open(source)?;
        let mut attributes = Vec::new();
        loop {
            let Some(line) = line_reader.read_line()? else {
                bail!(MalformedInput, "This ARFF file has no @data line. Add one above its rows.");
            };
            let mut tokenizer = ArffTokenizer { unread: line.text, line_number: line.line_number };
            match &tokenizer.read_token()?.to_ascii_lowercase()[..] {
                b"" | b"@relation" => {}
                b"@attribute" => attributes.push(tokenizer.parse_attribute()?),
                b"@data" if !attributes.is_empty() => break,
                _ => {
                    let error = format_error!(
                        MalformedInput,
                        "This line of the ARFF header must begin with @attribute. \
                         Correct or remove it."
                    );
                    return Err(error.with_line(line.line_number));
                }
            }
            validate_column_count(attributes.len(), line.line_number)?;
        }
        Ok(Self { line_reader, attributes, value_buffer: Vec::new(), value_ranges: Vec::new() })
    }
}

impl RecordReader for ArffReader {
    fn read_record(&mut self, record: &mut RawRecord) -> Result<bool> {
        let Some(line) = self.line_reader.read_line()? else { return Ok(false) };
        record.begin_row(line.line_number);
        let text = line.text.trim_ascii();
        let column_count = self.attributes.len();
        let mut tokenizer = ArffTokenizer { unread: text, line_number: line.line_number };
        // Unlike `any`, a fold without an early exit is vectorized.
        let needs_tokenizer = text
            .iter()
            .fold(false, |found, byte| found | matches!(byte, b'\'' | b'"' | b'{' | b'%'));
        if !needs_tokenizer && text.contains(&b',') {
            record.split_line(text, b',');
        } else if tokenizer.consume_byte(b'{') {
            self.value_ranges.clear();
            self.value_ranges.resize(column_count, None);
            if tokenizer.parse_sparse_row(&mut self.value_buffer, &mut self.value_ranges).is_none()
            {
                // As a single cell, the row is rejected and exported with its text.
                record.push_cell(text);
                return Ok(true);
            }
            for (range, attribute) in self.value_ranges.iter().zip(&self.attributes) {
                let value = range.clone().map(|range| &self.value_buffer[range]);
                record.push_cell(value.unwrap_or(&attribute.sparse_default));
                record.validate_row_size()?;
            }
        } else {
            let delimiters: &[u8] = if text.contains(&b',') { b"," } else { b" \t" };
            // Braces after the values hold the row's weight, which is ignored.
            while !matches!(tokenizer.peek_byte(), None | Some(b'{')) {
                self.value_buffer.clear();
                tokenizer.read_value(delimiters, &mut self.value_buffer)?;
                record.push_cell(&self.value_buffer);
                tokenizer.consume_byte(b',');
            }
        }
        // MOA ends each row with a comma.
        if record.get_cell_count() == column_count + 1 && !record.is_cell_filled(column_count) {
            record.retain_columns(0..column_count);
        }
        Ok(true)
    }

    fn get_progress(&self) -> Option<f64> {
        self.line_reader.get_progress()
    }
}

/// Reads the tokens of one line.
struct ArffTokenizer<'a> {
    unread: &'a [u8],
    line_number: u64,
}

impl ArffTokenizer<'_> {
    /// Skips whitespace, and returns the next byte unless it starts a comment.
    fn peek_byte(&mut self) -> Option<u8> {
        self.unread = self.unread.trim_ascii_start();
        self.unread.first().copied().filter(|&byte| byte != b'%')
    }

    /// Skips the next byte if it is `expected`, and returns whether it was.
    fn consume_byte(&mut self, expected: u8) -> bool {
        let is_match = self.peek_byte() == Some(expected);
        self.unread = &self.unread[usize::from(is_match)..];
        is_match
    }

    /// Appends the next value to `output`. An unquoted one ends at `delimiters` or at a comment.
    fn read_value(&mut self, delimiters: &[u8], output: &mut Vec<u8>) -> Result<()> {
        match self.peek_byte() {
            None => {}
            Some(quote @ (b'\'' | b'"')) => self.read_quoted_value(quote, output)?,
            Some(_) => {
                let text = self.unread;
                let is_end = |&index: &usize| {
                    delimiters.contains(&text[index])
                        || (text[index] == b'%' && text[index - 1] == b' ')
                };
                let length = (0..text.len()).find(is_end).unwrap_or(text.len());
                output.extend_from_slice(text[..length].trim_ascii_end());
                self.unread = &text[length..];
            }
        }
        Ok(())
    }

    fn read_quoted_value(&mut self, quote: u8, output: &mut Vec<u8>) -> Result<()> {
        let mut bytes = self.unread[1..].iter();
        while let Some(&byte) = bytes.next() {
            if byte == quote {
                self.unread = bytes.as_slice();
                return Ok(());
            }
            let escaped_byte = if byte == b'\\' { bytes.next() } else { None };
            output.push(match escaped_byte {
                Some(b'n') => b'\n',
                Some(b'r') => b'\r',
                Some(b't') => b'\t',
                Some(&literal) => literal,
                None => byte,
            });
        }
        Err(build_unclosed_quote_error(self.line_number))
    }

    /// Returns the next keyword or name of a header line.
    fn read_token(&mut self) -> Result<Vec<u8>> {
        let mut token = Vec::new();
        self.read_value(b" \t{", &mut token)?;
        Ok(token)
    }

    /// Parses the name and the type after `@attribute`.
    fn parse_attribute(&mut self) -> Result<ArffAttribute> {
        let name = decode_cell(&self.read_token()?).trim().to_string();
        let mut attribute = ArffAttribute { name, ..ArffAttribute::default() };
        if self.consume_byte(b'{') {
            attribute.column_type = Some(ColumnType::Nominal);
            self.read_value(b",}", &mut attribute.sparse_default)?;
            attribute.has_na_category = attribute.sparse_default == b"NA";
            while self.consume_byte(b',') {
                let mut category = Vec::new();
                self.read_value(b",}", &mut category)?;
                attribute.has_na_category |= category == b"NA";
            }
            return Ok(attribute);
        }
        match &self.read_token()?.to_ascii_lowercase()[..] {
            b"numeric" | b"real" | b"integer" => {
                attribute.column_type = Some(ColumnType::Numeric);
                attribute.sparse_default = b"0".into();
            }
            b"date" => {
                attribute.column_type = Some(ColumnType::Date);
                let first_field = self.unread.iter().find(|byte| b"dM".contains(byte));
                attribute.is_day_first = first_field.map(|&field| field == b'd');
            }
            b"string" => {}
            type_name => {
                let error = format_error!(
                    UnsupportedFormat,
                    "The attribute {} has the type {}. \
                     Use numeric, string, date, or values in braces.",
                    quote_text(&attribute.name),
                    quote_text(&decode_cell(type_name))
                );
                return Err(error.with_line(self.line_number).with_column(&attribute.name));
            }
        }
        Ok(attribute)
    }

    /// Parses `index value` pairs up to the closing brace. Returns `None` if they are malformed.
    fn parse_sparse_row(
        &mut self,
        value_buffer: &mut Vec<u8>,
        value_ranges: &mut [Option<Range<usize>>],
    ) -> Option<()> {
        value_buffer.clear();
        while !self.consume_byte(b'}') {
            let digit_count = self.unread.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let digits = self.unread.split_off(..digit_count)?;
            let column_index: usize = str::from_utf8(digits).ok()?.parse().ok()?;
            let start = value_buffer.len();
            self.read_value(b",}", value_buffer).ok()?;
            *value_ranges.get_mut(column_index)? = Some(start..value_buffer.len());
            self.consume_byte(b',');
        }
        Some(())
    }
}

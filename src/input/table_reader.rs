//! Reads a file of any supported format as a header and rows.

use super::column_names::find_name_index;
use super::delimiter_detection::detect_delimiter;
use super::readers::arff::{ArffAttribute, ArffReader};
use super::readers::byte_source::ByteSource;
use super::readers::delimited::DelimitedReader;
use super::readers::format_detection::{FileFormat, detect_format};
use super::readers::record_reader::RecordReader;
use super::readers::xlsx::{SheetReader, read_sheet_names, select_sheet};
use super::readers::xlsx_validation::validate_workbook;
use super::record::RawRecord;
use super::rejected_rows::{RejectedRows, format_line_numbers};
use super::table_layout::TableLayout;
use crate::error::{Result, format_error};
use crate::formatting::{format_name_list, quote_text};

/// Before the end of the file, a majority of rejected rows is an error only from this many.
const MIN_REJECTED_ROWS_TO_ABORT: u64 = 10_000;

/// The first cell of a row of totals, in lowercase.
const TOTAL_ROW_LABELS: [&[u8]; 3] = [b"total", b"totals", b"grand total"];

/// Reads the column names and the rows of a CSV, ARFF or xlsx file.
pub struct TableReader {
    source: ByteSource,
    config: ReaderConfig,
    layout: TableLayout,
    record_reader: Box<dyn RecordReader>,
    /// A record that was read only to learn whether its predecessor was the last.
    lookahead_record: Option<Result<RawRecord>>,
    row_count: u64,
    rejected_rows: RejectedRows,
}

/// The detected format of a file, with what is needed to reopen it.
enum ReaderConfig {
    Delimited { delimiter: u8 },
    Arff { attributes: Vec<ArffAttribute> },
    Xlsx { sheet_name: String, sheet_names: Vec<String> },
}

impl ReaderConfig {
    fn detect(source: &ByteSource, requested_sheet: Option<&str>) -> Result<Self> {
        Ok(match detect_format(source)? {
            FileFormat::Delimited => Self::Delimited { delimiter: detect_delimiter(source)? },
            FileFormat::Arff => Self::Arff { attributes: ArffReader::open(source)?.attributes },
            FileFormat::Xlsx => {
                validate_workbook(source)?;
                let sheet_names = read_sheet_names(source)?;
                let sheet_name = select_sheet(source, &sheet_names, requested_sheet)?;
                Self::Xlsx { sheet_name, sheet_names }
            }
        })
    }

    fn open_reader(&self, source: &ByteSource) -> Result<Box<dyn RecordReader>> {
        Ok(match self {
            Self::Delimited { delimiter } => Box::new(DelimitedReader::open(source, *delimiter)?),
            Self::Arff { .. } => Box::new(ArffReader::open(source)?),
            Self::Xlsx { sheet_name, .. } => Box::new(SheetReader::open(source, sheet_name)?),
        })
    }

    fn read_layout(&self, source: &ByteSource) -> Result<TableLayout> {
        if let Self::Arff { attributes } = self {
            let names: Vec<String> =
                attributes.iter().map(|attribute| attribute.name.clone()).collect();
            return Ok(TableLayout::from_column_names(&names));
        }
        let (mut records, read_result) = self.open_reader(source)?.read_head_records();
        read_result?;
        if let Self::Xlsx { .. } = self {
            // A sheet omits the empty cells at the end of a row.
            let cell_count = records.iter().map(RawRecord::get_cell_count).max().unwrap_or(0);
            records.iter_mut().for_each(|record| record.pad_cells(cell_count));
        }
        TableLayout::from_records(&records)
    }
}

impl TableReader {
    /// Locates the table in `source`. For a workbook, `sheet` defaults to the first with a table.
    pub fn open(source: ByteSource, sheet: Option<&str>) -> Result<Self> {
        let config = ReaderConfig::detect(&source, sheet)?;
        Ok(Self {
            layout: config.read_layout(&source)?,
            record_reader: config.open_reader(&source)?,
            source,
            config,
            lookahead_record: None,
            row_count: 0,
            rejected_rows: RejectedRows::default(),
        })
    }

    /// Returns the column names, which are distinct and non-empty.
    pub fn get_column_names(&self) -> &[String] {
        &self.layout.column_names
    }

    /// Returns the index of the column `name`. Case and punctuation matter only to break a tie.
    pub fn find_column_index(&self, name: &str) -> Option<usize> {
        find_name_index(self.get_column_names(), name)
    }

    /// Returns the index of the column `name`, or an error that lists the columns.
    pub fn require_column_index(&self, name: &str) -> Result<usize> {
        self.find_column_index(name).ok_or_else(|| {
            let (quoted_name, names) =
                (quote_text(name), format_name_list(self.get_column_names()));
            format_error!(
                MissingColumn,
                "The file has no column {quoted_name}. Its columns are {names}."
            )
            .with_column(name)
        })
    }

    /// Returns the names of a workbook's sheets. Other formats have none.
    pub fn get_sheet_names(&self) -> &[String] {
        match &self.config {
            ReaderConfig::Xlsx { sheet_names, .. } => sheet_names,
            _ => &[],
        }
    }

    /// Returns the name of the sheet that is being read.
    pub fn get_sheet_name(&self) -> Option<&str> {
        match &self.config {
            ReaderConfig::Xlsx { sheet_name, .. } => Some(sheet_name),
            _ => None,
        }
    }

    /// Reads the next valid row into `record`, and counts invalid ones. Returns false at the end.
    #[inline]
    pub fn read_valid_record(&mut self, record: &mut RawRecord) -> Result<bool> {
        while self.read_record(record)? {
            if record.is_valid() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads the next row into `record`, whether or not it [is valid](RawRecord::is_valid).
    /// Returns false at the end.
    pub fn read_record(&mut self, record: &mut RawRecord) -> Result<bool> {
        loop {
            if let Some(lookahead_record) = self.lookahead_record.take() {
                *record = lookahead_record?;
            } else if !self.record_reader.read_non_blank_record(record)? {
                self.validate_rejected_count(1)?;
                return Ok(false);
            }
            if record.get_line_number() > self.layout.last_preamble_line {
                break;
            }
        }
        if let ReaderConfig::Xlsx { .. } = self.config {
            record.pad_cells(self.layout.max_cell_count);
        }
        let is_valid = self.layout.matches_record(record) && !self.is_trailing_total_row(record);
        record.set_valid(is_valid);
        if is_valid {
            record.retain_columns(self.layout.column_range.clone());
            self.row_count += 1;
        } else {
            self.rejected_rows.add_row(record.get_line_number());
            self.validate_rejected_count(MIN_REJECTED_ROWS_TO_ABORT)?;
        }
        Ok(true)
    }

    /// Rewinds to the first row, and resets the row counts.
    pub fn rewind(&mut self) -> Result<()> {
        self.record_reader = self.config.open_reader(&self.source)?;
        self.lookahead_record = None;
        self.row_count = 0;
        self.rejected_rows = RejectedRows::default();
        Ok(())
    }

    /// Rewinds to the first row. No later rewind is possible, so a pipe is no longer spooled.
    pub fn begin_last_pass(&mut self) -> Result<()> {
        self.rewind()?;
        self.source.begin_last_pass();
        Ok(())
    }

    /// Returns the number of valid rows read so far.
    pub fn get_row_count(&self) -> u64 {
        self.row_count
    }

    /// Returns the rows rejected so far.
    pub fn get_rejected_rows(&self) -> &RejectedRows {
        &self.rejected_rows
    }

    /// Returns the fraction of the file read so far, or `None` if its length is unknown.
    pub fn get_progress(&self) -> Option<f64> {
        self.record_reader.get_progress()
    }

    /// Returns whether the first column holds the row names of R or pandas.
    pub fn has_row_names(&self) -> bool {
        self.layout.has_row_names
    }

    /// Returns whether the column names come from the file, and are not generated.
    pub fn has_header(&self) -> bool {
        self.layout.has_header
    }

    /// Returns the line numbers of the skipped titles, comments and units, if there are any.
    pub fn format_skipped_lines(&self) -> Option<String> {
        let lines = &self.layout.skipped_lines;
        (!lines.is_empty()).then(|| format_line_numbers(lines, lines.len() as u64))
    }

    pub(super) fn get_arff_attribute(&self, column_index: usize) -> Option<&ArffAttribute> {
        match &self.config {
            ReaderConfig::Arff { attributes } => attributes.get(column_index),
            _ => None,
        }
    }

    pub(super) fn get_delimiter(&self) -> Option<u8> {
        match self.config {
            ReaderConfig::Delimited { delimiter } => Some(delimiter),
            _ => None,
        }
    }

    /// Returns whether `record` is the last row, is labeled as a total, and has a blank cell.
    fn is_trailing_total_row(&mut self, record: &RawRecord) -> bool {
        let first_cell = record.get_cell_bytes(self.layout.column_range.start);
        if !TOTAL_ROW_LABELS.iter().any(|label| first_cell.eq_ignore_ascii_case(label)) {
            return false;
        }
        let mut next_record = RawRecord::default();
        let read_result = self.record_reader.read_non_blank_record(&mut next_record);
        self.lookahead_record =
            read_result.map(|has_next| has_next.then_some(next_record)).transpose();
        self.lookahead_record.is_none()
            && self.layout.column_range.clone().any(|index| !record.is_cell_filled(index))
    }

    /// Returns an error if the rejected rows are a majority and at least `min_rejected_count`.
    fn validate_rejected_count(&self, min_rejected_count: u64) -> Result<()> {
        let rejected_count = self.rejected_rows.get_row_count();
        if rejected_count < min_rejected_count || rejected_count <= self.row_count {
            return Ok(());
        }
        let error = format_error!(
            MalformedInput,
            "Most rows do not have the {} cells that the header has ({}). \
             Check the header, and put quotes around cells that contain the delimiter.",
            self.get_column_names().len(),
            self.rejected_rows.format_lines()
        );
        Err(error.with_line(self.rejected_rows.get_first_line().unwrap_or_default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Cursor;

    #[test]
    fn skips_title_and_keeps_line_numbers() {
        let text = "Sales in May\n\ncity;sold\n\"Lyon; Nord\";12\nNice;7\n";
        let mut table =
            TableReader::open(ByteSource::new(Cursor::new(text)).unwrap(), None).unwrap();
        assert_eq!(table.get_column_names(), ["city", "sold"]);
        let mut record = RawRecord::default();
        assert!(table.read_valid_record(&mut record).unwrap());
        assert_eq!((record.get_line_number(), &*record.get_cell(0)), (4, "Lyon; Nord"));
    }
}

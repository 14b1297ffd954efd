//! Streams one sheet of an xlsx workbook, as the text that a CSV file would hold.

use super::byte_source::ByteSource;
use super::errors::build_workbook_error;
use super::record_reader::RecordReader;
use crate::error::{Result, bail, format_error};
use crate::formatting::{format_name_list, quote_text};
use crate::input::limits::validate_column_count;
use crate::input::record::RawRecord;
use calamine::{
    Cell, DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx, XlsxCellReader,
};
use self_cell::{MutBorrow, self_cell};
use std::fmt::{self, Write};
use std::ops::Range;

/// The number of sheets that are searched for a table.
const MAX_SEARCHED_SHEETS: usize = 20;

/// A sheet with this many rows of two or more cells is a table, and not a page of notes.
const MIN_TABLE_ROWS: usize = 20;

/// The serial day numbers that are formatted as dates. They end shortly after the year 9999.
const SERIAL_DAY_RANGE: Range<f64> = 0.0..3e6;

struct SheetCursor<'a> {
    cell_reader: XlsxCellReader<'a, ByteSource>,
    /// The first cell of the next row.
    lookahead_cell: Option<Cell<DataRef<'a>>>,
    is_exhausted: bool,
}

self_cell!(
    /// A workbook together with the cursor that borrows it.
    struct OpenSheet {
        owner: MutBorrow<Xlsx<ByteSource>>,
        #[not_covariant]
        dependent: SheetCursor,
    }
);

/// Reads the rows of one sheet.
pub struct SheetReader {
    sheet: OpenSheet,
    /// The row of the latest cell, counted from 1.
    row_number: u64,
    /// The index of the last row, as the sheet declares it. It is 0 without a declaration.
    last_row_index: u32,
    text_buffer: String,
}

/// Returns the names of the worksheets, with the hidden ones last.
pub fn read_sheet_names(source: &ByteSource) -> Result<Vec<String>> {
    let workbook = Xlsx::new(source.clone()).map_err(build_workbook_error)?;
    let (visible, hidden): (Vec<_>, Vec<_>) = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .partition(|sheet| sheet.visible == SheetVisible::Visible);
    Ok(visible.into_iter().chain(hidden).map(|sheet| sheet.name.clone()).collect())
}

/// Returns the one of `names` that matches `requested_name` in any case. Without a request, returns
/// the first sheet that holds a table, or else the one with the most rows.
pub fn select_sheet(
    source: &ByteSource,
    names: &[String],
    requested_name: Option<&str>,
) -> Result<String> {
    if let Some(requested_name) = requested_name {
        let name = names.iter().find(|name| name.to_lowercase() == requested_name.to_lowercase());
        return name.cloned().ok_or_else(|| {
            let (name, names) = (quote_text(requested_name), format_name_list(names));
            format_error!(InvalidArgument, "There is no sheet {name}. The sheets are {names}.")
        });
    }
    let mut best_name = match names {
        [] => bail!(MalformedInput, "The workbook has no worksheet. Save it again as xlsx or CSV."),
        [name] => return Ok(name.clone()),
        [first_name, ..] => first_name,
    };
    let mut max_row_count = 0;
    for name in names.iter().take(MAX_SEARCHED_SHEETS) {
        let (records, _) = SheetReader::open(source, name)?.read_head_records();
        let row_count = records.iter().filter(|record| record.get_cell_count() > 1).count();
        if row_count > max_row_count {
            (best_name, max_row_count) = (name, row_count);
        }
        if row_count >= MIN_TABLE_ROWS {
            break;
        }
    }
    Ok(best_name.clone())
}

impl SheetReader {
    pub fn open(source: &ByteSource, sheet_name: &str) -> Result<Self> {
        let workbook = Xlsx::new(source.clone()).map_err(build_workbook_error)?;
        let sheet = OpenSheet::try_new(MutBorrow::new(workbook), |workbook| -> Result<_> {
            let cell_reader = workbook
                .borrow_mut()
                .worksheet_cells_reader(sheet_name)
                .map_err(build_workbook_error)?;
            Ok(SheetCursor { cell_reader, lookahead_cell: None, is_exhausted: false })
        })?;
        let (last_row_index, _) =
            sheet.with_dependent(|_, cursor| cursor.cell_reader.dimensions().end);
        Ok(Self { sheet, row_number: 0, last_row_index, text_buffer: String::new() })
    }
}

impl<'a> SheetCursor<'a> {
    /// Returns the next cell, or `None` on every call after the last one.
    fn read_cell(&mut self) -> Result<Option<Cell<DataRef<'a>>>> {
        if self.lookahead_cell.is_some() || self.is_exhausted {
            return Ok(self.lookahead_cell.take());
        }
        let cell = self.cell_reader.next_cell().map_err(build_workbook_error)?;
        self.is_exhausted = cell.is_none();
        Ok(cell)
    }
}

impl RecordReader for SheetReader {
    fn read_record(&mut self, record: &mut RawRecord) -> Result<bool> {
        // The line number is 0 until the row's first non-empty cell.
        record.begin_row(0);
        self.sheet.with_dependent_mut(|_, cursor| {
            while let Some(cell) =
                cursor.read_cell().map_err(|error| error.with_line(self.row_number.max(1)))?
            {
                let (row_index, column_index) = cell.get_position();
                self.row_number = u64::from(row_index) + 1;
                if *cell.get_value() == DataRef::Empty {
                    continue;
                } else if record.get_line_number() == 0 {
                    record.begin_row(self.row_number);
                } else if record.get_line_number() != self.row_number {
                    cursor.lookahead_cell = Some(cell);
                    break;
                }
                let column_index = record.get_cell_count().max(column_index as usize);
                validate_column_count(column_index.saturating_add(1), self.row_number)?;
                record.pad_cells(column_index);
                self.text_buffer.clear();
                write_cell(cell.get_value(), &mut self.text_buffer)
                    .map_err(build_workbook_error)?;
                record.push_cell(self.text_buffer.as_bytes());
                record.validate_row_size()?;
            }
            Ok(record.get_line_number() > 0)
        })
    }

    fn get_progress(&self) -> Option<f64> {
        let row_count = f64::from(self.last_row_index) + 1.0;
        (self.last_row_index > 0).then(|| (self.row_number as f64 / row_count).min(1.0))
    }
}

fn write_cell(value: &DataRef, output: &mut String) -> fmt::Result {
    match value {
        DataRef::Empty => Ok(()),
        DataRef::Int(number) => write!(output, "{number}"),
        DataRef::Float(number) => write!(output, "{number}"),
        DataRef::Bool(boolean) => output.write_str(if *boolean { "TRUE" } else { "FALSE" }),
        DataRef::Error(_) => output.write_str("#N/A"),
        DataRef::SharedString(text) => output.write_str(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            output.write_str(text)
        }
        DataRef::DateTime(date_time) => write_date_time(date_time, output),
    }
}

/// Writes a date, a time or both in ISO 8601 order, and a duration as its number of days.
fn write_date_time(date_time: &ExcelDateTime, output: &mut String) -> fmt::Result {
    let serial_day = date_time.as_f64();
    if date_time.is_duration() || !SERIAL_DAY_RANGE.contains(&serial_day) {
        return write!(output, "{serial_day}");
    }
    let (year, month, day, hour, minute, second, _) = date_time.to_ymd_hms_milli();
    let date = format_args!("{year}-{month:02}-{day:02}");
    let time = format_args!("{hour:02}:{minute:02}:{second:02}");
    if serial_day < 1.0 {
        write!(output, "{time}")
    } else if serial_day.fract() == 0.0 {
        write!(output, "{date}")
    } else {
        write!(output, "{date} {time}")
    }
}

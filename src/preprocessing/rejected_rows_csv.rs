//! Exports the rows that do not match a file's header, each after its line number.

use super::file_setup::FileSetup;
use crate::Result;
use crate::input::{ByteSource, RawRecord, TableReader};
use crate::output::CsvWriter;
use std::io::Write;

/// Reads all of `source`, and writes every rejected row to `writer`. Returns their number.
pub fn write_rejected_rows(
    source: ByteSource,
    setup: &FileSetup,
    writer: impl Write,
) -> Result<u64> {
    let mut table = TableReader::open(source, setup.sheet.as_deref())?;
    table.begin_last_pass()?;
    let mut csv = CsvWriter::new(writer);
    csv.write_text("line").write_row(table.get_column_names())?;
    let mut record = RawRecord::default();
    while table.read_record(&mut record)? {
        if !record.is_valid() {
            csv.write_number(record.get_line_number() as f64)
                .write_record_cells(&record)
                .end_row()?;
        }
    }
    csv.finish()?;
    Ok(table.get_rejected_rows().get_row_count())
}

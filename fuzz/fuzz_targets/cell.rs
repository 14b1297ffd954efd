//! Fuzzes one cell: as a number, as a date, and through a CSV round trip.
#![no_main]

use hoeffding_rules::fuzzing::{
    ByteSource, ColumnFormat, CsvWriter, DatePart, Feature, RawRecord, TableReader,
    build_date_feature, encode_cell,
};
use std::io::Cursor;

/// Fixes the delimiter and the header, so that the fuzzed cell is in the third row.
const PREAMBLE: &[u8] = b"sep=,\nx,n\na,1\na,1\n";

libfuzzer_sys::fuzz_target!(|text: &str| {
    for feature in [Feature::new_numeric("x"), build_date_feature("x", DatePart::Instant)] {
        let value = encode_cell(text.trim(), &feature, ColumnFormat::default());
        assert!(!value.is_some_and(f64::is_infinite));
    }
    let mut csv = CsvWriter::new(PREAMBLE.to_vec());
    csv.write_text(text).write_number(2.0).end_row().unwrap();
    let source = ByteSource::new(Cursor::new(csv.finish().unwrap())).unwrap();
    // A file with many control characters is rejected as binary data.
    let Ok(mut table) = TableReader::open(source, None) else { return };
    let mut record = RawRecord::default();
    for _ in 0..3 {
        assert!(table.read_valid_record(&mut record).unwrap());
    }
    assert_eq!(record.get_cell(0), text);
});

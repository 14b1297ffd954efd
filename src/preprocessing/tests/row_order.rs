//! The evidence for time order, and the order in which rows are read.

use super::support::*;
use crate::formatting::format_timestamp;
use crate::input::{ByteSource, ColumnProfile, ColumnType, RawRecord, TableReader};
use crate::preprocessing::Order;
use crate::preprocessing::record_sorter::{RecordSorter, SortOrder};
use crate::preprocessing::time_column::TimeColumn;
use crate::preprocessing::warning::WarningKind;
use std::io::Cursor;

/// Returns a file whose last feature is half the row index, and whose rows are at `get_hour`.
fn build_dated_table(name: &str, row_count: usize, get_hour: impl Fn(usize) -> usize) -> String {
    build_table(&format!("{name},x,y"), row_count, |index| {
        let date = format_timestamp(1.7e9 + 3600.0 * get_hour(index) as f64).unwrap();
        format!("{date},{},{}", index as f64 / 2.0, hash_index(index, 0, 2))
    })
}

fn get_row_indices(loaded: &LoadedFile) -> Vec<usize> {
    loaded.block.columns.last().unwrap().iter().map(|value| (2.0 * value) as usize).collect()
}

#[track_caller]
fn assert_order(file: &str, expected: Order) {
    assert_eq!(
        (read_file(file).stream.get_order(), preview_file(file).order),
        (expected, expected)
    );
}

#[test]
fn approximately_rising_dates_are_read_in_file_order() {
    let schedules: [fn(usize) -> usize; 4] = [
        |index| index,
        |index| index / 100,
        |index| index + hash_index(index, 1, 15) as usize,
        |index| if index % 40 == 0 { index / 2 } else { index },
    ];
    for get_hour in schedules {
        let file = build_dated_table("at", 600, get_hour) + ",300,0\n";
        assert_order(&file, Order::Time);
        let loaded = read_file(&file);
        assert_eq!(get_row_indices(&loaded), Vec::from_iter(0..601));
        assert_eq!(loaded.stream.get_resolved_setup().time.as_deref(), Some("at"));
        let table = read_with_remedy(&file, &loaded.find_warnings(WarningKind::Order)[0], 0);
        assert!(table.stream.get_order() == Order::None && table.stream.needs_shuffle());
    }
}

#[test]
fn other_dates_are_no_evidence() {
    let schedules: [fn(usize) -> usize; 4] = [
        |_| 0,
        |index| index.saturating_sub(590),
        |index| index % 300,
        |index| hash_index(index, 1, 600) as usize,
    ];
    for get_hour in schedules {
        let file = build_dated_table("at", 600, get_hour);
        assert_order(&file, Order::None);
        read_file(&file).assert_warning(WarningKind::Order, "do not rise or fall");
    }
    assert_order(&build_dated_table("DateOfBirth", 600, |index| index), Order::None);
    let undated = read_file(build_table("x,y", 600, |index| format!("{index}.5,{}", index % 2)));
    assert!(undated.find_warnings(WarningKind::Order).is_empty());
    assert!(undated.stream.get_order() == Order::None && !undated.stream.needs_shuffle());
}

#[test]
fn dates_must_rise_beyond_sample() {
    assert_order(&build_dated_table("at", 30_000, |index| index % 21_000), Order::None);
}

#[test]
fn months_and_unix_timestamps_are_dates() {
    let format_month = |index| format!("2024-{:02},{}", index / 10 + 1, index % 2);
    assert_order(&build_table("period,y", 120, format_month), Order::Time);
    let format_seconds = |index| format!("{},{}", 1_700_000_000 + 977 * index, index % 2);
    assert_order(&build_table("timestamp,y", 120, format_seconds), Order::Time);
    assert_order(&build_table("revenue,y", 120, format_seconds), Order::None);
}

#[test]
fn file_sorted_by_label_and_date_is_table() {
    let format_line = |index| format!("2024-01-{:02},{}", index + 1, index / 14);
    assert_order(&build_table("day,y", 28, format_line), Order::None);
}

#[test]
fn falling_dates_are_reversed_in_file_and_pipe() {
    let file = build_dated_table("at", 21_000, |index| (21_000 - index) / 3);
    let pipe = ByteSource::from_pipe(Cursor::new(file.clone()));
    let piped = LoadedFile::read(pipe, &parse_setup("{}"), None).unwrap();
    assert_eq!(get_row_indices(&piped), Vec::from_iter((0..21_000).rev()));
    let table = read_with_setup(&file, r#"{"order": "none", "time": "at"}"#);
    assert_eq!(get_row_indices(&table), Vec::from_iter(0..21_000));
}

#[test]
fn time_column_sorts_stably() {
    let file = build_dated_table("at", 6, |index| [2, 0, 1, 2, 0, 1][index]);
    let sorted = read_with_remedy(&file, &read_file(&file).find_warnings(WarningKind::Order)[0], 0);
    assert_eq!(get_row_indices(&sorted), [1, 4, 2, 5, 0, 3]);
    assert_error("at,y\nsoon,a\nlater,b\n", r#"{"time": "at"}"#, "neither dates nor numbers");
}

#[test]
fn small_buffer_sorts_in_several_passes_before_error() {
    // The row at index i has the time 7i mod 100, so the time t is at index 43t mod 100.
    let file = build_table("t,i", 400, |index| format!("{},{index}", index * 7 % 100)) + "\"1,2\n";
    let mut table = TableReader::open(create_source(file), None).unwrap();
    let time_column = TimeColumn::new(0, Some(ColumnType::Numeric), &ColumnProfile::default());
    let mut sorter = RecordSorter::new(SortOrder { time_column, is_reversed: false }, 5000);
    let mut record = RawRecord::default();
    for rank in 0..400 {
        assert!(sorter.read_record(&mut table, &mut record).unwrap());
        assert_eq!(record.get_cell(1), (rank / 4 * 43 % 100 + rank % 4 * 100).to_string());
    }
    assert!(sorter.read_record(&mut table, &mut record).is_err());
}

//! Written tables are read back unchanged.

use super::support::*;
use crate::data::SeededRng;
use crate::input::{RawRecord, TableReader};
use crate::output::{CsvWriter, TableFormat, write_stream};
use crate::preprocessing::{FileSetup, FileStream};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

#[rustfmt::skip]
const CATEGORIES: [&str; 18] = [
    "red", "dark blue", "a,b", "a;b", "a|b", "a\tb", "say \"hi\"", "two\nlines", "two\r\nmore", "café",
    "=1+1", "-x", "@home", "+ more", "it's", "50% off", "{a}", "back\\slash",
];

/// Returns names, and columns in the notation of [`LoadedFile::format_column`]. The label is last.
fn generate_table(rng: &mut SeededRng) -> (Vec<String>, Vec<Vec<String>>) {
    let (column_count, row_count) = (rng.random_range(2..8), rng.random_range(12..40));
    let mut generate_column = |is_label: bool| {
        let categories: Vec<&str> = CATEGORIES.sample(rng, 3).copied().collect();
        let kind = if is_label { 0 } else { rng.random_range(0..3) };
        let generate_cell = |row_index| match kind {
            _ if !is_label && row_index > 1 && rng.random_bool(0.1) => String::new(),
            0 => categories.choose(rng).unwrap().to_string(),
            1 => format!("#{}", rng.random_range(-5..5)),
            _ => format!("#{}", (rng.random::<f64>() - 0.5) * 10_f64.powi(rng.random_range(-8..9))),
        };
        (0..row_count).map(generate_cell).collect()
    };
    let columns =
        (0..column_count).map(|index| generate_column(index + 1 == column_count)).collect();
    (
        (0..column_count)
            .map(|index| format!("{} {index}", CATEGORIES.choose(rng).unwrap()))
            .collect(),
        columns,
    )
}

fn encode_random_dialect(
    names: &[String],
    columns: &[Vec<String>],
    rng: &mut SeededRng,
) -> Vec<u8> {
    let mut choose_option = |options: &[&'static str]| *options.choose(rng).unwrap();
    let (delimiter, line_end) =
        (choose_option(&[",", ";", "\t", "|"]), choose_option(&["\n", "\r\n", "\r", "\n\n"]));
    let (decimal, missing) = (choose_option(&[".", ","]), choose_option(&["", "?", "NA", "NULL"]));
    let (quote, space, title) = (
        choose_option(&["", "\""]),
        choose_option(&["", " "]),
        choose_option(&["", "# note\n", "Title\n\n"]),
    );
    let row_end = choose_option(&["", "", delimiter]);
    let format_cell = |cell: &String| {
        let text = match cell.strip_prefix('#') {
            Some(number) => number.replace('.', decimal),
            None if cell.is_empty() => missing.into(),
            None => cell.clone(),
        };
        let quote =
            if text.contains(delimiter) || text.contains(['"', '\n']) { "\"" } else { quote };
        format!("{space}{quote}{}{quote}{space}", text.replace('"', "\"\""))
    };
    let format_line = |cells: Vec<&String>| {
        cells.into_iter().map(format_cell).collect::<Vec<_>>().join(delimiter) + row_end
    };
    let rows = (0..columns[0].len())
        .map(|row_index| format_line(columns.iter().map(|column| &column[row_index]).collect()));
    let lines: Vec<String> =
        [format_line(names.iter().collect())].into_iter().chain(rows).collect();
    let text = format!("{title}{}{}", lines.join(line_end), choose_option(&["", line_end]));
    let bytes = match rng.random_range(0..5) {
        0 => encode_utf16(&text, u16::to_le_bytes),
        1 => encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
        2 => format!("\u{FEFF}{text}").into_bytes(),
        _ => text.into_bytes(),
    };
    if rng.random_bool(0.2) { encode_gzip(bytes) } else { bytes }
}

fn rewrite_file(file: &[u8], setup: &FileSetup, format: TableFormat) -> Vec<u8> {
    let saved_schema = LoadedFile::read(create_source(file), setup, None).unwrap().schema;
    let (mut schema, mut stream) =
        FileStream::open(create_source(file), setup, Some(saved_schema)).unwrap();
    let mut written = Vec::new();
    write_stream(&mut stream, &mut schema, format, &mut written).unwrap();
    written
}

#[test]
fn round_trips_random_tables_in_random_dialects() {
    for seed in 0..300 {
        let mut rng = SeededRng::seed_from_u64(seed);
        let (names, columns) = generate_table(&mut rng);
        let setup = FileSetup { keep: names.clone(), ..FileSetup::default() };
        let file = encode_random_dialect(&names, &columns, &mut rng);
        let assert_round_trip = |file: &[u8]| {
            let context = format!("seed {seed}:\n{}", String::from_utf8_lossy(file));
            let loaded = LoadedFile::read(create_source(file), &setup, None).expect(&context);
            let (label, features) = columns.split_last().unwrap();
            assert_eq!(loaded.get_feature_names(), names[..features.len()], "{context}");
            assert_eq!(loaded.format_columns(), features, "{context}");
            assert_eq!(loaded.format_labels(), *label, "{context}");
        };
        assert_round_trip(&file);
        assert_round_trip(&rewrite_file(
            &file,
            &setup,
            [TableFormat::Csv, TableFormat::Arff][seed as usize % 2],
        ));
    }
}

#[test]
fn escapes_and_round_trips_formulas() {
    let cases = [
        ("=1+1", "'=1+1"),
        ("+44", "'+44"),
        ("-1+2", "'-1+2"),
        ("@cmd", "'@cmd"),
        (" =A1", "' =A1"),
        ("\t=A1", "\"'\t=A1\""),
        ("a;=A1", "\"a;=A1\""),
        ("'=kept", "''=kept"),
        ("'tis", "'tis"),
        ("-4.5", "-4.5"),
    ];
    for (text, written) in cases {
        let mut csv = CsvWriter::new(Vec::new());
        csv.write_row(["=name", "n"]).unwrap();
        csv.write_text(text).write_number(-1.0).end_row().unwrap();
        let file = String::from_utf8(csv.finish().unwrap()).unwrap();
        assert_eq!(file, format!("'=name,n\n{written},-1\n"));
        let (mut table, mut record) =
            (TableReader::open(create_source(file), None).unwrap(), RawRecord::default());
        table.read_valid_record(&mut record).unwrap();
        assert_eq!((&*table.get_column_names()[0], &*record.get_cell(0)), ("=name", text));
    }
}

#[test]
fn round_trips_extreme_numbers() {
    let numbers = [f64::MAX, f64::MIN_POSITIVE, 5e-324, 1e16, 1e21, 0.1 + 0.2, -123_456_789.0];
    let file = build_table("x,y", numbers.len(), |row_index| {
        format!("{:e},{}", numbers[row_index], row_index % 2)
    });
    assert_eq!(
        read_file(rewrite_file(file.as_bytes(), &parse_setup("{}"), TableFormat::Csv))
            .block
            .columns,
        [numbers]
    );
}

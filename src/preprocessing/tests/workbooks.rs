//! Reading xlsx workbooks.

use super::support::*;
use crate::input::ByteSource;
use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

fn build_archive(entries: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(name.as_str(), SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Builds sheets from comma-separated text, in which `d45322` is a number with a date format.
fn build_workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let format_cell = |row_index: usize, (column, text): (usize, &str)| {
        let reference = format!("{}{}", char::from(b'A' + column as u8), row_index + 1);
        match text.strip_prefix('d').filter(|serial| serial.parse::<f64>().is_ok()) {
            Some(serial) => format!(r#"<c r="{reference}" s="1"><v>{serial}</v></c>"#),
            None if text.is_empty() => String::new(),
            None if text.parse::<f64>().is_ok() => {
                format!(r#"<c r="{reference}"><v>{text}</v></c>"#)
            }
            None => format!(r#"<c r="{reference}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        }
    };
    let format_row = |(row_index, line): (usize, &str)| {
        let cells: String =
            line.split(',').enumerate().map(|cell| format_cell(row_index, cell)).collect();
        format!(r#"<row r="{}">{cells}</row>"#, row_index + 1)
    };
    let (mut entries, mut sheet_elements, mut relationships) =
        (Vec::new(), String::new(), String::new());
    let namespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    for (id, (name, text)) in sheets.iter().enumerate() {
        let rows: String = text.lines().enumerate().map(format_row).collect();
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        entries.push((format!("xl/worksheets/s{id}.xml"), sheet));
        sheet_elements += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        relationships += &format!(
            r#"<Relationship Id="r{id}" Type="{namespace}/worksheet" Target="worksheets/s{id}.xml"/>"#
        );
    }
    let root = format!(
        r#"<Relationship Id="r" Type="{namespace}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    let styles =
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>"#;
    entries.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(
                r#"<workbook xmlns:r="{namespace}"><sheets>{sheet_elements}</sheets></workbook>"#
            ),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{relationships}</Relationships>"),
        ),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    build_archive(&entries)
}

#[test]
fn reads_same_table_as_csv() {
    let csv = read_file(
        "when,size,kind,y\n2024-01-31 18:00,1.234,a,yes\n2024-02-01,,b,no\n2024-02-02,3,a,\n",
    );
    let sheet =
        ",Sizes\n\n,when,size,kind,y\n,d45322.75,1.234,a,yes\n,d45323,,b,no\n,d45324,3,a,\n";
    let file = build_workbook(&[("Data", sheet)]);
    assert_eq!(read_file(&file).format_content(), csv.format_content());
    let piped =
        LoadedFile::read(ByteSource::from_pipe(Cursor::new(file)), &parse_setup("{}"), None)
            .unwrap();
    assert_eq!(piped.format_content(), csv.format_content());
}

#[test]
fn selects_sheet() {
    let file = build_workbook(&[
        ("Notes", "Read me"),
        ("May", "a,y\n1,u\n2,v"),
        ("June", "b,y\n3,u\n4,v"),
    ]);
    let preview = preview_file(&file);
    assert_eq!((preview.sheets.len(), preview.sheet.as_deref()), (3, Some("May")));
    assert_eq!(read_with_setup(&file, r#"{"sheet": "june"}"#).format_column(0), ["#3", "#4"]);
    assert_error(&file, r#"{"sheet": "July"}"#, r#"The sheets are "Notes", "May", "June""#);
}

#[test]
fn rejects_other_archives_and_corrupt_workbooks() {
    assert_error(build_archive(&[("a.csv".into(), "x,y\n1,2\n".into())]), "{}", "zip archive");
    let mut file = build_workbook(&[("Data", "a,y\n1,u")]);
    assert_error(&file[..file.len() / 2], "{}", "cut-off");
    // Overwrites the decompressed size of the first entry in the central directory.
    let entry_offset = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    file[entry_offset + 24..][..4].copy_from_slice(&2_000_000_000_u32.to_le_bytes());
    assert_error(file, "{}", "more than 1 GB");
}

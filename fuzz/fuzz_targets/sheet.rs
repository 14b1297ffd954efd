//! Fuzzes the rows of a sheet in an otherwise valid workbook.
#![no_main]

use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

libfuzzer_sys::fuzz_target!(|rows: &[u8]| {
    let build_relationships = |kind: &str, target: &str| {
        let namespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let relationship =
            format!(r#"<Relationship Id="r" Type="{namespace}/{kind}" Target="{target}"/>"#);
        format!("<Relationships>{relationship}</Relationships>").into_bytes()
    };
    let sheets = r#"<workbook><sheets><sheet name="s" sheetId="1" r:id="r"/></sheets></workbook>"#;
    let styles = r#"<styleSheet><cellXfs><xf/><xf numFmtId="22"/></cellXfs></styleSheet>"#;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in [
        ("_rels/.rels", build_relationships("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", build_relationships("worksheet", "worksheets/s.xml")),
        ("xl/workbook.xml", sheets.into()),
        ("xl/styles.xml", styles.into()),
        ("xl/sharedStrings.xml", b"<sst><si><t>a</t></si></sst>".into()),
        (
            "xl/worksheets/s.xml",
            [b"<worksheet><sheetData>", rows, b"</sheetData></worksheet>"].concat(),
        ),
    ] {
        zip.start_file(name, options).unwrap();
        zip.write_all(&content).unwrap();
    }
    hoeffding_rules_fuzz::check_file(&zip.finish().unwrap().into_inner());
});

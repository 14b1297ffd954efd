//! Invalid input is an error that names its cause, kind and position.

use super::support::*;
use crate::ErrorKind;
use std::error::Error as _;

#[test]
fn rejects_files_without_a_table() {
    for (file, expected_text) in [
        (&b""[..], "empty"),
        (b"\n \n,,\n", "empty"),
        (b"a,b,c\n", "no rows"),
        (b"a\n1\n2\n", "one column"),
        (b"a b\n1 2\n3 4\n", "one column"),
        (b"\x89PNG\r\n\x1A\n", "picture"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\xFD7zXZ\0", "archive"),
        (b"PK\x03\x04 and no more", "archive"),
        (b"\0\x01\x02\0\0,\x03\0\n", "binary"),
        (b"[{\"a\": 1, \"b\": 2}]", "JSON"),
        (b"<!DOCTYPE html>\n", "web page"),
        (b"@relation r\n@attribute a numeric\n", "@data"),
        (b"@relation r\n@attribute a relational\n", "At line 2"),
    ] {
        assert_error(file, "{}", expected_text);
    }
    assert_error(encode_gzip("%PDF-1.7\n"), "{}", "PDF");
}

#[test]
fn rejects_unclosed_quote() {
    assert_error("x,y\n1,a\n2,\"b\n3,c\n", "{}", "line 3: A quote opens and never closes");
    assert_error("x,y\n\"1,a\n2,b\n3,\"c\"\n4,d\n", "{}", "line 2: A quote opens and never closes");
    assert_error("x;y\n1;\"a\n2;b\n", "{}", "line 2: A quote opens and never closes");
    assert_error(
        format!("x,y\n1,\"a\n{}", "2,b\n".repeat(300_000)),
        "{}",
        "line 2: A quote opens and never closes",
    );
}

#[test]
fn rejects_majority_of_malformed_rows() {
    assert_error("a,b,c,d,y\n1,2,3,4,u\n1,2,u\n3,4,v\n5,6,u\n", "{}", "Most rows");
    assert_error("a,y\n1,2,3,4,u\n5,6,7,8,v\n", "{}", "lines 2, 3");
    assert_error("a,y\n1,2,3,u\n1,2,3,4,u\n5,6,7,8,v\n", "{}", "the 2 cells that the header has");
    assert_error(
        build_table(
            "a,b,y",
            40,
            |row_index| if row_index % 4 == 0 { "1,2,u".into() } else { "3".into() },
        ),
        "{}",
        "Most rows",
    );
}

#[test]
fn rejects_truncated_gzip() {
    let compressed = encode_gzip(build_table("x,y", 3000, |row_index| {
        format!("{},{}", hash_index(row_index, 0, 1 << 30), row_index % 2)
    }));
    assert_error(&compressed[..compressed.len() / 2], "{}", "damaged or cut off");
}

#[test]
fn enforces_size_limits() {
    let build_wide_table = |column_count: usize| {
        let names: Vec<String> = (0..column_count).map(|column| format!("c{column}")).collect();
        build_table(&names.join(","), 2, |row_index| {
            vec![row_index.to_string(); column_count].join(",")
        })
    };
    assert_eq!(read_file(build_wide_table(2000)).get_feature_names().len(), 1999);
    assert_error(build_wide_table(2001), "{}", "2,000 columns");

    let build_class_table = |class_count: usize| {
        build_table("x,y", 600, |row_index| format!("1,c{}", row_index % class_count))
    };
    assert_eq!(read_file(build_class_table(256)).schema.get_class_names().len(), 256);
    assert_error(build_class_table(257), "{}", "256 classes");

    let build_long_cell_table = |byte_count| format!("x,y\na,u\n{},v\n", "a".repeat(byte_count));
    assert_eq!(read_file(build_long_cell_table(1 << 20)).block.len(), 2);
    assert_error(
        build_long_cell_table((1 << 20) + 1),
        "{}",
        "line 3: Column 1 has a cell of more than 1 MB",
    );
}

#[test]
fn rejects_setup_that_conflicts_with_file() {
    let file = "a,b,y\n1,,u\n3,,v\n";
    assert_error(file, r#"{"target": "z"}"#, r#"no column "z". Its columns are "a", "b", "y""#);
    assert_error(file, r#"{"ignore": ["z"]}"#, "no column");
    assert_error(file, r#"{"ignore": ["a", "b"]}"#, "No column is left");
    assert_error(file, r#"{"target": "b"}"#, "is blank");
    assert_error(file, r#"{"cuts": [1]}"#, "does not hold numbers");
}

#[test]
fn errors_have_kind_line_and_column() {
    let many_classes = build_table("x,y", 300, |row_index| format!("1,c{row_index}"));
    let ambiguous_dates = build_single_column(&["01/02/2024", "03/04/2024"]);
    for (file, setup_json, expected) in [
        ("", "{}", (ErrorKind::InsufficientData, None, None)),
        ("%PDF-1.7\n", "{}", (ErrorKind::UnsupportedFormat, None, None)),
        ("x,y\n1,a\n2,\"b\n", "{}", (ErrorKind::MalformedInput, Some(3), None)),
        ("@attribute a bag\n", "{}", (ErrorKind::UnsupportedFormat, Some(1), Some("a"))),
        ("x,y\n1,a\n", r#"{"target": "z"}"#, (ErrorKind::MissingColumn, None, Some("z"))),
        (&ambiguous_dates, "{}", (ErrorKind::AmbiguousInput, None, Some("x"))),
        (&many_classes, "{}", (ErrorKind::LimitExceeded, None, Some("y"))),
    ] {
        let error = expect_error(file, setup_json);
        let position = error.get_position();
        assert_eq!(
            (error.get_kind(), position.line, position.column.as_deref()),
            expected,
            "{error}"
        );
    }
}

#[test]
fn decoder_errors_keep_their_source() {
    let compressed = encode_gzip("x,y\n1,a\n2,b\n");
    assert!(expect_error(&compressed[..compressed.len() - 4], "{}").source().is_some());
    assert!(expect_error(b"PK\x03\x04 truncated", "{}").source().is_some());
}

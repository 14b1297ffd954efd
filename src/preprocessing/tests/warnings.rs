//! Irregular input is read, with a warning.

use super::support::*;
use crate::data::{Block, RowStream};
use crate::input::ColumnType;
use crate::preprocessing::warning::WarningKind;
use crate::preprocessing::{FileStream, write_rejected_rows};

/// A row index beyond the sample from which types are inferred.
const TAIL_INDEX: usize = 20_100;

fn build_table_with_tail(
    format_head_cell: impl Fn(usize) -> String,
    tail_cells: &[&str],
) -> String {
    build_table("x,y", TAIL_INDEX + tail_cells.len(), |row_index| {
        match row_index.checked_sub(TAIL_INDEX) {
            None => format!("{},{}", format_head_cell(row_index), row_index % 2),
            Some(tail_index) => format!("{},{}", tail_cells[tail_index], row_index % 2),
        }
    })
}

#[test]
fn adds_category_and_class_after_sample() {
    let loaded = read_file(build_table_with_tail(|_| "old".into(), &[]) + "new,2\n");
    assert_eq!(
        (&*loaded.format_column(0)[TAIL_INDEX], loaded.format_labels()[TAIL_INDEX]),
        ("new", "2")
    );
}

#[test]
fn types_mostly_null_column_as_numeric() {
    let loaded = read_file(build_table("x,y", 100, |row_index| {
        format!("{},{}", if row_index == 70 { "2.5" } else { "" }, row_index % 2)
    }));
    assert_eq!((loaded.get_feature_names().len(), &*loaded.format_column(0)[70]), (1, "#2.5"));
}

#[test]
fn types_null_column_by_first_value() {
    let numbers = read_file(build_table_with_tail(|_| String::new(), &["4", "5"]));
    assert_eq!(numbers.format_column(0)[TAIL_INDEX..], ["#4", "#5"]);
    assert_eq!(numbers.format_column(1)[TAIL_INDEX..], ["", ""]);
    let categories = read_file(build_table_with_tail(|_| String::new(), &["red", "5"]));
    assert_eq!(categories.format_column(0)[TAIL_INDEX..], ["", ""]);
    assert_eq!(categories.format_column(1)[TAIL_INDEX..], ["red", "5"]);
    assert_eq!(categories.stream.build_column_infos()[0].column_type, ColumnType::Nominal);
    categories.assert_warning(WarningKind::Type, "\"x\" is blank until line 20102");
}

#[test]
fn warns_of_text_in_numeric_column_after_sample() {
    let file =
        build_table_with_tail(|row_index| (row_index % 7).to_string(), &["many", "lots", "007"]);
    let loaded = read_file(&file);
    loaded.assert_warning(WarningKind::Type, "2 cells of text, the first on line 20102");
    loaded.assert_warning(WarningKind::Type, "line 20104 lost its leading zeros");
    let retyped = read_with_remedy(file, &loaded.find_warnings(WarningKind::Type)[0], 0);
    assert_eq!(retyped.format_column(0)[TAIL_INDEX..], ["many", "lots", "007"]);
}

#[test]
fn warns_of_mixed_types_in_sample() {
    let format_cell = |row_index: usize| {
        if row_index < 150 { (row_index % 50).to_string() } else { "many".into() }
    };
    let loaded = read_file(build_table("x,y", 400, |row_index| {
        format!("{},{}", format_cell(row_index), row_index % 2)
    }));
    assert_eq!(loaded.format_column(0)[149..151], ["49", "many"]);
    loaded.assert_warning(WarningKind::Type, "text from line 152");
}

#[test]
fn treats_infinities_as_missing() {
    let loaded = read_file(build_single_column(&["1.5", "inf", "-Infinity", "2"]));
    assert_eq!(loaded.format_column(0), ["#1.5", "", "", "#2"]);
    loaded.assert_warning(WarningKind::Type, "the first on line 3");
}

#[test]
fn rejects_and_exports_malformed_rows() {
    let file = "a,b,y\n1,2,u\n3,v\n\n\"x\ny\",4,u\n5,6,v,=7\n7,8,v\na,b,y\n9,1,u\nTotal,21,\n";
    let loaded = read_file(file);
    assert_eq!(loaded.format_labels(), ["u", "u", "v", "u"]);
    loaded.assert_warning(WarningKind::Malformed, "lines 3, 7, 9, 11");
    let expected = "line,a,b,y\n3,3,v\n7,5,6,v,'=7\n9,a,b,y\n11,Total,21,\n";
    let mut exported = Vec::new();
    assert_eq!(
        write_rejected_rows(create_source(file), &parse_setup("{}"), &mut exported).unwrap(),
        4
    );
    assert_eq!(exported, expected.as_bytes());
}

#[test]
fn keeps_rows_before_read_error() {
    let file = build_table_with_tail(|_| "a".into(), &["\"open", "b"]);
    let (mut schema, mut stream) =
        FileStream::open(create_source(file), &parse_setup("{}"), None).unwrap();
    let mut block = Block::new(1);
    let message = stream.read_rows(&mut schema, &mut block, usize::MAX).unwrap_err().to_string();
    assert!(message.contains("line 20102: A quote opens and never closes"), "{message}");
    assert_eq!((block.len(), block.columns[0].len()), (TAIL_INDEX, TAIL_INDEX));
}

#[test]
fn warns_of_unlabeled_rows() {
    let loaded = read_file("x,y\n1,a\n2,\n3,?\n4,b\n");
    assert_eq!(loaded.block.labels, [Some(0), None, None, Some(1)]);
    loaded.assert_warning(WarningKind::Unlabeled, "2 rows");
}

#[test]
fn deduplicates_column_names() {
    assert_eq!(
        read_file("a,a,a (2),,y\n1,2,3,4,u\n5,6,7,8,v\n").get_feature_names(),
        ["a", "a (3)", "a (2)", "column 4"]
    );
}

#[test]
fn types_codes_and_inexact_integers_as_nominal() {
    assert_eq!(
        read_file(build_single_column(&["007", "7", "01234"])).format_column(0),
        ["007", "7", "01234"]
    );
    let timestamps = read_file(build_table("at,x,y", 50, |row_index| {
        format!("{},1,{}", 1_700_000_000_001 + row_index, row_index % 2)
    }));
    assert_eq!(timestamps.format_column(0)[..2], ["#1700000000001", "#1700000000002"]);
    let beyond_f64 = ["9007199254740993", "9007199254740992"];
    assert_eq!(read_file(build_single_column(&beyond_f64)).format_column(0), beyond_f64);
}

#[test]
fn parses_date_formats() {
    for date in [
        "2024-01-31 17:05:00",
        "2024-01-31T17:05:00.250+01:00",
        "2024-01-31T17:05Z",
        "2024/01/31 17:05",
        "31/01/2024 17:05",
        "1/31/2024 5:05 PM",
        "1/31/24 5:05:00 pm",
        "31.01.2024 17:05",
        "31 Jan 2024 17:05",
        "January 31, 2024 17:05",
        "Wed, 31 Jan 2024 17:05:00 GMT",
    ] {
        let loaded = read_file(build_single_column(&[date, date]));
        assert_eq!(loaded.get_feature_names(), ["x (weekday)", "x (month)", "x (hour)"], "{date}");
        let first_row: Vec<String> =
            (0..3).map(|part| loaded.format_column(part).remove(0)).collect();
        assert_eq!(first_row, ["Wednesday", "January", "#17"], "{date}");
    }
    assert_eq!(
        read_file(build_single_column(&["2024-01-31", "2024-02-01"])).get_feature_names(),
        ["x (weekday)", "x (month)"]
    );
    assert_eq!(
        read_file(build_single_column(&["05:40:00", "23:10"])).format_columns(),
        [["#5", "#23"]]
    );
    assert_eq!(read_file(build_single_column(&["1.2.10", "1.3.11"])).get_feature_names(), ["x"]);
}

#[test]
fn infers_numeric_dates_from_column_name() {
    let loaded = read_file("OrderDate,salary,y\n45322,45322,a\n45323,45323,b\n");
    assert_eq!(loaded.get_feature_names(), ["OrderDate (weekday)", "OrderDate (month)", "salary"]);
    assert_eq!(loaded.format_column(1), ["January", "February"]);
    loaded.assert_warning(WarningKind::Type, "read as dates");
}

#[test]
fn parses_numbers_in_declared_date_column() {
    let file = build_single_column(&["20240131", "45322", "1706659200", "1706659200000"]);
    let loaded = read_with_setup(file, r#"{"date": ["x"], "date_parts": ["instant"]}"#);
    assert_eq!(loaded.block.columns, [[1_706_659_200.0; 4]]);
}

#[test]
fn blocks_on_ambiguous_dates() {
    let file = build_single_column(&["01/02/2024", "03/04/2024"]);
    assert_error(&file, "{}", "--day-first");
    let warning = &preview_file(&file).warnings[0];
    assert!(warning.blocking);
    assert_eq!(warning.example.as_deref(), Some("01/02/2024"));
    assert_eq!(read_with_remedy(&file, warning, 0).format_column(1), ["February", "April"]);
    assert_eq!(read_with_remedy(&file, warning, 1).format_column(1), ["January", "March"]);
    assert_eq!(
        read_file(build_single_column(&["01/02/2024", "13/04/2024"])).format_column(1),
        ["February", "April"]
    );
}

#[test]
fn warns_of_ambiguous_numbers() {
    let file = "x,y\n\"1,234\",a\n\"2,500\",b\n";
    let loaded = read_file(file);
    assert_eq!(loaded.format_column(0), ["#1234", "#2500"]);
    let with_decimal_comma =
        read_with_remedy(file, &loaded.find_warnings(WarningKind::Ambiguous)[0], 0);
    assert_eq!(with_decimal_comma.format_column(0), ["#1.234", "#2.5"]);
}

#[test]
fn pools_categories_beyond_limit() {
    let format_name = |row_index: usize| {
        if row_index < TAIL_INDEX { "same".into() } else { format!("c{row_index}") }
    };
    let loaded = read_file(build_table("x,y", TAIL_INDEX + 66_000, |row_index| {
        format!("{},{}", format_name(row_index), row_index % 2)
    }));
    // The missing and overflow categories do not count against the limit.
    assert_eq!(loaded.schema.features[0].categories.get_names().len(), 65_002);
    assert_eq!(
        loaded.format_column(0)[TAIL_INDEX + 64_998..][..2],
        [format_name(TAIL_INDEX + 64_998), "(other)".into()]
    );
    loaded.assert_warning(WarningKind::Pooled, &format!("line {}", TAIL_INDEX + 65_001));
}

#[test]
fn report_warnings_quote_no_cell() {
    let file = build_single_column(&[&["1", "2", "3", "4"].repeat(9)[..], &["secret"]].concat());
    assert!(
        preview_file(&file)
            .warnings
            .iter()
            .any(|warning| warning.example.as_deref() == Some("secret"))
    );
    let loaded = read_file(file);
    assert!(!format!("{:?}", loaded.stream.collect_warnings(&loaded.schema)).contains("secret"));
}

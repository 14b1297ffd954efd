//! A second file is read by the schema of the first.

use super::support::*;
use crate::data::{Class, Feature, Schema, Target};
use crate::input::{ColumnFormat, ReadOptions};
use crate::preprocessing::FeatureRowReader;
use crate::preprocessing::encoding::{encode_cell, encode_label};

fn encode_text(text: &str, feature: &Feature) -> Option<f64> {
    encode_cell(text.trim(), feature, ColumnFormat::default())
}

fn encode_class(text: &str, target: &Target) -> Option<Class> {
    encode_label(text.trim(), target, ColumnFormat::default())
}

fn build_saved_schema() -> Schema {
    read_file("code,Unit Price,day,y\n007,1.5,2024-01-31,yes\n12,2,2024-02-01,no\n").schema
}

#[test]
fn resuming_keeps_types_and_codes_in_any_column_order() {
    let next_source =
        create_source("y;extra;day;unit_price;code\nNO;a;2024-03-04;2,5;12\nmaybe;b;;;7\n");
    let loaded =
        LoadedFile::read(next_source, &parse_setup("{}"), Some(build_saved_schema())).unwrap();
    assert_eq!(loaded.block.columns[0], [2.0, 3.0]);
    assert_eq!(loaded.format_columns()[1..], [["#2.5", ""], ["Monday", ""], ["March", ""]]);
    assert_eq!(loaded.block.labels, [Some(1), Some(2)]);
    let missing_column_result = LoadedFile::read(
        create_source("y,day,code\nno,,1\n"),
        &parse_setup("{}"),
        Some(build_saved_schema()),
    );
    assert!(missing_column_result.err().unwrap().to_string().contains("no column \"Unit Price\""));
}

#[test]
fn scoring_requires_only_requested_columns() {
    let file = "note,code\n a ,12\nb,new\nshort\nc,007\n";
    let open_reader = |feature_indices| {
        FeatureRowReader::open(
            create_source(file),
            &build_saved_schema(),
            feature_indices,
            &ReadOptions::default(),
        )
    };
    let mut reader = open_reader(&[0]).unwrap();
    let mut actual = Vec::new();
    while reader.read_next_row().unwrap() {
        assert!(reader.get_row()[1].is_nan() && reader.get_label().is_none());
        actual.push(format!(
            "{}:{}:{}",
            reader.get_record().get_cell(0),
            reader.get_row()[0],
            reader.get_record().is_valid()
        ));
    }
    assert_eq!(actual, [" a :2:true", "b:3:true", "short:0:false", "c:1:true"]);
    assert!(open_reader(&[0, 1]).err().unwrap().to_string().contains("Unit Price"));
}

#[test]
fn encodes_single_cells() {
    let Schema { features, target } = build_saved_schema();
    assert_eq!(encode_text(" 007 ", &features[0]), Some(1.0));
    assert_eq!(encode_text("?", &features[0]), Some(0.0));
    assert_eq!(encode_text("$1,200.50", &features[1]), Some(1200.5));
    assert_eq!(encode_text("cheap", &features[1]), None);
    assert_eq!(encode_text("2024-12-25", &features[3]), Some(12.0));
    assert_eq!(encode_text("01/02/2024", &features[3]), None);
    let target = target.unwrap();
    assert_eq!((encode_class("NO", &target), encode_class("maybe", &target)), (Some(1), None));
}

//! Rows from a program are encoded as a file's rows are, but an invalid cell is an error.

use crate::data::{Feature, MAX_CLASSES, Schema, Target};
use crate::error::{ErrorKind, Result};
use crate::preprocessing::encoding::{MAX_CATEGORIES, NullColumnPair, OVERFLOW_CATEGORY};
use crate::preprocessing::{CellValue, NamedRows, encode_labeled_rows, encode_named_rows};

/// Rows of a text cell for each of two features, and a label.
struct TextRows<'a>(&'a [[&'a str; 3]]);

impl NamedRows for TextRows<'_> {
    fn get_row_count(&self) -> usize {
        self.0.len()
    }

    fn get_cell(&self, row_index: usize, feature_index: Option<usize>) -> Result<CellValue> {
        Ok(CellValue::Text(self.0[row_index][feature_index.unwrap_or(2)].into()))
    }
}

fn build_schema() -> Schema {
    let features = vec![Feature::new_numeric("size"), Feature::new_nominal("color", &["red"])];
    Schema { features, target: Some(Target::new("y", &["no"])) }
}

#[test]
fn adds_new_categories_and_classes() {
    let mut schema = build_schema();
    let rows = TextRows(&[["1", "blue", "yes"], ["$2", "green", "NO"], ["3", " Blue ", ""]]);
    let block = encode_labeled_rows(&rows, &mut schema).unwrap();
    assert_eq!(block.columns, [[1.0, 2.0, 3.0], [2.0, 3.0, 2.0]]);
    assert_eq!(block.labels, [Some(1), Some(0), None]);
    assert_eq!(schema.features[1].categories.get_names(), ["", "red", "blue", "green"]);
}

#[test]
fn rejected_batch_leaves_schema_unchanged() {
    let mut schema = build_schema();
    let rows = TextRows(&[["1", "blue", "yes"], ["large", "red", "no"]]);
    let error = encode_labeled_rows(&rows, &mut schema).unwrap_err();
    assert_eq!(error.to_string(), r#"Row at index 1: "size" must be a number, not "large"."#);
    assert_eq!(error.get_position().column.as_deref(), Some("size"));
    assert_eq!(schema.features[1].categories.get_names(), ["", "red"]);
    assert_eq!(schema.get_class_names(), ["no"]);
}

#[test]
fn reads_only_requested_features() {
    let rows = TextRows(&[["large", "blue", "no"]]);
    let block = encode_named_rows(&rows, &build_schema(), &[1]).unwrap();
    assert!(block.columns[0][0].is_nan());
    assert_eq!((block.columns[1][0], block.labels[0]), (2.0, None));
}

#[test]
fn enforces_category_and_class_limits() {
    let mut schema = build_schema();
    for index in 1..MAX_CATEGORIES {
        schema.features[1].categories.intern_name(&format!("c{index}"));
    }
    let block = encode_labeled_rows(&TextRows(&[["1", "blue", "no"]]), &mut schema).unwrap();
    assert_eq!(
        schema.features[1].categories.get_name(block.columns[1][0] as u32),
        OVERFLOW_CATEGORY
    );

    let classes = (0..MAX_CLASSES).map(|index| format!("c{index}")).collect();
    schema.target = Some(Target { classes, ..Target::new("y", &[]) });
    let error = encode_labeled_rows(&TextRows(&[["1", "red", "new"]]), &mut schema).unwrap_err();
    assert_eq!(error.get_kind(), ErrorKind::LimitExceeded);
    assert_eq!(schema.get_class_names().len(), MAX_CLASSES);
}

#[test]
fn null_column_is_numeric_until_it_has_a_category() {
    let mut schema = Schema { features: NullColumnPair::build_features("x").into(), target: None };
    let mut encode_text = |text| {
        let block = encode_labeled_rows(&TextRows(&[[text, text, ""]]), &mut schema).unwrap();
        format!("{:?}", block.columns)
    };
    assert_eq!(encode_text("5"), "[[5.0], [0.0]]");
    assert_eq!(encode_text("red"), "[[NaN], [1.0]]");
    assert_eq!(encode_text("5"), "[[NaN], [2.0]]");
}

//! The results of the SQL export are tested against a real database, in `tests/node`.

use super::ExportFormat::{Csv, Json, Sql, Text};
use super::{ExportFormat, RuleDocument, SqlDialect};
use crate::data::Feature;
use crate::error::{Error, ErrorKind};
use std::error::Error as _;
use std::sync::Arc;

const SAMPLE_JSON: &str = include_str!("../../../tests/samples/rules-v1.json");
const FORMATS: [ExportFormat; 4] = [Text, Csv, Json, Sql];

fn parse_document(json: &str) -> RuleDocument {
    RuleDocument::from_json(json.as_bytes()).unwrap()
}

fn get_parse_error(json: impl AsRef<[u8]>) -> Error {
    RuleDocument::from_json(json.as_ref()).unwrap_err()
}

fn export_document(document: &RuleDocument, format: ExportFormat) -> String {
    document.export_rules(format, SqlDialect::default()).unwrap()
}

#[test]
fn version_1_sample_predicts() {
    let document = parse_document(SAMPLE_JSON);
    let predict_row = |row: [f64; 4]| {
        let prediction = document.rule_set.predict(&row);
        let class = prediction.get_answered_class();
        (class.map(|class| document.schema.get_class_name(class)), prediction.rule_id)
    };
    assert_eq!(predict_row([30.0, 0.0, 0.0, 0.0]), (Some("leaves"), Some(7)));
    assert_eq!(predict_row([18.0, 9.0, 1.0, 0.0]), (None, Some(12)));
    assert_eq!(predict_row([18.0, 9.0, 1.0, 1.0]), (Some("stays"), Some(0)));
}

#[test]
fn json_round_trips() {
    let expected = parse_document(SAMPLE_JSON);
    let actual = parse_document(&export_document(&expected, Json));
    assert_eq!((&actual.rule_set, &actual.scores), (&expected.rule_set, &expected.scores));
    assert_eq!(export_document(&actual, Text), export_document(&expected, Text));
}

#[test]
fn text_lists_each_rule_with_its_score() {
    let expected = "\
Rules for outcome, learned by rule-list from its last 5,000 rows.
Read from the top: the first rule that fits a row decides.

1. IF 18 < age ≤ 30 AND plan is Trial or missing THEN leaves
   Decides 200 of 1,000 rows checked (20.0%), and is right on 90.0% of them.

2. IF calls − 0.1 × age > 2 AND joined weekday is not Sunday THEN no answer
   Decides 100 of 1,000 rows checked (10.0%), and its withheld guess is right on 55.0% of them.

3. OTHERWISE stays
   Decides 700 of 1,000 rows checked (70.0%), and is right on 90.7% of them.
";
    assert_eq!(export_document(&parse_document(SAMPLE_JSON), Text), expected);
}

#[test]
fn csv_has_one_row_per_rule_and_escapes_formulas() {
    let json = (SAMPLE_JSON.replace("leaves", "@leaves"))
        .replace(r#""age""#, r#""=age""#)
        .replace(r#""above": 18,"#, "");
    let csv = export_document(&parse_document(&json), Csv);
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(
        lines[1],
        "1,'=age ≤ 30 AND plan is Trial or missing,'@leaves,no,0.9,200,180,0.9,0.2,200,180,0.9,0.2,0.3,"
    );
    assert_eq!(lines[3..], ["3,OTHERWISE,stays,no,0.91,700,635,0.9071,0.7,1000,700,0.7,1,0.7,"]);
}

#[test]
fn csv_has_empty_cells_for_unscored_rules() {
    let document = RuleDocument { scores: Vec::new(), ..parse_document(SAMPLE_JSON) };
    let csv = export_document(&document, Csv);
    assert_eq!(csv.lines().last(), Some("3,OTHERWISE,stays,no,0.91,,,,,,,,,,"));
}

#[test]
fn exports_omit_unused_names() {
    let mut document = parse_document(SAMPLE_JSON);
    let schema = Arc::make_mut(&mut document.schema);
    schema.features[2].categories.intern_name("secret plan");
    schema.features.push(Feature::new_nominal("secret column", &["secret name"]));
    schema.target.as_mut().unwrap().classes.intern_name("secret class");
    for format in FORMATS {
        assert!(!export_document(&document, format).contains("secret"), "{format:?}");
    }
}

#[test]
fn exports_mark_edited_rules() {
    let unedited = parse_document(SAMPLE_JSON);
    let edited = RuleDocument { is_edited: true, ..unedited.clone() };
    for format in FORMATS {
        let notice = if format == Json { r#""edited": true"# } else { "were edited" };
        assert!(export_document(&edited, format).contains(notice), "{format:?}");
        assert!(!export_document(&unedited, format).contains(notice), "{format:?}");
    }
}

#[test]
fn detects_truncation_at_every_length() {
    for length in 1..SAMPLE_JSON.trim_end().len() {
        let error = get_parse_error(&SAMPLE_JSON.as_bytes()[..length]);
        assert_eq!(error.get_kind(), ErrorKind::CorruptModel, "{length}");
        assert!(error.to_string().contains("cut off"), "{length}: {error}");
    }
}

#[test]
fn distinguishes_newer_version_and_other_formats() {
    let newer_json = SAMPLE_JSON.replace(r#""version": 1"#, r#""version": 2, "new_key": []"#);
    assert_eq!(get_parse_error(newer_json).get_kind(), ErrorKind::UnsupportedVersion);
    for content in [r#"{"rows": 3}"#, "age,plan\n30,basic\n"] {
        assert_eq!(get_parse_error(content).get_kind(), ErrorKind::UnsupportedFormat);
    }
}

#[test]
fn syntax_error_has_line_and_source() {
    let error = get_parse_error("{\n  \"format\" 1\n}");
    assert_eq!(
        error.to_string(),
        "At line 2: The rules file is damaged: expected `:` (column 12). Export the rules again."
    );
    assert!(error.source().unwrap().is::<serde_json::Error>());
}

#[test]
fn corruption_error_names_cause() {
    for (original, replacement, expected_cause) in [
        (r#""feature": "plan""#, r#""feature": "plna""#, r#"in rule 1, the feature "plna""#),
        (r#""feature": "plan""#, r#""feature": "age""#, "does not match the kind"),
        (r#""at_most""#, r#""atmost""#, "unknown field `atmost`"),
        (r#""not_in""#, r#""above": 1, "not_in""#, "not a range, a set or a sum"),
        (r#""class": "stays""#, r#""class": "goes""#, r#"the class "goes""#),
        (r#""confidence": 0.55"#, r#""confidence": 55"#, "55 is not between 0 and 1"),
        (r#""id": 12"#, r#""id": 7"#, "two rules have the id 7"),
        (r#""right": 55"#, r#""right": 550"#, "550 correct of 100 covered"),
        (r#""name": "calls""#, r#""name": "age""#, "listed twice"),
        (r#""part": "weekday""#, r#""part": "hour""#, "date part"),
        (r#""leaves"]"#, r#""leaves"], "cuts": [2, 1]"#, "must be increasing"),
        (r#""above": 18"#, r#""above": 1e999"#, "out of range"),
    ] {
        let error = get_parse_error(SAMPLE_JSON.replace(original, replacement));
        assert_eq!(error.get_kind(), ErrorKind::CorruptModel, "{error}");
        assert!(error.to_string().contains(expected_cause), "{error}");
    }
}

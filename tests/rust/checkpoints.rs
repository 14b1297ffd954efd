//! Checkpoints: those of released versions open as recorded, and corrupt ones are rejected.

use crate::support::*;
use flate2::read::GzDecoder;
use hoeffding_rules::{
    ErrorKind, Experiment, FileScorer, FileSetup, ReadOptions, Report, Runner, Setup, SqlDialect,
    build_report, load_checkpoint,
};
use serde_json::{Value, json};
use std::error::Error;
use std::path::{Path, PathBuf};

fn get_fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)
}

fn read_gzip(path: &Path) -> String {
    std::io::read_to_string(GzDecoder::new(std::fs::File::open(path).unwrap())).unwrap()
}

/// Returns the report, and each learner's exports and its predictions for `csv`.
fn collect_outputs(experiment: &Experiment, csv: &str) -> Value {
    let report = build_report(experiment);
    let collect_learner = |learner_index| {
        let model = experiment.get_or_fit_model(learner_index).unwrap().into_owned();
        let [text, table, rules, sql] = ["text", "csv", "json", "sql"].map(|format| {
            model
                .export_rules(serde_json::from_value(format.into()).unwrap(), SqlDialect::default())
                .ok()
        });
        let options = ReadOptions::default();
        let mut scorer = FileScorer::new(model, open_csv(csv), &options, Vec::new(), None).unwrap();
        while scorer.advance().unwrap() {}
        json!({
            "exports": { "text": text, "csv": table, "json": rules, "sql": sql },
            "predictions": str::from_utf8(scorer.get_outputs_mut().0).unwrap(),
        })
    };
    let learners: Vec<Value> = (0..report.learners.len()).map(collect_learner).collect();
    // Through text, as the recorded reports were, so that an `f32` has the same digits.
    let report: Value = serde_json::from_str(&serde_json::to_string(&report).unwrap()).unwrap();
    json!({ "report": report, "learners": learners })
}

/// Asserts that `actual` has every field of `expected`. Later releases may add fields.
fn assert_contains(actual: &Value, expected: &Value, path: &str) {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            for (key, expected) in expected {
                let actual = actual.get(key).unwrap_or_else(|| panic!("{path}.{key} is absent"));
                assert_contains(actual, expected, &format!("{path}.{key}"));
            }
        }
        (Value::Array(actual), Value::Array(expected)) => {
            assert_eq!(actual.len(), expected.len(), "length of {path}");
            for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
                assert_contains(actual, expected, &format!("{path}[{index}]"));
            }
        }
        (Value::Number(actual), Value::Number(expected)) => {
            assert_eq!(actual.as_f64(), expected.as_f64(), "{path}");
        }
        _ => assert_eq!(actual, expected, "{path}"),
    }
}

fn remove_keys(value: &mut Value, keys: &[&str]) {
    value.as_object_mut().unwrap().retain(|key, _| !keys.contains(&key.as_str()));
}

/// Removes from a recorded state what depends on how final models are fitted.
fn remove_final_models(recorded: &mut Value) {
    remove_keys(recorded, &["learners"]);
    for learner in recorded["report"]["learners"].as_array_mut().unwrap() {
        remove_keys(learner, &["rules", "conditions", "holdout", "final_rules"]);
    }
}

fn assert_fixture_matches_recording(name: &str) {
    let directory = get_fixture_path(name);
    let csv = read_gzip(&directory.join("rows.csv.gz"));
    let mut expected: Value =
        serde_json::from_str(&read_gzip(&directory.join("expected.json.gz"))).unwrap();
    let first_learner = &mut expected["opened"]["report"]["learners"][0];
    if first_learner["final_rules"].is_null() {
        remove_final_models(&mut expected["opened"]);
    } else if first_learner["holdout"].is_null() {
        // Version 1 reported 10 resamples also where it had drawn none.
        remove_keys(&mut first_learner["final_rules"], &["resamples"]);
    }

    let migrated =
        load_checkpoint(&std::fs::read(directory.join("checkpoint.bin")).unwrap()).unwrap();
    assert_contains(&collect_outputs(&migrated, &csv), &expected["opened"], "opened");

    // The rest continues from the current format, so that it also covers saving what was migrated.
    let reloaded = load_checkpoint(&save_to_bytes(&migrated)).unwrap();
    assert_contains(&collect_outputs(&reloaded, &csv), &expected["opened"], "reloaded");
    let resumed =
        finish_run(Runner::resume(reloaded, open_csv(&csv), &FileSetup::default()).unwrap());
    let (actual, expected) = (collect_outputs(&resumed, &csv), &mut expected["resumed"]);
    if expected["report"]["order"] == "none" {
        // A table's learners start again on all its rows, of which none may be lost.
        assert_eq!(actual["report"]["rows"], expected["report"]["rows"]);
        assert_eq!(actual["report"]["streamed_rows"], expected["report"]["rows"]);
    } else {
        remove_final_models(expected);
        remove_keys(&mut expected["report"], &["warnings"]);
        assert_contains(&actual, expected, "resumed");
    }
}

macro_rules! fixture_tests {
    ($($test:ident: $name:literal,)*) => {
        $(#[test]
        fn $test() {
            assert_fixture_matches_recording($name);
        })*
    };
}

fixture_tests! {
    migrates_version_1_stream: "stream",
    migrates_version_1_table: "table",
    migrates_version_1_label_ranges: "ranges",
    migrates_version_1_null_columns: "null-columns",
    migrates_version_1_memory_limit: "memory",
    migrates_version_1_clusterer: "clusters",
    migrates_version_1_edits: "edited",
    migrates_version_1_online_learner: "online",
}

#[test]
fn migrates_version_1_with_every_learner_and_detector() {
    let bytes = std::fs::read(get_fixture_path("all-learners/checkpoint.bin")).unwrap();
    let experiment = load_checkpoint(&bytes).unwrap();
    let before = build_report(&experiment);
    assert_eq!((before.row_count, before.learners.len()), (600, 9));
    let first_rule = &before.learners[0].final_rules.as_ref().unwrap().rules[0];
    assert_eq!(first_rule.text, "IF size > 60 THEN yes");

    let file = open_csv(&build_size_table(600..1000));
    let after =
        build_report(&finish_run(Runner::resume(experiment, file, &FileSetup::default()).unwrap()));
    for (before, after) in before.learners.iter().zip(&after.learners) {
        assert_eq!((after.learned_label_count, &after.curve[..3]), (1000, &before.curve[..]));
    }
    // Of each 100 rows, 39 are positive.
    let count_true_positives = |report: &Report| report.learners[0].confusion.answer_counts[1][1];
    assert_eq!(count_true_positives(&after) - count_true_positives(&before), 4 * 39);
}

#[test]
fn rejects_truncated_or_corrupt_checkpoint_with_its_cause() {
    let bytes = save_to_bytes(&finish_run(start_run(Setup::default(), &build_size_table(0..1000))));
    for index in (60..bytes.len()).step_by(bytes.len() / 20).chain([bytes.len() - 1]) {
        let mut corrupted = bytes.clone();
        corrupted[index] ^= 0x55;
        for invalid_bytes in [&bytes[..index], &corrupted] {
            let error = load_checkpoint(invalid_bytes).err().unwrap();
            assert_eq!(error.get_kind(), ErrorKind::CorruptModel);
            assert!(error.source().is_some() && error.to_string().contains("gzip decoding failed"));
        }
    }
}

#[test]
fn rejects_newer_version_and_other_files() {
    let get_kind = |bytes: &[u8]| load_checkpoint(bytes).err().unwrap().get_kind();
    let newer = b"hoeffding-rules private checkpoint, version 99\n";
    assert_eq!(get_kind(newer), ErrorKind::UnsupportedVersion);
    assert_eq!(get_kind(b"a,b\n1,2\n"), ErrorKind::UnsupportedFormat);
}

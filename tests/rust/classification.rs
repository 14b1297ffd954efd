//! Whole classification runs: step sizes, resuming, the holdout, edits and errors.

use crate::support::*;
use hoeffding_rules::{
    ErrorKind, Experiment, ExportFormat, FileSetup, MultiSeedBatch, Runner, Setup, SqlDialect,
    build_report, load_checkpoint,
};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const LEARNER_IDS: [&str; 9] = [
    "rule-list",
    "hoeffding-rules",
    "g-erules",
    "vfdr",
    "hoeffding-tree",
    "adaptive-tree",
    "naive-bayes",
    "majority",
    "no-change",
];

/// Returns the header and `row_count` rows of a noisy concept that drifts halfway.
fn generate_lines(row_count: usize) -> Vec<String> {
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let rows = (0..row_count).map(|row| {
        let [calls, hours] = [(); 2].map(|()| rng.random_range(0..100_u32));
        let plan = ["trial", "monthly", "yearly"][rng.random_range(0..3_u32) as usize];
        let is_positive =
            if row < row_count / 2 { calls > 70 } else { hours < 40 && plan != "yearly" };
        let label = if is_positive != rng.random_bool(0.05) { "leaves" } else { "stays" };
        format!("{calls},{hours},{plan},{label}")
    });
    ["calls,hours,plan,outcome".into()].into_iter().chain(rows).collect()
}

/// Returns every learner's report and exported rules, without timings.
fn collect_results(experiment: &Experiment) -> Value {
    let learners = build_report(experiment).learners;
    let export = |index| {
        let model = experiment.get_or_fit_model(index).unwrap();
        model.export_rules(ExportFormat::Json, SqlDialect::default()).ok()
    };
    let exports: Vec<_> = (0..learners.len()).map(export).collect();
    let mut results = json!([learners, exports]);
    remove_timings(&mut results);
    results
}

fn build_stream_setup(delay: u32) -> Setup {
    parse_setup(json!({
        "learners": LEARNER_IDS.map(|id| json!({ "id": id })),
        "detectors": [{ "id": "adwin" }, { "id": "abstention" }],
        "protocol": { "delay": delay },
        "file": { "order": "time" },
    }))
}

fn build_table_setup() -> Setup {
    parse_setup(json!({ "file": { "order": "none" }, "learners": [{ "id": "rule-list" }] }))
}

#[test]
fn step_size_does_not_change_results() {
    let csv = generate_lines(2500).join("\n");
    for setup in [build_stream_setup(0), build_table_setup()] {
        let mut stepped = start_run(setup.clone(), &csv);
        while stepped.advance(37) {}
        let expected = finish_run(start_run(setup, &csv));
        assert_eq!(collect_results(stepped.get_experiment()), collect_results(&expected));
    }
}

#[test]
fn resuming_with_reordered_columns_equals_one_run() {
    let lines = generate_lines(3000);
    let reverse_cells = |line: &String| line.rsplit(',').collect::<Vec<_>>().join(",");
    let second_file: Vec<String> =
        lines[..1].iter().chain(&lines[1235..]).map(reverse_cells).collect();
    for delay in [0, 50] {
        let expected = finish_run(start_run(build_stream_setup(delay), &lines.join("\n")));
        let first = finish_run(start_run(build_stream_setup(delay), &lines[..1235].join("\n")));
        let loaded = load_checkpoint(&save_to_bytes(&first)).unwrap();
        let runner =
            Runner::resume(loaded, open_csv(&second_file.join("\n")), &FileSetup::default());
        assert_eq!(collect_results(&finish_run(runner.unwrap())), collect_results(&expected));
    }
}

#[test]
fn scores_final_rules_on_requested_holdout_set() {
    let setup = Setup { holdout: 0.2, ..build_table_setup() };
    let report = build_report(&finish_run(start_run(setup, &build_size_table(0..1000))));
    let learner = &report.learners[0];
    let holdout = learner.holdout.as_ref().unwrap();
    assert_eq!((holdout.row_count, holdout.metrics.accuracy), (200, Some(1.0)));
    let origin = &learner.final_rules.as_ref().unwrap().origin;
    assert_eq!(origin, "Learned from 800 of the 1,000 rows.");
    assert!(report.estimate.unwrap().method.contains("200 rows that were held out"));
}

#[test]
fn edits_reach_report_exports_and_predictions_and_can_be_reset() {
    let setup = build_table_setup();
    let mut experiment = finish_run(start_run(setup, &build_size_table(0..1000)));
    let get_view =
        |experiment: &Experiment| build_report(experiment).learners[0].final_rules.clone();
    let rule_id = get_view(&experiment).unwrap().rules[0].id;
    let mut apply_edit = |edit: Value| {
        experiment.edit_rules(0, &serde_json::from_value(edit).unwrap()).unwrap();
        let (view, model) =
            (get_view(&experiment).unwrap(), experiment.get_or_fit_model(0).unwrap());
        let text = model.export_rules(ExportFormat::Text, SqlDialect::default()).unwrap();
        assert_eq!(text.contains("were edited"), view.is_edited);
        assert!(view.rules.iter().all(|rule| text.contains(&rule.text) != rule.is_disabled));
        let class = model.predict(&[70.0, 1.0]).0.get_answered_class().unwrap();
        (view.score.unwrap().accuracy.unwrap(), model.get_schema().get_class_name(class).to_owned())
    };
    let bounds = json!({ "above": 80, "at_most": null });
    let move_threshold =
        json!({ "kind": "set_bounds", "rule_id": rule_id, "condition_index": 0, "bounds": bounds });
    assert_eq!(apply_edit(move_threshold), (0.8, "no".into()));
    let disable = json!({ "kind": "set_enabled", "rule_id": rule_id, "is_enabled": false });
    assert_eq!(apply_edit(disable), (0.61, "no".into()));
    assert_eq!(apply_edit(json!({ "kind": "reset" })), (1.0, "yes".into()));
}

#[test]
fn error_in_late_row_keeps_earlier_results_and_has_position() {
    let csv = build_size_table(0..60_000) + "1,a,\"never closed";
    let mut runner = start_run(parse_setup(json!({ "learners": [{ "id": "majority" }] })), &csv);
    runner.run_to_end();
    let error = runner.get_error().unwrap();
    assert_eq!(
        (error.get_kind(), error.get_position().line),
        (ErrorKind::MalformedInput, Some(60_002))
    );
    let report = build_report(runner.get_experiment());
    assert_eq!(report.row_count, 60_000);
    assert!(report.stop_reason.unwrap().contains("quote"));
}

#[test]
fn absent_explained_class_is_an_error_that_lists_classes() {
    let setup = Setup { explain: Some("maybe".into()), ..build_table_setup() };
    let mut runner = start_run(setup, &build_size_table(0..1000));
    runner.run_to_end();
    assert!(runner.get_error().unwrap().to_string().contains("are: no, yes"));
    assert!(!runner.has_result());
}

#[test]
fn multi_seed_batch_uses_different_seeds() {
    let setup = parse_setup(json!({
        "stream": { "generator": { "id": "sea", "settings": { "balance": true } }, "rows": 1000 },
        "learners": [{ "id": "no-change" }],
    }));
    let mut batch = MultiSeedBatch::from_seeds(&setup, 4).unwrap();
    while batch.advance().unwrap() {}
    let accuracy = batch.build_summary().learners[0].accuracy.unwrap();
    assert!((accuracy.mean - 0.5).abs() < 0.03 && accuracy.margin.unwrap() > 0.0, "{accuracy:?}");
}

//! The estimate matches what the final model delivers, on data whose Bayes accuracy is known.

use crate::support::*;
use hoeffding_rules::{
    Experiment, FileSetup, Report, Runner, SqlDialect, build_report, load_checkpoint,
};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

const HEADER: &str = "x,y,label\n";

/// Returns lines of two uniform features from 0 to 100, with a label that is yes with the
/// probability that `get_probability` gives for the row's index and features.
fn generate_lines(
    row_count: usize,
    seed: u64,
    get_probability: impl Fn(usize, [f64; 2]) -> f64,
) -> Vec<String> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let format_line = |index| {
        let [x, y] = [(); 2].map(|()| f64::from(rng.random_range(0..100_000_u32)) / 1000.0);
        format!(
            "{x},{y},{}\n",
            if rng.random_bool(get_probability(index, [x, y])) { "yes" } else { "no" }
        )
    };
    (0..row_count).map(format_line).collect()
}

/// The label follows `x > 60` with 10% noise, so the Bayes accuracy is 90%.
fn get_noisy_probability(_: usize, [x, _]: [f64; 2]) -> f64 {
    if x > 60.0 { 0.9 } else { 0.1 }
}

fn train(file_setup: Value, settings: Value, csv: &str) -> Experiment {
    let setup =
        json!({ "file": file_setup, "learners": [{ "id": "rule-list", "settings": settings }] });
    finish_run(start_run(parse_setup(setup), csv))
}

fn train_on_lines(file_setup: Value, lines: &[String]) -> Experiment {
    train(file_setup, json!({}), &(HEADER.to_owned() + &lines.concat()))
}

fn resume_on_lines(experiment: &Experiment, lines: &[String]) -> Experiment {
    let loaded = load_checkpoint(&save_to_bytes(experiment)).unwrap();
    let file = open_csv(&(HEADER.to_owned() + &lines.concat()));
    finish_run(Runner::resume(loaded, file, &FileSetup::default()).unwrap())
}

fn export_json(experiment: &Experiment) -> String {
    let format = serde_json::from_value(json!("json")).unwrap();
    experiment.get_or_fit_model(0).unwrap().export_rules(format, SqlDialect::default()).unwrap()
}

#[track_caller]
fn assert_estimate(report: &Report, expected: f64, tolerance: f64) {
    let accuracy = report.estimate.as_ref().unwrap().metrics.accuracy.unwrap();
    assert!((accuracy - expected).abs() <= tolerance, "estimate {accuracy}, expected {expected}");
}

fn has_warning(experiment: &Experiment, text: &str) -> bool {
    build_report(experiment).warnings.iter().any(|warning| warning.message.contains(text))
}

#[test]
fn fits_sorted_table_on_every_row_and_cross_validates_it() {
    let mut lines = generate_lines(1500, 1, get_noisy_probability);
    lines.sort();
    let report = build_report(&train_on_lines(json!({}), &lines));
    assert_estimate(&report, 0.9, 0.025);
    let rules = report.learners[0].final_rules.as_ref().unwrap();
    assert_eq!(
        (rules.origin.as_str(), rules.rules[0].recurrence_count),
        ("Learned from all 1,500 rows.", Some(10))
    );
    let estimate = report.estimate.unwrap();
    assert_eq!(estimate.method, "Estimated by 10-fold cross-validation on 1,500 rows.");
    assert!(estimate.notices.is_empty() && report.warnings.is_empty(), "{:?}", report.warnings);
}

#[test]
fn headline_of_table_never_shows_prequential_score() {
    let mut runner = start_run(parse_setup(json!({})), &build_size_table(0..1000));
    runner.advance(500);
    let report = build_report(runner.get_experiment());
    assert!(report.learners[0].metrics.accuracy.is_some());
    let headline = hoeffding_rules::build_headline(&report, &report.learners[0]);
    assert!(headline.items.iter().all(|item| item.value == "–"), "{headline:?}");
}

#[test]
fn duplicates_do_not_inflate_estimate_of_random_labels() {
    let lines = generate_lines(40, 2, |_, _| 0.5);
    let lines: Vec<String> = lines.iter().cycle().take(600).cloned().collect();
    let estimate = build_report(&train_on_lines(json!({}), &lines)).estimate.unwrap();
    let [lower, upper] = estimate.interval.unwrap();
    // The interval is that of 40 rows, not of 600.
    assert!(lower < 0.5 && upper - lower > 0.2, "{estimate:?}");
    assert!(
        estimate.method.contains("duplicate") && estimate.notices[0].contains("always guessing")
    );
}

#[test]
fn rows_of_one_entity_do_not_inflate_estimate_of_random_labels() {
    let entities = generate_lines(40, 3, |_, _| 0.5);
    let rows =
        (0..600).map(|row| format!("e{},{},{}", row % 40, row * 37 % 101, entities[row % 40]));
    let csv = format!("owner,amount,{HEADER}{}", rows.collect::<String>());
    let estimate =
        build_report(&train(json!({ "group": "owner" }), json!({}), &csv)).estimate.unwrap();
    assert!(
        estimate.interval.unwrap()[0] < 0.5 && estimate.method.contains("\"owner\""),
        "{estimate:?}"
    );
}

#[test]
fn resumed_table_equals_one_run_and_counts_repeated_rows_once() {
    let lines = generate_lines(900, 4, get_noisy_probability);
    for file_setup in [json!({}), json!({ "order": "none" })] {
        let expected = train_on_lines(file_setup.clone(), &lines);
        let first = train_on_lines(file_setup, &lines[..600]);
        let resumed = resume_on_lines(&first, &lines[600..]);
        assert_eq!(export_json(&resumed), export_json(&expected));
        assert_eq!(json!(build_report(&resumed).estimate), json!(build_report(&expected).estimate));

        let repeated = resume_on_lines(&first, &lines[..600]);
        assert_eq!(export_json(&repeated), export_json(&first));
        assert!(
            has_warning(&repeated, "repeats at least 600 rows")
                && !has_warning(&resumed, "repeats")
        );
    }
}

#[test]
fn labeled_abstentions_do_not_bias_estimate() {
    let get_probability = |_, [x, _]: [f64; 2]| {
        if x < 40.0 {
            0.01
        } else if x > 70.0 {
            0.99
        } else {
            0.5
        }
    };
    let csv = HEADER.to_owned() + &generate_lines(1500, 5, get_probability).concat();
    let first = train(json!({}), json!({ "min-precision": 0.97 }), &csv);
    let model = first.get_or_fit_model(0).unwrap();
    let mut abstained_lines = generate_lines(3000, 6, get_probability);
    abstained_lines.retain(|line| {
        let row: Vec<f64> = line.split(',').take(2).map(|cell| cell.parse().unwrap()).collect();
        !model.predict(&row).0.is_answered
    });
    let resumed = resume_on_lines(&first, &abstained_lines);
    let [before, after] = [&first, &resumed].map(|experiment| {
        let model = experiment.get_or_fit_model(0).unwrap();
        (0..100).filter(|&x| model.predict(&[x.into(), 50.0]).0.is_answered).count()
    });
    assert!(after >= before, "{after} of 100 values are answered, and {before} before");
    // About 30% of rows are unpredictable, and 55% of all the rows that were read.
    let abstain_rate = build_report(&resumed).estimate.unwrap().metrics.abstain_rate.unwrap();
    assert!(
        (0.15..0.38).contains(&abstain_rate) && has_warning(&resumed, "abstained"),
        "{abstain_rate}"
    );
}

#[test]
fn stream_uses_current_concept_after_drift_and_unknown_order_asks() {
    let lines = generate_lines(4000, 7, |index, [x, y]| {
        get_noisy_probability(0, [if index < 3200 { x } else { y }, 0.0])
    });
    let report = build_report(&train_on_lines(json!({ "order": "time" }), &lines));
    assert_estimate(&report, 0.9, 0.05);
    assert!(report.learners[0].final_rules.as_ref().unwrap().rules[0].text.starts_with("IF y "));
    assert!(report.estimate.unwrap().method.contains("since the latest drift"));
    assert!(has_warning(&train_on_lines(json!({}), &lines), "time order?"));
}

#[test]
fn repeating_rows_from_before_drift_leaves_stream_model_unchanged() {
    let lines = generate_lines(3000, 10, |index, [x, y]| {
        get_noisy_probability(0, [if index < 1500 { x } else { y }, 0.0])
    });
    let first = train_on_lines(json!({ "order": "time" }), &lines);
    let resumed = resume_on_lines(&first, &lines[..1200]);
    let get_first_rule = |experiment| {
        build_report(experiment).learners[0].final_rules.clone().unwrap().rules.remove(0).text
    };
    assert!(get_first_rule(&resumed).starts_with("IF y "));
    assert_eq!(get_first_rule(&resumed), get_first_rule(&first));
}

#[test]
fn backtest_on_known_entities_has_notice() {
    let entities = generate_lines(40, 11, |_, _| 0.5);
    let rows = (0..600).map(|row| format!("e{},{}", row % 40, entities[row % 40]));
    let csv = format!("owner,{HEADER}{}", rows.collect::<String>());
    let experiment = train(json!({ "group": "owner", "order": "time" }), json!({}), &csv);
    let notices = build_report(&experiment).estimate.unwrap().notices;
    assert!(notices.iter().any(|notice| notice.contains("share their \"owner\"")), "{notices:?}");
}

#[test]
fn estimate_excludes_gain_from_following_label_runs() {
    // The label is yes in every fourth run of 50 rows, which only a running learner can follow.
    let lines = generate_lines(4000, 8, |index, _| f64::from(index / 50 % 4 == 0));
    let report = build_report(&train_on_lines(json!({ "order": "time" }), &lines));
    assert_estimate(&report, 0.75, 0.04);
    let prequential = report.learners[0].metrics.accuracy.unwrap();
    assert!(prequential > 0.85, "{prequential}");
}

#[test]
fn edits_move_estimate_to_score_of_remaining_rules() {
    let lines = generate_lines(1500, 9, get_noisy_probability);
    let csv = HEADER.to_owned() + &lines.concat();
    let mut experiment = train(json!({}), json!({ "max-rules": 2 }), &csv);
    let rule_id = build_report(&experiment).learners[0].final_rules.as_ref().unwrap().rules[0].id;
    let edit = json!({ "kind": "set_enabled", "rule_id": rule_id, "is_enabled": false });
    experiment.edit_rules(0, &serde_json::from_value(edit).unwrap()).unwrap();
    let negative_fraction =
        lines.iter().filter(|line| line.ends_with("no\n")).count() as f64 / 1500.0;
    assert_estimate(&build_report(&experiment), negative_fraction, 1e-9);
}

#[test]
fn error_in_late_row_of_shuffled_file_leaves_rules() {
    let csv = build_size_table(0..25_000) + "1,a,\"never closed";
    let setup =
        json!({ "file": { "order": "none" }, "learners": [{ "id": "rule-list" }], "holdout": 0.9 });
    let mut runner = start_run(parse_setup(setup), &csv);
    while runner.advance(usize::MAX) {
        assert!(runner.get_error().is_none());
    }
    assert!(runner.get_error().is_some());
    assert_estimate(&build_report(runner.get_experiment()), 1.0, 0.0);
}

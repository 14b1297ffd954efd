//! A seeded property test: after any steps, settings, edits and resumes, the rule table, the
//! estimate, the exports and the predictions describe the same rules.

use crate::support::*;
use hoeffding_rules::{
    Experiment, ExportFormat, FileScorer, FileSetup, FinalModel, ReadOptions, Runner, SqlDialect,
    build_headline, build_report, load_checkpoint, load_model,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use serde_json::{Value, json};

const SEQUENCE_COUNT: u64 = 16;
const ACTIONS_PER_SEQUENCE: usize = 7;

fn generate_csv(rng: &mut Rng) -> String {
    let threshold = rng.random_range(30..70_u32);
    let rows = (0..rng.random_range(150..350_u32)).map(|_| {
        let [calls, hours] = [(); 2].map(|()| rng.random_range(0..100_u32));
        let plan = *["trial", "monthly", "yearly"].choose(rng).unwrap();
        let is_positive = calls > threshold || (plan == "trial" && hours < 50);
        format!(
            "{calls},{hours},{plan},{}\n",
            if is_positive != rng.random_bool(0.05) { "leaves" } else { "stays" }
        )
    });
    format!("calls,hours,plan,outcome\n{}", rows.collect::<String>())
}

fn generate_setup(rng: &mut Rng) -> Value {
    let learners = [
        json!({ "id": "rule-list" }),
        json!({ "id": "rule-list", "settings": { "min-precision": 0.9, "max-rules": 4 } }),
        json!({ "id": "hoeffding-rules", "settings": { "window": 50 } }),
        json!({ "id": "hoeffding-tree", "settings": { "grace": 30, "delta": 0.1 } }),
    ];
    json!({
        "file": { "order": ([json!(null), json!("time"), json!("none")].choose(rng)) },
        "learners": [learners.choose(rng)],
        "holdout": ([0.0, 0.0, 0.25].choose(rng)),
        "explain": rng.random_bool(0.25).then_some("leaves"),
    })
}

fn generate_edit(experiment: &Experiment, rng: &mut Rng) -> Option<Value> {
    let view = build_report(experiment).learners[0].final_rules.clone()?;
    let rule = view.rules.choose(rng)?;
    let condition_index = rule.conditions.iter().position(|condition| condition.bounds.is_some());
    Some(match (rng.random_range(0..5_u32), condition_index) {
        (0, _) => json!({ "kind": "reset" }),
        (1 | 2, Some(index)) => json!({
            "kind": "set_bounds", "rule_id": rule.id, "condition_index": index,
            "bounds": { "above": rng.random_range(10..90_u32), "at_most": null },
        }),
        _ => json!({ "kind": "set_enabled", "rule_id": rule.id, "is_enabled": rule.is_disabled }),
    })
}

fn predict_csv(model: FinalModel, csv: &str) -> String {
    let mut scorer =
        FileScorer::new(model, open_csv(csv), &ReadOptions::default(), Vec::new(), None).unwrap();
    while scorer.advance().unwrap() {}
    String::from_utf8(scorer.get_outputs_mut().0.clone()).unwrap()
}

/// Returns the estimate and the rules of `experiment`, after checking every view of them.
fn assert_consistent(experiment: &Experiment, csv: &str) -> Value {
    let report = build_report(experiment);
    let learner = &report.learners[0];
    let view = learner.final_rules.as_ref().unwrap();
    let enabled_rules: Vec<_> =
        view.rules.iter().zip(1..).filter(|(rule, _)| !rule.is_disabled).collect();

    let model = experiment.get_or_fit_model(0).unwrap().into_owned();
    let export = |format| model.export_rules(format, SqlDialect::default()).unwrap();
    let document: Value = serde_json::from_str(&export(ExportFormat::Json)).unwrap();
    let exported_rules = document["rules"].as_array().unwrap().iter();
    let exported: Vec<_> = exported_rules
        .map(|rule| json!([rule["number"], rule["text"], rule["score"]["in_place"]["right"]]))
        .collect();
    let displayed: Vec<_> = (enabled_rules.iter())
        .map(|(rule, number)| json!([number, rule.text, rule.first_match.unwrap().correct_count]))
        .collect();
    assert_eq!(exported, displayed);
    let text = export(ExportFormat::Text);
    assert!(
        enabled_rules
            .iter()
            .all(|(rule, number)| text.contains(&format!("{number}. {}", rule.text)))
    );

    let predictions = predict_csv(model.clone(), csv);
    let from_json = load_model(export(ExportFormat::Json).as_bytes(), None).unwrap();
    assert_eq!(predict_csv(from_json, csv), predictions);
    let checkpoint = save_to_bytes(experiment);
    assert_eq!(predict_csv(load_model(&checkpoint, None).unwrap(), csv), predictions);
    assert_eq!(json!(build_report(&load_checkpoint(&checkpoint).unwrap())), json!(report));

    let headline = build_headline(&report, learner);
    let get_value = |label| &headline.items.iter().find(|item| item.label == label).unwrap().value;
    if let Some(estimate) = &report.estimate {
        assert_eq!(get_value("Rules"), &enabled_rules.len().to_string());
        assert_eq!(headline.method, estimate.method);
        assert_eq!(
            estimate.method.contains("edits"),
            view.is_edited && !estimate.method.contains("held out")
        );
        if enabled_rules.iter().all(|(rule, _)| rule.is_abstaining) && view.is_edited {
            assert!(estimate.metrics.abstain_rate.unwrap() > 0.999, "{estimate:?}");
        }
    }
    json!([report.estimate, displayed])
}

#[test]
fn every_view_describes_same_rules_after_random_actions() {
    for seed in 0..SEQUENCE_COUNT {
        let rng = &mut Rng::seed_from_u64(seed);
        let new_rows = generate_csv(rng);
        let mut runner = start_run(parse_setup(generate_setup(rng)), &generate_csv(rng));
        runner.advance(120);
        while runner.advance_paused_fit().unwrap() {}
        let mut unedited = assert_consistent(runner.get_experiment(), &new_rows);
        for _ in 0..ACTIONS_PER_SEQUENCE {
            let edit = generate_edit(runner.get_experiment(), rng).filter(|_| rng.random_bool(0.5));
            match (&edit, rng.random_range(0..4_u32)) {
                (Some(edit), _) => {
                    let edit = serde_json::from_value(edit.clone()).unwrap();
                    runner.get_experiment_mut().edit_rules(0, &edit).unwrap();
                }
                (None, 0) => runner.run_to_end(),
                (None, 1) => {
                    let loaded = load_checkpoint(&save_to_bytes(runner.get_experiment())).unwrap();
                    runner =
                        Runner::resume(loaded, open_csv(&generate_csv(rng)), &FileSetup::default())
                            .unwrap();
                }
                (None, _) => drop(runner.advance(rng.random_range(1..200_u32) as usize)),
            }
            while runner.advance_paused_fit().unwrap() {}
            let state = assert_consistent(runner.get_experiment(), &new_rows);
            if !build_report(runner.get_experiment()).learners[0]
                .final_rules
                .as_ref()
                .unwrap()
                .is_edited
            {
                assert!(
                    edit.is_none() || state == unedited,
                    "seed {seed}: reverting changed the result"
                );
                unedited = state;
            }
        }
    }
}

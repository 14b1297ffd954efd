use super::*;
use crate::experiment::{Experiment, Setup};
use crate::generators::StreamSetup;
use crate::runner::Runner;

/// Runs the default learners on 8,000 rows of STAGGER, with an abrupt drift at row 4,000.
fn run_stagger_drift() -> Experiment {
    let mut stream =
        StreamSetup { row_count: 8000, ..StreamSetup::from_name("stagger_drift").unwrap() };
    (stream.drifts[0].row, stream.drifts[0].width) = (4000, 0);
    let mut runner: Runner =
        Runner::new(Setup { stream: Some(stream), ..Setup::default() }, None).unwrap();
    runner.run_to_end();
    runner.get_experiment().clone()
}

#[test]
fn history_shows_rules_that_drift_replaced() {
    let experiment = run_stagger_drift();
    for learner_index in [0, 1] {
        let diff = build_rule_diff(&experiment, learner_index, [3900, 8000]).unwrap();
        assert!(!diff.added.is_empty() && !diff.removed.is_empty());
        let lifetimes = list_rule_lifetimes(&experiment, learner_index, 1000).unwrap();
        let find_lifetime = |id| lifetimes.iter().find(|lifetime| lifetime.id == id).unwrap();
        assert!(diff.added.iter().all(|rule| find_lifetime(rule.id).removed_at.is_none()));
        let before = build_past_rule_view(&experiment, learner_index, 3950).unwrap().unwrap();
        assert_eq!(before.row, 3900);
        assert_eq!(before.rules.len(), diff.kept_count + diff.removed.len());
    }
}

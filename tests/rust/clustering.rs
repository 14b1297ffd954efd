//! Whole clustering runs, from a file or a generator to the report and the assigned rows.

use crate::support::*;
use hoeffding_rules::{
    ClusterAssignmentWriter, ClusterReport, ClusteringExperiment, ErrorKind, Order, Runner, Setup,
    build_cluster_report, build_report,
};
use serde_json::json;

/// Returns the `groups` generator with one transition every 4,000 rows.
fn build_transition_setup(transition_count: u64) -> Setup {
    let drifts: Vec<_> =
        (1..=transition_count).map(|index| json!({ "row": 4000 * index })).collect();
    parse_setup(json!({
        "stream": {
            "generator": { "id": "groups", "settings": { "columns": 2, "glide": 800 } },
            "rows": 4000 * (transition_count + 1),
            "drifts": drifts,
        },
        "learners": [{ "id": "majority" }],
        "detectors": [{ "id": "clusters" }],
    }))
}

fn build_labeled_setup() -> Setup {
    parse_setup(json!({ "file": { "target": "kind" } }))
}

/// Returns shoppers of two kinds, which alternate every `run_length` rows.
fn build_shopper_table(row_count: usize, run_length: usize) -> String {
    let format_row = |row: usize| {
        let (kind, spend, visits) = [("saver", 20, 12), ("splurger", 300, 1)][row / run_length % 2];
        format!("{},{},{kind}\n", spend + row * 37 % 41, visits + row * 5 % 7)
    };
    format!("spend,visits,kind\n{}", (0..row_count).map(format_row).collect::<String>())
}

fn run_clustering(
    setup: Setup,
    csv: Option<&str>,
    max_rows: usize,
) -> Runner<ClusteringExperiment> {
    let mut runner = Runner::new(setup, csv.map(open_csv)).unwrap();
    while runner.advance(max_rows) {}
    runner
}

fn get_report(runner: &Runner<ClusteringExperiment>) -> ClusterReport {
    build_cluster_report(runner.get_experiment())
}

/// Returns the label and the cluster of each line of the assigned rows.
fn collect_assignments(
    runner: &Runner<ClusteringExperiment>,
    csv: Option<&str>,
) -> Vec<[String; 2]> {
    let mut writer =
        ClusterAssignmentWriter::new(runner.get_experiment(), csv.map(open_csv), Vec::new())
            .unwrap();
    while writer.advance().unwrap() {}
    let get_last_cells = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        cells.last_chunk().unwrap().map(String::from)
    };
    str::from_utf8(writer.get_output_mut()).unwrap().lines().map(get_last_cells).collect()
}

#[test]
fn reports_each_generated_transition() {
    let report = get_report(&run_clustering(build_transition_setup(5), None, usize::MAX));
    let transitions: Vec<_> = (report.transitions.iter())
        .map(|view| (view.transition.row / 4000, view.transition.kind))
        .collect();
    let expected =
        json!([[1, "appear"], [2, "split"], [3, "move"], [4, "merge"], [5, "disappear"]]);
    assert_eq!(json!(transitions), expected);
    assert!(report.mean_validity.rand_index.unwrap() > 0.95);
}

#[test]
fn describes_clusters_independently_of_step_size() {
    let csv = build_shopper_table(900, 1);
    let [report, stepped_report] = [usize::MAX, 7]
        .map(|max_rows| get_report(&run_clustering(build_labeled_setup(), Some(&csv), max_rows)));
    assert_eq!(json!(report), json!(stepped_report));
    assert_eq!((report.clusters.len(), report.validity.rand_index), (2, Some(1.0)));
    for cluster in report.clusters {
        let [rule] = &cluster.rules[..] else { panic!("{:?}", cluster.rules) };
        assert_eq!(
            (rule.conditions.len(), rule.metrics.precision, rule.metrics.recall),
            (1, Some(1.0), Some(1.0))
        );
        assert_eq!((cluster.fraction, cluster.label.unwrap().1), (0.5, 1.0));
    }
}

#[test]
fn shuffles_file_sorted_by_label_and_assigns_every_row() {
    let csv = build_shopper_table(6000, 3000);
    let runner = run_clustering(build_labeled_setup(), Some(&csv), usize::MAX);
    assert_eq!(get_report(&runner).order, Order::None);
    let mut rows = collect_assignments(&runner, Some(&csv));
    assert_eq!((rows.len(), rows.remove(0)), (6001, ["kind", "cluster"].map(String::from)));
    rows.dedup();
    assert!(rows.len() == 2 && rows[0][1] != rows[1][1], "{rows:?}");
}

/// Asserts that the numbers have no gaps, and that the sizes and outliers are those of the output.
#[track_caller]
fn assert_output_matches_report(runner: &Runner<ClusteringExperiment>, csv: Option<&str>) {
    let (report, rows) = (get_report(runner), collect_assignments(runner, csv).split_off(1));
    let count_rows = |name: &str| rows.iter().filter(|[_, cluster]| cluster == name).count();
    let mut total_count = count_rows("");
    assert_eq!(report.outlier_count, Some(total_count as u64));
    for (cluster, expected_id) in report.clusters.iter().zip(1..) {
        let count = count_rows(&cluster.name);
        assert!(count > 0);
        assert_eq!((cluster.id, cluster.fraction), (expected_id, count as f64 / rows.len() as f64));
        total_count += count;
    }
    assert_eq!(total_count, rows.len());
}

#[test]
fn drifting_stream_has_one_numbering_in_output_curve_and_transitions() {
    let runner = run_clustering(build_transition_setup(5), None, usize::MAX);
    assert_output_matches_report(&runner, None);
    let report = get_report(&runner);
    let last_ids = report.curve.last().unwrap().fractions.iter().map(|&(id, _)| id);
    assert_eq!(Vec::from_iter(last_ids), [1, 2, 3]);
    let [.., merge, disappearance] = &report.transitions[..] else { panic!() };
    assert_eq!(
        (merge.transition.other > Some(3), disappearance.transition.cluster > 3),
        (true, true)
    );
    // The rows of the clusters that ended or moved are in none of the final ones.
    assert!(report.validity.outlier_fraction > Some(0.1));
}

#[test]
fn fixed_count_in_time_order_covers_all_rows() {
    let setup = Setup { clusters: Some(4), ..build_transition_setup(1) };
    let runner = run_clustering(setup, None, usize::MAX);
    assert_output_matches_report(&runner, None);
    let report = get_report(&runner);
    assert!(report.validity.rand_index > Some(0.99));
    let [view] = &report.transitions[..] else { panic!("{:?}", report.transitions) };
    assert!(view.text.ends_with("appeared") && (4000..=5000).contains(&view.transition.row));
}

#[test]
fn measures_each_rule_alone_on_all_rows() {
    let rows: Vec<[f64; 2]> =
        (0..5000).map(|row| [row * 37 % 101, row * 53 % 103].map(f64::from)).collect();
    let csv = format!("x,y\n{}", String::from_iter(rows.iter().map(|[x, y]| format!("{x},{y}\n"))));
    let setup = parse_setup(json!({ "clusters": 3, "file": { "order": "none" } }));
    let runner = run_clustering(setup, Some(&csv), usize::MAX);
    assert_output_matches_report(&runner, Some(&csv));
    let assignments = collect_assignments(&runner, Some(&csv)).split_off(1);
    let satisfies = |row: &[f64; 2], condition: &String| {
        let get_value = |token: &str| token.parse().unwrap_or(row[usize::from(token == "y")]);
        let tokens: Vec<&str> = condition.split(' ').collect();
        tokens.array_windows().step_by(2).all(|[left, operator, right]| match *operator {
            "≤" => get_value(left) <= get_value(right),
            "<" => get_value(left) < get_value(right),
            _ => get_value(left) > get_value(right),
        })
    };
    let clusters = get_report(&runner).clusters;
    assert!(clusters.iter().any(|cluster| cluster.rules.len() > 1));
    for cluster in clusters {
        for rule in cluster.rules {
            let covered = (rows.iter().zip(&assignments))
                .filter(|(row, _)| rule.conditions.iter().all(|x| satisfies(row, x)));
            let correct_count = covered.clone().filter(|(_, [_, x])| *x == cluster.name).count();
            assert_eq!(
                (rule.metrics.row_count, rule.metrics.correct_count),
                (covered.count() as u64, correct_count as u64)
            );
        }
    }
}

#[test]
fn rejects_cluster_count_above_distinct_row_count() {
    let csv = format!("x,y\n{}", "1,a\n2,b\n3,b\n".repeat(20));
    let run = |count| {
        run_clustering(Setup { clusters: Some(count), ..Setup::default() }, Some(&csv), usize::MAX)
    };
    assert_eq!(get_report(&run(3)).clusters.len(), 3);
    assert!(run(4).get_error().unwrap().to_string().contains("from 3 distinct rows"));
}

#[test]
fn rejects_too_few_rows() {
    let runner = run_clustering(Setup::default(), Some(&build_shopper_table(4, 1)), usize::MAX);
    let error = runner.get_error().unwrap();
    assert_eq!(error.get_kind(), ErrorKind::InsufficientData);
    assert!(error.to_string().contains("too few"));
}

#[test]
fn cluster_detector_raises_alarm_in_classification_run() {
    let report = build_report(&finish_run(Runner::new(build_transition_setup(1), None).unwrap()));
    let metrics = &report.learners[0].detectors[0];
    assert_eq!((metrics.detected_count, metrics.false_alarm_count), (1, 0));
}

//! Data checks: identifiers, leakage, sorting, rare classes, and the preview's defaults.

use super::support::*;
use crate::input::ColumnType;
use crate::preprocessing::warning::WarningKind;
use crate::preprocessing::{ColumnRole, Order, build_preview};

fn flip_coin(row_index: usize) -> u64 {
    hash_index(row_index, 1, 2)
}

/// Returns a file with the column `name` under test, a column of noise, and the label.
fn build_candidate_table(
    name: &str,
    row_count: usize,
    format_cell: impl Fn(usize) -> String,
    compute_class: impl Fn(usize) -> u64,
) -> String {
    build_table(&format!("{name},noise,y"), row_count, |row_index| {
        format!(
            "{},{},{}",
            format_cell(row_index),
            hash_index(row_index, 2, 5),
            compute_class(row_index)
        )
    })
}

#[test]
fn excludes_email_addresses_and_warns_of_high_cardinality() {
    let count_warnings = |format_value: fn(usize) -> String| {
        let loaded = read_file(build_candidate_table(
            "who",
            1200,
            |row_index| format_value(row_index % 300),
            flip_coin,
        ));
        [WarningKind::Id, WarningKind::ManyValues].map(|kind| loaded.find_warnings(kind).len())
    };
    assert_eq!(count_warnings(|person| format!("p{person}@example.org")), [1, 0]);
    assert_eq!(count_warnings(|town| format!("town {town}")), [0, 1]);
}

#[test]
fn excludes_identifiers_unless_kept() {
    let identifiers: [(&str, &dyn Fn(usize) -> String); 5] = [
        ("n", &|row_index| (row_index + 1).to_string()),
        ("shuffled", &|row_index| (1000 + row_index * 77 % 200).to_string()),
        ("customerID", &|row_index| hash_index(row_index, 3, 1 << 30).to_string()),
        ("order_no", &|row_index| (row_index * 50).to_string()),
        ("ref", &|row_index| format!("A-{row_index}")),
    ];
    for (name, format_id) in identifiers {
        let file = build_candidate_table(name, 200, format_id, flip_coin);
        let loaded = read_file(&file);
        assert_eq!(loaded.get_feature_names(), ["noise"]);
        assert_eq!(
            read_with_remedy(file, &loaded.find_warnings(WarningKind::Id)[0], 0)
                .get_feature_names(),
            [name, "noise"]
        );
    }
}

#[test]
fn keeps_measurements() {
    let measurements: [(&str, &dyn Fn(usize) -> String); 6] = [
        ("income", &|row_index| hash_index(row_index, 3, 1 << 30).to_string()),
        ("sorted_income", &|row_index| (row_index * row_index + 7 * row_index).to_string()),
        ("paid", &|row_index| format!("{row_index}.5")),
        ("year", &|row_index| (1800 + row_index).to_string()),
        ("store_id", &|row_index| hash_index(row_index, 3, 9).to_string()),
        ("constant", &|_| "1".into()),
    ];
    for (name, format_measurement) in measurements {
        assert_eq!(
            read_file(build_candidate_table(name, 200, format_measurement, flip_coin))
                .get_feature_names(),
            [name, "noise"]
        );
    }
}

#[test]
fn excludes_copy_of_label() {
    let file = build_candidate_table(
        "x",
        100,
        |row_index| ["stay", "go"][flip_coin(row_index) as usize].into(),
        flip_coin,
    );
    let loaded = read_file(&file);
    assert_eq!(loaded.get_feature_names(), ["noise"]);
    let kept = read_with_remedy(file, &loaded.find_warnings(WarningKind::Leak)[0], 0);
    assert_eq!(
        (kept.get_feature_names().len(), kept.find_warned_columns(WarningKind::Leak)),
        (2, vec!["x".into()])
    );
}

#[test]
fn keeps_predictive_column_with_leak_warning() {
    let rare = |row_index| u64::from(hash_index(row_index, 1, 20) == 0);
    let files = [
        build_candidate_table(
            "x",
            1000,
            |row_index| format!("v{}", flip_coin(row_index) ^ u64::from(row_index % 50 == 0)),
            flip_coin,
        ),
        build_candidate_table(
            "x",
            1000,
            |row_index| (flip_coin(row_index) * 1000 + hash_index(row_index, 3, 1010)).to_string(),
            flip_coin,
        ),
        build_candidate_table(
            "x",
            1000,
            |row_index| format!("why{}", row_index % 300).repeat(flip_coin(row_index) as usize),
            flip_coin,
        ),
        build_candidate_table(
            "x",
            2000,
            |row_index| (rare(row_index) * u64::from(row_index % 5 == 0)).to_string(),
            rare,
        ),
    ];
    for file in files {
        let loaded = read_file(&file);
        assert_eq!(loaded.get_feature_names(), ["x", "noise"]);
        assert_eq!(loaded.find_warned_columns(WarningKind::Leak), ["x"]);
        loaded.assert_warning(WarningKind::Leak, "Was this known before the label?");
        assert_eq!(
            read_with_remedy(file, &loaded.find_warnings(WarningKind::Leak)[0], 0)
                .get_feature_names(),
            ["noise"]
        );
    }
}

#[test]
fn reports_no_leak_for_legitimate_columns() {
    let files = [
        build_candidate_table(
            "x",
            1000,
            |row_index| (flip_coin(row_index) * 50 + hash_index(row_index, 3, 100)).to_string(),
            flip_coin,
        ),
        build_candidate_table(
            "x",
            1000,
            |row_index| format!("v{}", hash_index(row_index, 3, 2000)),
            flip_coin,
        ),
        build_candidate_table(
            "x",
            1000,
            |row_index| format!("{}.5", hash_index(row_index, 3, 1 << 20)),
            |row_index| row_index as u64 % 2,
        ),
        build_candidate_table(
            "x",
            1000,
            |row_index| format!("{}.5", hash_index(row_index, 3, 1 << 20)),
            |row_index| hash_index(row_index, 1, 100),
        ),
        build_candidate_table(
            "x",
            1000,
            |row_index| format!("v{}", hash_index(row_index, 3, 300)),
            |row_index| u64::from(row_index % 250 == 9),
        ),
        build_candidate_table("x", 8, |row_index| flip_coin(row_index).to_string(), flip_coin),
    ];
    for file in files {
        assert_eq!(read_file(file).find_warnings(WarningKind::Leak), []);
    }
}

#[test]
fn detects_file_sorted_by_label() {
    // The head has only one class, so only a sample of the whole file reveals the copy.
    let class = |row_index| u64::from(row_index >= 21_000);
    let file =
        build_candidate_table("x", 24_000, |row_index| format!("v{}", class(row_index)), class);
    let sorted = read_file(&file);
    assert_eq!(
        (sorted.stream.get_order(), sorted.get_feature_names()),
        (Order::None, vec!["noise"])
    );
    assert_eq!((sorted.block.len(), sorted.find_warnings(WarningKind::Sorted).len()), (24_000, 1));
    let time_ordered = read_with_remedy(&file, &sorted.find_warnings(WarningKind::Sorted)[0], 0);
    assert_eq!(
        (time_ordered.stream.get_order(), time_ordered.find_warnings(WarningKind::Sorted)),
        (Order::Time, vec![])
    );
    assert!(sorted.stream.needs_shuffle() && !time_ordered.stream.needs_shuffle());
    assert!(!read_file(file + "v0,1,0\n").stream.needs_shuffle());
    assert!(!read_file("x,y\n1,a\n5,a\n2,b\n").stream.needs_shuffle());
}

#[test]
fn suggests_cuts_for_continuous_label() {
    let file = build_table("kind,price", 400, |row_index| {
        format!("k{},{}.37", row_index % 3, row_index * 77 % 400)
    });
    assert_error(&file, "{}", "--cut 200");
    let warning =
        &build_preview(create_source(&file), &parse_setup(r#"{"target": "price"}"#), None)
            .unwrap()
            .warnings[0];
    let flags: Vec<&str> = warning.remedies.iter().map(|remedy| &*remedy.flag).collect();
    assert_eq!(flags, ["--cut 200", "--cut 100 --cut 200 --cut 300", "--target kind"]);
    assert_eq!(read_with_remedy(&file, warning, 1).schema.get_class_names().len(), 4);
    let cut = read_with_setup("x,y\n1,10\n2,10.5\n3,\n4,99\n", r#"{"cuts": [20, 10]}"#);
    assert_eq!(cut.format_labels(), ["up to 10", "over 10 up to 20", "", "over 20"]);
}

#[test]
fn warns_of_insufficient_data_and_rare_class() {
    read_file(build_candidate_table("x", 500, |_| "1".into(), |_| 0))
        .assert_warning(WarningKind::LittleToLearn, "the same");
    read_file(build_candidate_table("x", 10, |_| "1".into(), flip_coin))
        .assert_warning(WarningKind::LittleToLearn, "(10)");
    let rare = build_candidate_table(
        "x",
        1000,
        |_| "1".into(),
        |row_index| u64::from(row_index % 250 == 9),
    );
    read_file(&rare).assert_warning(WarningKind::RareClass, "\"1\" has only 0.4%");
    assert_eq!(preview_file(rare).rare_class.as_deref(), Some("1"));
}

#[test]
fn preview_describes_columns_and_classes() {
    let file = build_table("id,Machine failure,heat,kind", 200, |row_index| {
        let heat = if row_index % 4 == 1 { "?".into() } else { format!("{}.5", row_index % 9) };
        format!(
            "{row_index},{},{heat},k{}",
            u8::from(row_index % 4 == 0),
            hash_index(row_index, 0, 3)
        )
    });
    let preview = preview_file(file);
    let roles: Vec<ColumnRole> = preview.columns.iter().map(|column| column.role).collect();
    assert_eq!(
        roles,
        [ColumnRole::Ignored, ColumnRole::Target, ColumnRole::Feature, ColumnRole::Feature]
    );
    let heat = &preview.columns[2];
    assert_eq!((heat.column_type, heat.missing_fraction), (ColumnType::Numeric, 0.25));
    assert_eq!(heat.examples, ["0.5", "2.5", "3.5", "4.5"]);
    assert_eq!((&*preview.classes[0].name, preview.classes[0].fraction), ("1", 0.25));
    assert_eq!((preview.order, preview.estimated_row_count), (Order::None, Some(200)));
}

#[test]
fn preview_counts_classes_beyond_sample() {
    // 5% of the first 20,000 rows are positive and 25% of the next 10,000, which is 3,500 rows.
    let class = |index: usize| u64::from(index % if index < 20_000 { 20 } else { 4 } == 1);
    let preview = preview_file(build_candidate_table("x", 30_000, |_| "1".into(), class));
    assert_eq!((preview.estimated_row_count, preview.is_row_count_exact), (Some(30_000), true));
    assert_eq!(preview.classes[1].fraction, 3500.0 / 30_000.0);
    assert!(preview.warnings.iter().any(|warning| warning.message.contains("11.7% of the rows,")));
}

#[test]
fn clustering_requires_no_label() {
    let file = "a,b,c\n1,2,u\n3,4,v\n";
    let unlabeled = read_with_setup(file, r#"{"unlabelled": true}"#);
    assert_eq!((unlabeled.get_feature_names().len(), unlabeled.schema.target.is_none()), (3, true));
    assert_eq!(
        read_with_setup(file, r#"{"unlabelled": true, "target": "c"}"#).format_labels(),
        ["u", "v"]
    );
}

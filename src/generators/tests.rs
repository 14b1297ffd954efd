use super::*;
use crate::data::{Block, Class, FeatureKind, RowStream, Schema};
use crate::settings::{ComponentConfig, ComponentSpec, SettingDomain, SettingValue, SettingValues};
use std::collections::BTreeSet;
use std::ops::Range;

/// The row count of a test that estimates a fraction, whose standard error is then at most 0.005.
const SAMPLE_SIZE: usize = 10_000;

/// Three standard errors at [`SAMPLE_SIZE`].
const FRACTION_TOLERANCE: f64 = 0.015;

fn generate_rows(setup: &StreamSetup, max_row_count: usize) -> (Schema, Block) {
    let (mut schema, mut stream) = SyntheticStream::from_setup(setup).unwrap();
    let mut block = Block::new(schema.features.len());
    stream.read_rows(&mut schema, &mut block, max_row_count).unwrap();
    (schema, block)
}

fn build_stationary_setup(generator: &str) -> StreamSetup {
    StreamSetup { generator: generator.parse().unwrap(), ..StreamSetup::default() }
}

/// Each of `drifts` is a row, a width and settings in the form `name=value,name=value`.
fn build_drifting_setup(generator: &str, drifts: &[(u64, u64, &str)]) -> StreamSetup {
    let drifts = drifts.iter().map(|&(row, width, settings_text)| {
        let config: ComponentConfig = format!(":{settings_text}").parse().unwrap();
        DriftConfig { row, width, settings: config.settings }
    });
    StreamSetup { drifts: drifts.collect(), ..build_stationary_setup(generator) }
}

/// Returns each setting alone at its minimum and at its maximum, then all minima and all maxima.
fn list_boundary_settings(spec: &ComponentSpec) -> Vec<SettingValues> {
    let (mut minima, mut maxima) = (SettingValues::new(), SettingValues::new());
    for setting in spec.settings {
        let [min, max] = match setting.domain {
            SettingDomain::Integer { min, max } | SettingDomain::Float { min, max } => {
                [min, max].map(SettingValue::Number)
            }
            SettingDomain::Boolean => [false, true].map(SettingValue::Boolean),
        };
        minima.insert(setting.name.into(), min);
        maxima.insert(setting.name.into(), max);
    }
    let entries = minima.clone().into_iter().chain(maxima.clone());
    entries.map(|entry| SettingValues::from([entry])).chain([minima, maxima]).collect()
}

/// Returns the fraction of the rows in `row_range` that satisfy `predicate`.
fn compute_fraction(
    block: &Block,
    row_range: Range<usize>,
    predicate: impl Fn(&[f64], Class) -> bool,
) -> f64 {
    let mut match_count = 0;
    let rows = block.as_rows().slice(row_range);
    rows.for_each(|row, label| match_count += u32::from(predicate(row, label.unwrap())));
    f64::from(match_count) / rows.len() as f64
}

/// Returns the fraction of the first [`SAMPLE_SIZE`] rows of `setup` that have `class`.
fn estimate_class_fraction(setup: &StreamSetup, class: Class) -> f64 {
    let (_, block) = generate_rows(setup, SAMPLE_SIZE);
    compute_fraction(&block, 0..SAMPLE_SIZE, |_, label| label == class)
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "expected {expected} ± {tolerance}, got {actual}"
    );
}

#[test]
fn rows_depend_on_seed_but_not_on_block_size() {
    for sample in list_sample_streams() {
        let mut setup = StreamSetup { row_count: 300, ..sample.setup };
        for (drift_number, drift) in (1..).zip(&mut setup.drifts) {
            drift.row = 50 * drift_number;
            drift.width = 10;
        }
        let (mut schema, mut stream) = SyntheticStream::from_setup(&setup).unwrap();
        let mut actual = Block::new(schema.features.len());
        while stream.get_progress() < Some(1.0) {
            stream.read_rows(&mut schema, &mut actual, 97).unwrap();
        }
        let (_, expected) = generate_rows(&setup, 1000);
        assert_eq!(actual.columns, expected.columns, "{}", sample.id);
        assert_eq!(actual.labels, expected.labels, "{}", sample.id);

        let (_, reseeded) = generate_rows(&StreamSetup { seed: 2, ..setup }, 300);
        assert_ne!(reseeded.columns, expected.columns, "{}", sample.id);
    }
}

#[test]
fn rows_conform_to_schema_at_setting_boundaries() {
    for spec in AnyGenerator::SPECS {
        for settings in list_boundary_settings(spec) {
            let mut setup = build_drifting_setup(spec.id, &[(10, 0, "")]);
            setup.label_noise = 0.5;
            setup.generator.settings = settings;
            let (schema, block) = generate_rows(&setup, 20);
            for (feature, column) in schema.features.iter().zip(&block.columns) {
                let code_range = 1.0..feature.categories.get_names().len() as f64;
                let is_valid = |value: &f64| match feature.kind {
                    FeatureKind::Numeric => value.is_finite(),
                    FeatureKind::Nominal => code_range.contains(value),
                };
                assert!(column.iter().all(is_valid), "{}", setup.generator);
            }
            let class_count = schema.get_class_names().len();
            assert!(block.labels.iter().all(|label| usize::from(label.unwrap()) < class_count));
        }
    }
}

#[test]
fn class_fractions_match_analytic_values() {
    for (generator, expected) in [
        ("sea:balance=false,noise=0", 0.32),
        ("sea:balance=false,noise=0,function=4", 0.45125),
        ("stagger:balance=false", 8.0 / 9.0),
        ("stagger:balance=false,function=2", 4.0 / 9.0),
        ("stagger:balance=false,function=3", 1.0 / 3.0),
        ("agrawal", 41.0 / 61.0),
        ("agrawal:function=2", 5.0 / 13.0),
        ("agrawal:function=3", (20.0 * 0.4 + 41.0 * 0.6) / 61.0),
        ("agrawal:function=5", 0.4),
        ("sine", 1.0 - 1.0_f64.cos()),
        ("sine:function=4", 0.5 - 0.2 / std::f64::consts::PI),
        ("hyperplane", 0.5),
        ("led", 0.1),
    ] {
        let actual = estimate_class_fraction(&build_stationary_setup(generator), 0);
        assert_near(actual, expected, FRACTION_TOLERANCE);
    }
}

#[test]
fn balanced_labels_are_uniform_and_serially_independent() {
    let setup = build_stationary_setup("stagger");
    assert_near(estimate_class_fraction(&setup, 1), 0.5, FRACTION_TOLERANCE);

    let (_, block) = generate_rows(&setup, SAMPLE_SIZE);
    let repeat_count = block.labels.array_windows().filter(|[label, next]| label == next).count();
    assert_near(repeat_count as f64 / SAMPLE_SIZE as f64, 0.5, FRACTION_TOLERANCE);
}

#[test]
fn gradual_drift_follows_sigmoid() {
    let (_, block) = generate_rows(&build_drifting_setup("sine", &[(20_000, 10_000, "")]), 40_000);
    let matches_new_concept = |row: &[f64], class| (row[1] < row[0].sin()) == (class == 1);
    for (row_index, expected) in
        [(1000, 0.0), (15_000, 0.119), (20_000, 0.5), (25_000, 0.881), (39_000, 1.0)]
    {
        let row_range = row_index - 500..row_index + 500;
        assert_near(compute_fraction(&block, row_range, matches_new_concept), expected, 0.04);
    }
}

#[test]
fn abrupt_drifts_keep_other_settings_and_wrap_to_first_concept() {
    let drifts = [(1000, 0, "function=3"), (2000, 0, ""), (3000, 0, "")];
    let (_, block) = generate_rows(&build_drifting_setup("sea:noise=0", &drifts), 4000);
    for (start, threshold) in [(0, 8.0), (1000, 7.0), (2000, 9.5), (3000, 8.0)] {
        let matches_concept = |row: &[f64], class| (row[0] + row[1] > threshold) == (class == 1);
        assert_eq!(compute_fraction(&block, start..start + 1000, matches_concept), 1.0);
    }
}

#[test]
fn description_changes_at_drift_row() {
    let setup = build_drifting_setup("stagger", &[(100, 0, "function=3")]);
    let (mut schema, mut stream) = SyntheticStream::from_setup(&setup).unwrap();
    assert_eq!(stream.describe_concept()[0], "IF size is small AND color is red THEN true");
    stream.read_rows(&mut schema, &mut Block::new(3), 100).unwrap();
    assert_eq!(stream.describe_concept()[0], "IF size is medium or large THEN true");
}

#[test]
fn descriptions_match_expected_text() {
    let describe_concept = |generator| {
        let (_, stream) = SyntheticStream::from_setup(&build_stationary_setup(generator)).unwrap();
        stream.describe_concept()
    };
    assert_eq!(describe_concept("sea"), ["IF x1 + x2 ≤ 8 THEN low", "OTHERWISE high"]);
    assert_eq!(
        describe_concept("sine:function=2"),
        ["IF x2 < sin(x1) THEN negative", "OTHERWISE positive"]
    );
    assert_eq!(
        describe_concept("machines")[1..],
        [
            "IF Coolant (°C) > 38 THEN failure (92% of the time)",
            "OTHERWISE fine (99.8% of the time)"
        ]
    );
    assert_eq!(describe_concept("groups:step=1"), ["4 groups", "mode 4 appears"]);

    let tree_rules = describe_concept("random-tree:depth=2,nominal=0,numeric=1");
    assert_eq!(tree_rules.len(), 4);
    assert!(tree_rules[1].starts_with("IF numeric1 < 0."), "{tree_rules:?}");
    assert!(tree_rules[1].contains(" AND numeric1 ≥ 0."), "{tree_rules:?}");
    assert!(describe_concept("random-tree").is_empty());
}

#[test]
fn label_noise_flips_configured_fraction() {
    let setup = StreamSetup { label_noise: 0.2, ..build_stationary_setup("stagger:function=3") };
    let (_, block) = generate_rows(&setup, SAMPLE_SIZE);
    let is_flipped = |row: &[f64], class| (row[0] > 1.0) != (class == 1);
    assert_near(compute_fraction(&block, 0..SAMPLE_SIZE, is_flipped), 0.2, FRACTION_TOLERANCE);
}

#[test]
fn last_class_has_configured_minority_fraction() {
    let setup =
        StreamSetup { minority_fraction: Some(0.03), ..build_stationary_setup("random-tree") };
    assert_near(estimate_class_fraction(&setup, 3), 0.03, 0.006);
}

#[test]
fn mixture_transitions_change_class_count() {
    let (_, block) = generate_rows(&StreamSetup::from_name("groups").unwrap(), 60_000);
    // Each transition is complete in the second half of its 10,000 rows.
    let class_counts = block
        .labels
        .chunks(10_000)
        .map(|labels| labels[5000..].iter().collect::<BTreeSet<_>>().len());
    assert_eq!(class_counts.collect::<Vec<_>>(), [3, 4, 5, 5, 4, 3]);
}

#[test]
fn invalid_setup_error_states_cause() {
    let single_class_setup = build_stationary_setup("rbf:centroids=1");
    for (setup, expected) in [
        (StreamSetup { row_count: 0, ..StreamSetup::default() }, "from 1 to"),
        (StreamSetup { label_noise: f64::NAN, ..StreamSetup::default() }, "label noise"),
        (StreamSetup { minority_fraction: Some(1.0), ..StreamSetup::default() }, "below 1"),
        (StreamSetup { minority_fraction: Some(0.1), ..single_class_setup }, "cannot be set"),
        (build_drifting_setup("sea", &[(9, 0, ""), (5, 0, "")]), "must come later"),
        (build_drifting_setup("sea", &[(9, 0, ""); 33]), "at most 32"),
        (build_drifting_setup("sea", &[(9, u64::MAX, "")]), "row and width"),
        (build_drifting_setup("sea", &[(9, 0, "function=5")]), "from 1 to 4"),
        (build_drifting_setup("random-tree", &[(9, 0, "values=3")]), "changes the columns"),
    ] {
        let error = SyntheticStream::from_setup(&setup).err().unwrap();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn unknown_stream_error_lists_sample_and_generator_ids() {
    let message = StreamSetup::from_name("see").unwrap_err().to_string();
    assert!(message.contains("sea_drift") && message.contains("random-tree"), "{message}");
}

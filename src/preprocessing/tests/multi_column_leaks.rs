//! Leaks across several columns, and legitimate predictors that resemble them.

use super::support::{read_file, read_with_remedy, read_with_setup};
use crate::data::SeededRng;
use crate::input::MONTH_NAMES;
use crate::preprocessing::Warning;
use crate::preprocessing::warning::WarningKind;
use chrono::{Datelike, NaiveDate, TimeDelta};
use rand::{RngExt, SeedableRng};

/// Returns a CSV file with a noise column, followed by the cells of `generate_row`.
fn generate_table(header: &str, mut generate_row: impl FnMut(&mut SeededRng) -> String) -> String {
    let mut rng = SeededRng::seed_from_u64(1);
    let rows =
        (0..3_000).map(|_| format!("{},{}\n", rng.random_range(0..90), generate_row(&mut rng)));
    format!("noise,{header}\n{}", rows.collect::<String>())
}

fn generate_date(rng: &mut SeededRng) -> NaiveDate {
    NaiveDate::from_ymd_opt(2020, 1, 1).unwrap() + TimeDelta::days(rng.random_range(0..730))
}

#[track_caller]
fn expect_leak(file: &str, setup_json: &str, expected_prefix: &str) -> Warning {
    let mut warnings = read_with_setup(file, setup_json).find_warnings(WarningKind::Leak);
    assert!(
        warnings.len() == 1 && warnings[0].message.starts_with(expected_prefix),
        "{warnings:#?}"
    );
    warnings.remove(0)
}

#[track_caller]
fn assert_no_leak(file: &str) {
    assert_eq!(read_file(file).find_warnings(WarningKind::Leak), []);
}

#[test]
fn detects_date_part_against_month_name_and_applies_remedies() {
    let file = generate_table("arrival_month,status_date,is_canceled", |rng| {
        let (arrival, is_canceled) = (generate_date(rng), rng.random_bool(0.4));
        let offset = if is_canceled { -rng.random_range(0..150) } else { rng.random_range(1..8) };
        let month = MONTH_NAMES[arrival.month0() as usize];
        format!("{month},{},{is_canceled}", arrival + TimeDelta::days(offset))
    });
    let warning =
        expect_leak(&file, "{}", r#""status_date" and "arrival_month" together identify"#);
    let flags: Vec<&str> = warning.remedies.iter().map(|remedy| &*remedy.flag).collect();
    assert_eq!(flags, ["--ignore status_date", "--ignore arrival_month", "--keep status_date"]);
    assert!(read_file(&file).get_feature_names().contains(&"status_date (month)"));
    for remedy_index in 0..flags.len() {
        assert_eq!(
            read_with_remedy(&file, &warning, remedy_index).find_warnings(WarningKind::Leak),
            []
        );
    }
}

#[test]
fn detects_date_difference() {
    let file = generate_table("ordered,delivered,is_late", |rng| {
        let (ordered, day_count) = (generate_date(rng), rng.random_range(0..20));
        format!("{ordered},{},{}", ordered + TimeDelta::days(day_count), day_count > 14)
    });
    expect_leak(&file, "{}", r#""delivered" and "ordered" together determine"#);
}

#[test]
fn detects_equality_of_many_categories() {
    let file = generate_table("billed,shipped,is_fraud", |rng| {
        let (city, is_fraud) = (rng.random_range(0..100), rng.random_bool(0.2));
        let offset = if is_fraud { rng.random_range(1..100) } else { 0 };
        format!("city{city},city{},{is_fraud}", (city + offset) % 100)
    });
    expect_leak(&file, "{}", r#""shipped" and "billed" together determine"#);
}

#[test]
fn detects_sum_with_and_without_excluded_column() {
    let file = generate_table("total,injured,unhurt,dead,is_fatal", |rng| {
        let [injured, unhurt] = [(); 2].map(|()| rng.random_range(0..9));
        let dead = if rng.random_bool(0.1) { rng.random_range(1..4) } else { 0 };
        format!("{},{injured},{unhurt},{dead},{}", injured + unhurt + dead, dead > 0)
    });
    let names = r#""total", "injured" and "unhurt" together"#;
    expect_leak(&file, r#"{"ignore": ["dead"]}"#, &format!(r#"{names} reconstruct "dead""#));
    // As text, the excluded column is no regression target.
    let file = file.replace(",0,false", ",none,false");
    expect_leak(&file, r#"{"ignore": ["dead"]}"#, &format!("{names} determine"));
}

#[test]
fn detects_weighted_sum_that_equals_numeric_label() {
    let file = generate_table("net,tax,discount,total", |rng| {
        let [net, tax, discount] = [(); 3].map(|()| rng.random_range(0..100));
        format!("{net},{tax},{discount},{}", 3 * net + 2 * tax - 2 * discount)
    });
    let expected_prefix = r#""net", "tax" and "discount" together reconstruct "total""#;
    expect_leak(&file, r#"{"cuts": [150]}"#, expected_prefix);
}

#[test]
fn keep_silences_single_column_suspect() {
    let file = generate_table("x,label", |rng| {
        let x = rng.random_range(0..100);
        format!("{x},{}", x > 50)
    });
    let warning = expect_leak(&file, "{}", r#""x" all but settles"#);
    assert_eq!(read_with_remedy(&file, &warning, 1).find_warnings(WarningKind::Leak), []);
}

#[test]
fn accepts_strong_noisy_predictors() {
    assert_no_leak(&generate_table("x,y,label", |rng| {
        let [x, y] = [(); 2].map(|()| rng.random_range(0..100));
        format!("{x},{y},{}", x - y + rng.random_range(-15..=15) > 0)
    }));
}

#[test]
fn accepts_columns_that_memorize_entities() {
    let file = generate_table("user,city,job,label", |rng| {
        let user = rng.random_range(0..100);
        let mut user_rng = SeededRng::seed_from_u64(user);
        let [city, job] = [(); 2].map(|()| user_rng.random_range(0..30));
        format!("user{user},city{city},job{job},{}", user_rng.random_bool(0.4))
    });
    for setup_json in [r#"{"ignore": ["user"]}"#, r#"{"ignore": ["user", "noise"]}"#] {
        assert_eq!(read_with_setup(&file, setup_json).find_warnings(WarningKind::Leak), []);
    }
}

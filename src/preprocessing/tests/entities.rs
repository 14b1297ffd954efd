//! The columns that identify people or other entities, and those that only resemble them.

use super::support::*;
use crate::preprocessing::warning::WarningKind;

type FormatValue = fn(usize) -> String;

/// Returns a file in which the column `name` has 150 values with four rows each.
fn build_entity_table(name: &str, format_value: FormatValue) -> String {
    build_table(&format!("{name},x,y"), 600, |index| {
        let value = format_value(index % 150);
        format!("{value},{},{}", hash_index(index, 1, 9), hash_index(index, 2, 2))
    })
}

fn format_word(number: usize) -> String {
    let syllables = ["ba", "ke", "li", "mo", "nu", "pa", "re", "si", "to", "vu", "wa", "xe", "zo"];
    format!("T{}{}", syllables[number % 13], syllables[number / 13])
}

fn format_two_words(number: usize) -> String {
    format!("{} {}", format_word(number), format_word(150 - number))
}

#[test]
fn detects_entity_columns() {
    let columns: [(&str, FormatValue); 11] = [
        ("customer_id", |number| (100_000 + number).to_string()),
        ("KUNDENNUMMER", |number| (number * 977).to_string()),
        ("Número de cuenta", |number| (number * 977).to_string()),
        ("subject", |number| (number % 30).to_string()),
        ("device", |number| format!("D-{number}")),
        ("loan_id", |number| (number * 977).to_string()),
        ("c1", |number| format!("SN{}", 204_817 + number * 31)),
        ("patient", format_two_words),
        ("c2", |number| format!("{} {}", ["Anna", "Juan", "Zed"][number % 3], format_word(number))),
        ("c3", |number| format!("(555) 010-{number:04}")),
        ("mobile", |number| (7_700_900_000 + number as u64).to_string()),
    ];
    for (name, format_value) in columns {
        let file = build_entity_table(name, format_value);
        let loaded = read_file(&file);
        assert_eq!(loaded.stream.get_resolved_setup().group.as_deref(), Some(name));
        assert_eq!(loaded.get_feature_names(), ["x"]);
        let keys = loaded.stream.get_entity_keys();
        assert!(keys.len() == 600 && keys[0] == keys[150] && keys[0] != keys[1], "{name}");
        let kept = read_with_remedy(&file, &loaded.find_warnings(WarningKind::Id)[0], 0);
        assert_eq!(
            (kept.get_feature_names().len(), kept.stream.get_resolved_setup().group.as_deref()),
            (2, None)
        );
    }
}

#[test]
fn keeps_categories_and_measurements() {
    let columns: [(&str, FormatValue); 13] = [
        ("PULocationID", |number| number.to_string()),
        ("product_id", |number| format!("P{}", 100_000 + number)),
        ("OriginAirportID", |number| (10_000 + number).to_string()),
        ("postcode", |number| format!("{:05}", number * 61)),
        ("town", format_two_words),
        ("device", |number| format!("{} {number}", format_word(number))),
        ("subject", format_word),
        ("machine_id", |number| (number % 5).to_string()),
        ("engine", |number| (900 + number * 17).to_string()),
        ("num_employee", |number| (number * number).to_string()),
        ("customer_age", |number| number.to_string()),
        ("amount_paid", |number| (number * 977).to_string()),
        ("phone_minutes", |number| number.to_string()),
    ];
    for (name, format_value) in columns {
        let loaded = read_file(build_entity_table(name, format_value));
        assert_eq!(loaded.get_feature_names(), [name, "x"]);
        assert!(loaded.stream.get_entity_keys().is_empty(), "{name}");
    }
}

#[test]
fn excludes_unique_numbers_surnames_and_sparse_addresses() {
    let header = "CUSTOMERID,Rechnungsnummer,Surname,notes,x,y";
    let loaded = read_file(build_table(header, 300, |index| {
        let (number, surname) = (10_000_000 + index * 7919, format_word(index % 40));
        let address = if index % 5 == 0 { format!("p{index}@example.org") } else { String::new() };
        format!("{number},{number},{surname},{address},{},{}", index % 7, index % 2)
    }));
    assert_eq!(
        (loaded.get_feature_names(), loaded.stream.get_resolved_setup().group.as_deref()),
        (vec!["x"], None)
    );
}

#[test]
fn ignored_column_still_groups_rows() {
    let file = build_entity_table("user_id", |number| number.to_string());
    let loaded = read_with_setup(file, r#"{"ignore": ["user_id"]}"#);
    assert_eq!(loaded.stream.get_resolved_setup().group.as_deref(), Some("user_id"));
}

#[test]
fn group_option_gives_fnv_keys() {
    let file = "x,y,site\n1,u,a\n2,v,\n3,u, A\n";
    let loaded = read_with_setup(file, r#"{"group": "site"}"#);
    assert_eq!(loaded.get_feature_names(), ["x"]);
    // The published FNV-1a test vector for "a".
    assert_eq!(loaded.stream.get_entity_keys(), [0xAF63_DC4C_8601_EC8C, 0, 0xAF63_DC4C_8601_EC8C]);
    assert_error(file, r#"{"group": "y", "target": "y"}"#, "both the label and the group");
}

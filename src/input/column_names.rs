//! Deduplicates, matches and tokenizes column names.

use crate::data::Dictionary;
use std::collections::BTreeSet;

/// Returns distinct names: an empty name becomes `column N`, and a repeat gets the suffix ` (N)`.
///
/// A generated name never equals another of `names`.
pub fn deduplicate_names(names: &[String]) -> Vec<String> {
    let original_names: BTreeSet<&String> = names.iter().collect();
    let mut assigned_names = BTreeSet::new();
    let assign_name = |(column_index, name): (usize, &String)| {
        let base =
            if name.is_empty() { format!("column {}", column_index + 1) } else { name.clone() };
        let mut candidate = base.clone();
        let mut suffix_number = 1;
        while assigned_names.contains(&candidate)
            || (candidate != *name && original_names.contains(&candidate))
        {
            suffix_number += 1;
            candidate = format!("{base} ({suffix_number})");
        }
        assigned_names.insert(candidate.clone());
        candidate
    };
    names.iter().enumerate().map(assign_name).collect()
}

/// Returns the index of `name` in `names`, or else of the only name that differs from it in case
/// and punctuation alone. `Monthly Charges` thus matches `monthly_charges`.
pub fn find_name_index(names: &[String], name: &str) -> Option<usize> {
    let normalize_name =
        |name: &str| Dictionary::normalize_key(name).replace([' ', '_', '-', '.'], "");
    names.iter().position(|candidate| candidate == name).or_else(|| {
        let key = normalize_name(name);
        let mut matches = (0..names.len()).filter(|&index| normalize_name(&names[index]) == key);
        matches.next().filter(|_| matches.next().is_none())
    })
}

/// Splits `name` into lowercase tokens, at punctuation and at `camelCase` boundaries.
pub fn tokenize_name(name: &str) -> Vec<String> {
    let mut spaced_name = String::new();
    for character in name.chars() {
        if character.is_uppercase() && spaced_name.ends_with(char::is_lowercase) {
            spaced_name.push(' ');
        }
        spaced_name.push(if character.is_alphanumeric() { character } else { ' ' });
    }
    spaced_name.split_whitespace().map(str::to_lowercase).collect()
}

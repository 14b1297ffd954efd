//! Compares the classes of a resumed file with those of the saved run.

use super::warning::{Warning, WarningKind};
use crate::data::Target;
use crate::formatting::{format_name_list, quote_text};

/// The spellings of the two values of a Boolean label.
const BOOLEAN_SYNONYMS: [&[&str]; 2] = [
    &["1", "yes", "y", "true", "t", "positive", "pos", "ja", "oui", "si", "sí", "sim", "wahr"],
    &["0", "-1", "no", "n", "false", "f", "negative", "neg", "nein", "non", "não", "falsch"],
];

/// With fewer labeled rows, a saved class can be absent by chance.
const MIN_ROWS_FOR_ABSENCE: u64 = 100;

/// Returns a blocking warning if the file has other names for the saved classes.
///
/// The first `saved_class_count` classes of `target` are saved. `class_counts` are the file's.
pub fn check_renamed_classes(
    target: &Target,
    saved_class_count: usize,
    class_counts: &[u64],
) -> Option<Warning> {
    let names = target.classes.get_names();
    let (saved_names, new_names) = names.split_at_checked(saved_class_count)?;
    if saved_names.is_empty() || new_names.is_empty() {
        return None;
    }
    let select_names = |names: &[String], is_present: bool| -> Vec<String> {
        let counted_names = names.iter().zip(class_counts);
        let selected = counted_names.filter(|&(_, &count)| (count > 0) == is_present);
        selected.map(|(name, _)| name.clone()).collect()
    };
    let (file_names, absent_names) = (select_names(names, true), select_names(saved_names, false));
    let has_pair = |old_names: &[String], is_pair: fn(&str, &str) -> bool| {
        old_names.iter().any(|old| {
            new_names.iter().any(|new| is_pair(&old.to_lowercase(), &new.to_lowercase()))
        })
    };
    // An example is 1 and 2 for 0 and 1.
    let is_renumbered = absent_names.len() == new_names.len()
        && class_counts.iter().sum::<u64>() >= MIN_ROWS_FOR_ABSENCE
        && is_renumbering(saved_names, &file_names);
    let is_renamed = absent_names.len() == saved_names.len()
        || (saved_names.len() == 2 && has_pair(saved_names, are_boolean_synonyms))
        || has_pair(&absent_names, are_spelling_variants)
        || is_renumbered;
    is_renamed.then(|| {
        let message = format!(
            "The classes of {} in this file are {}, but the saved run has {}. \
             Rename them to match, or start a new run.",
            quote_text(&target.column),
            format_name_list(&file_names),
            format_name_list(saved_names)
        );
        Warning::new_unusable_label(&target.column, message)
    })
}

/// Returns a warning if `target` has more classes than the `saved_class_count` of the saved run.
pub fn build_new_class_warning(target: &Target, saved_class_count: usize) -> Option<Warning> {
    let new_names = target.classes.get_names().get(saved_class_count..)?;
    (!new_names.is_empty()).then(|| {
        let message = format!(
            "{} has classes that the saved run does not have, and they are added: {}.",
            quote_text(&target.column),
            format_name_list(new_names)
        );
        Warning::new(WarningKind::NewClass, message).with_column(&target.column)
    })
}

/// Returns whether the names are one Boolean value. Two numbers are different classes.
fn are_boolean_synonyms(old: &str, new: &str) -> bool {
    BOOLEAN_SYNONYMS.iter().any(|names| names.contains(&old) && names.contains(&new))
        && [old, new].iter().any(|name| name.parse::<i64>().is_err())
}

/// Returns whether the names differ only in separators, or one word abbreviates the other.
fn are_spelling_variants(old: &str, new: &str) -> bool {
    let has_only_letters = old.chars().chain(new.chars()).all(char::is_alphabetic);
    let remove_separators = |name: &str| name.replace([' ', '_', '-'], "");
    (has_only_letters && (old.starts_with(new) || new.starts_with(old)))
        || (old.contains(char::is_alphabetic) && remove_separators(old) == remove_separators(new))
}

/// Returns whether both are integers, and either two each or a constant apart.
fn is_renumbering(saved_names: &[String], file_names: &[String]) -> bool {
    let parse_sorted = |names: &[String]| {
        let mut numbers: Vec<i64> = names
            .iter()
            .map(|name| name.parse::<i32>().ok().map(i64::from))
            .collect::<Option<_>>()?;
        numbers.sort_unstable();
        Some(numbers)
    };
    parse_sorted(saved_names).zip(parse_sorted(file_names)).is_some_and(|(saved, file)| {
        let mut offsets = saved.iter().zip(&file).map(|(old, new)| new - old);
        let first_offset = offsets.next();
        // With 0 and 2 after 0 and 1, the first class is unchanged and the second can be new.
        first_offset != Some(0)
            && (saved.len() == 2 || offsets.all(|offset| Some(offset) == first_offset))
    })
}

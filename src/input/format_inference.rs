//! Resolves the notation of each column from its own values, the options and the other columns.

use super::column_profile::ColumnProfile;
use super::parsers::number::DecimalSeparator;
use super::read_options::ReadOptions;
use super::record_sample::RecordSample;
use super::table_reader::TableReader;

/// Returns the profile of each column of `table`.
pub fn profile_columns(
    table: &TableReader,
    sample: &RecordSample,
    options: &ReadOptions,
) -> Vec<ColumnProfile> {
    let mut profiles: Vec<ColumnProfile> = (0..table.get_column_names().len())
        .map(|column_index| ColumnProfile::from_column(table, sample, column_index))
        .collect();
    let separators = profiles.iter().filter_map(|profile| profile.decimal_separator);
    let file_separator = find_unanimous_value(separators);
    let file_day_first =
        find_unanimous_value(profiles.iter().filter_map(|profile| profile.format.is_day_first));
    for profile in &mut profiles {
        resolve_decimal_comma(
            profile,
            options.decimal_comma,
            file_separator,
            table.get_delimiter(),
        );
        let format = &mut profile.format;
        format.is_day_first = format.is_day_first.or(options.day_first).or(file_day_first);
        if format.is_day_first.is_some() {
            profile.ambiguous_date = None;
        }
    }
    profiles
}

/// Returns the first of `values`, if all of them are equal.
fn find_unanimous_value<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|value| value == *first))
}

/// Sets `has_decimal_comma` of `profile`, and clears `ambiguous_number` unless that was a guess.
///
/// `delimiter` is `None` for ARFF and xlsx, which use a decimal point in every locale.
fn resolve_decimal_comma(
    profile: &mut ColumnProfile,
    requested_comma: Option<bool>,
    file_separator: Option<DecimalSeparator>,
    delimiter: Option<u8>,
) {
    let has_ambiguous_point =
        profile.ambiguous_number.as_ref().is_some_and(|cell| !cell.text.contains(','));
    let has_decimal_comma = if let Some(separator) = profile.decimal_separator {
        separator == DecimalSeparator::Comma
    } else if let Some(requested_comma) = requested_comma {
        requested_comma
    } else if delimiter.is_none() {
        false
    } else if profile.has_digit_grouping {
        has_ambiguous_point
    } else if let Some(separator) = file_separator {
        separator == DecimalSeparator::Comma
    } else {
        // Spreadsheets delimit with semicolons in the locales that have a decimal comma.
        delimiter == Some(b';') && !has_ambiguous_point
    };
    profile.format.has_decimal_comma = has_decimal_comma;

    // A point that is read as a decimal point needs no warning.
    let is_conventional = has_ambiguous_point && !has_decimal_comma;
    if profile.decimal_separator.is_some() || requested_comma.is_some() || is_conventional {
        profile.ambiguous_number = None;
    }
}

//! Infers the type and the notation of one column from a sample.

use super::cell_diagnostic::CellDiagnostic;
use super::column_names::tokenize_name;
use super::column_type::ColumnType;
use super::distinct_value::{DistinctValue, collect_distinct_values, count_occurrences};
use super::parsers::cell::{ColumnFormat, is_missing, is_missing_number_or_date};
use super::parsers::date::{is_date, parse_date, parse_formatted_date};
use super::parsers::number::{
    DecimalSeparator, detect_decimal_separator, is_zero_padded_integer, parse_number,
};
use super::record_sample::RecordSample;
use super::table_reader::TableReader;
use crate::data::DatePart;
use std::ops::Range;

const MAX_EXAMPLE_VALUES: usize = 4;

/// In a numeric or date column, at most one cell in this many fails to parse.
const PARSE_FAILURE_PERIOD: usize = 5;

/// A column is an ordinal scale, such as 1, 2, 3 and "more", if it has at most this many distinct
/// numbers, and a text value that recurs in more than one row in `SCALE_TEXT_PERIOD`.
const MAX_SCALE_NUMBERS: usize = 10;
const SCALE_TEXT_PERIOD: usize = 50;

/// A column whose first text comes after this many rows is reported as mixed, even if most of it
/// is text.
const MIN_LEADING_NUMERIC_ROWS: usize = 100;

/// Numbers such as `1,234` are thousands if there are at least this many distinct ones, and the
/// largest number without a separator is in `UNGROUPED_MAXIMUM_RANGE`.
const MIN_GROUPED_NUMBERS: usize = 3;
const UNGROUPED_MAXIMUM_RANGE: Range<f64> = 100.0..1000.0;

/// Larger integers are codes, because an `f64` could merge two of them.
const MAX_EXACT_INTEGER: u64 = 1 << f64::MANTISSA_DIGITS;

/// The tokens of a column name that allow its numbers to be dates.
const DATE_KEYWORDS: [&str; 6] = ["date", "datetime", "timestamp", "datum", "fecha", "data"];

/// The numbers that are inferred to be dates: serial days from 1982 to 2064, and `YYYYMMDD`.
const NUMERIC_DATE_RANGES: [Range<f64>; 2] = [30_000.0..60_000.0, 19e6..21e6];

/// The minimum fraction of distinct values that are two capital letters, in a column of codes.
const MIN_LETTER_CODE_FRACTION: f64 = 0.75;

/// The statistics of one column of a sample.
#[derive(Debug, Default)]
pub struct ColumnProfile {
    /// The inferred type, or `None` if every cell is missing.
    pub column_type: Option<ColumnType>,
    /// The inferred notation.
    pub format: ColumnFormat,
    /// The number of cells that are not missing.
    pub non_null_count: usize,
    /// The number of distinct spellings among those cells.
    pub distinct_count: usize,
    /// The first distinct values.
    pub example_values: Vec<String>,
    /// The first text in a nominal column that starts with numbers or mostly holds them.
    pub text_among_numbers: Option<CellDiagnostic>,
    /// A number such as `1,234`, if nothing determines the decimal separator.
    pub ambiguous_number: Option<CellDiagnostic>,
    /// A date such as `01/02/2024`, if nothing determines the order of day and month.
    pub ambiguous_date: Option<CellDiagnostic>,
    /// The first cell that is not UTF-8.
    pub non_utf8_text: Option<CellDiagnostic>,
    /// Whether the column holds plain numbers, which its name identifies as dates.
    pub has_numeric_dates: bool,
    /// The separator that a number of this column implies. It is never `Ambiguous`.
    pub(super) decimal_separator: Option<DecimalSeparator>,
    /// Whether numbers such as `1,234` continue a range of plain numbers below 1000.
    pub(super) has_digit_grouping: bool,
}

impl ColumnProfile {
    /// Profiles one column without regard to the others, which `profile_columns` then adds.
    pub(super) fn from_column(
        table: &TableReader,
        sample: &RecordSample,
        column_index: usize,
    ) -> Self {
        let mut values = collect_distinct_values(&sample.records, column_index);
        let attribute = table.get_arff_attribute(column_index);
        let has_letter_codes = attribute.is_some_and(|attribute| attribute.has_na_category)
            || is_letter_code_column(&values);
        values.retain(|value| {
            !is_missing(value.get_text()) || (has_letter_codes && value.get_text() == "NA")
        });
        let examples = values.iter().take(MAX_EXAMPLE_VALUES);
        let mut profile = Self {
            format: ColumnFormat { has_letter_codes, ..ColumnFormat::default() },
            non_null_count: count_occurrences(&values),
            distinct_count: values.len(),
            example_values: examples.map(|value| value.to_diagnostic().text).collect(),
            non_utf8_text: values
                .iter()
                .find(|value| !value.is_utf8())
                .map(DistinctValue::to_diagnostic),
            ..Self::default()
        };

        // A column of ratios stays numeric, however many infinities it has.
        values.retain(|value| {
            !is_missing_number_or_date(value.get_text()) && !is_infinity(value.get_text())
        });
        if profile.non_null_count > 0 {
            profile.column_type = profile
                .infer_numeric_type(&values)
                .or_else(|| profile.infer_date_type(&values))
                .or(Some(ColumnType::Nominal));
        }
        if let Some(attribute) = attribute {
            profile.column_type = attribute.column_type.or(profile.column_type);
            profile.format.is_day_first = attribute.is_day_first.or(profile.format.is_day_first);
            if attribute.column_type.is_some() {
                profile.text_among_numbers = None;
            }
        } else if profile.column_type == Some(ColumnType::Numeric)
            && is_numeric_date_column(&table.get_column_names()[column_index], &values)
        {
            profile.column_type = Some(ColumnType::Date);
            profile.has_numeric_dates = true;
        }
        profile
    }

    /// Returns the numbers at `column_index` of `sample`, skipping the other cells.
    pub fn parse_numbers(&self, sample: &RecordSample, column_index: usize) -> Vec<f64> {
        let cells = sample.records.iter().map(|record| record.get_cell(column_index));
        cells.filter_map(|cell| parse_number(&cell, self.format.has_decimal_comma)).collect()
    }

    /// Iterates over `part` of the dates at `column_index` of `sample`, skipping the other cells.
    /// An ambiguous date is parsed with the day first.
    pub fn parse_date_parts(
        &self,
        sample: &RecordSample,
        column_index: usize,
        part: DatePart,
    ) -> impl Iterator<Item = f64> {
        let is_day_first = self.format.is_day_first.or(Some(true));
        let cells = sample.records.iter().map(move |record| record.get_cell(column_index));
        cells.filter_map(move |cell| parse_date(cell.trim(), is_day_first)?.get_part(part))
    }

    /// Returns the type of a column of numbers, which is nominal for codes such as `007`.
    /// Returns `None` if too many of `values` are text.
    fn infer_numeric_type(&mut self, values: &[DistinctValue]) -> Option<ColumnType> {
        let (numbers, texts): (Vec<&DistinctValue>, Vec<&DistinctValue>) =
            values.iter().partition(|value| parse_number(value.get_text(), false).is_some());
        let cell_count = count_occurrences(values);
        let number_count = count_occurrences(numbers.iter().copied());
        let is_mostly_numeric = number_count * 2 > cell_count;
        self.infer_decimal_separator(&numbers, is_mostly_numeric);
        if number_count == 0 {
            return None;
        }

        let is_recurring =
            |text: &&DistinctValue| (text.occurrence_count - 1) * SCALE_TEXT_PERIOD > cell_count;
        let is_scale = numbers.len() <= MAX_SCALE_NUMBERS && texts.iter().any(is_recurring);
        if is_scale || (cell_count - number_count) * PARSE_FAILURE_PERIOD > cell_count {
            self.text_among_numbers = texts
                .first()
                .filter(|text| {
                    is_mostly_numeric || text.first_row_index >= MIN_LEADING_NUMERIC_ROWS
                })
                .map(|text| text.to_diagnostic());
            return None;
        }
        Some(if is_integer_code_column(&numbers) {
            ColumnType::Nominal
        } else {
            ColumnType::Numeric
        })
    }

    fn infer_decimal_separator(&mut self, numbers: &[&DistinctValue], is_mostly_numeric: bool) {
        for number in numbers {
            match detect_decimal_separator(number.get_text()) {
                Some(DecimalSeparator::Ambiguous) => {
                    self.ambiguous_number.get_or_insert_with(|| number.to_diagnostic());
                }
                Some(separator) if is_mostly_numeric => {
                    self.decimal_separator = Some(separator);
                    return;
                }
                _ => {}
            }
        }
        if self.ambiguous_number.is_some() {
            let (separated, plain): (Vec<&str>, Vec<&str>) = numbers
                .iter()
                .map(|number| number.get_text())
                .partition(|text| text.contains(['.', ',']));
            let max_plain =
                plain.iter().filter_map(|text| parse_number(text, false)).fold(0.0, f64::max);
            self.has_digit_grouping = separated.len() >= MIN_GROUPED_NUMBERS
                && UNGROUPED_MAXIMUM_RANGE.contains(&max_plain);
        }
    }

    /// Returns the date type, or `None` if too many of `values` are not dates. The order of day and
    /// month is the one that more of the unambiguous dates have.
    fn infer_date_type(&mut self, values: &[DistinctValue]) -> Option<ColumnType> {
        let cell_count = count_occurrences(values);
        let (mut failure_count, mut day_first_count, mut month_first_count) = (0, 0, 0);
        for value in values {
            let text = value.get_text();
            if !is_date(text) {
                failure_count += value.occurrence_count;
                if failure_count * PARSE_FAILURE_PERIOD > cell_count {
                    return None;
                }
                continue;
            }
            match (parse_formatted_date(text, Some(true)), parse_formatted_date(text, Some(false)))
            {
                (Some(_), None) => day_first_count += 1,
                (None, Some(_)) => month_first_count += 1,
                (day_first, month_first) if day_first != month_first => {
                    self.ambiguous_date.get_or_insert_with(|| value.to_diagnostic());
                }
                _ => {}
            }
        }
        self.format.is_day_first =
            (day_first_count != month_first_count).then_some(day_first_count > month_first_count);
        (cell_count > 0).then_some(ColumnType::Date)
    }
}

/// Returns whether `text` spells out an infinity. An overflowing number such as `1e999` does not.
fn is_infinity(text: &str) -> bool {
    text.parse().is_ok_and(f64::is_infinite) && !text.contains(char::is_numeric)
}

/// Returns whether `numbers` are all digits, and parsing one of them would lose information.
fn is_integer_code_column(numbers: &[&DistinctValue]) -> bool {
    let iter_texts = || numbers.iter().map(|number| number.get_text());
    let is_exact = |text: &str| text.parse().is_ok_and(|integer: u64| integer <= MAX_EXACT_INTEGER);
    iter_texts().all(|text| text.bytes().all(|byte| byte.is_ascii_digit()))
        && iter_texts().any(|text| is_zero_padded_integer(text.as_bytes()) || !is_exact(text))
}

/// Returns whether `name` denotes a date, and all `values` are serial days or `YYYYMMDD`.
fn is_numeric_date_column(name: &str, values: &[DistinctValue]) -> bool {
    let is_in_range = |number: f64| NUMERIC_DATE_RANGES.iter().any(|range| range.contains(&number));
    let is_numeric_date =
        |text: &str| text.parse().is_ok_and(is_in_range) && parse_date(text, None).is_some();
    tokenize_name(name).iter().any(|token| DATE_KEYWORDS.contains(&token.as_str()))
        && values.iter().map(DistinctValue::get_text).all(is_numeric_date)
}

fn is_letter_code_column(values: &[DistinctValue]) -> bool {
    let iter_texts = || values.iter().map(DistinctValue::get_text).filter(|text| !is_missing(text));
    let is_code =
        |text: &&str| text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_uppercase());
    let code_count = iter_texts().filter(is_code).count();
    code_count > 0 && code_count as f64 >= MIN_LETTER_CODE_FRACTION * iter_texts().count() as f64
}

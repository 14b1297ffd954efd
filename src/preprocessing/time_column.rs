//! Finds the columns that can hold the time of a row, and parses their cells.

use crate::data::DatePart;
use crate::input::{
    ColumnFormat, ColumnProfile, ColumnType, RawRecord, RecordSample, parse_date, parse_number,
    tokenize_name,
};
use std::ops::Range;

/// The stems in the name of a date that describes a person or an object, and not an event.
#[rustfmt::skip]
const ATTRIBUTE_STEMS: [&str; 12] = [
    "birth", "geburt", "geboorte", "nacimiento", "naissance", "nascimento", "nascita", "expir",
    "founded", "manufactur", "出生", "生年月日",
];
const ATTRIBUTE_TOKENS: [&str; 5] = ["dob", "born", "bday", "nasc", "built"];

/// The tokens of a name that allow its numbers to be Unix timestamps.
#[rustfmt::skip]
const TIMESTAMP_TOKENS: [&str; 9] =
    ["time", "timestamp", "datetime", "date", "ts", "epoch", "unix", "created", "at"];

/// The Unix timestamps from 1990 to 2096, in seconds and in milliseconds.
const TIMESTAMP_RANGES: [Range<f64>; 2] = [6.3e8..4e9, 6.3e11..4e12];

/// The length of a month such as `2024-01`.
const MONTH_TEXT_LENGTH: usize = 7;

#[derive(Clone, Copy, PartialEq)]
enum TimeNotation {
    Date,
    /// A year and a month, as in `2024-01`.
    Month,
    Number,
}

/// A column by which rows can be ordered.
#[derive(Clone, Copy)]
pub struct TimeColumn {
    pub column_index: usize,
    notation: TimeNotation,
    format: ColumnFormat,
}

impl TimeColumn {
    /// Returns the column at `column_index`, unless it has neither dates nor numbers.
    pub fn new(
        column_index: usize,
        column_type: Option<ColumnType>,
        profile: &ColumnProfile,
    ) -> Option<Self> {
        let examples = &profile.example_values;
        let notation = match column_type? {
            ColumnType::Date => TimeNotation::Date,
            ColumnType::Numeric => TimeNotation::Number,
            ColumnType::Nominal if examples.iter().all(|text| parse_month(text).is_some()) => {
                TimeNotation::Month
            }
            ColumnType::Nominal => return None,
        };
        Some(Self { column_index, notation, format: profile.format })
    }

    /// Returns the time of `record`: seconds since 1970 for a date, and otherwise the number.
    pub fn parse_time(&self, record: &RawRecord) -> Option<f64> {
        let cell = record.get_cell(self.column_index);
        match self.notation {
            TimeNotation::Date => parse_date(cell.trim(), self.format.is_day_first.or(Some(true)))?
                .get_part(DatePart::Instant),
            TimeNotation::Month => parse_month(cell.trim()),
            TimeNotation::Number => parse_number(cell.trim(), self.format.has_decimal_comma),
        }
    }

    /// Returns whether the column `name` has calendar dates, unlike times of day or measurements.
    pub fn has_dates(&self, name: &str, sample: &RecordSample) -> bool {
        let mut times = sample.records.iter().filter_map(|record| self.parse_time(record));
        match self.notation {
            TimeNotation::Month => true,
            TimeNotation::Date => sample.records.iter().any(|record| {
                parse_date(record.get_cell(self.column_index).trim(), Some(true))
                    .is_some_and(|date| date.get_part(DatePart::Month).is_some())
            }),
            TimeNotation::Number => {
                tokenize_name(name).iter().any(|token| TIMESTAMP_TOKENS.contains(&token.as_str()))
                    && times.all(|time| TIMESTAMP_RANGES.iter().any(|range| range.contains(&time)))
            }
        }
    }

    /// Returns whether [`parse_time`](Self::parse_time) is known to return seconds.
    pub fn is_in_seconds(&self) -> bool {
        self.notation != TimeNotation::Number
    }
}

/// Returns whether `name` denotes a date such as a date of birth.
pub fn is_attribute_date_name(name: &str) -> bool {
    tokenize_name(name).iter().any(|token| {
        ATTRIBUTE_TOKENS.contains(&token.as_str())
            || ATTRIBUTE_STEMS.iter().any(|stem| token.contains(stem))
    })
}

fn parse_month(text: &str) -> Option<f64> {
    if text.len() != MONTH_TEXT_LENGTH {
        return None;
    }
    parse_date(&format!("{}-01", text.replace('/', "-")), None)?.get_part(DatePart::Instant)
}

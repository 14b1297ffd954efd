//! Parses dates and times in their common formats, and extracts their parts.

use crate::data::DatePart;
use chrono::format::{Item, Parsed, StrftimeItems, parse_and_remainder};
use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Timelike};
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

/// The categories of [`DatePart::Weekday`].
pub const WEEKDAY_NAMES: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// The categories of [`DatePart::Month`].
#[rustfmt::skip]
pub const MONTH_NAMES: [&str; 12] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
];

/// The byte lengths of text that is tried against the formats. The shortest is a time, `9:05`.
const TEXT_LENGTHS: RangeInclusive<usize> = 4..=48;

/// `%Y` also matches fewer digits, which must be left to the formats with `%y`.
const FOUR_DIGIT_YEARS: RangeInclusive<i32> = 1000..=9999;

/// Shorter text without a slash or a space, such as `1.2.10` or `3-4-12`, is a version or a code.
const MIN_PUNCTUATED_DATE_LENGTH: usize = 8;

/// The maximum length of a time zone abbreviation, such as `CEST`.
const MAX_TIME_ZONE_LENGTH: usize = 4;

// The magnitude of a number in a date column selects its unit.
const SERIAL_DAY_RANGE: Range<f64> = 1e4..1e5;
const YYYYMMDD_RANGE: Range<f64> = 1e7..1e8;
const UNIX_SECOND_RANGE: Range<f64> = 1e8..1e11;
const UNIX_MILLISECOND_RANGE: Range<f64> = 1e11..1e14;

/// A spreadsheet's serial day number of 1970-01-01.
const UNIX_EPOCH_SERIAL_DAY: f64 = 25_569.0;
const SECONDS_PER_DAY: f64 = 86_400.0;
const MILLISECONDS_PER_SECOND: f64 = 1000.0;

type CompiledFormats = LazyLock<Vec<Vec<Item<'static>>>>;

#[rustfmt::skip]
static UNAMBIGUOUS_FORMATS: CompiledFormats = LazyLock::new(|| compile_formats(&[
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%d-%B-%y", "%d %B %y",
    "%d/%B/%Y", "%B %d, %Y", "%B %d %Y", "%A, %d %B %Y", "%A, %B %d, %Y",
]));
static DAY_FIRST_FORMATS: CompiledFormats = LazyLock::new(|| {
    compile_formats(&["%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y", "%d-%m-%y", "%d.%m.%y"])
});
static MONTH_FIRST_FORMATS: CompiledFormats =
    LazyLock::new(|| compile_formats(&["%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y", "%m-%d-%y"]));
static TIME_FORMATS: CompiledFormats =
    LazyLock::new(|| compile_formats(&["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%.f %p", "%I:%M %p"]));

fn compile_formats(formats: &[&'static str]) -> Vec<Vec<Item<'static>>> {
    formats.iter().map(|format| StrftimeItems::new(format).collect()).collect()
}

/// A date, a time of day, or both, in local time. A time zone in the text is ignored.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ParsedDateTime {
    date: Option<NaiveDate>,
    time: Option<NaiveTime>,
}

impl ParsedDateTime {
    /// Returns the value of `part`. A weekday or a month is its index from 0, and needs a date.
    pub fn get_part(self, part: DatePart) -> Option<f64> {
        let time = self.time.unwrap_or(NaiveTime::MIN);
        Some(match part {
            DatePart::Weekday => self.date?.weekday().num_days_from_monday().into(),
            DatePart::Month => self.date?.month0().into(),
            DatePart::Hour => time.hour().into(),
            DatePart::Instant => {
                let instant = self.date.unwrap_or_default().and_time(time).and_utc();
                instant.timestamp_millis() as f64 / MILLISECONDS_PER_SECOND
            }
        })
    }

    /// Returns the name of the weekday or the month, whichever `part` is.
    pub fn get_part_name(self, part: DatePart) -> Option<&'static str> {
        let names = if part == DatePart::Weekday { &WEEKDAY_NAMES[..] } else { &MONTH_NAMES };
        names.get(self.get_part(part)? as usize).copied()
    }
}

/// Returns whether `text` is a formatted date or time, with either the day or the month first.
pub fn is_date(text: &str) -> bool {
    [true, false]
        .iter()
        .any(|&is_day_first| parse_formatted_date(text, Some(is_day_first)).is_some())
}

/// Parses a cell of a date column, in which a number is also a date.
pub fn parse_date(text: &str, is_day_first: Option<bool>) -> Option<ParsedDateTime> {
    parse_formatted_date(text, is_day_first).or_else(|| parse_numeric_date(text))
}

/// Parses a date, a time or both. If `is_day_first` is `None`, an ambiguous date does not parse.
pub fn parse_formatted_date(text: &str, is_day_first: Option<bool>) -> Option<ParsedDateTime> {
    if !TEXT_LENGTHS.contains(&text.len()) || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let parse_day_first = || parse_with_formats(text, &DAY_FIRST_FORMATS);
    let parse_month_first = || parse_with_formats(text, &MONTH_FIRST_FORMATS);
    parse_with_formats(text, &UNAMBIGUOUS_FORMATS)
        .or_else(|| match is_day_first {
            Some(true) => parse_day_first(),
            Some(false) => parse_month_first(),
            None => match (parse_day_first(), parse_month_first()) {
                (Some(day_first), Some(month_first)) if day_first != month_first => None,
                (day_first, month_first) => day_first.or(month_first),
            },
        })
        .or_else(|| Some(ParsedDateTime { date: None, time: Some(parse_time_of_day(text)?) }))
}

/// Returns the fields that `format` matches at the start of `text`, and the remaining text.
fn parse_prefix<'a>(text: &'a str, format: &[Item]) -> Option<(Parsed, &'a str)> {
    let mut fields = Parsed::new();
    let remainder = parse_and_remainder(&mut fields, text, format.iter()).ok()?;
    Some((fields, remainder))
}

fn parse_with_formats(text: &str, formats: &CompiledFormats) -> Option<ParsedDateTime> {
    formats.iter().find_map(|format| {
        let (fields, remainder) = parse_prefix(text, format)?;
        let date =
            fields.to_naive_date().ok().filter(|date| FOUR_DIGIT_YEARS.contains(&date.year()))?;
        let date_length = text.len() - remainder.len();
        if date_length < MIN_PUNCTUATED_DATE_LENGTH && !text.contains(['/', ' ']) {
            return None;
        }
        let time = match remainder.trim_start_matches(['T', ' ', ',']) {
            "" => None,
            time_text if time_text.len() < remainder.len() => Some(parse_time_of_day(time_text)?),
            _ => return None,
        };
        Some(ParsedDateTime { date: Some(date), time })
    })
}

fn parse_time_of_day(text: &str) -> Option<NaiveTime> {
    TIME_FORMATS.iter().find_map(|format| {
        let (fields, remainder) = parse_prefix(text, format)?;
        is_optional_time_zone(remainder).then(|| fields.to_naive_time().ok())?
    })
}

/// Returns whether `text` is empty, a UTC offset or a time zone abbreviation.
fn is_optional_time_zone(text: &str) -> bool {
    match text.trim_start().as_bytes() {
        [b'+' | b'-', offset @ ..] => {
            offset.iter().all(|&byte| byte.is_ascii_digit() || byte == b':')
        }
        // `AM` and `PM` are left to the 12-hour formats.
        [_, _] => false,
        name => name.len() <= MAX_TIME_ZONE_LENGTH && name.iter().all(u8::is_ascii_uppercase),
    }
}

/// Parses `20240131`, a spreadsheet's serial day number, or Unix seconds or milliseconds.
fn parse_numeric_date(text: &str) -> Option<ParsedDateTime> {
    let number: f64 = text.parse().ok()?;
    if YYYYMMDD_RANGE.contains(&number) {
        let digits = number as u32;
        let (year, month, day) = (digits / 10_000, digits / 100 % 100, digits % 100);
        let date = NaiveDate::from_ymd_opt(year as i32, month, day)?;
        return Some(ParsedDateTime { date: Some(date), time: None });
    }
    let milliseconds = if SERIAL_DAY_RANGE.contains(&number) {
        ((number - UNIX_EPOCH_SERIAL_DAY) * SECONDS_PER_DAY).round() * MILLISECONDS_PER_SECOND
    } else if UNIX_SECOND_RANGE.contains(&number) {
        number * MILLISECONDS_PER_SECOND
    } else if UNIX_MILLISECOND_RANGE.contains(&number) {
        number
    } else {
        return None;
    };
    let date_time = DateTime::from_timestamp_millis(milliseconds as i64)?.naive_utc();
    Some(ParsedDateTime { date: Some(date_time.date()), time: Some(date_time.time()) })
}

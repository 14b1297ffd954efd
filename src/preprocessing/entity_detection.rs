//! Detects the columns that identify people or other entities, from their names and values.

use super::identifier_names::{EntityKind, NameKind, classify_name};
use super::identifier_values::{
    has_common_given_name, has_full_name_form, has_phone_digits, is_code, is_email_address,
    is_formatted_phone_number, is_serial_number,
};
use crate::data::Dictionary;
use crate::input::{
    ColumnProfile, ColumnType, DistinctValue, RecordSample, collect_distinct_values, is_missing,
};

// The fewest distinct values of a column of entities. With fewer, they are ordinary categories,
// such as the five machines of a factory. Weaker evidence needs more.
const MIN_PEOPLE: usize = 10;
const MIN_OBJECTS: usize = 20;
const MIN_SERIAL_NUMBERS: usize = 50;
const MIN_OTHER_IDS: usize = 100;

/// If the rows of each value are consecutive, the head of a long file shows only this many.
const MIN_CONSECUTIVE_ENTITIES: usize = 3;

/// An ID of something unknown is a category if its values have more rows than this on average.
const MAX_ROWS_PER_OTHER_ID: usize = 30;

/// The number of distinct values whose form is examined.
const MAX_EXAMINED_VALUES: usize = 500;

/// The fraction of the values that must have a form. The others can be placeholders and typos.
const MIN_FORM_FRACTION: f64 = 0.8;

/// The same for e-mail addresses and common given names, of which a minority is enough evidence.
const MIN_PERSONAL_FRACTION: f64 = 0.25;

/// Entities that are numbered in sequence cover at least this fraction of their range.
const MIN_SEQUENCE_DENSITY: f64 = 0.8;

/// A number with more of the rows is the mode of a count, such as the size of a household.
const MAX_ENTITY_ROW_FRACTION: f64 = 0.15;

/// Counts and measurements are below this. Account numbers are not.
const MIN_ACCOUNT_NUMBER: f64 = 100_000.0;

/// The content of a column that must not appear in rules.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Identifier {
    EntityId(EntityKind),
    EmailAddress,
    PhoneNumber,
    FullName,
    NamePart,
}

impl Identifier {
    /// Returns the predicate of a sentence that says why the column is excluded.
    pub fn get_reason(self) -> &'static str {
        match self {
            Self::EntityId(_) => "identifies people or other entities",
            Self::EmailAddress => "holds e-mail addresses, which rules would repeat",
            Self::PhoneNumber => "holds phone numbers, which rules would repeat",
            Self::FullName | Self::NamePart => "holds people's names, which rules would repeat",
        }
    }
}

/// The non-null values of one column of a sample.
pub struct ColumnValues<'a> {
    values: Vec<DistinctValue<'a>>,
    profile: &'a ColumnProfile,
    sample: &'a RecordSample,
    column_index: usize,
}

impl<'a> ColumnValues<'a> {
    /// Returns what the column `name` identifies, and its values. Most numeric columns are
    /// dismissed without collecting those.
    pub fn detect_identifier(
        name: &str,
        profile: &'a ColumnProfile,
        sample: &'a RecordSample,
        column_index: usize,
    ) -> Option<(Identifier, Self)> {
        let name_kind = classify_name(name);
        let has_phone_example =
            profile.example_values.iter().any(|text| is_formatted_phone_number(text));
        match (profile.column_type, name_kind) {
            (Some(ColumnType::Date), _) => return None,
            (Some(ColumnType::Numeric), NameKind::Other | NameKind::Category)
                if !has_phone_example =>
            {
                return None;
            }
            _ => {}
        }
        let mut values = collect_distinct_values(&sample.records, column_index);
        values.retain(|value| !is_missing(value.get_text()));
        let column = Self { values, profile, sample, column_index };
        let identifier = column
            .detect_personal_data(name_kind)
            .or_else(|| column.detect_entity_id(name_kind).map(Identifier::EntityId))?;
        Some((identifier, column))
    }

    /// Returns the rank of the column as the one that groups rows, of which the lowest is used.
    /// Returns `None` if it cannot group them.
    pub fn rank_as_group(&self, identifier: Identifier) -> Option<impl Ord + use<>> {
        let (distinct_count, cell_count) = (self.values.len(), self.profile.non_null_count);
        let has_repeats = distinct_count < cell_count;
        let kind = match identifier {
            // The other rows of an entity can all be beyond the head.
            Identifier::EntityId(kind)
                if has_repeats || (kind != EntityKind::Unknown && !self.sample.has_reached_end) =>
            {
                kind
            }
            Identifier::EntityId(_) | Identifier::NamePart => return None,
            _ if has_repeats && distinct_count >= MIN_PEOPLE => EntityKind::Unknown,
            _ => return None,
        };
        // A value with most of the rows is a placeholder, and would fill one fold.
        let has_placeholder =
            self.values.iter().any(|value| value.occurrence_count * 2 > self.sample.records.len());
        let is_mostly_null = cell_count * 2 < self.sample.records.len();
        let is_mostly_unique = distinct_count * 2 > cell_count;
        (!has_placeholder).then_some((is_mostly_null, is_mostly_unique, kind, distinct_count))
    }

    fn detect_personal_data(&self, name_kind: NameKind) -> Option<Identifier> {
        let has_many_values = self.values.len() >= MIN_PEOPLE;
        let is_text = self.profile.column_type == Some(ColumnType::Nominal);
        let has_full_names = || match name_kind {
            NameKind::Category => false,
            NameKind::EntityId(EntityKind::Person) => self.has_form(has_full_name_form),
            NameKind::EntityNoun(EntityKind::Person) | NameKind::PossibleName
                if has_many_values =>
            {
                self.has_form(has_full_name_form)
            }
            _ => {
                self.has_form(has_full_name_form)
                    && self.compute_fraction(has_common_given_name)
                        >= if has_many_values { MIN_PERSONAL_FRACTION } else { MIN_FORM_FRACTION }
            }
        };
        let has_phone_numbers = || match name_kind {
            NameKind::Phone => has_many_values && self.has_form(has_phone_digits),
            NameKind::Other | NameKind::PossibleName => {
                has_many_values && self.has_form(is_formatted_phone_number)
            }
            _ => false,
        };
        if self.compute_fraction(is_email_address) >= MIN_PERSONAL_FRACTION {
            Some(Identifier::EmailAddress)
        } else if has_phone_numbers() {
            Some(Identifier::PhoneNumber)
        } else if name_kind == NameKind::NamePart && is_text {
            Some(Identifier::NamePart)
        } else {
            has_full_names().then_some(Identifier::FullName)
        }
    }

    fn detect_entity_id(&self, name_kind: NameKind) -> Option<EntityKind> {
        let distinct_count = self.values.len();
        let is_text = self.profile.column_type == Some(ColumnType::Nominal);
        let numbers = match is_text {
            true => Vec::new(),
            false => self.profile.parse_numbers(self.sample, self.column_index),
        };
        if numbers.iter().any(|number| number.fract() != 0.0) {
            return None;
        }
        let has_enough_values = |kind| {
            distinct_count >= if kind == EntityKind::Person { MIN_PEOPLE } else { MIN_OBJECTS }
                || (distinct_count >= MIN_CONSECUTIVE_ENTITIES && self.has_unfinished_runs())
        };
        match name_kind {
            NameKind::EntityId(kind) => has_enough_values(kind).then_some(kind),
            NameKind::EntityNoun(kind) => {
                let has_ids = match kind {
                    _ if !is_text => self.is_numbering(&numbers),
                    EntityKind::Person => distinct_count >= MIN_OBJECTS || self.has_form(is_code),
                    _ => self.has_form(is_code),
                };
                (has_ids && has_enough_values(kind)).then_some(kind)
            }
            NameKind::Category => None,
            _ => {
                let has_small_groups = name_kind == NameKind::OtherId
                    && distinct_count >= MIN_OTHER_IDS
                    && self.profile.non_null_count <= MAX_ROWS_PER_OTHER_ID * distinct_count;
                let has_serial_numbers =
                    distinct_count >= MIN_SERIAL_NUMBERS && self.has_form(is_serial_number);
                (has_small_groups || has_serial_numbers).then_some(EntityKind::Unknown)
            }
        }
    }

    /// Returns whether `numbers` are account numbers or a sequence, and not counts or amounts.
    fn is_numbering(&self, numbers: &[f64]) -> bool {
        let min = numbers.iter().copied().fold(f64::INFINITY, f64::min);
        let max = numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let distinct_count = self.values.len();
        let max_row_count = MAX_ENTITY_ROW_FRACTION * numbers.len() as f64;
        let is_even =
            self.values.iter().all(|value| value.occurrence_count as f64 <= max_row_count);
        let is_dense = distinct_count as f64 >= MIN_SEQUENCE_DENSITY * (max - min + 1.0);
        min >= MIN_ACCOUNT_NUMBER || (is_dense && (is_even || self.has_unfinished_runs()))
    }

    /// Returns whether the rows of each value are consecutive, and the file continues after them.
    fn has_unfinished_runs(&self) -> bool {
        let runs = self.sample.records.chunk_by(|a, b| {
            a.get_cell_bytes(self.column_index) == b.get_cell_bytes(self.column_index)
        });
        !self.sample.has_reached_end && runs.count() == self.values.len()
    }

    fn has_form(&self, is_match: fn(&str) -> bool) -> bool {
        self.compute_fraction(is_match) >= MIN_FORM_FRACTION
    }

    /// Returns the fraction of the first distinct values that `is_match` accepts.
    fn compute_fraction(&self, is_match: fn(&str) -> bool) -> f64 {
        let values = &self.values[..self.values.len().min(MAX_EXAMINED_VALUES)];
        let match_count = values.iter().filter(|value| is_match(value.get_text())).count();
        match_count as f64 / values.len().max(1) as f64
    }
}

/// Returns the key of the entity `cell`: 0 if it is null, and otherwise a nonzero FNV-1a hash that
/// is equal for the spellings of one category. Checkpoints hold keys, so it must never change.
pub fn compute_entity_key(cell: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xCBF2_9CE4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01B3;
    if is_missing(cell.trim()) {
        return 0;
    }
    let key = Dictionary::normalize_key(cell);
    key.bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME)).max(1)
}

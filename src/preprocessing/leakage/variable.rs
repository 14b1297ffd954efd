//! The inputs of the searches: each feature column, and the parts of each date column.

use super::discretization::{BIN_COUNT, Bin, discretize_categories, discretize_numbers};
use super::leakage_sample::LeakageSample;
use crate::data::DatePart;
use crate::input::{ColumnType, RawRecord, parse_date};
use chrono::{DateTime, Datelike, Timelike, Utc};
use foldhash::fast::FixedState;
use indexmap::IndexSet;

/// The number of date columns that are searched. Each one adds six variables.
const MAX_DATE_COLUMNS: usize = 12;

/// The year, month, day, weekday and hour of a date.
const DATE_PART_EXTRACTORS: [fn(DateTime<Utc>) -> f64; 5] = [
    |date| date.year().into(),
    |date| date.month().into(),
    |date| date.day().into(),
    |date| date.weekday().num_days_from_monday().into(),
    |date| date.hour().into(),
];

#[derive(Clone, Copy, PartialEq)]
pub enum VariableKind {
    Numeric,
    /// The values are codes, which are equal for equal text in any column.
    Nominal,
    /// The values are seconds since 1970.
    Instant,
    DatePart,
}

/// One value for each row of a [`LeakageSample`].
pub struct Variable {
    pub column_index: usize,
    pub kind: VariableKind,
    /// NaN denotes a missing number or date.
    pub values: Vec<f64>,
    pub bins: Vec<Bin>,
}

impl Variable {
    fn from_numbers(
        sample: &LeakageSample,
        column_index: usize,
        kind: VariableKind,
        values: Vec<f64>,
    ) -> Self {
        Self { column_index, kind, bins: discretize_numbers(&values, sample), values }
    }

    /// Returns whether no bin merges several values.
    pub fn is_discrete(&self) -> bool {
        let mut values_by_bin = [None; BIN_COUNT];
        let mut rows = self.bins.iter().zip(&self.values).filter(|&(&bin, _)| bin != 0);
        rows.all(|(&bin, value)| *values_by_bin[usize::from(bin)].get_or_insert(value) == value)
    }

    pub fn is_from_date(&self) -> bool {
        matches!(self.kind, VariableKind::Instant | VariableKind::DatePart)
    }
}

/// Returns the variables of the feature columns of `sample`, except constant ones.
pub fn build_variables(sample: &LeakageSample) -> Vec<Variable> {
    let mut variables = Vec::new();
    let mut dictionary = IndexSet::with_hasher(FixedState::default());
    let mut date_column_count = 0;
    for column_index in sample.plan.list_feature_columns() {
        match sample.plan.column_types[column_index] {
            Some(ColumnType::Numeric) => {
                let values = sample.parse_numbers(column_index);
                variables.push(Variable::from_numbers(
                    sample,
                    column_index,
                    VariableKind::Numeric,
                    values,
                ));
            }
            Some(ColumnType::Nominal) => {
                let cells = sample.records.iter().map(|record| record.get_cell_bytes(column_index));
                let codes: Vec<u32> =
                    cells.map(|cell| dictionary.insert_full(cell.trim_ascii()).0 as u32).collect();
                let bins = discretize_categories(&codes, sample);
                let values = codes.into_iter().map(f64::from).collect();
                variables.push(Variable {
                    column_index,
                    kind: VariableKind::Nominal,
                    values,
                    bins,
                });
            }
            Some(ColumnType::Date) if date_column_count < MAX_DATE_COLUMNS => {
                date_column_count += 1;
                variables.extend(build_date_variables(sample, column_index));
            }
            _ => {}
        }
    }
    variables.retain(|variable| variable.bins.iter().any(|&bin| bin != variable.bins[0]));
    variables
}

fn build_date_variables(sample: &LeakageSample, column_index: usize) -> Vec<Variable> {
    let is_day_first = sample.plan.profiles[column_index].format.is_day_first.or(Some(true));
    let parse_instant = |record: &&RawRecord| {
        let date = parse_date(record.get_cell(column_index).trim(), is_day_first);
        date.and_then(|date| date.get_part(DatePart::Instant)).unwrap_or(f64::NAN)
    };
    let instants: Vec<f64> = sample.records.iter().map(parse_instant).collect();
    let convert_instant = |&seconds: &f64| {
        DateTime::from_timestamp(seconds.floor() as i64, 0).filter(|_| !seconds.is_nan())
    };
    let dates: Vec<_> = instants.iter().map(convert_instant).collect();
    let build_part = |extract_part: fn(_) -> f64| {
        let values = dates.iter().map(|date| date.map_or(f64::NAN, extract_part)).collect();
        Variable::from_numbers(sample, column_index, VariableKind::DatePart, values)
    };
    let mut variables = Vec::from(DATE_PART_EXTRACTORS.map(build_part));
    variables.push(Variable::from_numbers(sample, column_index, VariableKind::Instant, instants));
    variables
}

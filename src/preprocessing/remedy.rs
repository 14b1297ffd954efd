//! The setup changes that resolve warnings.

use super::file_setup::{FileSetup, Order};
use crate::formatting::quote_text;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A setup change that resolves a warning, as a button and as a flag.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Remedy {
    /// The text of the page's button.
    pub label: String,
    /// The equivalent command-line flags, quoted for a POSIX shell.
    pub flag: String,
    /// The fields of the setup to replace: `{ ...setup, ...change }`.
    pub change: FileSetupPatch,
}

/// New values for the fields of a [`FileSetup`] with the same names. Unchanged fields are absent.
#[allow(missing_docs)]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct FileSetupPatch {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "string", optional)]
    pub target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "string[]", optional)]
    pub ignore: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "string[]", optional)]
    pub keep: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "string[]", optional)]
    pub nominal: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "string[]", optional)]
    pub numeric: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "string[]", optional)]
    pub date: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "boolean", optional)]
    pub day_first: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "boolean", optional)]
    pub decimal_comma: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "number[]", optional)]
    pub cuts: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "Order", optional)]
    pub order: Option<Order>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "string", optional)]
    pub time: Option<String>,
}

impl Remedy {
    fn new(
        label: impl Into<String>,
        flag: impl Into<String>,
        fill_patch: impl FnOnce(&mut FileSetupPatch),
    ) -> Self {
        let mut change = FileSetupPatch::default();
        fill_patch(&mut change);
        Self { label: label.into(), flag: flag.into(), change }
    }

    pub(super) fn ignore_column(setup: &FileSetup, column: &str) -> Self {
        Self::new("Leave it out", format_flag("ignore", column), |patch| {
            patch.ignore = Some(append_name(&setup.ignore, column));
            patch.keep = remove_name(&setup.keep, column);
        })
    }

    pub(super) fn keep_column(setup: &FileSetup, column: &str) -> Self {
        Self::new("Use it anyway", format_flag("keep", column), |patch| {
            patch.keep = Some(append_name(&setup.keep, column));
        })
    }

    pub(super) fn parse_as_nominal(setup: &FileSetup, column: &str) -> Self {
        Self::new("Read it as categories", format_flag("nominal", column), |patch| {
            patch.nominal = Some(append_name(&setup.nominal, column));
            patch.numeric = remove_name(&setup.numeric, column);
            patch.date = remove_name(&setup.date, column);
        })
    }

    pub(super) fn parse_as_numeric(setup: &FileSetup, column: &str) -> Self {
        Self::new("Read it as numbers", format_flag("numeric", column), |patch| {
            patch.numeric = Some(append_name(&setup.numeric, column));
        })
    }

    pub(super) fn parse_as_date(setup: &FileSetup, column: &str) -> Self {
        Self::new("Read it as dates", format_flag("date", column), |patch| {
            patch.date = Some(append_name(&setup.date, column));
        })
    }

    pub(super) fn set_target(column: &str) -> Self {
        let label = format!("Predict {}", quote_text(column));
        Self::new(label, format_flag("target", column), |patch| {
            patch.target = Some(column.into());
            patch.cuts = Some(Vec::new());
        })
    }

    pub(super) fn set_cuts(cuts: Vec<f64>) -> Self {
        let texts: Vec<String> = cuts.iter().map(f64::to_string).collect();
        let flags: Vec<String> = texts.iter().map(|text| format_flag("cut", text)).collect();
        let label = format!("Cut it at {}", texts.join(", "));
        Self::new(label, flags.join(" "), |patch| patch.cuts = Some(cuts))
    }

    pub(super) fn set_day_first(is_day_first: bool) -> Self {
        let (label, flag) = match is_day_first {
            true => ("Day first", "--day-first"),
            false => ("Month first", "--month-first"),
        };
        Self::new(label, flag, |patch| patch.day_first = Some(is_day_first))
    }

    pub(super) fn set_decimal_comma(has_decimal_comma: bool) -> Self {
        let (label, flag) = match has_decimal_comma {
            true => ("Read a decimal comma", "--decimal-comma"),
            false => ("Read a decimal point", "--decimal-point"),
        };
        Self::new(label, flag, |patch| patch.decimal_comma = Some(has_decimal_comma))
    }

    pub(super) fn set_time_column(column: &str) -> Self {
        let label = format!("Sort the rows by {}", quote_text(column));
        Self::new(label, format_flag("time", column), |patch| patch.time = Some(column.into()))
    }

    pub(super) fn set_order(order: Order) -> Self {
        let (label, flag) = match order {
            Order::Time => ("Learn in time order", "--order time"),
            Order::None => ("Shuffle the rows", "--order none"),
        };
        Self::new(label, flag, |patch| patch.order = Some(order))
    }
}

/// Returns `--name value`, with `value` quoted for a POSIX shell if necessary.
fn format_flag(name: &str, value: &str) -> String {
    // After a space, a value that starts with a hyphen would be parsed as a flag.
    let separator = if value.starts_with('-') { '=' } else { ' ' };
    if value.chars().all(|character| character.is_alphanumeric() || "_-.".contains(character)) {
        format!("--{name}{separator}{value}")
    } else {
        format!("--{name}{separator}'{}'", value.replace('\'', r"'\''"))
    }
}

/// Returns `names` with `name` once, at the end.
fn append_name(names: &[String], name: &str) -> Vec<String> {
    names.iter().filter(|other| *other != name).cloned().chain([name.into()]).collect()
}

/// Returns `names` without `name`, or `None` if that changes nothing.
fn remove_name(names: &[String], name: &str) -> Option<Vec<String>> {
    let remaining: Vec<String> = names.iter().filter(|other| *other != name).cloned().collect();
    (remaining.len() < names.len()).then_some(remaining)
}

//! The user's options for a file.

use crate::data::DatePart;
use crate::input::ReadOptions;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The meaning of the order of a file's rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// The rows are in time order, and are learned in that order.
    Time,
    /// The order has no known meaning, so the rows are a table.
    None,
}

/// The options for reading a file. An omitted option is inferred from the file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct FileSetup {
    /// The label's column. The default is the last column.
    pub target: Option<String>,
    /// For clustering: whether there is no label, unless `target` names one to hold out.
    #[serde(rename = "unlabelled")]
    pub is_unlabeled: bool,
    /// The columns to exclude.
    pub ignore: Vec<String>,
    /// The columns to use even if they look like an ID or a copy of the label.
    pub keep: Vec<String>,
    /// The columns to parse as categories.
    pub nominal: Vec<String>,
    /// The columns to parse as numbers.
    pub numeric: Vec<String>,
    /// The columns to parse as dates.
    pub date: Vec<String>,
    /// The features of each date column. The default is the weekday, the month and the hour.
    pub date_parts: Option<Vec<DatePart>>,
    /// Whether `01/02/2024` is in February, if its column does not determine that.
    pub day_first: Option<bool>,
    /// Whether `1,234` is 1.234, if its column does not determine that.
    pub decimal_comma: Option<bool>,
    /// The inclusive upper bounds of the ranges into which a numeric label is cut.
    pub cuts: Vec<f64>,
    /// The sheet of a workbook. The default is the first that holds a table.
    pub sheet: Option<String>,
    /// The row order. The default is time order if `time` is set or a date column rises or falls
    /// through the file. An explicit `none` also shuffles the rows, and overrides `time`.
    pub order: Option<Order>,
    /// The column of timestamps by which the rows are ordered.
    pub time: Option<String>,
    /// The column whose equal values mark the rows of one entity, such as a customer.
    pub group: Option<String>,
    /// For resuming: the value of `time` at which the earlier files ended. A run sets it.
    pub previous_end_time: Option<f64>,
}

impl FileSetup {
    /// Returns the options that also apply to a file that is only scored.
    pub fn to_read_options(&self) -> ReadOptions {
        ReadOptions {
            sheet: self.sheet.clone(),
            day_first: self.day_first,
            decimal_comma: self.decimal_comma,
        }
    }
}

//! The flags that set the roles of a file's columns and the order of its rows.

use super::value_parsers::parse_variant;
use crate::data::DatePart;
use crate::preprocessing::{FileSetup, Order};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading the file")]
pub struct FileArgs {
    /// The label's column [default: the last]
    #[arg(long, value_name = "COLUMN")]
    target: Option<String>,
    /// Exclude a column
    #[arg(long, value_name = "COLUMN")]
    ignore: Vec<String>,
    /// Keep a column that would be excluded as an ID, personal data or a label leak, or confirm a
    /// suspected leak
    #[arg(long, value_name = "COLUMN")]
    keep: Vec<String>,
    /// Parse a column as categories
    #[arg(long, value_name = "COLUMN")]
    nominal: Vec<String>,
    /// Parse a column as numbers
    #[arg(long, value_name = "COLUMN")]
    numeric: Vec<String>,
    /// Parse a column as dates
    #[arg(long, value_name = "COLUMN")]
    date: Vec<String>,
    /// The date parts to use as features: weekday, month, hour or instant [default: the first three]
    #[arg(long = "date-part", value_name = "PART", value_delimiter = ',')]
    #[arg(value_parser = parse_variant::<DatePart>)]
    date_parts: Option<Vec<DatePart>>,
    /// Split a numeric label into ranges at these values
    #[arg(long = "cut", value_name = "VALUE", value_delimiter = ',', allow_hyphen_values = true)]
    cuts: Vec<f64>,
    /// Whether the rows are in time order, or a table [default: time if a date column rises or falls]
    #[arg(long, value_name = "time|none", value_parser = parse_variant::<Order>)]
    order: Option<Order>,
    /// The timestamp column: the rows are learned in its order, oldest first
    #[arg(long, value_name = "COLUMN")]
    time: Option<String>,
    /// The column that identifies an entity, such as a customer, whose rows stay in one fold
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
}

impl FileArgs {
    /// Overrides the fields of `setup` whose flags were given.
    pub fn update_setup(&self, setup: &mut FileSetup) {
        override_list(&mut setup.ignore, &self.ignore);
        override_list(&mut setup.keep, &self.keep);
        override_list(&mut setup.nominal, &self.nominal);
        override_list(&mut setup.numeric, &self.numeric);
        override_list(&mut setup.date, &self.date);
        override_list(&mut setup.cuts, &self.cuts);
        setup.target = self.target.clone().or(setup.target.take());
        setup.date_parts = self.date_parts.clone().or(setup.date_parts.take());
        setup.order = self.order.or(setup.order);
        setup.time = self.time.clone().or(setup.time.take());
        setup.group = self.group.clone().or(setup.group.take());
    }
}

/// Replaces `list` with the `values` of a repeatable flag, unless the flag was not given.
pub fn override_list<T: Clone>(list: &mut Vec<T>, values: &[T]) {
    if !values.is_empty() {
        values.clone_into(list);
    }
}

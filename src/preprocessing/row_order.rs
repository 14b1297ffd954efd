//! The decision about the order of a file's rows.

use super::file_setup::Order;
use super::record_sorter::SortOrder;

/// The meaning of a file's row order, and the order in which its rows are read.
#[derive(Clone, Copy)]
pub struct RowOrder {
    pub order: Order,
    /// The column that gives the time order, if one does.
    pub time_column_index: Option<usize>,
    /// `None` if the rows are read in file order.
    pub sort_order: Option<SortOrder>,
    /// Approximately the latest value of the time column, and never more.
    pub end_time: Option<f64>,
}

impl RowOrder {
    /// Creates the decision to read the rows in file order, without a time column.
    pub fn new(order: Order) -> Self {
        Self { order, time_column_index: None, sort_order: None, end_time: None }
    }
}

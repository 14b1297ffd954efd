//! From the text of a cell to a number, a date or a category.

pub mod cell;
pub mod date;
pub mod number;

//! The schema, and blocks of rows stored by column.
//!
//! Every value is an `f64`. A missing number is NaN. A category is its code in the feature's
//! [`Dictionary`], and the code [`MISSING_CATEGORY`] encodes a missing category.

mod block;
mod dictionary;
mod row_sample;
mod row_window;
mod schema;

pub use block::{Block, Rows};
pub use dictionary::{Dictionary, convert_full_width};
pub use row_sample::{RowOrigin, RowSample};
pub use row_window::RowWindow;
pub use schema::{DatePart, Feature, FeatureKind, FeatureSource, MISSING_CATEGORY, Schema, Target};

use crate::Result;

/// A class, as its code in [`Target::classes`].
pub type Class = u8;

/// The maximum number of classes of a label.
pub const MAX_CLASSES: usize = Class::MAX as usize + 1;

/// The seeded generator of every random draw. Its output is the same on every platform.
pub type SeededRng = rand_xoshiro::Xoshiro256PlusPlus;

/// A source of rows: a file or a generator.
pub trait RowStream {
    /// Appends up to `max_row_count` rows to `block`, and their new categories and classes to
    /// `schema`.
    ///
    /// Appends fewer only at the end of the stream or before an error. The rows appended before an
    /// error are complete and valid.
    fn read_rows(
        &mut self,
        schema: &mut Schema,
        block: &mut Block,
        max_row_count: usize,
    ) -> Result<()>;

    /// Returns the fraction of the source read so far, or `None` if its length is unknown.
    fn get_progress(&self) -> Option<f64>;
}

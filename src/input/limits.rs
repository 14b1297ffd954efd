//! The documented limits on the size of a table.

use crate::error::{Result, format_error};
use crate::formatting::format_count;

/// The unit in which messages state byte limits.
pub const MEGABYTE: usize = 1 << 20;

/// The maximum number of columns of a table.
pub const MAX_COLUMNS: usize = 2_000;

/// The maximum size of one cell.
pub const MAX_CELL_BYTES: usize = MEGABYTE;

/// The maximum size of one row.
pub const MAX_ROW_BYTES: usize = 16 * MEGABYTE;

/// Returns an error at `line_number` if `column_count` exceeds [`MAX_COLUMNS`].
#[inline]
pub fn validate_column_count(column_count: usize, line_number: u64) -> Result<()> {
    if column_count <= MAX_COLUMNS {
        return Ok(());
    }
    let error = format_error!(
        LimitExceeded,
        "The file has more than {} columns. Remove some, and open it again.",
        format_count(MAX_COLUMNS as u64)
    );
    Err(error.with_line(line_number))
}

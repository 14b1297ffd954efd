//! Borderless tables.

use comfy_table::{CellAlignment, Table, presets};

/// Formats a table whose first column is left-aligned text, and whose other columns are
/// right-aligned numbers.
pub fn format_table<const COLUMN_COUNT: usize>(
    header: [&str; COLUMN_COUNT],
    rows: impl Iterator<Item = [String; COLUMN_COUNT]>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for column in table.column_iter_mut().skip(1) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.trim_fmt()
}

//! Lists that are too long to show in full.

/// Returns `items` separated by commas, followed by the number of items that are omitted from
/// `total_count`, as in `3, 7 and 5 more`.
pub fn format_truncated_list(items: impl Iterator<Item = String>, total_count: u64) -> String {
    let items: Vec<String> = items.collect();
    match total_count.saturating_sub(items.len() as u64) {
        0 => items.join(", "),
        omitted_count => format!("{} and {omitted_count} more", items.join(", ")),
    }
}

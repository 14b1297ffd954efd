//! Numbers, percentages, dates and users' text, formatted the same way for every shell.

mod list;
mod mean_interval;
mod number;
mod text;
mod timestamp;

pub use list::format_truncated_list;
pub use mean_interval::{format_mean_interval, format_mean_percent};
pub use number::{
    format_count, format_interval, format_number, format_optional_percent, format_percent,
    format_plural, round_fraction,
};
pub use text::{format_name_list, quote_text, truncate_text};
pub use timestamp::format_timestamp;

//! Timestamps as text.

use chrono::DateTime;

/// Formats `seconds` since the Unix epoch as in `2023-11-14 22:13:20`. Returns `None` if that text
/// would not be exact: `seconds` is not an integer, or is outside the calendar's range.
pub fn format_timestamp(seconds: f64) -> Option<String> {
    if seconds.fract() != 0.0 {
        return None;
    }
    Some(DateTime::from_timestamp(seconds as i64, 0)?.naive_utc().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_only_exact_timestamps() {
        assert_eq!(format_timestamp(1_700_000_000.0).unwrap(), "2023-11-14 22:13:20");
        for seconds in [0.5, 1e300, f64::INFINITY, f64::NAN] {
            assert_eq!(format_timestamp(seconds), None, "{seconds}");
        }
    }
}

//! Numbers, counts and percentages as text.

/// Stands in for a metric that is undefined.
pub const UNDEFINED_TEXT: &str = "–";

/// Formats `number` with the fewest digits that parse back to it. Extreme magnitudes get an exponent.
pub fn format_number(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        1e-6..1e15 => number.to_string(),
        _ => format!("{number:e}"),
    }
}

/// Formats `count` with thousands separators, as in `12,345`.
pub fn format_count(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", format_count(count / 1000), count % 1000),
    }
}

/// Formats `count` with a regular `noun`, as in `1 rule` or `1,200 rules`.
pub fn format_plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", format_count(count), if count == 1 { "" } else { "s" })
}

/// Formats `fraction` as in `93.4%`. Rounding never gives `100%` or `0%`, which claim all or none.
pub fn format_percent(fraction: f64) -> String {
    match fraction {
        0.0 => "0%".into(),
        1.0 => "100%".into(),
        0.0..0.0005 => "under 0.1%".into(),
        -0.0005..0.0 => "0.0%".into(),
        0.999..1.0 => "99.9%".into(),
        _ => format!("{:.1}%", 100.0 * fraction),
    }
}

/// Formats `fraction` with [`format_percent`], or as [`UNDEFINED_TEXT`].
pub fn format_optional_percent(fraction: Option<f64>) -> String {
    fraction.map_or(UNDEFINED_TEXT.into(), format_percent)
}

/// Formats an interval of fractions as in `81.2% to 94.0%`, or as [`UNDEFINED_TEXT`].
pub fn format_interval(interval: Option<[f64; 2]>) -> String {
    interval.map_or(UNDEFINED_TEXT.into(), |bounds| bounds.map(format_percent).join(" to "))
}

/// Rounds `fraction` to the four decimal places of every exported confidence and precision.
pub fn round_fraction(fraction: f64) -> f64 {
    (fraction * 1e4).round() / 1e4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percent_never_rounds_to_all_or_none() {
        let texts = [0.9996, 1.0, 0.00001, 0.0, 0.934, -0.021].map(format_percent);
        assert_eq!(texts, ["99.9%", "100%", "under 0.1%", "0%", "93.4%", "-2.1%"]);
    }

    #[test]
    fn counts_have_thousands_separators() {
        assert_eq!(format_count(1_002_030), "1,002,030");
        assert_eq!([1, 1200].map(|count| format_plural(count, "rule")), ["1 rule", "1,200 rules"]);
    }
}

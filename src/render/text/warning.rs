//! Warnings about the input, with the flags that resolve them.

use crate::preprocessing::Warning;

/// Formats each of `warnings` on one line. Returns `None` if there are none.
pub fn format_warnings(warnings: &[Warning]) -> Option<String> {
    let lines: Vec<String> = warnings.iter().map(format_warning).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn format_warning(warning: &Warning) -> String {
    let flags: Vec<&str> = warning.remedies.iter().map(|remedy| remedy.flag.as_str()).collect();
    if flags.is_empty() {
        format!("Note: {}", warning.message)
    } else {
        format!("Note: {} ({})", warning.message, flags.join(", or "))
    }
}

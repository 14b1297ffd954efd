//! True concepts as IF-THEN text.

/// Formats one rule.
pub fn format_concept_rule(condition: &str, outcome: &str) -> String {
    format!("IF {condition} THEN {outcome}")
}

/// Formats the last line of a concept, which applies to the rows that no rule covers.
pub fn format_default_rule(outcome: &str) -> String {
    format!("OTHERWISE {outcome}")
}

/// Formats a concept that gives `outcome` if any of `conditions` holds, else `default_outcome`.
pub fn format_binary_concept(
    conditions: &[&str],
    outcome: &str,
    default_outcome: &str,
) -> Vec<String> {
    let rules = conditions.iter().map(|condition| format_concept_rule(condition, outcome));
    rules.chain([format_default_rule(default_outcome)]).collect()
}

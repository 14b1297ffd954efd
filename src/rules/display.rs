//! Conditions and rules as text. A displayed threshold is exactly the one that is applied.

use super::condition::{Bounds, Condition, Summand};
use super::rule::Rule;
use crate::data::{DatePart, Feature, MISSING_CATEGORY, Schema};
use crate::formatting::{format_number, format_timestamp};

const MISSING_TEXT: &str = "missing";
const ABSTENTION_TEXT: &str = "no answer";
const TEXT_NOTATION: SumNotation =
    SumNotation { minus_sign: '−', multiplication_sign: '×', format_weight: format_number };

impl Condition {
    /// Formats the condition as in `18 < age ≤ 65` or `plan is basic or trial`.
    pub fn format_text(&self, schema: &Schema) -> String {
        let format_feature = |feature: usize| format_feature_name(&schema.features[feature]);
        match self {
            Self::Range { feature, bounds } => {
                format_range_condition(&format_feature(*feature), *bounds, |threshold| {
                    format_threshold(&schema.features[*feature], threshold)
                })
            }
            Self::Sum { summands, bounds } => {
                let sum = TEXT_NOTATION.format_sum(summands, format_feature);
                format_range_condition(&sum, *bounds, format_number)
            }
            Self::Set { feature, categories, is_negated } => {
                format_set_condition(&schema.features[*feature], categories, *is_negated)
            }
        }
    }
}

impl Rule {
    /// Formats the rule as in `IF age > 65 AND plan is basic THEN stays` or `OTHERWISE leaves`.
    pub fn format_text(&self, schema: &Schema) -> String {
        let class_name = schema.get_class_name(self.class);
        let consequent = if self.is_abstaining {
            ABSTENTION_TEXT.into()
        } else {
            format_name(class_name, class_name.eq_ignore_ascii_case(ABSTENTION_TEXT))
        };
        if self.conditions.is_empty() {
            return format!("OTHERWISE {consequent}");
        }
        format!("IF {} THEN {consequent}", self.format_conditions(schema))
    }

    /// Formats the antecedent, which is empty for a rule that covers every row.
    pub fn format_conditions(&self, schema: &Schema) -> String {
        let conditions: Vec<String> =
            self.conditions.iter().map(|condition| condition.format_text(schema)).collect();
        conditions.join(" AND ")
    }
}

/// The symbols with which a weighted sum is written, which differ between text and SQL.
pub struct SumNotation {
    pub minus_sign: char,
    pub multiplication_sign: char,
    /// Formats the absolute value of a weight.
    pub format_weight: fn(f64) -> String,
}

impl SumNotation {
    /// Formats `summands` as in `calls − 0.1 × age`. `format_feature` takes a feature index.
    pub fn format_sum(
        &self,
        summands: &[Summand],
        format_feature: impl Fn(usize) -> String,
    ) -> String {
        let mut text = String::new();
        for &Summand { feature, weight } in summands {
            match (text.is_empty(), weight < 0.0) {
                (true, false) => {}
                (true, true) => text.push(self.minus_sign),
                (false, false) => text += " + ",
                (false, true) => text += &format!(" {} ", self.minus_sign),
            }
            if weight.abs() != 1.0 {
                let coefficient = (self.format_weight)(weight.abs());
                text += &format!("{coefficient} {} ", self.multiplication_sign);
            }
            text += &format_feature(feature);
        }
        text
    }
}

/// Formats `name` on one line. It is quoted and escaped if it could be parsed as rule syntax, or if
/// the caller has found that it `is_ambiguous` in its context.
pub fn format_name(name: &str, is_ambiguous: bool) -> String {
    let has_keyword = name.split(' ').any(|word| matches!(word, "AND" | "THEN"));
    if is_ambiguous || has_keyword || name.starts_with('"') || name.contains(is_layout_control) {
        format!("{name:?}")
    } else {
        name.into()
    }
}

/// Returns whether `character` is a control character, a line or paragraph separator, or a
/// bidirectional embedding, override or isolate.
fn is_layout_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn format_feature_name(feature: &Feature) -> String {
    let name = &feature.name;
    let has_operator = name.split(' ').any(|word| matches!(word, "+" | "-" | "−" | "×"))
        || name.contains(['<', '>', '≤'])
        || name.starts_with(['-', '−']);
    let is_number = name.parse().is_ok_and(f64::is_finite);
    format_name(name, has_operator || is_number)
}

fn format_category(feature: &Feature, code: u32) -> String {
    if code == MISSING_CATEGORY {
        return MISSING_TEXT.into();
    }
    let name = feature.categories.get_name(code);
    let lowercase_name = name.to_lowercase();
    let is_ambiguous = lowercase_name == MISSING_TEXT
        || ["not ", "neither ", "none of "].iter().any(|prefix| lowercase_name.starts_with(prefix))
        || [",", " or ", " nor "].iter().any(|separator| lowercase_name.contains(separator));
    format_name(name, is_ambiguous)
}

/// Formats a `threshold` of a numeric `feature`. That of an instant is a date, if this is exact.
fn format_threshold(feature: &Feature, threshold: f64) -> String {
    if feature.get_date_part() == Some(DatePart::Instant)
        && let Some(text) = format_timestamp(threshold)
    {
        return text;
    }
    format_number(threshold)
}

fn format_range_condition(
    operand: &str,
    bounds: Bounds,
    format_bound: impl Fn(f64) -> String,
) -> String {
    match (bounds.above.map(&format_bound), bounds.at_most.map(&format_bound)) {
        (Some(above), Some(at_most)) => format!("{above} < {operand} ≤ {at_most}"),
        (Some(above), None) => format!("{operand} > {above}"),
        (None, Some(at_most)) => format!("{operand} ≤ {at_most}"),
        (None, None) => format!("{operand} is known"),
    }
}

fn format_set_condition(feature: &Feature, categories: &[u32], is_negated: bool) -> String {
    let operand = format_feature_name(feature);
    let names: Vec<String> =
        categories.iter().map(|&code| format_category(feature, code)).collect();
    match (names.as_slice(), is_negated) {
        ([], false) => format!("{operand} is nothing"),
        ([], true) => format!("{operand} is anything"),
        ([name], false) => format!("{operand} is {name}"),
        ([name], true) => format!("{operand} is not {name}"),
        ([others @ .., last], false) => format!("{operand} is {} or {last}", others.join(", ")),
        ([first, second], true) => format!("{operand} is neither {first} nor {second}"),
        (_, true) => format!("{operand} is none of {}", names.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::FeatureSource;

    fn format_condition(feature: Feature, condition: Condition) -> String {
        condition.format_text(&Schema { features: vec![feature], target: None })
    }

    fn format_lower_bound(feature_name: &str, threshold: f64) -> String {
        let condition = Condition::from_threshold(0, threshold, true);
        format_condition(Feature::new_numeric(feature_name), condition)
    }

    fn format_set(categories: &[u32], is_negated: bool) -> String {
        let names = ["a", "b", "Missing", "not paid", "tea or milk", "two\nlines"];
        let condition = Condition::Set { feature: 0, categories: categories.into(), is_negated };
        format_condition(Feature::new_nominal("x", &names), condition)
    }

    #[test]
    fn thresholds_are_short_and_exact() {
        assert_eq!(format_lower_bound("x", 1e308), "x > 1e308");
        assert_eq!(format_lower_bound("x", -2.5e-9), "x > -2.5e-9");
        assert_eq!(format_lower_bound("x", -0.0), "x > 0");
        assert_eq!(format_lower_bound("x", 1_700_000_000_001.0), "x > 1700000000001");
    }

    #[test]
    fn formats_instant_as_date() {
        let feature = Feature {
            source: FeatureSource::new("paid".into(), Some(DatePart::Instant)),
            ..Feature::new_numeric("paid")
        };
        let condition = Condition::from_threshold(0, 1_700_000_000.0, true);
        assert_eq!(format_condition(feature, condition), "paid > 2023-11-14 22:13:20");
    }

    #[test]
    fn negated_set_is_unambiguous() {
        assert_eq!(format_set(&[1, 2, 0], false), "x is a, b or missing");
        assert_eq!(format_set(&[1], true), "x is not a");
        assert_eq!(format_set(&[1, 2], true), "x is neither a nor b");
        assert_eq!(format_set(&[1, 2, 0], true), "x is none of a, b, missing");
    }

    #[test]
    fn quotes_names_that_resemble_rule_syntax() {
        assert_eq!(format_set(&[3, 0], false), r#"x is "Missing" or missing"#);
        assert_eq!(format_set(&[4], false), r#"x is "not paid""#);
        assert_eq!(format_set(&[5], false), r#"x is "tea or milk""#);
        assert_eq!(format_set(&[6], false), r#"x is "two\nlines""#);
        assert_eq!(format_lower_bound("2019", 3.0), r#""2019" > 3"#);
        assert_eq!(format_lower_bound("in - out", 3.0), r#""in - out" > 3"#);
    }
}

//! The SQL export: one `CASE` expression that is equivalent to [`RuleSet::predict`].
//!
//! A comparison with NULL is NULL, which `WHEN` treats as false, just as a missing value is in no
//! range. User-supplied text is never written into a comment.
//!
//! [`RuleSet::predict`]: crate::rules::RuleSet::predict

mod dialect;
mod set_predicate;

pub use dialect::SqlDialect;

use super::rule_document::RuleDocument;
use crate::data::{Feature, Schema};
use crate::rules::{Bounds, Condition, SumNotation};
use dialect::format_number_literal;
use set_predicate::build_set_predicate;

const SQL_NOTATION: SumNotation =
    SumNotation { minus_sign: '-', multiplication_sign: '*', format_weight: format_number_literal };

/// Returns the rules of `document` as an expression in `dialect`.
pub fn export_sql(document: &RuleDocument, dialect: SqlDialect) -> String {
    let mut sql = String::from("CASE\n");
    if let Some(notice) = document.get_edited_notice() {
        sql += &format!("  /* {notice} */\n");
    }
    let rule_count = document.rule_set.rules.len();
    // `CASE` requires at least one `WHEN`, so the first clause is never `ELSE`.
    if rule_count == 0 {
        sql += &format!("  WHEN 1 = 0 THEN {}\n", dialect.format_null_text());
    }
    for (index, (number, rule, _)) in document.iter_rules().enumerate() {
        let predicates: Vec<String> = (rule.conditions.iter())
            .map(|condition| build_predicate(condition, &document.schema, dialect))
            .collect();
        let clause = if !predicates.is_empty() {
            format!("WHEN {}\n  THEN", predicates.join("\n   AND "))
        } else if index > 0 && index + 1 == rule_count {
            "ELSE".into()
        } else {
            "WHEN 1 = 1 THEN".into()
        };
        let result = if rule.is_abstaining {
            dialect.format_null_text()
        } else {
            dialect.quote_string(document.schema.get_class_name(rule.class))
        };
        sql += &format!("  /* Rule {number} */\n  {clause} {result}\n");
    }
    sql + "END\n"
}

fn build_predicate(condition: &Condition, schema: &Schema, dialect: SqlDialect) -> String {
    let build_operand =
        |feature: usize| build_numeric_expression(&schema.features[feature], dialect);
    match condition {
        Condition::Range { feature, bounds } => {
            build_range_predicate(&build_operand(*feature), *bounds)
        }
        Condition::Sum { summands, bounds } => {
            build_range_predicate(&SQL_NOTATION.format_sum(summands, build_operand), *bounds)
        }
        Condition::Set { feature, categories, is_negated } => {
            build_set_predicate(&schema.features[*feature], categories, *is_negated, dialect)
        }
    }
}

fn build_range_predicate(operand: &str, bounds: Bounds) -> String {
    match (bounds.above.map(format_number_literal), bounds.at_most.map(format_number_literal)) {
        (Some(above), Some(at_most)) => format!("{operand} > {above} AND {operand} <= {at_most}"),
        (Some(above), None) => format!("{operand} > {above}"),
        (None, Some(at_most)) => format!("{operand} <= {at_most}"),
        (None, None) => format!("{operand} IS NOT NULL"),
    }
}

/// Returns a numeric `feature` as a double, so that integer and decimal columns add as `f64` does.
fn build_numeric_expression(feature: &Feature, dialect: SqlDialect) -> String {
    let column = dialect.quote_identifier(feature.get_column_name());
    let expression = match feature.get_date_part() {
        Some(date_part) => dialect.build_date_part_expression(&column, date_part),
        // SQLite's `.import` stores a blank cell as '', even in a numeric column.
        None if dialect == SqlDialect::Sqlite => format!("nullif({column}, '')"),
        None => column,
    };
    dialect.cast_to_double(&expression)
}

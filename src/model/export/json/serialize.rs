//! Writes the JSON export, replacing indices and codes with names.

use super::wire_format::{
    FORMAT_ID, FORMAT_VERSION, JsonCondition, JsonDocument, JsonFeature, JsonRule, JsonSummand,
    JsonTarget,
};
use crate::data::{Class, Feature, MISSING_CATEGORY, Schema};
use crate::error::{Error, ErrorKind, Result};
use crate::model::export::rule_document::RuleDocument;
use crate::rules::{Bounds, Condition, Rule, RuleScore, RuleSet, Summand};

/// Returns `document` as indented JSON, with only the features and classes that its rules use.
pub fn export_json(document: &RuleDocument) -> Result<String> {
    let RuleDocument { schema, rule_set, .. } = document;
    let features = (rule_set.list_features().into_iter())
        .map(|feature_index| build_json_feature(&schema.features[feature_index]));
    let rules = (document.iter_rules())
        .map(|(number, rule, score)| build_json_rule(number, rule, score, schema));
    let json_document = JsonDocument {
        format: FORMAT_ID.into(),
        version: FORMAT_VERSION,
        learner_id: document.learner_id.clone(),
        is_edited: document.is_edited,
        target: build_json_target(rule_set, schema),
        features: features.collect(),
        is_ordered: rule_set.is_ordered,
        training_row_count: rule_set.training_row_count,
        rules: rules.collect(),
        fallback_class: rule_set.fallback_class.map(|class| schema.get_class_name(class).into()),
    };
    let json = serde_json::to_string_pretty(&json_document)
        .map_err(|error| Error::from_source(ErrorKind::Io, error))?;
    Ok(json + "\n")
}

fn build_json_target(rule_set: &RuleSet, schema: &Schema) -> JsonTarget {
    let target = schema.target.clone().unwrap_or_default();
    // The classes of a numeric target correspond to its cuts by index, so all of them are needed.
    let is_needed = |class: Class| {
        !target.cuts.is_empty()
            || rule_set.fallback_class == Some(class)
            || rule_set.rules.iter().any(|rule| rule.class == class)
    };
    let classes = (target.classes.get_names().iter().zip(0..=Class::MAX))
        .filter(|&(_, class)| is_needed(class))
        .map(|(name, _)| name.clone())
        .collect();
    JsonTarget { column: target.column, classes, cuts: target.cuts }
}

fn build_json_feature(feature: &Feature) -> JsonFeature {
    JsonFeature {
        name: feature.name.clone(),
        column: feature.get_column_name().into(),
        date_part: feature.get_date_part(),
        kind: feature.kind,
    }
}

fn build_json_rule(
    number: u32,
    rule: &Rule,
    score: Option<RuleScore>,
    schema: &Schema,
) -> JsonRule {
    let conditions =
        rule.conditions.iter().map(|condition| build_json_condition(condition, schema));
    JsonRule {
        number,
        id: rule.id,
        text: rule.format_text(schema),
        conditions: conditions.collect(),
        class: schema.get_class_name(rule.class).into(),
        confidence: rule.confidence,
        is_abstaining: rule.is_abstaining,
        score,
    }
}

fn build_json_condition(condition: &Condition, schema: &Schema) -> JsonCondition {
    let get_feature_name = |feature: usize| schema.features[feature].name.clone();
    let empty = JsonCondition::default();
    match *condition {
        Condition::Range { feature, bounds: Bounds { above, at_most } } => {
            JsonCondition { feature: Some(get_feature_name(feature)), above, at_most, ..empty }
        }
        Condition::Sum { ref summands, bounds: Bounds { above, at_most } } => {
            let json_summands = summands.iter().map(|&Summand { feature, weight }| JsonSummand {
                feature: get_feature_name(feature),
                weight,
            });
            JsonCondition { sum: Some(json_summands.collect()), above, at_most, ..empty }
        }
        Condition::Set { feature, ref categories, is_negated } => {
            let dictionary = &schema.features[feature].categories;
            let names = (categories.iter())
                .map(|&code| (code != MISSING_CATEGORY).then(|| dictionary.get_name(code).into()))
                .collect();
            let feature = Some(get_feature_name(feature));
            if is_negated {
                JsonCondition { feature, excluded_categories: Some(names), ..empty }
            } else {
                JsonCondition { feature, included_categories: Some(names), ..empty }
            }
        }
    }
}

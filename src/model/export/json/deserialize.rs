//! Parses and validates the JSON export, replacing names with indices and codes.
//!
//! The errors of the `build_` functions are clauses, which [`parse_json`] puts in a sentence.

use super::wire_format::{
    FORMAT_ID, FORMAT_VERSION, JsonCondition, JsonDocument, JsonFeature, JsonFormatHeader,
    JsonRule, JsonSummand, JsonTarget,
};
use crate::data::{
    Class, DatePart, Dictionary, Feature, FeatureKind, FeatureSource, MAX_CLASSES, Schema, Target,
};
use crate::error::{Error, Result, bail, format_error};
use crate::model::export::rule_document::RuleDocument;
use crate::rules::{Bounds, Condition, Rule, RuleId, RuleScore, RuleSet, Summand};
use indexmap::IndexMap;
use std::fmt::Display;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The features by name and by whether they are numeric. The name alone is not unique, because a
/// column whose first rows are blank has one feature of each kind.
type FeaturesByName = IndexMap<(String, bool), Feature>;

/// Parses the JSON export in `bytes`.
pub fn parse_json(bytes: &[u8]) -> Result<RuleDocument> {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    validate_header(bytes)?;
    let json_document = serde_json::from_slice(bytes).map_err(convert_json_error)?;
    build_document(json_document).map_err(|error| build_corruption_error(&error).with_source(error))
}

/// Distinguishes a truncated file, another format and a newer version from a corrupt file.
fn validate_header(bytes: &[u8]) -> Result<()> {
    let trimmed_bytes = bytes.trim_ascii();
    let header = match serde_json::from_slice(bytes) {
        Ok(header) => header,
        Err(_) if !trimmed_bytes.starts_with(b"{") => JsonFormatHeader::default(),
        Err(error) if error.is_eof() || !trimmed_bytes.ends_with(b"}") => {
            return Err(format_error!(
                CorruptModel,
                "The rules file is cut off: its JSON object is not closed. Copy or export it again."
            )
            .with_source(error));
        }
        Err(error) => return Err(convert_json_error(error)),
    };
    if header.format.as_deref() != Some(FORMAT_ID) {
        bail!(
            UnsupportedFormat,
            "This is not a JSON export of rules. Choose such an export, or a checkpoint."
        );
    }
    if let Some(version) = header.version
        && version > FORMAT_VERSION
    {
        bail!(
            UnsupportedVersion,
            "The rules file has format version {version}, from a newer release of Hoeffding Rules. \
             This release reads version {FORMAT_VERSION}. Update it to open the file."
        );
    }
    Ok(())
}

fn build_corruption_error(cause: impl Display) -> Error {
    format_error!(CorruptModel, "The rules file is damaged: {cause}. Export the rules again.")
}

fn convert_json_error(error: serde_json::Error) -> Error {
    // The line moves to the error's position, which is displayed before the message.
    let (line, column) = (error.line(), error.column());
    let cause = (error.to_string())
        .replace(&format!(" at line {line} column {column}"), &format!(" (column {column})"));
    build_corruption_error(cause).with_line(line as u64).with_source(error)
}

fn build_document(document: JsonDocument) -> Result<RuleDocument> {
    if document.version != FORMAT_VERSION {
        bail!(CorruptModel, "format version {} does not exist", document.version);
    }
    let target = build_target(document.target)?;
    let mut features = build_features(document.features)?;
    let mut rules = Vec::with_capacity(document.rules.len());
    for json_rule in &document.rules {
        let rule = build_rule(json_rule, &mut features, &target).map_err(|error| {
            format_error!(CorruptModel, "in rule {}, {error}", json_rule.number)
        })?;
        rules.push(rule);
    }
    validate_unique_ids(&rules)?;
    let fallback_class =
        document.fallback_class.map(|name| find_class(&name, &target)).transpose()?;
    let scores: Option<Vec<RuleScore>> = document.rules.iter().map(|rule| rule.score).collect();
    Ok(RuleDocument {
        schema: Schema { features: features.into_values().collect(), target: Some(target) }.into(),
        rule_set: RuleSet {
            rules,
            is_ordered: document.is_ordered,
            fallback_class,
            training_row_count: document.training_row_count,
        },
        rule_numbers: document.rules.iter().map(|rule| rule.number).collect(),
        learner_id: document.learner_id,
        is_edited: document.is_edited,
        scores: scores.unwrap_or_default(),
    })
}

fn build_target(JsonTarget { column, classes: class_names, cuts }: JsonTarget) -> Result<Target> {
    let class_count = class_names.len();
    if class_count > MAX_CLASSES {
        bail!(CorruptModel, "the label has {class_count} classes, and the limit is {MAX_CLASSES}");
    }
    let classes: Dictionary = class_names.iter().collect();
    if classes.get_names().len() < class_count || classes.find_code("").is_some() {
        bail!(CorruptModel, "a class is blank or listed twice");
    }
    let is_increasing = cuts.is_sorted_by(|previous, next| previous < next);
    if !cuts.is_empty() && (cuts.len() + 1 != class_count || !is_increasing) {
        bail!(
            CorruptModel,
            "the label's cuts {cuts:?} must be increasing, and one fewer than its {class_count} classes"
        );
    }
    Ok(Target { column, classes, cuts })
}

fn build_features(json_features: Vec<JsonFeature>) -> Result<FeaturesByName> {
    let mut features = FeaturesByName::new();
    for JsonFeature { name, column, date_part, kind } in json_features {
        let mut feature = match (kind, date_part) {
            (FeatureKind::Numeric, None | Some(DatePart::Hour | DatePart::Instant)) => {
                Feature::new_numeric(&name)
            }
            (FeatureKind::Nominal, None | Some(DatePart::Weekday | DatePart::Month)) => {
                Feature::new_nominal(&name, &[])
            }
            _ => bail!(CorruptModel, "the kind of {name:?} does not match its date part"),
        };
        feature.source = FeatureSource::new(column, date_part);
        if features.insert((name.clone(), kind == FeatureKind::Numeric), feature).is_some() {
            bail!(CorruptModel, "the feature {name:?} is listed twice");
        }
    }
    Ok(features)
}

fn build_rule(rule: &JsonRule, features: &mut FeaturesByName, target: &Target) -> Result<Rule> {
    let &JsonRule { id, confidence, is_abstaining, score, .. } = rule;
    if !(0.0..=1.0).contains(&confidence) {
        bail!(CorruptModel, "the confidence {confidence} is not between 0 and 1");
    }
    if let Some(score) = score {
        validate_score(score)?;
    }
    let conditions = (rule.conditions.iter())
        .map(|condition| build_condition(condition, features))
        .collect::<Result<_>>()?;
    Ok(Rule { id, conditions, class: find_class(&rule.class, target)?, confidence, is_abstaining })
}

/// Converts `condition`, and adds the categories that it names to their feature in `features`.
fn build_condition(condition: &JsonCondition, features: &mut FeaturesByName) -> Result<Condition> {
    let JsonCondition { feature, sum, included_categories, excluded_categories, .. } = condition;
    let bounds = Bounds { above: condition.above, at_most: condition.at_most };
    match (feature, sum, included_categories, excluded_categories) {
        (Some(feature_name), None, None, None) => {
            let feature = find_feature_index(feature_name, FeatureKind::Numeric, features)?;
            Ok(Condition::Range { feature, bounds })
        }
        (None, Some(json_summands), None, None) if !json_summands.is_empty() => {
            let build_summand = |summand: &JsonSummand| {
                let feature = find_feature_index(&summand.feature, FeatureKind::Numeric, features)?;
                Ok(Summand { feature, weight: summand.weight })
            };
            let summands = json_summands.iter().map(build_summand).collect::<Result<_>>()?;
            Ok(Condition::Sum { summands, bounds })
        }
        (Some(feature_name), None, Some(category_names), None)
        | (Some(feature_name), None, None, Some(category_names))
            if bounds == Bounds::default() =>
        {
            let feature = find_feature_index(feature_name, FeatureKind::Nominal, features)?;
            let dictionary = &mut features[feature].categories;
            let categories = (category_names.iter())
                .map(|name| dictionary.intern_name(name.as_deref().unwrap_or_default()))
                .collect();
            Ok(Condition::Set { feature, categories, is_negated: excluded_categories.is_some() })
        }
        _ => bail!(CorruptModel, "a condition is not a range, a set or a sum"),
    }
}

fn validate_score(RuleScore { first_match, standalone, baseline }: RuleScore) -> Result<()> {
    for counts in [first_match, standalone, baseline] {
        if counts.correct_count > counts.row_count || counts.row_count > baseline.row_count {
            bail!(
                CorruptModel,
                "the score is inconsistent, with {} correct of {} covered of {} total rows",
                counts.correct_count,
                counts.row_count,
                baseline.row_count
            );
        }
    }
    Ok(())
}

fn validate_unique_ids(rules: &[Rule]) -> Result<()> {
    let mut ids: Vec<RuleId> = rules.iter().map(|rule| rule.id).collect();
    ids.sort_unstable();
    match ids.array_windows().find(|[id, next_id]| id == next_id) {
        Some([id, _]) => bail!(CorruptModel, "two rules have the id {id}"),
        None => Ok(()),
    }
}

fn find_class(name: &str, target: &Target) -> Result<Class> {
    match target.classes.find_code(name) {
        Some(code) => Ok(code as Class),
        None => bail!(CorruptModel, "the class {name:?} is not listed"),
    }
}

fn find_feature_index(name: &str, kind: FeatureKind, features: &FeaturesByName) -> Result<usize> {
    match features.get_index_of(&(name.into(), kind == FeatureKind::Numeric)) {
        Some(index) => Ok(index),
        None if features.values().any(|feature| feature.name == name) => {
            bail!(CorruptModel, "a condition does not match the kind of {name:?}")
        }
        None => bail!(CorruptModel, "the feature {name:?} is not listed"),
    }
}

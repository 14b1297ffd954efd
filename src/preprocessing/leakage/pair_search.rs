//! Finds two columns that together reveal a class.

use super::discretization::{Bin, discretize_numbers};
use super::leakage_sample::LeakageSample;
use super::pair_screening::{compare_values, select_candidate_pairs};
use super::suspect::{Finding, Suspect};
use super::validation::Validator;
use super::variable::{Variable, VariableKind};

/// The number of classes that are tested, the smallest first.
const MAX_TESTED_CLASSES: usize = 12;

/// The minimum recall of the pure cells of a date part and a discrete variable.
const MIN_DATE_PART_RECALL: f64 = 0.5;

/// The minimum for a difference or a comparison. It is higher, because any strong numeric predictor
/// has a pure tail. For that reason, two plain numbers must determine the class.
const MIN_DIFFERENCE_RECALL: f64 = 0.8;

/// The minimum for two nominal variables, whose legitimate combinations are often pure.
const MIN_NOMINAL_RECALL: f64 = 0.9;

/// The minimum number of days by which rows can be split into training and validation rows.
const MIN_DAY_COUNT: usize = 14;
const SECONDS_PER_DAY: f64 = 86_400.0;

/// The functions of two numbers that are tested.
const OPERATORS: [fn(f64, f64) -> f64; 4] = [
    |left, right| left - right,
    |left, right| left + right,
    |left, right| left * right,
    |left, right| left / right,
];

/// Returns the pairs of columns that reveal a class far better than either alone.
pub fn find_pair_suspects(sample: &LeakageSample, variables: &[Variable]) -> Vec<Suspect> {
    // Two dates are often too correlated for screening, so every difference is validated.
    let instants: Vec<&Variable> =
        variables.iter().filter(|variable| variable.kind == VariableKind::Instant).collect();
    let instant_pairs = (instants.iter().enumerate())
        .flat_map(|(index, &left)| instants[index + 1..].iter().map(move |&right| [left, right]));
    let check_pair = |mut pair: [&Variable; 2]| {
        let date_part = pair.iter().find(|variable| variable.kind == VariableKind::DatePart);
        let training_mask = date_part
            .and_then(|part| {
                instants.iter().find(|instant| instant.column_index == part.column_index)
            })
            .and_then(|instant| build_training_mask_by_day(&instant.values))
            .unwrap_or_else(|| sample.build_training_mask());
        let finding = find_strongest_finding(sample, &training_mask, pair)?;
        // What is recorded after the label is usually a date, or in a later column.
        pair.sort_by_key(|variable| {
            std::cmp::Reverse((variable.is_from_date(), variable.column_index))
        });
        Some(Suspect { column_indices: pair.map(|variable| variable.column_index).into(), finding })
    };
    instant_pairs.chain(select_candidate_pairs(sample, variables)).filter_map(check_pair).collect()
}

/// Assigns alternate days to training, so that a table of date parts cannot pass validation by
/// memorizing single days. Returns `None` if `instants` have too few days.
fn build_training_mask_by_day(instants: &[f64]) -> Option<Vec<bool>> {
    let get_day = |instant: &f64| (instant / SECONDS_PER_DAY).floor() as i64;
    let mut days: Vec<i64> = instants.iter().map(get_day).collect();
    days.sort_unstable();
    days.dedup();
    let is_training = |instant: &f64| days.partition_point(|&day| day < get_day(instant)) % 2 == 0;
    // Rows without a date are already shuffled, so they alternate by index.
    let mask = instants.iter().enumerate().map(|(index, instant)| {
        if instant.is_nan() { index % 2 == 0 } else { is_training(instant) }
    });
    (days.len() >= MIN_DAY_COUNT).then(|| mask.collect())
}

fn find_strongest_finding(
    sample: &LeakageSample,
    training_mask: &[bool],
    pair: [&Variable; 2],
) -> Option<Finding> {
    use VariableKind::{DatePart, Instant, Nominal};
    let (joint_min_recall, derived_min_recall) = match pair.map(|variable| variable.kind) {
        [Instant, Instant] => (None, Some(MIN_DIFFERENCE_RECALL)),
        [Nominal, Nominal] => (Some(MIN_NOMINAL_RECALL), Some(MIN_DIFFERENCE_RECALL)),
        [DatePart, _] | [_, DatePart] if pair.iter().all(|variable| variable.is_discrete()) => {
            (Some(MIN_DATE_PART_RECALL), Some(MIN_DIFFERENCE_RECALL))
        }
        _ => (None, None),
    };
    let derived_bins = build_derived_bins(sample, pair);
    let mut findings = Vec::new();
    for &class in sample.testable_classes.iter().take(MAX_TESTED_CLASSES) {
        let validator = Validator::new(sample, training_mask, class, &pair);
        let derived_tables =
            (derived_bins.iter()).map(|bins| (validator.build_table(bins), derived_min_recall));
        let joint_table = (validator.build_joint_table(pair), joint_min_recall);
        for (table, min_recall) in derived_tables.chain([joint_table]) {
            if let Some(finding) = validator.check_determination(&table) {
                return Some(finding);
            }
            findings
                .extend(min_recall.and_then(|recall| validator.check_pure_cells(&table, recall)));
        }
    }
    findings.into_iter().max_by(|left, right| left.get_strength().total_cmp(&right.get_strength()))
}

/// Returns the bins of each function that applies to the values of `left` and `right`.
fn build_derived_bins(sample: &LeakageSample, [left, right]: [&Variable; 2]) -> Vec<Vec<Bin>> {
    use VariableKind::{DatePart, Instant, Nominal, Numeric};
    let operators = match (left.kind, right.kind) {
        (Numeric, Numeric) => &OPERATORS[..],
        (Instant, Instant) | (DatePart | Numeric, DatePart | Numeric) => &OPERATORS[..1],
        (Nominal, Nominal) => &[],
        _ => return Vec::new(),
    };
    let value_pairs = left.values.iter().zip(&right.values);
    let apply_operator = |operator: &fn(f64, f64) -> f64| {
        let values: Vec<f64> = value_pairs.clone().map(|(&x, &y)| operator(x, y)).collect();
        discretize_numbers(&values, sample)
    };
    let comparison_bins = value_pairs.clone().map(|(&x, &y)| compare_values(x, y, left.kind));
    operators.iter().map(apply_operator).chain([comparison_bins.collect()]).collect()
}

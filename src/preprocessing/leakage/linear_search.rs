//! Finds a linear combination of a few numeric columns that reconstructs the label, a class, or an
//! excluded column that leaks the label.

use super::discretization::discretize_numbers;
use super::leakage_sample::LeakageSample;
use super::single_column::detect_leakage;
use super::suspect::{Finding, Suspect};
use super::validation::Validator;
use super::variable::{Variable, VariableKind};
use crate::data::FeatureKind;
use crate::input::ColumnType;
use crate::preprocessing::column_info::ColumnRole;
use crate::statistics::{compute_squared_correlation, fit_sparse_regression};

/// The maximum number of terms in a combination.
const MAX_TERM_COUNT: usize = 10;

/// The lower maximum for a threshold on arbitrary weights, because many legitimate features can
/// separate a class.
const MAX_WEIGHTED_TERM_COUNT: usize = 4;

/// The maximum ratio between the weights of a combination that is also tested as a plain sum.
const MAX_SUM_WEIGHT_RATIO: f64 = 1.6;

/// A boundary is refitted on the smaller side's row count divided by this, on each side.
const BOUNDARY_RADIUS_DIVISOR: usize = 4;

/// The limits on the rows and the candidate terms of a regression, which bound its time.
const MAX_REGRESSION_ROWS: usize = 3_000;
const MAX_CANDIDATE_COUNT: usize = 64;

/// The number of columns, and separately of classes, that are used as regression targets.
const MAX_TARGET_COUNT: usize = 4;

/// A combination reconstructs a column if it has this R², and no term alone has the lower one.
const MIN_RECONSTRUCTION_R2: f64 = 0.999;
const MAX_SINGLE_TERM_R2: f64 = 0.95;

/// The minimum number of validation rows without missing values.
const MIN_VALIDATION_ROWS: usize = 30;

/// A variable and its weight.
type Term<'a> = (&'a Variable, f64);

/// Returns the sets of numeric columns whose linear combination reveals the label.
pub fn find_linear_suspects(sample: &LeakageSample, variables: &[Variable]) -> Vec<Suspect> {
    let numeric_variables: Vec<&Variable> =
        variables.iter().filter(|variable| variable.kind == VariableKind::Numeric).collect();
    let column_targets = list_column_targets(sample).map(|(index, values)| (Some(index), values));
    // The two indicators of a binary label have the same regression.
    let class_target_count = if sample.class_count == 2 { 1 } else { MAX_TARGET_COUNT };
    let class_targets = sample.testable_classes.iter().take(class_target_count).map(|&class| {
        (None, sample.labels.iter().map(|&label| f64::from(label == class)).collect())
    });
    let check_target = |(column_index, target): (Option<usize>, Vec<f64>)| {
        let terms = fit_terms(sample, &numeric_variables, &target);
        if terms.len() < 2 {
            return None;
        }
        let finding = match column_index {
            Some(index) if is_reconstruction(sample, &terms, &target) => {
                Finding::ReconstructsColumn(index)
            }
            _ => find_determined_class(sample, &terms, &target)?,
        };
        let column_indices = terms.iter().map(|(variable, _)| variable.column_index).collect();
        Some(Suspect { column_indices, finding })
    };
    column_targets.chain(class_targets).filter_map(check_target).collect()
}

/// Returns the index and the numbers of a numeric label, and of the excluded columns that leak it.
fn list_column_targets(sample: &LeakageSample) -> impl Iterator<Item = (usize, Vec<f64>)> {
    let plan = sample.plan;
    let labels: Vec<_> = sample.labels.iter().copied().map(Some).collect();
    (0..plan.roles.len())
        .filter(|&index| {
            plan.roles[index] != ColumnRole::Feature
                && plan.profiles[index].column_type == Some(ColumnType::Numeric)
        })
        .map(|index| (index, sample.parse_numbers(index)))
        .filter(move |(index, values)| {
            plan.roles[*index] == ColumnRole::Target
                || detect_leakage(values, &labels, FeatureKind::Numeric).is_some()
        })
        .take(MAX_TARGET_COUNT)
}

/// Regresses `target` on a few of `variables`, on the training rows.
fn fit_terms<'a>(
    sample: &LeakageSample,
    variables: &[&'a Variable],
    target: &[f64],
) -> Vec<Term<'a>> {
    let row_count = sample.training_row_count.min(MAX_REGRESSION_ROWS);
    let mut candidates = variables.to_vec();
    let max_candidate_count = MAX_CANDIDATE_COUNT.min(row_count / 2);
    if candidates.len() > max_candidate_count {
        // The bits of non-negative floats have the same order as their values.
        candidates.sort_by_cached_key(|variable| {
            let r2 = compute_squared_correlation(&variable.values[..row_count], target);
            std::cmp::Reverse(r2.to_bits())
        });
        candidates.truncate(max_candidate_count);
    }
    let selected: Vec<&Variable> = regress_on_variables(&candidates, &target[..row_count])
        .into_iter()
        .map(|(variable, _)| variable)
        .collect();
    // Imputed values make an exact relation inexact, so the second fit omits their rows.
    let mask_incomplete_row = |index: usize| {
        let is_complete = selected.iter().all(|variable| !variable.values[index].is_nan());
        if is_complete { target[index] } else { f64::NAN }
    };
    regress_on_variables(
        &selected,
        &(0..sample.training_row_count).map(mask_incomplete_row).collect::<Vec<_>>(),
    )
}

fn regress_on_variables<'a>(variables: &[&'a Variable], target: &[f64]) -> Vec<Term<'a>> {
    let columns: Vec<&[f64]> = variables.iter().map(|variable| &variable.values[..]).collect();
    let weights = fit_sparse_regression(&columns, target, MAX_TERM_COUNT);
    weights.into_iter().map(|(index, weight)| (variables[index], weight)).collect()
}

/// Returns the value of the combination in each row, or NaN where a term is missing.
fn evaluate_terms(sample: &LeakageSample, terms: &[Term]) -> Vec<f64> {
    let evaluate_row =
        |index: usize| terms.iter().map(|(variable, weight)| weight * variable.values[index]).sum();
    (0..sample.labels.len()).map(evaluate_row).collect()
}

fn is_reconstruction(sample: &LeakageSample, terms: &[Term], target: &[f64]) -> bool {
    let validation_rows = sample.training_row_count..target.len();
    let compute_r2 = |values: &[f64]| {
        compute_squared_correlation(
            &values[validation_rows.clone()],
            &target[validation_rows.clone()],
        )
    };
    let predictions = evaluate_terms(sample, terms);
    let complete_rows =
        validation_rows.clone().filter(|&index| !(predictions[index] + target[index]).is_nan());
    complete_rows.count() >= MIN_VALIDATION_ROWS
        && compute_r2(&predictions) >= MIN_RECONSTRUCTION_R2
        && terms.iter().all(|(variable, _)| compute_r2(&variable.values) <= MAX_SINGLE_TERM_R2)
}

/// Refits `terms` on the training rows nearest to the boundary between zero and positive `target`
/// values. Distant rows bias the direction of a least-squares boundary.
fn refit_near_boundary<'a>(
    sample: &LeakageSample,
    terms: &[Term<'a>],
    target: &[f64],
) -> Vec<Term<'a>> {
    let scores = evaluate_terms(sample, terms);
    let mut row_indices: Vec<usize> =
        (0..sample.training_row_count).filter(|&index| !scores[index].is_nan()).collect();
    row_indices.sort_by(|&left, &right| scores[right].total_cmp(&scores[left]));
    let boundary_rank = row_indices.iter().filter(|&&index| target[index] > 0.0).count();
    let radius = boundary_rank.min(row_indices.len() - boundary_rank) / BOUNDARY_RADIUS_DIVISOR;
    let mut masked_target = vec![f64::NAN; sample.training_row_count];
    for &index in &row_indices[boundary_rank - radius..boundary_rank + radius] {
        masked_target[index] = target[index];
    }
    let variables: Vec<&Variable> = terms.iter().map(|&(variable, _)| variable).collect();
    regress_on_variables(&variables, &masked_target)
}

/// Returns a class that thresholds on the combination determine.
fn find_determined_class(
    sample: &LeakageSample,
    terms: &[Term],
    target: &[f64],
) -> Option<Finding> {
    let mut combinations = Vec::new();
    // Least squares only approximates the weights of a thresholded sum, so they are rounded.
    let magnitudes = terms.iter().map(|(_, weight)| weight.abs());
    let min_magnitude = magnitudes.clone().fold(f64::INFINITY, f64::min);
    if magnitudes.fold(0.0, f64::max) <= MAX_SUM_WEIGHT_RATIO * min_magnitude {
        combinations
            .push(terms.iter().map(|&(variable, weight)| (variable, weight.signum())).collect());
    }
    if terms.len() <= MAX_WEIGHTED_TERM_COUNT {
        combinations.extend([terms.to_vec(), refit_near_boundary(sample, terms, target)]);
    }
    let variables: Vec<&Variable> = terms.iter().map(|&(variable, _)| variable).collect();
    let training_mask = sample.build_training_mask();
    combinations.iter().find_map(|terms| {
        let bins = discretize_numbers(&evaluate_terms(sample, terms), sample);
        sample.testable_classes.iter().take(MAX_TARGET_COUNT).find_map(|&class| {
            let validator = Validator::new(sample, &training_mask, class, &variables);
            validator.check_determination(&validator.build_table(&bins))
        })
    })
}

//! Finds, by regression, weighted sums that separate a class far better than any one column.

use super::binned_column::{BinnedColumn, BinnedColumnSource, ColumnBinning};
use super::binned_dataset::{BinnedDataset, rank_classes_by_weight};
use super::literal_search::find_best_test;
use super::row_sample::WeightedRowSample;
use super::search_context::SearchContext;
use super::search_heuristic::SearchHeuristic;
use super::search_params::SearchParams;
use super::stepwise_regression::{
    CenteredUnitVector, RegressionInput, StepwiseRegression, compute_r_squared_tolerance,
};
use super::sum_columns::{MAX_SUM_COLUMNS, build_sum_column, iter_sums, sort_summands};
use crate::rules::{BitSet, Condition, Rule, Summand};
use std::slice;

/// The size of the regression's sample, as a multiple of `sample_size`.
const REGRESSION_SAMPLE_FACTOR: usize = 8;
/// The minimum ratio of a sum's R², and of its information gain, to that of the best single column.
const MIN_GAIN_RATIO: f32 = 1.4;

/// Adds at most one sum column to `dataset` for each of the classes with the highest weight.
pub fn add_regression_sums(
    dataset: &mut BinnedDataset,
    previous_rules: &[Rule],
    params: SearchParams,
) {
    let sample = dataset.all_rows.sample_indices(REGRESSION_SAMPLE_FACTOR * params.sample_size);
    let inputs: Vec<RegressionInput> =
        dataset.columns.iter().filter_map(|column| build_input(column, &sample)).collect();
    let previous_sums = collect_distinct_sums(previous_rules);
    let mut class_indices =
        rank_classes_by_weight(&dataset.sum_weights_by_class(&dataset.all_rows));
    // With two classes, both regressions would give the same sum.
    class_indices.truncate(if class_indices.len() == 2 { 1 } else { MAX_SUM_COLUMNS });

    let plain_column_count = dataset.columns.len();
    for class_index in class_indices {
        let class_rows = &dataset.rows_by_class[class_index];
        let context = SearchContext::new(dataset, params);
        let plain_columns = &dataset.columns[..plain_column_count];
        if let Some(summands) = fit_sum(dataset, &sample, &inputs, class_rows, &previous_sums)
            && let Some(column) = build_sum_column(dataset, summands, params.max_bins)
            && is_sum_informative(&context, &column, plain_columns, class_rows)
        {
            dataset.columns.push(column);
        }
    }
}

/// Returns the values of `column` in `sample`, if it is a numeric feature that a sum can use.
fn build_input(column: &BinnedColumn, sample: &[u32]) -> Option<RegressionInput> {
    let (&BinnedColumnSource::Feature(feature), ColumnBinning::Numeric(_)) =
        (&column.source, &column.binning)
    else {
        return None;
    };
    let vector = CenteredUnitVector::new(sample.iter().map(|&row| column.values[row as usize]))?;
    Some(RegressionInput { feature, vector })
}

fn collect_distinct_sums(rules: &[Rule]) -> Vec<&[Summand]> {
    let mut sums = Vec::new();
    for condition in rules.iter().flat_map(|rule| &rule.conditions) {
        if let Condition::Sum { summands, .. } = condition
            && !sums.contains(&summands.as_slice())
        {
            sums.push(summands.as_slice());
        }
    }
    sums
}

/// Regresses membership in `class_rows` on `inputs`. To keep rules stable, returns the first of
/// `previous_sums` instead of the new sum if it is no longer and not significantly worse.
fn fit_sum(
    dataset: &BinnedDataset,
    sample: &[u32],
    inputs: &[RegressionInput],
    class_rows: &BitSet,
    previous_sums: &[&[Summand]],
) -> Option<Vec<Summand>> {
    let target = CenteredUnitVector::new(
        sample.iter().map(|&row| f64::from(class_rows.contains(row as usize))),
    )?;
    let regression = StepwiseRegression::new(inputs, &target);
    let (mut summands, r_squared) = regression.find_integer_weights()?;
    let improves_on_single_input = summands.len() > 1
        && r_squared > f64::from(MIN_GAIN_RATIO) * regression.get_single_input_r_squared();
    if !improves_on_single_input {
        return None;
    }
    sort_summands(&mut summands);

    let min_r_squared =
        r_squared - compute_r_squared_tolerance(r_squared, summands.len(), sample.len());
    let reusable_sum = previous_sums.iter().find(|previous| {
        previous.len() <= summands.len()
            && CenteredUnitVector::new(iter_sums(dataset, previous, sample))
                .is_some_and(|sums| sums.compute_dot_product(&target).powi(2) >= min_r_squared)
    });
    Some(reusable_sum.map_or(summands, |previous| previous.to_vec()))
}

/// Returns whether the best test on `sum_column` gives at least [`MIN_GAIN_RATIO`] times as much
/// information about `class_rows` as the best test on `plain_columns`.
fn is_sum_informative(
    context: &SearchContext,
    sum_column: &BinnedColumn,
    plain_columns: &[BinnedColumn],
    class_rows: &BitSet,
) -> bool {
    let positives = WeightedRowSample::new(context, class_rows, 1.0);
    let negatives =
        WeightedRowSample::new(context, &context.active_rows.difference(class_rows), 1.0);
    let compute_max_gain = |columns: &[BinnedColumn]| {
        find_best_test(columns, &positives, &negatives, SearchHeuristic::InformationGain)
            .map_or(0.0, |best| best.score)
    };
    compute_max_gain(slice::from_ref(sum_column))
        >= MIN_GAIN_RATIO * compute_max_gain(plain_columns)
}

//! The parts that the regression search and the pairwise search for sums share.

use super::binned_column::{BinnedColumn, BinnedColumnSource};
use super::binned_dataset::BinnedDataset;
use crate::rules::Summand;

/// The maximum number of sum columns that one search adds to a dataset.
pub const MAX_SUM_COLUMNS: usize = 3;

/// Sorts `summands` into canonical order: positive weights first, and then by feature.
pub fn sort_summands(summands: &mut [Summand]) {
    summands.sort_by_key(|summand| (summand.weight < 0.0, summand.feature));
}

/// Returns the sum of `summands` for each of `row_indices`.
pub fn iter_sums(
    dataset: &BinnedDataset,
    summands: &[Summand],
    row_indices: &[u32],
) -> impl Iterator<Item = f64> {
    row_indices.iter().map(|&row| {
        Summand::compute_sum(summands, |feature| dataset.rows.get_column(feature)[row as usize])
    })
}

/// Bins the sum of `summands`, which must be in canonical order. Returns `None` if the sum is
/// constant or is already a column of `dataset`.
pub fn build_sum_column<'a>(
    dataset: &BinnedDataset<'a>,
    summands: Vec<Summand>,
    max_bins: usize,
) -> Option<BinnedColumn<'a>> {
    let source = BinnedColumnSource::Sum(summands);
    if dataset.find_column(&source).is_some() {
        return None;
    }
    BinnedColumn::from_numeric(source, dataset.rows, &dataset.quantile_sample, max_bins)
}

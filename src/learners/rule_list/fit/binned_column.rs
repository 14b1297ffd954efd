//! One column of the training rows, discretized so that searches can read histograms.

use super::literal_test::LiteralTest;
use crate::data::Rows;
use crate::rules::{BinEdges, BitSet, Summand, convert_to_u32};
use std::{borrow::Cow, cell::OnceCell, cmp::Reverse, rc::Rc};

/// The number of bins that a `u8` bin index can address.
pub const MAX_BIN_COUNT: usize = 256;
/// The minimum number of rows of a category that a condition may name.
const MIN_CATEGORY_ROWS: u32 = 3;
/// Limits category codes to 24 bits, which bounds the tables that they index.
const CATEGORY_CODE_MASK: u32 = 0xff_ffff;
/// The number of times that the first and the last quantile bin are halved.
const TAIL_SPLIT_COUNT: u32 = 3;

/// The origin of a column's values.
#[derive(PartialEq)]
pub enum BinnedColumnSource {
    Feature(usize),
    Sum(Vec<Summand>),
}

/// The mapping from values to bins. Bin 0 holds the missing numbers, or the rare categories.
pub enum ColumnBinning {
    Numeric(BinEdges),
    /// Item `i` is the category of bin `i + 1`, in descending order of frequency.
    Nominal(Vec<u32>),
}

pub struct BinnedColumn<'a> {
    pub source: BinnedColumnSource,
    pub binning: ColumnBinning,
    pub values: Cow<'a, [f64]>,
    /// The bin of each row.
    pub bin_indices: Vec<u8>,
    /// The cache of [`Self::get_bin_mask`].
    bin_masks: Vec<OnceCell<Rc<BitSet>>>,
}

impl<'a> BinnedColumn<'a> {
    /// Bins a numeric column at the quantiles of the rows in `quantile_sample`. Returns `None` if
    /// it has fewer than two distinct finite values.
    pub fn from_numeric(
        source: BinnedColumnSource,
        rows: Rows<'a>,
        quantile_sample: &[u32],
        max_bins: usize,
    ) -> Option<Self> {
        let values = match &source {
            BinnedColumnSource::Feature(feature) => Cow::Borrowed(rows.get_column(*feature)),
            BinnedColumnSource::Sum(summands) => Cow::Owned(Summand::compute_sums(summands, rows)),
        };
        let first_value = *values.iter().find(|value| value.is_finite())?;
        let second_value =
            *values.iter().find(|&&value| value.is_finite() && value != first_value)?;
        let sampled_values = quantile_sample
            .iter()
            .map(|&row| values[row as usize])
            .chain([first_value, second_value])
            .filter(|value| value.is_finite());
        let edges = compute_quantile_edges(sampled_values.collect(), max_bins);
        let mut bin_indices = vec![0; values.len()];
        edges.find_bins(&values, &mut bin_indices, |output, bin| *output = bin as u8);
        let bin_masks = vec![OnceCell::new(); edges.get_bin_count()];
        Some(Self {
            source,
            binning: ColumnBinning::Numeric(edges),
            values,
            bin_indices,
            bin_masks,
        })
    }

    /// Gives each frequent category of `feature` a bin. Returns `None` if the feature is constant.
    pub fn from_nominal(feature: usize, rows: Rows<'a>) -> Option<Self> {
        let values = rows.get_column(feature);
        let first_value = *values.first()?;
        if values.iter().all(|&value| value == first_value) {
            return None;
        }
        let codes: Vec<u32> =
            values.iter().map(|&value| convert_to_u32(value) & CATEGORY_CODE_MASK).collect();
        let code_count = codes.iter().copied().fold(0, u32::max) + 1;
        let mut row_counts = vec![0; code_count as usize];
        codes.iter().for_each(|&code| row_counts[code as usize] += 1);

        let mut categories: Vec<u32> = (0..code_count)
            .filter(|&code| row_counts[code as usize] >= MIN_CATEGORY_ROWS)
            .collect();
        categories.sort_unstable_by_key(|&code| (Reverse(row_counts[code as usize]), code));
        categories.truncate(MAX_BIN_COUNT - 1);
        let mut bin_by_code = vec![0; row_counts.len()];
        for (index, &code) in categories.iter().enumerate() {
            bin_by_code[code as usize] = index as u8 + 1;
        }
        Some(Self {
            source: BinnedColumnSource::Feature(feature),
            values: Cow::Borrowed(values),
            bin_indices: codes.iter().map(|&code| bin_by_code[code as usize]).collect(),
            bin_masks: vec![OnceCell::new(); categories.len() + 1],
            binning: ColumnBinning::Nominal(categories),
        })
    }

    /// Returns the number of bins, including bin 0.
    pub fn get_bin_count(&self) -> usize {
        self.bin_masks.len()
    }

    /// Returns the rows that pass `test`, which must be of the column's kind.
    pub fn find_matching_rows(&self, test: &LiteralTest) -> Rc<BitSet> {
        match (test, &self.binning) {
            (&LiteralTest::Above(threshold), ColumnBinning::Numeric(edges)) => {
                self.find_rows_above(threshold, edges)
            }
            (&LiteralTest::AtMost(threshold), ColumnBinning::Numeric(edges)) => {
                let non_missing_rows = self.get_bin_mask(0);
                Rc::new(non_missing_rows.difference(&self.find_rows_above(threshold, edges)))
            }
            (
                LiteralTest::InSet { categories, is_negated },
                ColumnBinning::Nominal(bin_categories),
            ) => {
                let member_rows = categories
                    .iter()
                    .map(|&category| self.find_category_rows(category, bin_categories))
                    .reduce(|union, rows| Rc::new(union.union(&rows)))
                    .unwrap_or_default();
                if *is_negated {
                    Rc::new(BitSet::new_full(self.values.len()).difference(&member_rows))
                } else {
                    member_rows
                }
            }
            _ => Rc::default(),
        }
    }

    /// Returns the rows above `bin` for a numeric column, and the rows in `bin` for a nominal one.
    pub fn get_bin_mask(&self, bin: usize) -> &Rc<BitSet> {
        self.bin_masks[bin].get_or_init(|| {
            let bin = bin as u8;
            Rc::new(match self.binning {
                ColumnBinning::Numeric(_) => {
                    BitSet::from_predicate(&self.bin_indices, |row_bin| row_bin > bin)
                }
                ColumnBinning::Nominal(_) => {
                    BitSet::from_predicate(&self.bin_indices, |row_bin| row_bin == bin)
                }
            })
        })
    }

    fn find_rows_above(&self, threshold: f64, edges: &BinEdges) -> Rc<BitSet> {
        let bin = edges.find_bin(threshold);
        let rows_above_bin = self.get_bin_mask(bin);
        if edges.get_upper_edge(bin) == threshold {
            return Rc::clone(rows_above_bin);
        }
        let rows_in_bin = self.get_bin_mask(bin.saturating_sub(1)).difference(rows_above_bin);
        Rc::new(
            rows_in_bin.filter_indices(|row| self.values[row] > threshold).union(rows_above_bin),
        )
    }

    fn find_category_rows(&self, category: u32, bin_categories: &[u32]) -> Rc<BitSet> {
        match bin_categories.iter().position(|&code| code == category) {
            Some(index) => Rc::clone(self.get_bin_mask(index + 1)),
            // A rule of the previous fit can name a category that is now rare.
            None => {
                Rc::new(BitSet::from_predicate(&self.values, |value| value == f64::from(category)))
            }
        }
    }
}

/// Returns equal-frequency edges, with extra edges in both tails, where rare classes often lie.
/// `values` must be finite and not all equal.
fn compute_quantile_edges(mut values: Vec<f64>, max_bins: usize) -> BinEdges {
    values.sort_unstable_by(f64::total_cmp);
    let value_count = values.len();
    let bin_count = max_bins.min(value_count.isqrt() * 2);
    let tail_ranks = (1..=TAIL_SPLIT_COUNT)
        .map(|shift| (value_count / bin_count) >> shift)
        .filter(|&rank| rank > 0)
        .flat_map(|rank| [rank, value_count - rank]);
    let ranks = (1..bin_count).map(|bin| bin * value_count / bin_count).chain(tail_ranks);
    // An edge at the maximum would separate nothing, so it moves to the previous distinct value.
    let max_value = values[value_count - 1];
    let max_edge = values[values.partition_point(|&value| value < max_value) - 1];
    BinEdges::new(ranks.map(|rank| values[rank - 1].min(max_edge)).collect())
}

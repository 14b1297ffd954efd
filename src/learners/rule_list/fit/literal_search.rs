//! Finds the test that best separates positive from negative rows, on histograms of their samples.

use super::binned_column::{BinnedColumn, ColumnBinning, MAX_BIN_COUNT};
use super::binned_dataset::BinnedDataset;
use super::literal::SearchLiteral;
use super::literal_test::{LiteralTest, MAX_SET_SIZE};
use super::row_sample::WeightedRowSample;
use super::search_heuristic::SearchHeuristic;
use crate::rules::BinEdges;

/// The fraction of the total weights that is added to each category before ranking. It shrinks the
/// category's precision toward the overall precision.
const SHRINKAGE_FACTOR: f32 = 0.01;
/// The score penalty for each category of a set after the first, in sampled positive rows.
const CATEGORY_PENALTY: f32 = 3.0;
/// The penalty of a negated set, in categories, so that a tie goes to the plain set.
const NEGATION_PENALTY: f32 = 0.1;
/// The number of columns whose histograms are accumulated in one pass over a sample.
const COLUMNS_PER_PASS: usize = 3;
/// The initial capacity of each buffer, which is about two tests for each bin of a numeric column.
const BUFFER_CAPACITY: usize = 128;

/// The row counts by bin of the columns of one pass.
type PassHistograms = [[u32; MAX_BIN_COUNT]; COLUMNS_PER_PASS];

/// The result of [`find_best_test`].
pub struct ScoredTest {
    /// An index into the searched columns.
    pub column_index: usize,
    pub test: LiteralTest,
    pub score: f32,
}

/// Returns the best literal on any column of `dataset`, or `None` if no score is positive.
pub fn find_best_literal(
    dataset: &BinnedDataset,
    positives: &WeightedRowSample,
    negatives: &WeightedRowSample,
    heuristic: SearchHeuristic,
) -> Option<SearchLiteral> {
    let best = find_best_test(&dataset.columns, positives, negatives, heuristic)?;
    Some(SearchLiteral::new(dataset, best.column_index, best.test))
}

/// Returns the best test on any of `columns`, or `None` if no score is positive.
pub fn find_best_test(
    columns: &[BinnedColumn],
    positives: &WeightedRowSample,
    negatives: &WeightedRowSample,
    heuristic: SearchHeuristic,
) -> Option<ScoredTest> {
    let mut search = LiteralSearch {
        heuristic,
        category_penalty: CATEGORY_PENALTY * positives.row_weight,
        best_score: 0.0,
        positive: SampleWeights::new(positives),
        negative: SampleWeights::new(negatives),
        scores: Vec::with_capacity(BUFFER_CAPACITY),
        ranked_bins: Vec::new(),
    };
    let mut best = None;
    let mut positive_counts: PassHistograms = [[0; _]; _];
    let mut negative_counts: PassHistograms = [[0; _]; _];
    for (pass_index, pass_columns) in columns.chunks(COLUMNS_PER_PASS).enumerate() {
        accumulate_histograms(pass_columns, &positives.row_indices, &mut positive_counts);
        accumulate_histograms(pass_columns, &negatives.row_indices, &mut negative_counts);
        for (lane, column) in pass_columns.iter().enumerate() {
            let bin_count = column.get_bin_count();
            search.positive.drain_counts(&mut positive_counts[lane][..bin_count]);
            search.negative.drain_counts(&mut negative_counts[lane][..bin_count]);
            let better_test = match &column.binning {
                ColumnBinning::Numeric(edges) => search.find_threshold_test(edges),
                ColumnBinning::Nominal(bin_categories) => search.find_set_test(bin_categories),
            };
            if let Some(test) = better_test {
                let column_index = pass_index * COLUMNS_PER_PASS + lane;
                best = Some(ScoredTest { column_index, test, score: search.best_score });
            }
        }
    }
    best
}

/// Adds `rows` to the histogram of each of `columns`, of which there are at most one pass.
fn accumulate_histograms(columns: &[BinnedColumn], rows: &[u32], histograms: &mut PassHistograms) {
    if let Some(columns) = columns.as_array::<COLUMNS_PER_PASS>() {
        // With equal slice lengths, one bounds check per row serves all columns.
        let row_count = columns[0].bin_indices.len();
        let bins_by_column = columns.each_ref().map(|column| &column.bin_indices[..row_count]);
        for &row in rows {
            for (histogram, bin_indices) in histograms.iter_mut().zip(&bins_by_column) {
                histogram[usize::from(bin_indices[row as usize])] += 1;
            }
        }
    } else {
        for (histogram, column) in histograms.iter_mut().zip(columns) {
            for &row in rows {
                histogram[usize::from(column.bin_indices[row as usize])] += 1;
            }
        }
    }
}

/// The weights of the positive or of the negative sample on the current column.
struct SampleWeights {
    row_weight: f32,
    total: f32,
    /// The weight in each bin.
    histogram: Vec<f32>,
    /// The weight that each candidate test covers.
    covered: Vec<f32>,
}

impl SampleWeights {
    fn new(sample: &WeightedRowSample) -> Self {
        Self {
            row_weight: sample.row_weight,
            total: sample.total_weight,
            histogram: Vec::with_capacity(BUFFER_CAPACITY),
            covered: Vec::with_capacity(BUFFER_CAPACITY),
        }
    }

    /// Converts `counts` to the histogram, and resets them to zero for the next pass.
    #[inline]
    fn drain_counts(&mut self, counts: &mut [u32]) {
        let row_weight = self.row_weight;
        self.histogram.clear();
        // x86 has a vector conversion from `i32`, but none from `u32`.
        self.histogram.extend(
            counts.iter_mut().map(|count| std::mem::take(count) as i32 as f32 * row_weight),
        );
    }

    /// Fills `covered` for the `AtMost` test at each edge, and then for the `Above` test at each.
    #[inline]
    fn compute_threshold_coverage(&mut self, edge_count: usize) {
        self.covered.resize(2 * edge_count, 0.0);
        let (at_most, above) = self.covered.split_at_mut(edge_count);
        let non_missing_weight = self.total - self.histogram[0];
        let mut prefix_sum = 0.0;
        for ((at_most, above), weight) in at_most.iter_mut().zip(above).zip(&self.histogram[1..]) {
            prefix_sum += weight;
            // Rounding can make the difference slightly negative.
            (*at_most, *above) = (prefix_sum, (non_missing_weight - prefix_sum).abs());
        }
    }

    /// Fills `covered` for the sets of the first `1..=max_included` of `ranked_bins`, and then for
    /// the negated sets of the last `1..=max_excluded`.
    #[inline]
    fn compute_set_coverage(
        &mut self,
        ranked_bins: &[(f32, usize)],
        max_included: usize,
        max_excluded: usize,
    ) {
        let add_bin = |sum: &mut f32, &(_, bin): &(f32, usize)| {
            *sum += self.histogram[bin];
            Some(*sum)
        };
        self.covered.clear();
        self.covered.extend(ranked_bins[..max_included].iter().scan(0.0, add_bin));
        let excluded_weights = ranked_bins.iter().rev().take(max_excluded).scan(0.0, add_bin);
        self.covered.extend(excluded_weights.map(|weight| (self.total - weight).abs()));
    }
}

/// The best score so far, and the buffers that all columns reuse.
struct LiteralSearch {
    heuristic: SearchHeuristic,
    category_penalty: f32,
    best_score: f32,
    positive: SampleWeights,
    negative: SampleWeights,
    /// The score of each candidate test on the current column.
    scores: Vec<f32>,
    /// The precision and index of each non-empty category bin, in descending order of precision.
    ranked_bins: Vec<(f32, usize)>,
}

impl LiteralSearch {
    /// Returns the best threshold on the current column if it exceeds `best_score`.
    fn find_threshold_test(&mut self, edges: &BinEdges) -> Option<LiteralTest> {
        // Neither the bin of missing values nor the last bin ends at a finite edge.
        let edge_count = self.positive.histogram.len() - 2;
        self.positive.compute_threshold_coverage(edge_count);
        self.negative.compute_threshold_coverage(edge_count);
        self.score_candidates();
        let best_index = self.select_best_candidate()?;
        let is_at_most = best_index < edge_count;
        // Of consecutive edges with equal scores, the middle one has the widest margin.
        let direction_end = if is_at_most { edge_count } else { 2 * edge_count };
        let later_scores = &self.scores[best_index + 1..direction_end];
        let tie_count = later_scores.iter().take_while(|&&score| score == self.best_score).count();
        let threshold = edges.get_upper_edge((best_index + tie_count / 2) % edge_count + 1);
        Some(if is_at_most {
            LiteralTest::AtMost(threshold)
        } else {
            LiteralTest::Above(threshold)
        })
    }

    /// Returns the best set on the current column if it exceeds `best_score`.
    fn find_set_test(&mut self, bin_categories: &[u32]) -> Option<LiteralTest> {
        self.rank_bins_by_precision();
        // A set lists at most half of the categories. A larger one is expressed by negation.
        let ranked_count = self.ranked_bins.len();
        let max_included = (bin_categories.len() / 2).clamp(1, MAX_SET_SIZE).min(ranked_count);
        let max_excluded =
            (bin_categories.len().saturating_sub(1) / 2).min(MAX_SET_SIZE).min(ranked_count);
        self.positive.compute_set_coverage(&self.ranked_bins, max_included, max_excluded);
        self.negative.compute_set_coverage(&self.ranked_bins, max_included, max_excluded);
        self.score_candidates();
        for (index, score) in self.scores.iter_mut().enumerate() {
            let extra_categories = if index < max_included {
                index as f32
            } else {
                (index - max_included) as f32 + NEGATION_PENALTY
            };
            *score -= extra_categories * self.category_penalty;
        }
        let best_index = self.select_best_candidate()?;
        let is_negated = best_index >= max_included;
        let listed_bins = if is_negated {
            let excluded_count = best_index - max_included + 1;
            &self.ranked_bins[ranked_count - excluded_count..]
        } else {
            &self.ranked_bins[..=best_index]
        };
        let mut categories: Vec<u32> =
            listed_bins.iter().map(|&(_, bin)| bin_categories[bin - 1]).collect();
        categories.sort_unstable();
        Some(LiteralTest::InSet { categories, is_negated })
    }

    #[inline]
    fn rank_bins_by_precision(&mut self) {
        let (positive, negative) = (&self.positive.histogram, &self.negative.histogram);
        let positive_prior = SHRINKAGE_FACTOR * self.positive.total;
        let total_prior = SHRINKAGE_FACTOR * (self.positive.total + self.negative.total);
        let estimate_precision = |bin: usize| {
            (positive[bin] + positive_prior) / (positive[bin] + negative[bin] + total_prior)
        };
        let non_empty_bins = (1..positive.len()).filter(|&bin| positive[bin] + negative[bin] > 0.0);
        self.ranked_bins.clear();
        self.ranked_bins.extend(non_empty_bins.map(|bin| (estimate_precision(bin), bin)));
        self.ranked_bins.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    }

    #[inline]
    fn score_candidates(&mut self) {
        let Self { heuristic, positive, negative, scores, .. } = self;
        let total_weights = (positive.total, negative.total);
        heuristic.score_candidates(&positive.covered, &negative.covered, total_weights, scores);
    }

    /// If the maximum of `scores` exceeds `best_score`, stores it and returns its first index.
    fn select_best_candidate(&mut self) -> Option<usize> {
        let mut best_index = None;
        for (index, &score) in self.scores.iter().enumerate() {
            if score > self.best_score {
                (self.best_score, best_index) = (score, Some(index));
            }
        }
        best_index
    }
}

//! Prism over one window (the paper's Algorithm 3). For each class, it grows a rule one condition
//! at a time, removes the rows that the rule covers, and repeats.

use super::candidate::{PrismCandidate, PrismCandidateTest, TopTwoCandidates};
use super::coverage::{CategoryCoverage, PrismCoverage};
use super::interval_search::IntervalSearch;
use super::params::HoeffdingRulesParams;
use super::training_set::{
    CategoryMembership, ClassRowRange, TrainingColumn, TrainingColumnLayout, TrainingRowIndex,
    TrainingSet, filter_rows,
};
use crate::data::Class;
use crate::learners::observers::ThresholdInterval;
use crate::rules::Condition;

/// The width of the range of a precision, for the Hoeffding bound.
const PRECISION_RANGE: f64 = 1.0;

/// Returns the conditions and the class of each rule induced for the window's rows.
pub fn induce_rules(
    training_set: &TrainingSet,
    params: &HoeffdingRulesParams,
) -> Vec<(Vec<Condition>, Class)> {
    let mut inducer = PrismInducer::new(training_set, params);
    let mut rules = Vec::new();
    let (mut remaining_rows, mut uncovered_rows) = (Vec::new(), Vec::new());
    for target in &training_set.class_ranges {
        // Start from all rows but the recent rows of the target class.
        remaining_rows.clear();
        remaining_rows.extend(0..target.window_end);
        remaining_rows.extend(target.rows.end..training_set.row_count as TrainingRowIndex);
        while let Some(conditions) = inducer.grow_rule(&remaining_rows, target) {
            let coverage = &inducer.coverage;
            if coverage.compute_precision() >= params.entry_precision {
                rules.push((conditions, target.class));
            }
            filter_rows(&remaining_rows, &mut uncovered_rows, |row| !coverage.contains_row(row));
            std::mem::swap(&mut remaining_rows, &mut uncovered_rows);
        }
    }
    rules
}

/// The inputs of a Prism run, and the buffers that its rules reuse.
struct PrismInducer<'a> {
    training_set: &'a TrainingSet,
    params: &'a HoeffdingRulesParams,
    /// The rows of the rule that is growing, or that was last returned.
    coverage: PrismCoverage,
    row_buffer: Vec<TrainingRowIndex>,
    category_counts: Vec<CategoryCoverage>,
    interval_search: IntervalSearch,
}

impl<'a> PrismInducer<'a> {
    fn new(training_set: &'a TrainingSet, params: &'a HoeffdingRulesParams) -> Self {
        Self {
            training_set,
            params,
            coverage: PrismCoverage::default(),
            row_buffer: Vec::new(),
            category_counts: Vec::new(),
            interval_search: IntervalSearch::default(),
        }
    }

    /// Returns the conditions of one rule for `target`, or `None` if `rows` are all positive, all
    /// negative, or inseparable by any condition.
    fn grow_rule(
        &mut self,
        rows: &[TrainingRowIndex],
        target: &ClassRowRange,
    ) -> Option<Vec<Condition>> {
        let mut conditions = Vec::new();
        rows.clone_into(&mut self.row_buffer);
        self.coverage.swap_rows(&mut self.row_buffer, self.training_set, target);
        while let Some(candidate) = self.select_next_condition(&conditions, target) {
            let condition = candidate.to_condition();
            let columns = &self.training_set.columns;
            let column_index = columns.partition_point(|column| column.feature < candidate.feature);
            let values = &columns[column_index].values;
            let (covered_rows, output) = (self.coverage.get_rows(), &mut self.row_buffer);
            match candidate.test {
                // A direct comparison avoids a loop over the condition's categories for each row.
                PrismCandidateTest::Equals(code) => {
                    filter_rows(covered_rows, output, |row| values[row] == f64::from(code));
                }
                PrismCandidateTest::InRange { .. } => {
                    filter_rows(covered_rows, output, |row| condition.matches_value(values[row]));
                }
            }
            self.coverage.swap_rows(&mut self.row_buffer, self.training_set, target);
            conditions.push(condition);
        }
        conditions.sort_by_key(Condition::get_feature);
        (!conditions.is_empty()).then_some(conditions)
    }

    /// Returns the best candidate on a feature that `conditions` do not test, if it is accepted.
    ///
    /// A rule's first condition is always accepted. The precision of a later one must exceed that
    /// of the second-best candidate or of the current rule by ε. Without the Hoeffding bound, it
    /// must only exceed that of the current rule.
    fn select_next_condition(
        &mut self,
        conditions: &[Condition],
        target: &ClassRowRange,
    ) -> Option<PrismCandidate> {
        if !self.coverage.is_mixed() {
            return None;
        }
        let Self { training_set, params, .. } = *self;
        let rows = self.coverage.get_rows();
        let epsilon = params.hoeffding_bound.compute_epsilon(PRECISION_RANGE, rows.len() as f64);
        let class_ranges = &training_set.class_ranges;
        self.interval_search.reset_for_rows(rows, class_ranges, target.class, epsilon as f32);

        let mut top_two = TopTwoCandidates::default();
        for column in &training_set.columns {
            if conditions.iter().any(|condition| condition.get_feature() == Some(column.feature)) {
                continue;
            }
            match &column.layout {
                TrainingColumnLayout::SortedRows(sorted_rows) => {
                    if let Some(candidate) = self.find_range_candidate(column, sorted_rows, target)
                    {
                        top_two.insert_candidate(candidate);
                    }
                }
                TrainingColumnLayout::Categories(membership) => {
                    self.insert_category_candidates(column.feature, membership, &mut top_two);
                }
            }
        }

        let rule_precision = self.coverage.compute_precision();
        let precision_threshold = match top_two.second {
            _ if !params.is_hoeffding_bound_enabled => rule_precision,
            Some(second) => second.compute_precision().min(rule_precision) + epsilon,
            None => rule_precision + epsilon,
        };
        let best = top_two.best?;
        (conditions.is_empty() || best.compute_precision() > precision_threshold).then_some(best)
    }

    /// Returns the candidate of a numeric column, if it covers a positive row and excludes a row.
    fn find_range_candidate(
        &mut self,
        column: &TrainingColumn,
        all_sorted_rows: &[TrainingRowIndex],
        target: &ClassRowRange,
    ) -> Option<PrismCandidate> {
        let coverage = &self.coverage;
        filter_rows(all_sorted_rows, &mut self.row_buffer, |row| coverage.contains_row(row));
        let sorted_rows = self.row_buffer.as_slice();
        let interval = self
            .interval_search
            .find_interval(&column.values, sorted_rows, coverage.get_rows())
            .filter(|interval| interval.len() < sorted_rows.len())?;

        let get_value = |&row: &TrainingRowIndex| column.values[usize::from(row)];
        let find_gap_before = |rank: usize| {
            let lower = get_value(sorted_rows[..rank].last()?);
            let upper = get_value(sorted_rows.get(rank)?);
            Some(ThresholdInterval { lower, upper })
        };
        let test = PrismCandidateTest::InRange {
            above: find_gap_before(interval.start),
            at_most: find_gap_before(interval.end),
        };
        let covered_rows = &sorted_rows[interval];
        // A 16-bit sum fills more SIMD lanes than `count` would.
        let positive_count: u16 =
            covered_rows.iter().map(|row| u16::from(target.rows.contains(row))).sum();
        (positive_count > 0).then_some(PrismCandidate {
            feature: column.feature,
            test,
            positive_count: positive_count.into(),
            covered_count: covered_rows.len() as u32,
        })
    }

    /// Inserts a candidate for each category that covers a positive row and excludes a row.
    fn insert_category_candidates(
        &mut self,
        feature: usize,
        membership: &CategoryMembership,
        top_two: &mut TopTwoCandidates,
    ) {
        self.coverage.count_rows_by_category(membership, &mut self.category_counts);
        let row_count = self.coverage.get_rows().len() as u32;
        for (&code, &counts) in membership.codes.iter().zip(&self.category_counts) {
            let CategoryCoverage { positive_count, covered_count } = counts;
            if (positive_count > 0) & (covered_count < row_count) {
                let test = PrismCandidateTest::Equals(code);
                let candidate = PrismCandidate { feature, test, positive_count, covered_count };
                top_two.insert_candidate(candidate);
            }
        }
    }
}

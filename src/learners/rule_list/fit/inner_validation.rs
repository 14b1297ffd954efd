//! Estimates the precision of a list on new rows, by repeating its search on inner folds.
//!
//! A list's training precision is too high, because its rules were selected on the same rows. The
//! *optimism* is the amount by which the folds' lists lose precision on their validation rows.

use super::binned_dataset::BinnedDataset;
use super::candidate_rule::CandidateRule;
use super::literal::find_covered_rows;
use super::search_context::SearchContext;
use super::selective_list::{SelectiveList, SelectiveRule};
use crate::rules::BitSet;
use crate::statistics::{compute_laplace_estimate, compute_wilson_upper_bound};

const FOLD_COUNT: usize = 3;
/// In time order the rows form this many segments. Each of the last [`FOLD_COUNT`] validates a list
/// that is fitted to all earlier ones.
const SEGMENT_COUNT: usize = 6;
/// The number of standard errors in the lower bound on the precision. It also offsets the bias of
/// selecting the largest of many lists whose estimates are noisy.
const PRECISION_Z: f32 = 1.25;

/// The training and the validation rows of one inner fold.
pub struct InnerFold {
    training_rows: BitSet,
    validation_rows: BitSet,
}

/// The numbers of rows that rules decide, and decide correctly. They can be fractional.
#[derive(Clone, Copy, Default)]
struct AnswerCounts {
    row_count: f32,
    correct_count: f32,
}

/// The counts of the rules of one fold's list, in descending order of training confidence.
struct FoldOutcome {
    training_row_count: f32,
    /// The training counts and the validation counts of each rule.
    rule_counts: Vec<(AnswerCounts, AnswerCounts)>,
}

/// A list that is fitted to all active rows, and the outcomes of the same search on each fold.
pub struct ValidatedList {
    pub rules: Vec<CandidateRule>,
    active_row_count: f32,
    /// The index and the training counts of each rule, in descending order of confidence.
    ranking: Vec<(usize, AnswerCounts)>,
    fold_outcomes: Vec<FoldOutcome>,
}

/// Splits the active rows of `context`. In time order, validation rows follow their training rows.
pub fn split_inner_folds(context: &SearchContext) -> Vec<InnerFold> {
    let row_count = context.dataset.rows.len();
    let select_rows =
        |predicate: &dyn Fn(usize) -> bool| context.active_rows.clone().filter_indices(predicate);
    let build_fold = |fold: usize| {
        if context.options.is_time_ordered {
            let segment = SEGMENT_COUNT - FOLD_COUNT + fold;
            let get_segment = |row: usize| row * SEGMENT_COUNT / row_count;
            InnerFold {
                training_rows: select_rows(&|row| get_segment(row) < segment),
                validation_rows: select_rows(&|row| get_segment(row) == segment),
            }
        } else {
            InnerFold {
                training_rows: select_rows(&|row| row % FOLD_COUNT != fold),
                validation_rows: select_rows(&|row| row % FOLD_COUNT == fold),
            }
        }
    };
    (0..FOLD_COUNT).map(build_fold).collect()
}

impl AnswerCounts {
    fn add_scaled(&mut self, other: Self, scale: f32) {
        self.row_count += scale * other.row_count;
        self.correct_count += scale * other.correct_count;
    }

    fn compute_precision(self) -> Option<f32> {
        (self.row_count > 0.0).then(|| self.correct_count / self.row_count)
    }
}

impl ValidatedList {
    /// Validates `rules`, the result on `context` of a search that `find_rules` repeats.
    pub fn new(
        context: &SearchContext,
        folds: &[InnerFold],
        rules: Vec<CandidateRule>,
        find_rules: impl Fn(&SearchContext) -> Vec<CandidateRule>,
    ) -> Self {
        let dataset = context.dataset;
        let validate_fold = |fold: &InnerFold| {
            let rules = find_rules(&SearchContext { active_rows: &fold.training_rows, ..*context });
            let validation_counts = count_answers(dataset, &rules, &fold.validation_rows);
            FoldOutcome {
                training_row_count: fold.training_rows.count_ones() as f32,
                rule_counts: (rank_rules(dataset, &rules, &fold.training_rows).into_iter())
                    .map(|(index, counts)| (counts, validation_counts[index]))
                    .collect(),
            }
        };
        Self {
            active_row_count: context.active_rows.count_ones() as f32,
            ranking: rank_rules(dataset, &rules, context.active_rows),
            fold_outcomes: folds.iter().map(validate_fold).collect(),
            rules,
        }
    }

    /// Returns the list in which only the `answering_count` most confident rules answer.
    pub fn select_rules(&self, answering_count: usize) -> SelectiveList {
        let mut rules: Vec<SelectiveRule> = (self.rules.iter())
            .map(|rule| SelectiveRule { rule: rule.clone(), is_abstaining: true })
            .collect();
        for &(index, _) in &self.ranking[..answering_count] {
            rules[index].is_abstaining = false;
        }
        SelectiveList { rules }
    }

    /// Returns a lower bound on the precision of [`Self::select_rules`] on new rows, or 0 if no
    /// validation row is answered.
    pub fn estimate_precision_bound(&self, answering_count: usize) -> f32 {
        let mut counts = AnswerCounts::default();
        for &(_, rule_counts) in &self.ranking[..answering_count] {
            counts.add_scaled(rule_counts, 1.0);
        }
        let (Some(precision), Some(optimism)) = (
            counts.compute_precision(),
            compute_optimism(&self.fold_outcomes, counts.row_count / self.active_row_count),
        ) else {
            return 0.0;
        };
        let error_count = (1.0 - precision + optimism).min(1.0) * counts.row_count;
        1.0 - compute_wilson_upper_bound(error_count, counts.row_count, PRECISION_Z)
    }
}

/// Returns the optimism of the most confident rules that answer the fraction `coverage` of the
/// training rows of each of `outcomes`. The folds' rules differ, so only coverage can be matched.
fn compute_optimism(outcomes: &[FoldOutcome], coverage: f32) -> Option<f32> {
    let (mut expected, mut actual) = (AnswerCounts::default(), AnswerCounts::default());
    for outcome in outcomes {
        let mut remaining_count = coverage * outcome.training_row_count;
        for &(training, validation) in &outcome.rule_counts {
            let scale = (remaining_count / training.row_count.max(1.0)).clamp(0.0, 1.0);
            expected.add_scaled(training, scale);
            actual.add_scaled(validation, scale);
            remaining_count -= training.row_count;
        }
    }
    Some((expected.compute_precision()? - actual.compute_precision()?).max(0.0))
}

/// Returns the counts of each of `rules` on the `rows` that it is the first to cover.
fn count_answers(
    dataset: &BinnedDataset,
    rules: &[CandidateRule],
    rows: &BitSet,
) -> Vec<AnswerCounts> {
    let mut remaining_rows = rows.clone();
    let count_rule_answers = |rule: &CandidateRule| {
        let decided_rows = find_covered_rows(&remaining_rows, &rule.literals);
        remaining_rows.difference_with(&decided_rows);
        let class_rows = &dataset.rows_by_class[rule.class_index];
        AnswerCounts {
            row_count: decided_rows.count_ones() as f32,
            correct_count: decided_rows.count_intersection(class_rows) as f32,
        }
    };
    rules.iter().map(count_rule_answers).collect()
}

/// Returns the index and the counts on `rows` of each of `rules`, by descending confidence.
fn rank_rules(
    dataset: &BinnedDataset,
    rules: &[CandidateRule],
    rows: &BitSet,
) -> Vec<(usize, AnswerCounts)> {
    let compute_confidence = |counts: &AnswerCounts| {
        compute_laplace_estimate(counts.correct_count.into(), counts.row_count.into())
    };
    let mut ranking = Vec::from_iter(count_answers(dataset, rules, rows).into_iter().enumerate());
    ranking.sort_by(|(_, a), (_, b)| compute_confidence(b).total_cmp(&compute_confidence(a)));
    ranking
}

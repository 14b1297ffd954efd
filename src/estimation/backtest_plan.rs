//! Places the segments of a backtest, and selects the rows that it tests on.

use super::row_groups::find_row_groups;
use super::training_data::TrainingData;
use crate::evaluation::PrequentialEvaluator;
use crate::learners::ConceptLengths;

pub const SEGMENT_COUNT: usize = 3;
/// A segment is at most this fraction of the stream. It is also the horizon of the estimate.
const SEGMENT_FRACTION: f64 = 0.1;
/// A concept is expected to last if it is as long as a segment, or if the previous concept was this
/// fraction of the stream: drifts are then rare events, not the stream's usual state.
const STABLE_CONCEPT_FRACTION: f64 = 0.25;
/// A short stream's segments are longer than [`SEGMENT_FRACTION`], to have this many rows.
const MIN_SEGMENT_ROWS: usize = 10;
/// Shorter segments within a concept would give a worse estimate than segments that span the drift.
const MIN_CONCEPT_SEGMENT_ROWS: usize = 40;

/// The segments on which every learner of a run is tested.
#[derive(Clone)]
pub struct BacktestPlan {
    /// The indices of the representative rows, in time order.
    pub(super) timeline: Vec<usize>,
    /// Oldest first. Empty if there are too few rows.
    pub(super) segments: Vec<Segment>,
    /// Whether a learner has found a drift to a concept that is expected to last.
    pub(super) has_stable_concept: bool,
    /// Whether the segments are shortened, so that they lie within that concept.
    pub(super) is_within_concept: bool,
    /// Whether the protocol gives the learners every label at once. If not, the sample only tests.
    pub(super) allows_sampled_labels: bool,
    /// The number of rows that were read, but that the running learners have not kept.
    pub(super) skipped_row_count: u64,
}

#[derive(Clone)]
pub(super) struct Segment {
    /// The position of its first row in the timeline.
    pub start: usize,
    /// The indices of its tested rows.
    pub test_indices: Vec<usize>,
    /// The number of rows of the stream that it spans.
    pub row_count: u64,
    /// Whether it has too few rows of new groups, and so is also tested on groups from before it.
    pub has_seen_groups: bool,
}

impl BacktestPlan {
    /// Plans the backtest of the learners of `evaluator`, after `row_count` rows were read.
    pub fn new(evaluator: &PrequentialEvaluator, data: &TrainingData, row_count: u64) -> Self {
        let mut timeline = data.filter_indices(|index| data.origins[index].is_representative);
        timeline.sort_unstable_by_key(|&index| data.origins[index].row_number);
        let length = timeline.len();
        // The oldest rows only train, so they are divided into one part more than there are segments.
        let part_count = SEGMENT_COUNT + 1;
        let full_length = ((SEGMENT_FRACTION * length as f64) as usize)
            .max(MIN_SEGMENT_ROWS.min(length / part_count));
        let stable_fraction = find_stable_concept_fraction(evaluator);
        let segment_length = stable_fraction
            .map(|fraction| (fraction * length as f64) as usize / part_count)
            .filter(|&segment_length| segment_length >= MIN_CONCEPT_SEGMENT_ROWS)
            .map_or(full_length, |segment_length| segment_length.min(full_length));

        let leader_indices = find_row_groups(data).leader_indices;
        let mut first_positions = vec![usize::MAX; leader_indices.len()];
        for (position, &index) in timeline.iter().enumerate().rev() {
            first_positions[leader_indices[index]] = position;
        }
        let build_segment = |age: usize| {
            let start = length - age * segment_length;
            let indices = &timeline[start..][..segment_length];
            let is_unseen = |index: &usize| first_positions[leader_indices[*index]] >= start;
            let unseen_indices: Vec<usize> = indices.iter().copied().filter(is_unseen).collect();
            let has_seen_groups =
                unseen_indices.len() < MIN_CONCEPT_SEGMENT_ROWS.min(segment_length.div_ceil(2));
            let [first, last] =
                [0, segment_length - 1].map(|position| data.origins[indices[position]].row_number);
            let test_indices = if has_seen_groups { indices.to_vec() } else { unseen_indices };
            Segment { start, test_indices, row_count: last - first + 1, has_seen_groups }
        };
        let segment_count = if segment_length > 0 { SEGMENT_COUNT } else { 0 };
        Self {
            segments: (1..=segment_count).rev().map(build_segment).collect(),
            has_stable_concept: stable_fraction.is_some(),
            is_within_concept: segment_length < full_length,
            allows_sampled_labels: evaluator.is_standard_prequential(),
            skipped_row_count: row_count.saturating_sub(evaluator.get_row_count()),
            timeline,
        }
    }
}

/// Returns the current concept's fraction of the stream, if it began with a drift and is expected to last.
fn find_stable_concept_fraction(evaluator: &PrequentialEvaluator) -> Option<f64> {
    evaluator.get_learner_evaluations().iter().find_map(|evaluation| {
        let ConceptLengths { current, previous } = evaluation.learner.get_concept_lengths()?;
        let stream_length = evaluation.get_learned_label_count().max(1) as f64;
        let [current, previous] = [current, previous].map(|length| length as f64 / stream_length);
        (current >= SEGMENT_FRACTION || previous >= STABLE_CONCEPT_FRACTION).then_some(current)
    })
}

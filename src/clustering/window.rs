//! The recent rows, each with its micro-cluster.
//!
//! This is not a `RowWindow`: it has no fixed capacity, and it also removes rows by micro-cluster.

use super::features::gather_values;
use super::mixture::MicroClusterIndex;
use super::recluster_schedule::STEP_ROWS;
use crate::data::{Block, Rows};
use crate::statistics::compute_binomial_log_likelihood_ratio;
use serde::{Deserialize, Serialize};

/// Values are clamped to this magnitude, so that their fourth powers are finite.
const MAX_ABSOLUTE_VALUE: f64 = 1e70;

/// The numbers of newest rows on which inactivity is tested. A small micro-cluster needs a long
/// span, and a large one is detected sooner on a short span.
const INACTIVITY_TEST_SPANS: [usize; 3] = [STEP_ROWS, 2 * STEP_ROWS, 4 * STEP_ROWS];

/// A micro-cluster is inactive if its rate in a span is below this fraction of its earlier rate,
/// and the log-likelihood ratio against a constant rate exceeds the threshold.
const INACTIVE_RATE_RATIO: f64 = 0.25;
const INACTIVE_LOG_LIKELIHOOD_RATIO: f64 = 13.0;

/// The rows that the next reclustering uses, oldest first.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClusteringWindow {
    block: Block,
    /// The micro-cluster of each row.
    pub assignments: Vec<MicroClusterIndex>,
}

impl ClusteringWindow {
    pub fn new(feature_count: usize) -> Self {
        Self { block: Block::new(feature_count), assignments: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.block.len()
    }

    pub fn get_rows(&self) -> Rows<'_> {
        self.block.as_rows()
    }

    /// Appends `rows`, with one of `assignments` for each.
    pub fn extend(&mut self, rows: Rows, assignments: impl Iterator<Item = MicroClusterIndex>) {
        let start = self.len();
        self.block.extend(rows);
        for column in &mut self.block.columns {
            for value in &mut column[start..] {
                *value = value.clamp(-MAX_ABSOLUTE_VALUE, MAX_ABSOLUTE_VALUE);
            }
        }
        self.assignments.extend(assignments);
    }

    /// Removes all but the newest `row_count` rows.
    pub fn retain_newest(&mut self, row_count: usize) {
        self.block.retain_last_rows(row_count);
        self.assignments.drain(..self.assignments.len() - self.block.len());
    }

    /// Removes the rows of each inactive micro-cluster, and returns whether there was one.
    pub fn evict_inactive_micro_clusters(&mut self, micro_cluster_count: usize) -> bool {
        let is_inactive = self.find_inactive_micro_clusters(micro_cluster_count);
        if !is_inactive.contains(&true) {
            return false;
        }
        let retained_rows: Vec<usize> = (0..self.len())
            .filter(|&row| self.assignments[row].is_none_or(|index| !is_inactive[index as usize]))
            .collect();
        self.block = self.get_rows().select_rows(&retained_rows);
        self.assignments = gather_values(&self.assignments, &retained_rows);
        true
    }

    /// Returns whether each micro-cluster is inactive.
    fn find_inactive_micro_clusters(&self, micro_cluster_count: usize) -> Vec<bool> {
        let count_newest_rows = |span: usize| {
            let mut counts = vec![0_u32; micro_cluster_count];
            for &index in self.assignments[self.len() - span..].iter().flatten() {
                counts[usize::from(index)] += 1;
            }
            counts
        };
        let total_counts = count_newest_rows(self.len());
        let mut is_inactive = vec![false; micro_cluster_count];
        for span in INACTIVITY_TEST_SPANS.into_iter().filter(|&span| span < self.len()) {
            let span_fraction = span as f64 / self.len() as f64;
            for (index, span_count) in count_newest_rows(span).into_iter().enumerate() {
                is_inactive[index] |=
                    has_rate_dropped(span_count.into(), total_counts[index].into(), span_fraction);
            }
        }
        is_inactive
    }
}

/// Returns whether `span_count` of `total_count` rows is too few for a span that is
/// `span_fraction` of the window.
fn has_rate_dropped(span_count: f64, total_count: f64, span_fraction: f64) -> bool {
    let earlier_count = total_count - span_count;
    span_count * (1.0 - span_fraction) < INACTIVE_RATE_RATIO * earlier_count * span_fraction
        && compute_binomial_log_likelihood_ratio(span_count, total_count, span_fraction)
            > INACTIVE_LOG_LIKELIHOOD_RATIO
}

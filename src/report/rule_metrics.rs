//! The metrics of one rule on a set of labeled rows.

use crate::rules::CoverageCounts;
use crate::statistics::compute_fraction;
use serde::Serialize;
use tsify::Tsify;

/// The metrics of one rule on a set of labeled rows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct RuleMetrics {
    /// The number of rows that the rule covers.
    #[serde(rename = "rows")]
    pub row_count: u64,
    /// The number of those that have its class.
    #[serde(rename = "right")]
    pub correct_count: u64,
    /// The correct rows, as a fraction of the covered rows.
    pub precision: Option<f64>,
    /// The 95% interval of the precision.
    pub interval: Option<[f64; 2]>,
    /// The covered rows, as a fraction of all rows.
    pub coverage: Option<f64>,
    /// The precision, divided by the base rate of the rule's class.
    pub lift: Option<f64>,
    /// The correct rows, as a fraction of all rows of the rule's class.
    #[serde(rename = "caught")]
    pub recall: Option<f64>,
}

impl RuleMetrics {
    /// `counts` are the rule's. `baseline` counts all rows, and those of the rule's class.
    pub(super) fn new(counts: CoverageCounts, baseline: CoverageCounts) -> Self {
        let precision = counts.compute_precision();
        let base_rate = baseline.compute_precision();
        Self {
            row_count: counts.row_count,
            correct_count: counts.correct_count,
            precision,
            interval: counts.compute_wilson_interval(),
            coverage: compute_fraction(counts.row_count as f64, baseline.row_count as f64),
            lift: precision.zip(base_rate).and_then(|(own, base)| compute_fraction(own, base)),
            recall: compute_fraction(counts.correct_count as f64, baseline.correct_count as f64),
        }
    }
}

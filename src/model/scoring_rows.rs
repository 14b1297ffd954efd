//! The rows on which a model's metrics are computed.

use crate::data::{Block, Rows};
use crate::formatting::format_count;
use crate::rules::RuleSet;
use serde::Serialize;
use std::sync::Arc;
use tsify::Tsify;

/// The kind of rows on which rules were scored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum ScoringBasis {
    /// The holdout rows, which no learner was trained on.
    HeldOut,
    /// The newest training rows, so the metrics are optimistic.
    Recent,
    /// The sampled rows that the rules were fitted to, so the metrics are optimistic.
    Training,
    /// For each rule, the rows that it decided since it was created, before it learned them.
    Lifetime,
}

impl ScoringBasis {
    /// Returns one sentence on the `row_count` rows that each rule's metrics come from.
    pub fn describe_rows(self, row_count: u64) -> String {
        let count = format_count(row_count);
        let rows = match self {
            Self::HeldOut => return format!("Each rule's figures are from {count} held-out rows, which the rules never saw."),
            Self::Lifetime => return "Each rule's figures are from the rows that it decided before it learned them.".into(),
            Self::Recent => format!("the {count} newest training rows"),
            Self::Training => format!("{count} training rows"),
        };
        format!("Each rule's figures are from {rows}, so they are optimistic.")
    }

    /// Returns those of `rows` that score `rule_set`. Training rows that are older than its
    /// training window may belong to another concept, so they are excluded.
    pub fn select_rows<'a>(self, rows: Rows<'a>, rule_set: &RuleSet) -> Rows<'a> {
        match (self, rule_set.training_row_count) {
            (Self::Recent, Some(row_count)) => {
                rows.take_last(row_count.min(rows.len() as u64) as usize)
            }
            _ => rows,
        }
    }
}

/// A copy of a run's scoring rows, which the final models of all its learners share.
#[derive(Debug, Clone)]
pub struct ScoringRows {
    /// The kind of the rows.
    pub basis: ScoringBasis,
    block: Arc<Block>,
}

impl ScoringRows {
    /// Copies `rows`.
    pub fn new(basis: ScoringBasis, rows: Rows) -> Self {
        let mut block = Block::new(rows.get_feature_count());
        block.extend(rows);
        Self { basis, block: Arc::new(block) }
    }

    /// Returns all the rows.
    pub fn as_rows(&self) -> Rows<'_> {
        self.block.as_rows()
    }

    /// Returns the rows that score `rule_set`.
    pub fn select_rows(&self, rule_set: &RuleSet) -> Rows<'_> {
        self.basis.select_rows(self.as_rows(), rule_set)
    }
}

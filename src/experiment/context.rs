//! The state that classification and clustering have in common.

use super::setup::Setup;
use crate::data::{RowOrigin, RowSample, Rows, Schema};
use crate::preprocessing::{ColumnInfo, Order, Warning};
use serde::{Deserialize, Serialize};

/// The limits of the sample from which a table's final model is fitted.
const MAX_TABLE_SAMPLE_ROWS: usize = 100_000;
const MAX_TABLE_SAMPLE_CELLS: usize = 4_000_000;
/// A stream's sample is smaller, because a backtest fits it several times.
const MAX_STREAM_SAMPLE_ROWS: usize = 50_000;
const MAX_STREAM_SAMPLE_CELLS: usize = 2_000_000;
const MAX_SOURCE_NAMES: usize = 24;

/// A run's setup, and what it has found out about its input.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunContext {
    /// The user's configuration.
    pub setup: Setup,
    /// The features and the label.
    pub schema: Schema,
    /// Whether the rows are in time order, or a table.
    pub order: Order,
    /// Whether the running learners get the shuffled sample, instead of every row in input order.
    pub is_shuffled: bool,
    /// The names of the newest input files, if the shell gave any.
    pub source_names: Vec<String>,
    /// A uniform sample of the rows of every input.
    pub(crate) sample: RowSample,
    /// Every column of the input.
    pub columns: Vec<ColumnInfo>,
    /// The warnings about the input.
    pub warnings: Vec<Warning>,
    /// The number of rows read that have a label.
    pub labeled_row_count: u64,
    /// The number of rows read that have none.
    pub unlabeled_row_count: u64,
    /// Why the run ended before its input did.
    pub stop_reason: Option<String>,
}

impl RunContext {
    /// Creates the context of a run that has read no row.
    pub fn new(setup: Setup, schema: Schema, order: Order, columns: Vec<ColumnInfo>) -> Self {
        let (max_rows, max_cells) = match order {
            Order::None => (MAX_TABLE_SAMPLE_ROWS, MAX_TABLE_SAMPLE_CELLS),
            Order::Time => (MAX_STREAM_SAMPLE_ROWS, MAX_STREAM_SAMPLE_CELLS),
        };
        let feature_count = schema.features.len();
        let capacity = max_rows.min(max_cells / feature_count.max(1));
        Self {
            sample: RowSample::new(feature_count, capacity, setup.seed),
            is_shuffled: false,
            source_names: Vec::new(),
            setup,
            schema,
            order,
            columns,
            warnings: Vec::new(),
            labeled_row_count: 0,
            unlabeled_row_count: 0,
            stop_reason: None,
        }
    }

    /// Counts `rows`, and adds them to the sample. `entity_keys` has one key for each row, or is
    /// empty. With `requires_label`, unlabeled rows are not sampled.
    pub(crate) fn record_rows(&mut self, rows: Rows, entity_keys: &[u64], requires_label: bool) {
        for (row_index, label) in rows.get_labels().iter().enumerate() {
            match label {
                Some(_) => self.labeled_row_count += 1,
                None => self.unlabeled_row_count += 1,
            }
            if label.is_some() || !requires_label {
                let origin = RowOrigin {
                    row_number: self.get_row_count(),
                    entity_key: entity_keys.get(row_index).copied().unwrap_or(0),
                    is_representative: true,
                };
                self.sample.add_row(rows, row_index, origin);
            }
        }
    }

    /// Records the name of an input file, for the HTML report.
    pub(crate) fn add_source_name(&mut self, name: &str) {
        self.source_names.push(name.into());
        self.source_names.drain(..self.source_names.len().saturating_sub(MAX_SOURCE_NAMES));
    }

    /// Returns the number of rows read, from every input.
    pub fn get_row_count(&self) -> u64 {
        self.labeled_row_count + self.unlabeled_row_count
    }
}

//! The input of a run: a file or a generated stream.

use crate::data::{Block, Feature, RowStream, Schema};
use crate::error::{Result, bail};
use crate::experiment::{RunContext, Setup};
use crate::generators::SyntheticStream;
use crate::input::{ByteSource, ColumnType};
use crate::preprocessing::{ColumnInfo, ColumnRole, FileStream, Order, Warning};

pub enum RowSource {
    File(Box<FileStream>),
    Synthetic(Box<SyntheticStream>),
}

impl RowSource {
    /// Opens `file`, or without one the generated stream of `setup`.
    pub fn open(setup: Setup, file: Option<ByteSource>) -> Result<(RunContext, Self)> {
        match (file, &setup.stream) {
            (Some(file), _) => {
                let (schema, stream) = FileStream::open(file, &setup.file, None)?;
                let (order, columns) = (stream.get_order(), stream.build_column_infos());
                let setup = Setup { stream: None, file: stream.get_resolved_setup(), ..setup };
                let mut context = RunContext::new(setup, schema, order, columns);
                context.is_shuffled = stream.needs_shuffle();
                Ok((context, Self::File(Box::new(stream))))
            }
            (None, Some(stream_setup)) => {
                let (schema, stream) = SyntheticStream::from_setup(stream_setup)?;
                let columns = build_column_infos(&schema);
                let context = RunContext::new(setup, schema, Order::Time, columns);
                Ok((context, Self::Synthetic(Box::new(stream))))
            }
            (None, None) => bail!(InvalidArgument, "Choose a file or a generated stream."),
        }
    }

    /// Copies to `context` what a file's rows have shown so far. Each of `earlier_warnings`,
    /// about the files before it, is kept unless this file has one of its kind and column.
    pub fn update_context(&self, context: &mut RunContext, earlier_warnings: &[Warning]) {
        if let Self::File(stream) = self {
            let mut warnings = stream.collect_warnings(&context.schema);
            let is_new = |earlier: &&Warning| {
                warnings.iter().all(|warning| {
                    (warning.kind, &warning.column) != (earlier.kind, &earlier.column)
                })
            };
            let kept: Vec<Warning> = earlier_warnings.iter().filter(is_new).cloned().collect();
            warnings.extend(kept);
            context.warnings = warnings;
            context.columns = stream.build_column_infos();
        }
    }

    /// Returns the entity key of each row that was read last, or nothing without entities.
    pub fn get_entity_keys(&self) -> &[u64] {
        match self {
            Self::File(stream) => stream.get_entity_keys(),
            Self::Synthetic(_) => &[],
        }
    }
}

impl RowStream for RowSource {
    fn read_rows(&mut self, schema: &mut Schema, block: &mut Block, max_rows: usize) -> Result<()> {
        match self {
            Self::File(stream) => stream.read_rows(schema, block, max_rows),
            Self::Synthetic(stream) => stream.read_rows(schema, block, max_rows),
        }
    }

    fn get_progress(&self) -> Option<f64> {
        match self {
            Self::File(stream) => stream.get_progress(),
            Self::Synthetic(stream) => stream.get_progress(),
        }
    }
}

/// Returns the columns of a generated stream, in which each feature is one column.
fn build_column_infos(schema: &Schema) -> Vec<ColumnInfo> {
    let features = schema.features.iter().map(|feature: &Feature| ColumnInfo {
        name: feature.name.clone(),
        column_type: ColumnType::from_feature(feature),
        role: ColumnRole::Feature,
    });
    let label = schema.target.iter().map(|target| ColumnInfo {
        name: target.column.clone(),
        column_type: ColumnType::Nominal,
        role: ColumnRole::Target,
    });
    features.chain(label).collect()
}

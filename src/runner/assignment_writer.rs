//! Reads the input of a clustering run again, and writes each row with its cluster.

use super::row_source::RowSource;
use crate::clustering::ClusterSet;
use crate::data::{Block, FeatureKind, RowStream, Schema};
use crate::error::Result;
use crate::experiment::{ClusteringExperiment, format_cluster_name};
use crate::input::ByteSource;
use crate::output::{CsvWriter, EncodedCells};
use std::io::Write;

/// The number of rows in one step.
const BLOCK_ROWS: u64 = 500;

/// Writes a run's rows as CSV, each followed by its cluster. Call
/// [`ClusterAssignmentWriter::advance`] until it returns false.
///
/// Every row is assigned to the reported clusters. A row in none of them gets an empty cell.
pub struct ClusterAssignmentWriter<W: Write> {
    source: RowSource,
    schema: Schema,
    clusters: ClusterSet,
    remaining_count: u64,
    written_count: u64,
    csv: CsvWriter<W>,
}

impl<W: Write> ClusterAssignmentWriter<W> {
    /// Writes the header. `file` is the run's file, opened again, if it had one.
    pub fn new(
        experiment: &ClusteringExperiment,
        file: Option<ByteSource>,
        output: W,
    ) -> Result<Self> {
        let context = &experiment.context;
        let (reopened_context, source) = RowSource::open(context.setup.clone(), file)?;
        let schema = reopened_context.schema;
        let mut header: Vec<String> =
            context.columns.iter().map(|column| column.name.clone()).collect();
        let mut cluster_column = String::from("cluster");
        while header.iter().any(|name| name.eq_ignore_ascii_case(&cluster_column)) {
            cluster_column.push('_');
        }
        header.push(cluster_column);
        let mut csv = CsvWriter::new(output);
        csv.write_row(header)?;
        let clusters = experiment.get_result().into_owned().clusters;
        let remaining_count = context.get_row_count();
        Ok(Self { source, schema, clusters, remaining_count, written_count: 0, csv })
    }

    /// Writes one block of rows. Returns whether any are left.
    pub fn advance(&mut self) -> Result<bool> {
        let mut block = Block::new(self.schema.features.len());
        let mut encoded_rows = Vec::new();
        for row_index in 0..BLOCK_ROWS.min(self.remaining_count) as usize {
            self.source.read_rows(&mut self.schema, &mut block, 1)?;
            if block.len() == row_index {
                self.remaining_count = row_index as u64;
                break;
            }
            encoded_rows.push(EncodedCells::new(|csv| self.write_cells(csv, &block, row_index)));
        }
        for (cells, cluster_id) in
            encoded_rows.iter().zip(self.clusters.assign_rows(block.as_rows()))
        {
            self.csv.write_encoded_cells(cells);
            self.csv.write_row([cluster_id.map_or_default(format_cluster_name)])?;
        }
        self.remaining_count -= block.len() as u64;
        self.written_count += block.len() as u64;
        if self.remaining_count == 0 {
            self.csv.flush()?;
        }
        Ok(self.remaining_count > 0)
    }

    /// Returns the output, which is complete after the last step.
    pub fn get_output_mut(&mut self) -> &mut W {
        self.csv.get_mut()
    }

    /// Returns the number of rows written, and their fraction of all rows.
    pub fn get_progress(&self) -> (u64, f64) {
        let total_count = (self.written_count + self.remaining_count).max(1);
        (self.written_count, self.written_count as f64 / total_count as f64)
    }

    /// Writes the row that was read last: a file's own cells, or a generated row's values.
    fn write_cells(&self, csv: &mut CsvWriter<impl Write>, block: &Block, row_index: usize) {
        if let RowSource::File(stream) = &self.source {
            csv.write_record_cells(stream.get_last_record());
            return;
        }
        for (feature, column) in self.schema.features.iter().zip(&block.columns) {
            let value = column[row_index];
            match feature.kind {
                FeatureKind::Numeric => csv.write_number(value),
                FeatureKind::Nominal => csv.write_text(feature.categories.get_name(value as u32)),
            };
        }
        csv.write_text(
            block.labels[row_index].map_or("", |class| self.schema.get_class_name(class)),
        );
    }
}

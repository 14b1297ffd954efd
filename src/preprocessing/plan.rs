//! The decisions about a file that the preview and the run share.

use super::column_info::{ColumnInfo, ColumnRole};
use super::encoding::RecordEncoder;
use super::file_setup::{FileSetup, Order};
use super::label_statistics::LabelStatistics;
use super::row_order::RowOrder;
use super::warning::{Warning, WarningKind};
use crate::data::{Block, Schema, Target};
use crate::error::{Error, Result, bail};
use crate::formatting::quote_text;
use crate::input::{
    ByteSource, ColumnProfile, ColumnType, RecordSample, TableReader, profile_columns,
};

/// An open file, with the role, the type and the features of each column.
pub struct PreprocessingPlan {
    pub setup: FileSetup,
    pub table: TableReader,
    pub sample: RecordSample,
    pub profiles: Vec<ColumnProfile>,
    pub roles: Vec<ColumnRole>,
    /// `None` for a column that is null in the whole sample.
    pub column_types: Vec<Option<ColumnType>>,
    pub schema: Schema,
    /// `None` if there is no label, or it cannot be used.
    pub label_statistics: Option<LabelStatistics>,
    /// The error that made the label unusable. A blocking warning repeats its text.
    pub label_error: Option<Error>,
    pub row_order: RowOrder,
    /// The column whose equal values mark the rows of one entity.
    pub entity_column_index: Option<usize>,
    /// The number of classes of the saved run, if the file resumes one.
    pub saved_class_count: Option<usize>,
    pub warnings: Vec<Warning>,
}

impl PreprocessingPlan {
    /// Samples and profiles `source`. Every column is an untyped feature, and the schema is empty.
    pub fn open(source: ByteSource, setup: &FileSetup) -> Result<Self> {
        let mut table = TableReader::open(source, setup.sheet.as_deref())?;
        let column_count = table.get_column_names().len();
        if column_count < 2 {
            bail!(
                InsufficientData,
                "The file has only one column, and at least two are needed. \
                 Separate its cells with commas, semicolons, tabs or bars."
            );
        }
        let sample = RecordSample::read_head(&mut table)?;
        let entity_column_index =
            setup.group.as_ref().map(|name| table.require_column_index(name)).transpose()?;
        Ok(Self {
            setup: setup.clone(),
            profiles: profile_columns(&table, &sample, &setup.to_read_options()),
            table,
            sample,
            roles: vec![ColumnRole::Feature; column_count],
            column_types: vec![None; column_count],
            schema: Schema::default(),
            label_statistics: None,
            label_error: None,
            row_order: RowOrder::new(Order::None),
            entity_column_index,
            saved_class_count: None,
            warnings: Vec::new(),
        })
    }

    pub fn get_column_name(&self, column_index: usize) -> &str {
        &self.table.get_column_names()[column_index]
    }

    /// Returns the indices of the columns whose role is [`ColumnRole::Feature`].
    pub fn list_feature_columns(&self) -> Vec<usize> {
        (0..self.roles.len()).filter(|&index| self.roles[index] == ColumnRole::Feature).collect()
    }

    pub fn is_sorted_by_label(&self) -> bool {
        self.label_statistics.as_ref().is_some_and(|label| label.is_sorted)
    }

    /// Returns whether the sample was redrawn from more than the head.
    pub fn is_sample_extended(&self) -> bool {
        self.label_statistics.as_ref().is_some_and(|label| label.is_sample_extended)
    }

    /// Returns the setup with the detected columns, by which a later file resumes the run.
    pub fn build_resolved_setup(&self) -> FileSetup {
        let get_name = |index: Option<usize>| index.map(|index| self.get_column_name(index).into());
        FileSetup {
            time: get_name(self.row_order.time_column_index),
            group: get_name(self.entity_column_index),
            previous_end_time: self.row_order.end_time,
            ..self.setup.clone()
        }
    }

    /// Returns a blocking warning if the label has been scanned, and is null in every row.
    pub fn check_null_label(&self) -> Option<Warning> {
        let label =
            self.label_statistics.as_ref().filter(|label| label.count_labeled_rows() == 0)?;
        let name = &label.target.column;
        let advice = match self.saved_class_count {
            Some(_) => "there is nothing to learn from this file",
            None => "pick another column",
        };
        let message = format!("The label {} is blank, so {advice}.", quote_text(name));
        Some(Warning::new_unusable_label(name, message))
    }

    pub fn build_column_infos(&self) -> Vec<ColumnInfo> {
        let build_info = |column_index| ColumnInfo {
            name: self.get_column_name(column_index).into(),
            column_type: self.column_types[column_index].unwrap_or(ColumnType::Numeric),
            role: self.roles[column_index],
        };
        (0..self.roles.len()).map(build_info).collect()
    }

    /// Encodes the sample by a copy of the schema. The encoder holds the cell diagnostics.
    pub fn encode_sample(&self) -> Result<(RecordEncoder, Block)> {
        let mut schema = self.schema.clone();
        let mut encoder = RecordEncoder::new(&self.table, &self.profiles, &schema, |_| true)?;
        let mut block = Block::new(schema.features.len());
        for record in &self.sample.records {
            encoder.fit_transform_record(record, &mut schema, &mut block)?;
        }
        Ok((encoder, block))
    }

    /// Computes the label statistics, and sets the schema's label to `target` with the classes seen.
    pub fn scan_label_column(&mut self, column_index: usize, target: Target) -> Result<()> {
        let column_type =
            if target.cuts.is_empty() { ColumnType::Nominal } else { ColumnType::Numeric };
        self.column_types[column_index] = Some(column_type);
        let statistics =
            LabelStatistics::scan_table(target, &mut self.table, &self.profiles, &mut self.sample)?;
        if statistics.is_sample_extended {
            self.profiles =
                profile_columns(&self.table, &self.sample, &self.setup.to_read_options());
        }
        self.schema.target = Some(statistics.target.clone());
        self.label_statistics = Some(statistics);
        Ok(())
    }

    /// Returns the first blocking warning as an error.
    pub fn reject_blocking_warnings(&self) -> Result<()> {
        match self.warnings.iter().find(|warning| warning.blocking) {
            Some(warning) => {
                let source =
                    self.label_error.clone().filter(|_| warning.kind == WarningKind::Label);
                Err(warning.to_error(source))
            }
            None => Ok(()),
        }
    }
}

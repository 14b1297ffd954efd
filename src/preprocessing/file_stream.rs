//! A user's file as a stream of rows.

use super::column_info::ColumnInfo;
use super::encoding::RecordEncoder;
use super::entity_detection::compute_entity_key;
use super::file_setup::{FileSetup, Order};
use super::plan::PreprocessingPlan;
use super::plan_builder::{SchemaSource, build_plan};
use super::read_warnings::{collect_class_warnings, collect_read_warnings};
use super::record_sorter::{MAX_SORT_BUFFER_BYTES, RecordSorter};
use super::schema_inference::DefaultLabel;
use super::warning::Warning;
use crate::Result;
use crate::data::{Block, MAX_CLASSES, RowStream, Schema};
use crate::input::{ByteSource, ColumnType, RawRecord, TableReader};

/// Streams the rows of a file in bounded memory: oldest first if they have a time order, and
/// otherwise in file order.
pub struct FileStream {
    /// The setup, with the detected columns.
    setup: FileSetup,
    table: TableReader,
    encoder: RecordEncoder,
    record: RawRecord,
    order: Order,
    needs_shuffle: bool,
    /// `None` if the rows are read in file order.
    sorter: Option<RecordSorter>,
    entity_column_index: Option<usize>,
    entity_keys: Vec<u64>,
    columns: Vec<ColumnInfo>,
    plan_warnings: Vec<Warning>,
    class_counts: Vec<u64>,
    row_count: u64,
    is_exhausted: bool,
    /// The number of classes of the saved run, if the file resumes one.
    saved_class_count: Option<usize>,
}

impl FileStream {
    /// Infers the schema of `source` from its head, and returns a stream at its first row.
    ///
    /// With the `saved_schema` of an earlier run, columns are matched by name in any order, and
    /// keep their saved types and category codes.
    pub fn open(
        source: ByteSource,
        setup: &FileSetup,
        saved_schema: Option<Schema>,
    ) -> Result<(Schema, Self)> {
        let schema_source = SchemaSource::new(saved_schema, DefaultLabel::LastColumn);
        let plan = build_plan(source, setup, schema_source)?;
        plan.reject_blocking_warnings()?;
        let (setup, columns) = (plan.build_resolved_setup(), plan.build_column_infos());
        let (order, sort_order) = (plan.row_order.order, plan.row_order.sort_order);
        let needs_shuffle =
            order == Order::None && (setup.order.is_some() || plan.is_sorted_by_label());
        let PreprocessingPlan { mut table, profiles, schema, warnings, .. } = plan;
        // A sorter can need several passes.
        if sort_order.is_some() {
            table.rewind()?
        } else {
            table.begin_last_pass()?
        }
        let stream = Self {
            encoder: RecordEncoder::new(&table, &profiles, &schema, |_| true)?,
            setup,
            table,
            record: RawRecord::default(),
            order,
            needs_shuffle,
            sorter: sort_order.map(|order| RecordSorter::new(order, MAX_SORT_BUFFER_BYTES)),
            entity_column_index: plan.entity_column_index,
            entity_keys: Vec::new(),
            columns,
            plan_warnings: warnings,
            class_counts: vec![0; MAX_CLASSES],
            row_count: 0,
            is_exhausted: false,
            saved_class_count: plan.saved_class_count,
        };
        Ok((schema, stream))
    }

    /// Returns the setup's order, or else time order if a time column gives one.
    pub fn get_order(&self) -> Order {
        self.order
    }

    /// Returns whether the running learners need the rows shuffled: if the setup states that the
    /// order has no meaning, or the file is sorted by its label.
    pub fn needs_shuffle(&self) -> bool {
        self.needs_shuffle
    }

    /// Returns a hash of the entity of each row that the last `read_rows` appended, or 0 for a
    /// null cell. It is empty if there is no entity column.
    pub fn get_entity_keys(&self) -> &[u64] {
        &self.entity_keys
    }

    /// Returns the setup with the detected time and entity columns, for resuming.
    pub fn get_resolved_setup(&self) -> FileSetup {
        self.setup.clone()
    }

    /// Returns the cells of the most recently read row.
    pub fn get_last_record(&self) -> &RawRecord {
        &self.record
    }

    /// Returns the type and the role of each column. A null column can have become nominal.
    pub fn build_column_infos(&self) -> Vec<ColumnInfo> {
        let mut columns = self.columns.clone();
        for parser in self.encoder.feature_parsers.iter().filter(|parser| parser.is_nominal()) {
            columns[parser.column_index].column_type = ColumnType::Nominal;
        }
        columns
    }

    /// Returns the warnings about the sample and the rows read so far, without example cells.
    pub fn collect_warnings(&self, schema: &Schema) -> Vec<Warning> {
        let mut warnings = self.plan_warnings.clone();
        warnings.extend(collect_read_warnings(&self.table, &self.encoder, &self.setup));
        if !self.setup.is_unlabeled {
            warnings.extend(collect_class_warnings(
                &self.class_counts,
                self.row_count,
                self.is_exhausted,
                self.saved_class_count,
                schema,
            ));
        }
        warnings.into_iter().map(|warning| Warning { example: None, ..warning }).collect()
    }

    /// Reads the next row into `self.record`. Returns false at the end.
    #[inline]
    fn read_record(&mut self) -> Result<bool> {
        match &mut self.sorter {
            Some(sorter) => sorter.read_record(&mut self.table, &mut self.record),
            None => self.table.read_valid_record(&mut self.record),
        }
    }
}

impl RowStream for FileStream {
    fn read_rows(
        &mut self,
        schema: &mut Schema,
        block: &mut Block,
        max_row_count: usize,
    ) -> Result<()> {
        self.entity_keys.clear();
        for _ in 0..max_row_count {
            if self.is_exhausted || !self.read_record()? {
                self.is_exhausted = true;
                break;
            }
            if let Some(class) = self.encoder.fit_transform_record(&self.record, schema, block)? {
                self.class_counts[usize::from(class)] += 1;
            }
            if let Some(column_index) = self.entity_column_index {
                self.entity_keys.push(compute_entity_key(&self.record.get_cell(column_index)));
            }
            self.row_count += 1;
        }
        Ok(())
    }

    fn get_progress(&self) -> Option<f64> {
        match self.sorter {
            _ if self.is_exhausted => Some(1.0),
            // Each pass of the sorter reads the whole table.
            Some(_) => Some(self.row_count as f64 / self.table.get_row_count().max(1) as f64),
            None => self.table.get_progress(),
        }
    }
}

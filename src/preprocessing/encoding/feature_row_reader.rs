//! Reads a file by a saved schema, to score it.

use super::record_encoder::RecordEncoder;
use crate::data::{Class, Feature, Schema};
use crate::error::{Result, format_error};
use crate::input::{
    ByteSource, ColumnProfile, ColumnType, RawRecord, ReadOptions, RecordSample, TableReader,
    profile_columns,
};

/// Yields the cells of each row together with its feature values under a fixed schema.
///
/// Columns are matched by name, the label is optional, and unknown categories take no memory.
pub struct FeatureRowReader {
    table: TableReader,
    schema: Schema,
    encoder: RecordEncoder,
    record: RawRecord,
    row: Vec<f64>,
    label: Option<Class>,
    ambiguity_warnings: Vec<String>,
}

impl FeatureRowReader {
    /// Opens `source` to read the features at `feature_indices`. The others are always missing.
    ///
    /// It is an error if the file lacks the column of such a feature, or has ambiguous dates in it.
    pub fn open(
        source: ByteSource,
        schema: &Schema,
        feature_indices: &[usize],
        options: &ReadOptions,
    ) -> Result<Self> {
        let mut table = TableReader::open(source, options.sheet.as_deref())?;
        let sample = RecordSample::read_head(&mut table)?;
        let profiles = profile_columns(&table, &sample, options);
        let is_required = |feature_index| feature_indices.contains(&feature_index);
        let encoder = RecordEncoder::new(&table, &profiles, schema, is_required)?;
        let mut ambiguity_warnings = Vec::new();
        for (feature_index, feature) in schema.features.iter().enumerate() {
            if is_required(feature_index) {
                let profile = &profiles[encoder.feature_parsers[feature_index].column_index];
                ambiguity_warnings.extend(check_ambiguity(feature, profile)?);
            }
        }
        table.begin_last_pass()?;
        Ok(Self {
            table,
            schema: schema.clone(),
            encoder,
            record: RawRecord::default(),
            row: Vec::new(),
            label: None,
            ambiguity_warnings,
        })
    }

    /// Returns the table, for its column names, progress and rejected rows.
    pub fn get_table(&self) -> &TableReader {
        &self.table
    }

    /// Advances to the next row, whether or not it [is valid](RawRecord::is_valid).
    /// Returns false at the end.
    pub fn read_next_row(&mut self) -> Result<bool> {
        let has_row = self.table.read_record(&mut self.record)?;
        let record =
            if has_row && self.record.is_valid() { &self.record } else { &RawRecord::default() };
        self.label = self.encoder.transform_record(record, &self.schema, &mut self.row);
        Ok(has_row)
    }

    /// Returns the cells of the current row.
    pub fn get_record(&self) -> &RawRecord {
        &self.record
    }

    /// Returns the feature values of the current row. All are missing if the row is invalid.
    pub fn get_row(&self) -> &[f64] {
        &self.row
    }

    /// Returns the class of the current row, if it has one that is in the schema.
    pub fn get_label(&self) -> Option<Class> {
        self.label
    }

    /// Returns one message for each column that has had ambiguous or unparsable cells.
    pub fn format_warnings(&self) -> Vec<String> {
        let parsers = self.encoder.feature_parsers.iter().zip(&self.schema.features);
        let mut parse_warnings: Vec<String> = parsers
            .filter_map(|(parser, feature)| {
                let cell = parser.parse_failure.as_ref()?;
                Some(cell.format_parse_failure(feature.get_column_name(), parser.is_date_part()))
            })
            .collect();
        // The features of one date column have identical warnings.
        parse_warnings.dedup();
        [self.ambiguity_warnings.clone(), parse_warnings].concat()
    }
}

/// Returns an error for ambiguous dates, and a warning for ambiguous numbers.
fn check_ambiguity(feature: &Feature, profile: &ColumnProfile) -> Result<Option<String>> {
    let column = feature.get_column_name();
    match (ColumnType::from_feature(feature), &profile.ambiguous_date, &profile.ambiguous_number) {
        (ColumnType::Date, Some(cell), _) => {
            let message = cell.format_ambiguous_date(column);
            Err(format_error!(AmbiguousInput, "{message} Give --day-first or --month-first.")
                .with_column(column))
        }
        (ColumnType::Numeric, _, Some(cell)) => {
            Ok(Some(cell.format_assumed_separator(column, profile.format.has_decimal_comma)))
        }
        _ => Ok(None),
    }
}

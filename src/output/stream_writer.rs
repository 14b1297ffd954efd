//! Writes a whole stream as CSV or ARFF.

use super::arff::{ARFF_MISSING_VALUE, format_arff_header, format_arff_token};
use super::csv_writer::{CsvWriter, push_number, push_text};
use crate::data::{Block, Dictionary, FeatureKind, RowStream, Schema};
use crate::error::{Result, bail};
use serde::{Deserialize, Serialize};
use std::io::Write;
use tsify::Tsify;

const BLOCK_ROW_COUNT: usize = 1024;

/// A file format for rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum TableFormat {
    /// Comma-separated values with a header.
    Csv,
    /// The format of Weka and MOA.
    Arff,
}

/// Writes every row of `stream`, with the label last. Numbers parse back exactly.
///
/// ARFF declares the categories before the rows, so `schema` must have all of them from the start.
pub fn write_stream(
    stream: &mut dyn RowStream,
    schema: &mut Schema,
    format: TableFormat,
    mut writer: impl Write,
) -> Result<()> {
    if format == TableFormat::Arff {
        writer.write_all(format_arff_header(iter_columns(schema)).as_bytes())?;
    }
    let mut csv = CsvWriter::new(writer);
    if format == TableFormat::Csv {
        csv.write_row(iter_columns(schema).map(|(name, _)| name))?;
    }
    let mut formatter = RowFormatter::new(schema, format);
    let mut block = Block::new(schema.features.len());
    loop {
        block.clear();
        // The rows before a read error are still written.
        let read_result = stream.read_rows(schema, &mut block, BLOCK_ROW_COUNT);
        if formatter.add_new_categories(schema) && format == TableFormat::Arff {
            bail!(
                InvalidOperation,
                "ARFF must list every category before the rows. Write this stream as CSV."
            );
        }
        formatter.write_block(&block, &mut csv)?;
        if read_result.is_err() || block.len() < BLOCK_ROW_COUNT {
            return csv.flush().and(read_result);
        }
    }
}

/// Formats rows, with the text of each category encoded once.
struct RowFormatter {
    format: TableFormat,
    /// The encoded categories, by column index and code. A numeric column has none.
    category_cells: Vec<Vec<Vec<u8>>>,
}

impl RowFormatter {
    fn new(schema: &Schema, format: TableFormat) -> Self {
        let category_cells = vec![Vec::new(); iter_columns(schema).count()];
        let mut formatter = Self { format, category_cells };
        formatter.add_new_categories(schema);
        formatter
    }

    /// Encodes the categories that `schema` gained, and returns whether there were any.
    fn add_new_categories(&mut self, schema: &Schema) -> bool {
        let mut has_new_categories = false;
        for ((_, categories), cells) in iter_columns(schema).zip(&mut self.category_cells) {
            for name in categories.map_or_default(Dictionary::get_names).iter().skip(cells.len()) {
                let mut cell = Vec::new();
                match self.format {
                    TableFormat::Csv => push_text(&mut cell, name),
                    TableFormat::Arff => cell = format_arff_token(name).into_bytes(),
                }
                cells.push(cell);
                has_new_categories = true;
            }
        }
        has_new_categories
    }

    fn write_block(&self, block: &Block, csv: &mut CsvWriter<impl Write>) -> Result<()> {
        let missing_cell = if self.format == TableFormat::Arff { ARFF_MISSING_VALUE } else { "" };
        for (row_index, label) in block.labels.iter().enumerate() {
            let label = label.map_or(f64::NAN, f64::from);
            let values = block.columns.iter().map(|column| column[row_index]).chain([label]);
            for (value, cells) in values.zip(&self.category_cells) {
                let buffer = csv.begin_cell();
                match cells.get(value as usize) {
                    _ if value.is_nan() => buffer.extend_from_slice(missing_cell.as_bytes()),
                    Some(cell) => buffer.extend_from_slice(cell),
                    None => push_number(buffer, value),
                }
            }
            csv.end_row()?;
        }
        Ok(())
    }
}

/// Iterates over the features and the label: each name, with its categories if it is nominal.
fn iter_columns(schema: &Schema) -> impl Iterator<Item = (&str, Option<&Dictionary>)> {
    let features = schema.features.iter().map(|feature| {
        (&*feature.name, (feature.kind == FeatureKind::Nominal).then_some(&feature.categories))
    });
    features.chain(schema.target.iter().map(|target| (&*target.column, Some(&target.classes))))
}

//! Predicts the rows of a file, in short steps and constant memory.

use crate::data::{MAX_CLASSES, Schema};
use crate::error::Result;
use crate::formatting::{format_count, format_percent};
use crate::input::{ByteSource, RawRecord, ReadOptions, is_missing};
use crate::model::FinalModel;
use crate::output::{CsvWriter, EncodedCells};
use crate::preprocessing::FeatureRowReader;
use crate::rules::{CoverageCounts, Prediction};
use crate::statistics::compute_fraction;
use serde::Serialize;
use std::io::Write;
use tsify::Tsify;

const PREDICTION_COLUMNS: [&str; 3] = ["prediction", "confidence", "rule"];
const MAX_LISTED_CLASSES: usize = 12;
const CELLS_PER_STEP: usize = 65_536;

/// The results of a [`FileScorer`] so far.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ScoringSummary {
    /// The number of rows written.
    pub row_count: u64,
    /// The number of those on which the model abstained.
    pub abstained_count: u64,
    /// The fraction of the file that has been read, if its length is known.
    pub fraction: Option<f64>,
    /// The counts, and the accuracy if the file has labels, in a few sentences.
    pub text: String,
    /// What could not be read.
    pub warnings: Vec<String>,
}

/// Writes each row of a file, followed by its prediction, confidence and rule number.
/// Call [`FileScorer::advance`] until it returns false.
pub struct FileScorer<W: Write> {
    model: FinalModel,
    reader: FeatureRowReader,
    label_column: Option<usize>,
    /// The prediction cells of each rule, which are the same for every row that it decides.
    rule_cells: Vec<EncodedCells>,
    scored_csv: CsvWriter<W>,
    abstained_csv: Option<CsvWriter<W>>,
    row_count: u64,
    abstained_count: u64,
    /// The answered rows that have a label, and the correct ones among them.
    labeled_counts: CoverageCounts,
    /// The number of rows answered with each class.
    class_counts: Vec<u64>,
}

impl<W: Write> FileScorer<W> {
    /// Matches the columns of `file` by name, and writes the headers. `options` override those of
    /// the training file. `abstained_output` gets the rows without an answer, with a label column.
    pub fn new(
        model: FinalModel,
        file: ByteSource,
        options: &ReadOptions,
        scored_output: W,
        abstained_output: Option<W>,
    ) -> Result<Self> {
        let options = ReadOptions {
            sheet: options.sheet.clone(),
            day_first: options.day_first.or(model.get_read_options().day_first),
            decimal_comma: options.decimal_comma.or(model.get_read_options().decimal_comma),
        };
        let schema = model.get_schema();
        let reader = FeatureRowReader::open(file, schema, model.get_feature_indices(), &options)?;
        let label_name = schema.target.as_ref().map_or("label", |target| &target.column);
        let label_column = reader.get_table().find_column_index(label_name);
        let column_names = reader.get_table().get_column_names().iter().map(String::as_str);

        let mut scored_csv = CsvWriter::new(scored_output);
        let input_names = column_names.clone().map(rename_conflicting_column);
        scored_csv.write_row(input_names.chain(PREDICTION_COLUMNS.map(String::from)))?;
        let mut abstained_csv = abstained_output.map(CsvWriter::new);
        if let Some(csv) = &mut abstained_csv {
            csv.write_row(column_names.chain(label_column.is_none().then_some(label_name)))?;
        }
        let rule_cells = (model.get_rules().into_iter())
            .flat_map(|rules| rules.get_rule_set().rules.iter().zip(rules.get_rule_numbers()))
            .map(|(rule, &number)| {
                EncodedCells::new(|csv| {
                    write_prediction(csv, rule.to_prediction(), Some(number), schema)
                })
            })
            .collect();
        Ok(Self {
            model,
            reader,
            label_column,
            rule_cells,
            scored_csv,
            abstained_csv,
            row_count: 0,
            abstained_count: 0,
            labeled_counts: CoverageCounts::default(),
            class_counts: vec![0; MAX_CLASSES],
        })
    }

    /// Predicts and writes some more rows. Returns whether any are left.
    pub fn advance(&mut self) -> Result<bool> {
        let mut has_more = true;
        for _ in 0..CELLS_PER_STEP.div_ceil(self.reader.get_table().get_column_names().len()) {
            has_more = self.reader.read_next_row()?;
            if !has_more {
                break;
            }
            self.score_row()?;
        }
        self.scored_csv.flush()?;
        self.abstained_csv.iter_mut().try_for_each(CsvWriter::flush)?;
        Ok(has_more)
    }

    /// Returns the outputs of the scored and of the abstained rows. Each step flushes both.
    pub fn get_outputs_mut(&mut self) -> (&mut W, Option<&mut W>) {
        (self.scored_csv.get_mut(), self.abstained_csv.as_mut().map(CsvWriter::get_mut))
    }

    /// Returns the number of rows written, and their fraction of the file.
    pub fn get_progress(&self) -> (u64, Option<f64>) {
        (self.row_count, self.reader.get_table().get_progress())
    }

    /// Returns the results so far.
    pub fn build_summary(&self) -> ScoringSummary {
        let mut warnings = self.reader.format_warnings();
        let rejected_rows = self.reader.get_table().get_rejected_rows();
        if rejected_rows.get_row_count() > 0 {
            warnings.push(format!(
                "Rows that do not fit the header have no prediction ({}).",
                rejected_rows.format_lines()
            ));
        }
        let (row_count, fraction) = self.get_progress();
        let abstained_count = self.abstained_count;
        ScoringSummary {
            row_count,
            abstained_count,
            fraction,
            text: self.format_summary(),
            warnings,
        }
    }

    fn format_summary(&self) -> String {
        let format_ratio = |part: u64, total: u64| {
            format_percent(compute_fraction(part as f64, total as f64).unwrap_or(0.0))
        };
        let answered_count = self.class_counts.iter().sum();
        let mut text = format!(
            "Answered {} of {} rows ({}).",
            format_count(answered_count),
            format_count(self.row_count),
            format_ratio(answered_count, self.row_count)
        );
        let class_names = self.model.get_schema().get_class_names();
        let classes: Vec<String> = (class_names.iter().zip(&self.class_counts))
            .filter(|(_, count)| **count > 0)
            .map(|(name, &count)| format!("{} \"{name}\"", format_count(count)))
            .collect();
        if (1..=MAX_LISTED_CLASSES).contains(&classes.len()) {
            text += &format!(" The answers: {}.", classes.join(", "));
        }
        let CoverageCounts { row_count, correct_count } = self.labeled_counts;
        if row_count > 0 {
            text += &format!(
                " Right on {} of the {} answered rows that have a label ({}).",
                format_count(correct_count),
                format_count(row_count),
                format_ratio(correct_count, row_count)
            );
        }
        text
    }

    #[inline]
    fn score_row(&mut self) -> Result<()> {
        let record = self.reader.get_record();
        self.row_count += 1;
        if !record.is_valid() {
            let column_count = self.reader.get_table().get_column_names().len();
            return write_rejected_record(&mut self.scored_csv, record, column_count);
        }
        let (prediction, rule_index) = self.model.predict(self.reader.get_row());
        self.scored_csv.write_record_cells(record);
        match rule_index {
            Some(index) => self.scored_csv.write_encoded_cells(&self.rule_cells[index]),
            None => {
                write_prediction(&mut self.scored_csv, prediction, None, self.model.get_schema())
            }
        }
        if let Some(class) = prediction.get_answered_class() {
            self.class_counts[usize::from(class)] += 1;
            if self.has_label() {
                self.labeled_counts.add_row(Some(class) == self.reader.get_label());
            }
        } else {
            self.abstained_count += 1;
            if let Some(csv) = &mut self.abstained_csv {
                csv.write_record_cells(record)
                    .write_row(self.label_column.is_none().then_some(""))?;
            }
        }
        self.scored_csv.end_row()
    }

    /// A class that the model has never seen is a label too, and its prediction is incorrect.
    fn has_label(&self) -> bool {
        let has_value = |column| !is_missing(self.reader.get_record().get_cell(column).trim());
        self.reader.get_label().is_some() || self.label_column.is_some_and(has_value)
    }
}

/// A file that was scored before keeps its prediction columns, under other names.
fn rename_conflicting_column(name: &str) -> String {
    match PREDICTION_COLUMNS.iter().any(|reserved| reserved.eq_ignore_ascii_case(name)) {
        true => format!("{name} (original)"),
        false => name.to_owned(),
    }
}

fn write_prediction(
    csv: &mut CsvWriter<impl Write>,
    prediction: Prediction,
    rule_number: Option<u32>,
    schema: &Schema,
) {
    match prediction.get_answered_class() {
        Some(class) => csv
            .write_text(schema.get_class_name(class))
            .write_number(prediction.get_rounded_confidence()),
        None => csv.write_text("").write_text(""),
    };
    csv.write_number(rule_number.map_or(f64::NAN, f64::from));
}

/// Writes `record` in exactly `column_count` cells, so that no text is lost and the prediction
/// columns stay aligned.
fn write_rejected_record(
    csv: &mut CsvWriter<impl Write>,
    record: &RawRecord,
    column_count: usize,
) -> Result<()> {
    for column in 0..column_count - 1 {
        csv.write_text(&record.get_cell(column));
    }
    let remaining_cells: Vec<_> = record.iter_cells().skip(column_count - 1).collect();
    csv.write_text(&remaining_cells.join(",")).write_row(PREDICTION_COLUMNS.map(|_| ""))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Cursor;

    const RULES: &[u8] = include_bytes!("../../tests/samples/rules-v1.json");

    /// Returns the scored file, the abstained rows and the summary.
    fn score_file(file: &'static str) -> Result<(String, String, ScoringSummary)> {
        let (model, file) = (FinalModel::from_json(RULES)?, ByteSource::new(Cursor::new(file))?);
        let options = ReadOptions::default();
        let mut scorer = FileScorer::new(model, file, &options, Vec::new(), Some(Vec::new()))?;
        while scorer.advance()? {}
        let decode = |bytes: &mut Vec<u8>| String::from_utf8(bytes.clone()).unwrap();
        let (scored, abstained) = scorer.get_outputs_mut();
        Ok((decode(scored), decode(abstained.unwrap()), scorer.build_summary()))
    }

    #[test]
    fn matches_columns_by_name_and_preserves_cells() {
        let file = "joined,note,plan,calls,age\n\
                    2024-01-01,=1+1,TRIAL,-1,30\n\
                    2024-01-01,\"a, b\",unseen,9,20.0\n\
                    2024-01-07,,unseen,9,20\n";
        let (scored, abstained, summary) = score_file(file).unwrap();
        let expected = "joined,note,plan,calls,age,prediction,confidence,rule\n\
                        2024-01-01,'=1+1,TRIAL,-1,30,leaves,0.9,1\n\
                        2024-01-01,\"a, b\",unseen,9,20.0,,,2\n\
                        2024-01-07,,unseen,9,20,stays,0.91,3\n";
        assert_eq!(scored, expected);
        assert_eq!(
            abstained,
            "joined,note,plan,calls,age,outcome\n2024-01-01,\"a, b\",unseen,9,20.0,\n"
        );
        assert_eq!(
            summary.text,
            r#"Answered 2 of 3 rows (66.7%). The answers: 1 "stays", 1 "leaves"."#
        );
    }

    #[test]
    fn renames_existing_prediction_column() {
        let scored =
            score_file("age,calls,plan,joined,prediction\n25,0,trial,2024-01-01,old\n").unwrap().0;
        assert!(scored.starts_with("age,calls,plan,joined,prediction (original),prediction,"));
    }

    #[test]
    fn escapes_formulas_and_separators() {
        let file = "note|age|calls|plan|joined\n\
                    -4.5|99|0||\n-4x|99|0||\n'=a|99|0||\n @a|99|0||\na,b|99|0||\na;b|99|0||\né|99|0||\n";
        let scored = score_file(file).unwrap().0;
        let notes = scored.lines().filter_map(|line| line.strip_suffix(",99,0,,,stays,0.91,3"));
        let expected = ["-4.5", "'-4x", "'=a", "' @a", "\"a,b\"", "\"a;b\"", "é"];
        assert_eq!(notes.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn counts_unseen_class_as_incorrect_and_skips_null_label() {
        let file = "age,calls,plan,joined,outcome\n\
                    25,0,trial,2024-01-01,Leaves\n\
                    25,0,trial,2024-01-01,moved\n\
                    25,0,trial,2024-01-01,\n\
                    55,0,trial,2024-01-01,stays\n";
        assert!(score_file(file).unwrap().2.text.contains("Right on 2 of the 3 answered rows"));
    }

    #[test]
    fn rejects_missing_column_by_name() {
        let error = score_file("age,plan,joined\n25,trial,2024-01-01\n").unwrap_err();
        assert!(error.to_string().contains("no column \"calls\""), "{error}");
    }

    #[test]
    fn preserves_and_reports_malformed_rows() {
        let file = "age,calls,plan,joined\n\
                    25,0,trial,2024-01-01\n\
                    26,0,trial,2024-01-01,extra\n\
                    old,0,trial,2024-01-01\n\
                    27,0,trial,2024-01-01\n";
        let (scored, _, summary) = score_file(file).unwrap();
        assert_eq!(scored.lines().nth(2), Some("26,0,trial,\"2024-01-01,extra\",,,"));
        assert_eq!((summary.row_count, summary.abstained_count), (4, 0));
        assert!(summary.warnings[0].contains("\"age\"") && summary.warnings[1].contains("line 3"));
    }
}

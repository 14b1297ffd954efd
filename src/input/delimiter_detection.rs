//! Detects the delimiter, by parsing the first rows with each candidate and scoring the result.

use super::header_location::find_modal_cell_count;
use super::parsers::number::parse_number;
use super::readers::byte_source::ByteSource;
use super::readers::delimited::DelimitedReader;
use super::readers::line_reader::LineReader;
use super::readers::record_reader::RecordReader;
use super::record::RawRecord;
use crate::Result;
use crate::statistics::find_argmax;

/// The candidates, in tie-breaking order. A comma is the most likely to occur inside cells.
const DELIMITERS: [u8; 4] = *b"\t;|,";

/// The delimiter of a file that no candidate splits.
const DEFAULT_DELIMITER: u8 = b',';

const MAX_SCORED_COLUMNS: usize = 100;

/// The score of rows with equal cell counts, if every cell contains another candidate.
const BASE_SCORE: f64 = 0.5;

/// Returns the delimiter that `source` declares, or else the candidate with the highest score.
pub fn detect_delimiter(source: &ByteSource) -> Result<u8> {
    if let Some(line) = LineReader::open(source)?.read_line()?
        && let Some(delimiter) = parse_declared_delimiter(line.text)
    {
        return Ok(delimiter);
    }
    let mut scores = Vec::new();
    for delimiter in DELIMITERS {
        // A wrong delimiter can cause a read error, which only shortens its sample.
        let (records, _) = DelimitedReader::open(source, delimiter)?.read_head_records();
        scores.push(compute_consistency_score(&records));
    }
    let best_index = find_argmax(&scores).filter(|&index| scores[index] > 0.0);
    Ok(best_index.map_or(DEFAULT_DELIMITER, |index| DELIMITERS[index]))
}

/// Parses Excel's `sep=;` line.
fn parse_declared_delimiter(line: &[u8]) -> Option<u8> {
    const PREFIX: &[u8] = b"sep=";
    let line = line.strip_prefix(b"\"").unwrap_or(line);
    let (prefix, remainder) = line.split_at_checked(PREFIX.len())?;
    let &delimiter = remainder.first().filter(|byte| byte.is_ascii() && !b"\"\0".contains(byte))?;
    prefix.eq_ignore_ascii_case(PREFIX).then_some(delimiter)
}

/// Returns a score that is high if `records` have equal cell counts, and no cell other than a
/// number contains a quote or a candidate delimiter.
fn compute_consistency_score(records: &[RawRecord]) -> f64 {
    let cell_count = find_modal_cell_count(records);
    if cell_count < 2 {
        return 0.0;
    }
    let rows: Vec<&RawRecord> =
        records.iter().filter(|record| record.get_cell_count() == cell_count).collect();
    let is_clean_cell = |row: &RawRecord, index| {
        !row.get_cell_bytes(index).iter().any(|byte| DELIMITERS.contains(byte) || *byte == b'"')
            || parse_number(&row.get_cell(index), false).is_some()
    };
    let column_count = cell_count.min(MAX_SCORED_COLUMNS);
    let count_clean_cells =
        |row: &&RawRecord| (0..column_count).filter(|&index| is_clean_cell(row, index)).count();
    let clean_count: usize = rows.iter().map(count_clean_cells).sum();
    let clean_fraction = clean_count as f64 / (rows.len() * column_count) as f64;
    rows.len() as f64 / records.len() as f64 * (BASE_SCORE + clean_fraction)
}

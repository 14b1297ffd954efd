//! Measures whether the times of a file's rows rise or fall.

use super::time_column::TimeColumn;
use crate::Result;
use crate::data::SeededRng;
use crate::input::{RawRecord, TableReader};
use rand::{RngExt, SeedableRng};

/// The size of the uniform sample of rows whose times are parsed.
const MAX_SAMPLED_ROWS: usize = 8192;

/// With fewer times, or fewer distinct ones, they can be in order by chance.
const MIN_TIME_COUNT: usize = 10;
const MIN_DISTINCT_TIMES: usize = 3;

/// A column is no evidence of order if more of its cells are null, or hold one value.
const MAX_NULL_FRACTION: f64 = 0.2;
const MAX_MODE_FRACTION: f64 = 2.0 / 3.0;

/// A row is displaced if sorting moves it by more than this fraction of the rows. Logs are written
/// with some delay, so they are only approximately sorted.
const MAX_DISPLACEMENT_FRACTION: f64 = 0.05;

/// The fraction of the rows that can be displaced in an ordered file, such as late entries.
const MAX_DISPLACED_FRACTION: f64 = 0.1;

/// The direction in which times change along a file.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Trend {
    Rising,
    Falling,
}

/// The times of some rows of a file.
pub struct TimeSample {
    /// The times that are not null, in file order.
    times: Vec<f64>,
    /// The indices of `times`, by ascending time and then by ascending index.
    sorted_indices: Vec<usize>,
    row_count: usize,
}

impl TimeSample {
    /// Creates a sample from the time of each row, in file order.
    pub fn new(row_times: impl ExactSizeIterator<Item = Option<f64>>) -> Self {
        let row_count = row_times.len();
        let times: Vec<f64> = row_times.flatten().collect();
        Self { sorted_indices: sort_indices(&times), times, row_count }
    }

    /// Reads `table` from its first row, and returns a uniform sample for each of `columns`.
    /// It passes every row to `visit_record`.
    ///
    /// A read error only ends the scan. The run reports it later, after the rows before it.
    pub fn scan_table(
        table: &mut TableReader,
        columns: &[TimeColumn],
        mut visit_record: impl FnMut(&RawRecord),
    ) -> Result<Vec<Self>> {
        table.rewind()?;
        let mut rng = SeededRng::seed_from_u64(0);
        let mut rows: Vec<(u64, Vec<Option<f64>>)> = Vec::new();
        let mut record = RawRecord::default();
        while table.read_valid_record(&mut record).unwrap_or(false) {
            visit_record(&record);
            let row_count = table.get_row_count();
            let parse_row =
                || (row_count, columns.iter().map(|column| column.parse_time(&record)).collect());
            if rows.len() < MAX_SAMPLED_ROWS {
                rows.push(parse_row());
            } else if let Ok(index) = usize::try_from(rng.random_range(0..row_count))
                && let Some(slot) = rows.get_mut(index)
            {
                *slot = parse_row();
            }
        }
        rows.sort_unstable_by_key(|&(row_number, _)| row_number);
        let build_sample = |index| Self::new(rows.iter().map(|(_, times)| times[index]));
        Ok((0..columns.len()).map(build_sample).collect())
    }

    pub fn has_nulls(&self) -> bool {
        self.times.len() < self.row_count
    }

    /// Returns the time below which `fraction` of the times lie, or `None` if all are null.
    pub fn compute_quantile(&self, fraction: f64) -> Option<f64> {
        let rank = (self.times.len().checked_sub(1)? as f64 * fraction).round() as usize;
        Some(self.times[self.sorted_indices[rank]])
    }

    /// Returns whether there are enough distinct times for their order to be evidence.
    pub fn is_informative(&self) -> bool {
        let ties = self.sorted_indices.chunk_by(|&a, &b| self.times[a] == self.times[b]);
        let time_count = self.times.len() as f64;
        self.times.len() >= MIN_TIME_COUNT
            && time_count >= (1.0 - MAX_NULL_FRACTION) * self.row_count as f64
            && ties.clone().count() >= MIN_DISTINCT_TIMES
            && ties.map(<[usize]>::len).all(|count| count as f64 <= MAX_MODE_FRACTION * time_count)
    }

    /// Returns the direction in which the times are approximately sorted, with the fraction of the
    /// rows that are displaced. Constant times are rising.
    pub fn find_trend(&self) -> Option<(Trend, f64)> {
        let negated_times: Vec<f64> = self.times.iter().map(|time| -time).collect();
        let rising = compute_displaced_fraction(&self.sorted_indices);
        let falling = compute_displaced_fraction(&sort_indices(&negated_times));
        Some(if rising <= falling { (Trend::Rising, rising) } else { (Trend::Falling, falling) })
            .filter(|&(_, fraction)| fraction <= MAX_DISPLACED_FRACTION)
    }
}

/// Returns the indices of `times` in the order of a stable sort.
fn sort_indices(times: &[f64]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..times.len()).collect();
    indices.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
    indices
}

fn compute_displaced_fraction(sorted_indices: &[usize]) -> f64 {
    let row_count = sorted_indices.len().max(1) as f64;
    let max_displacement = (MAX_DISPLACEMENT_FRACTION * row_count).round() as usize;
    let is_displaced = |&(rank, &index): &(usize, &usize)| rank.abs_diff(index) > max_displacement;
    sorted_indices.iter().enumerate().filter(is_displaced).count() as f64 / row_count
}

//! The rows that a growing rule covers, in each representation that the condition search needs.

use super::training_set::{
    CategoryMembership, ClassRowRange, TrainingRowIndex, TrainingSet, WORD_BITS,
};
use std::ops::Range;

/// The covered rows that have one category.
#[derive(Clone, Copy, Default)]
pub struct CategoryCoverage {
    /// The number of those in the target class.
    pub positive_count: u32,
    pub covered_count: u32,
}

/// A set of training rows. The positive rows are those of the target class.
#[derive(Default)]
pub struct PrismCoverage {
    /// In ascending order, and therefore sorted by class.
    rows: Vec<TrainingRowIndex>,
    /// The range of `rows` that holds the positive rows.
    positive_range: Range<usize>,
    /// Whether each training row is covered, padded to a multiple of [`WORD_BITS`].
    row_flags: Vec<bool>,
    row_bitset: Vec<u64>,
    positive_bitset: Vec<u64>,
}

impl PrismCoverage {
    /// Takes the ascending `rows` as the covered rows, and leaves the previous ones in `rows` so
    /// that their allocation is reused.
    pub fn swap_rows(
        &mut self,
        rows: &mut Vec<TrainingRowIndex>,
        training_set: &TrainingSet,
        target: &ClassRowRange,
    ) {
        std::mem::swap(&mut self.rows, rows);
        let Range { start, end } = target.rows;
        let count_rows_before = |bound| self.rows.partition_point(|&row| row < bound);
        self.positive_range = count_rows_before(start)..count_rows_before(end);

        self.row_flags.clear();
        self.row_flags.resize(training_set.row_count.next_multiple_of(WORD_BITS), false);
        for &row in &self.rows {
            self.row_flags[usize::from(row)] = true;
        }
        self.row_bitset.clear();
        self.row_bitset.extend(self.row_flags.as_chunks().0.iter().map(pack_bits));
        self.positive_bitset.clear();
        self.positive_bitset.extend(self.row_bitset.iter().enumerate().map(|(index, word)| {
            word & build_prefix_mask(end, index) & !build_prefix_mask(start, index)
        }));
    }

    #[inline]
    pub fn get_rows(&self) -> &[TrainingRowIndex] {
        &self.rows
    }

    #[inline]
    pub fn contains_row(&self, row: usize) -> bool {
        self.row_flags[row]
    }

    /// Returns whether there are both positive and negative rows.
    pub fn is_mixed(&self) -> bool {
        !self.positive_range.is_empty() && self.positive_range.len() < self.rows.len()
    }

    pub fn compute_precision(&self) -> f64 {
        self.positive_range.len() as f64 / self.rows.len() as f64
    }

    /// Overwrites `counts` with the coverage of each code of `membership`.
    pub fn count_rows_by_category(
        &self,
        membership: &CategoryMembership,
        counts: &mut Vec<CategoryCoverage>,
    ) {
        counts.clear();
        // Bit sets are faster if they have fewer words than there are rows to visit.
        let bitsets = &membership.row_bitsets;
        if !bitsets.is_empty() && bitsets.len() < self.rows.len() {
            counts.extend(bitsets.chunks_exact(self.row_bitset.len()).map(|bitset| {
                CategoryCoverage {
                    positive_count: count_common_bits(bitset, &self.positive_bitset),
                    covered_count: count_common_bits(bitset, &self.row_bitset),
                }
            }));
            return;
        }
        counts.resize(membership.codes.len(), CategoryCoverage::default());
        let get_code_index = |row| usize::from(membership.code_indices[usize::from(row)]);
        for &row in &self.rows[self.positive_range.clone()] {
            counts[get_code_index(row)].positive_count += 1;
        }
        for &row in &self.rows {
            counts[get_code_index(row)].covered_count += 1;
        }
    }
}

#[inline]
fn count_common_bits(left: &[u64], right: &[u64]) -> u32 {
    left.iter().zip(right).map(|(left, right)| (left & right).count_ones()).sum()
}

/// Returns the word at `word_index` of the bit set of the rows `0..end`.
#[inline]
fn build_prefix_mask(end: TrainingRowIndex, word_index: usize) -> u64 {
    let bit_count = usize::from(end).saturating_sub(WORD_BITS * word_index) as u32;
    !u64::MAX.unbounded_shl(bit_count)
}

/// Returns the word whose bit `i` is `flags[i]`.
fn pack_bits(flags: &[bool; WORD_BITS]) -> u64 {
    /// Multiplying by this gathers the lowest bit of each of eight bytes in the highest byte.
    const GATHER_MULTIPLIER: u64 = 0x0102_0408_1020_4080;

    let pack_byte = |byte_flags: &[bool; 8]| {
        let product = u64::from_le_bytes(byte_flags.map(u8::from)).wrapping_mul(GATHER_MULTIPLIER);
        (product >> (u64::BITS - u8::BITS)) as u8
    };
    u64::from_le_bytes(std::array::from_fn(|index| pack_byte(&flags.as_chunks().0[index])))
}

//! Finds the rules that cover a row with one lookup for each feature, instead of one test for each
//! condition. This is the bit vector scheme of Lakshman and Stiliadis, "High-speed policy-based
//! packet forwarding using efficient multi-dimensional range matching", 1998.
//!
//! The thresholds of all rules partition each feature, and each sum, into bins. Each bin has a mask
//! of the rules that accept its values, and the AND of a row's masks is the set of covering rules.
//! A mask is a slice of `u64` words, in which bit `i % 64` of word `i / 64` stands for rule `i`.

use super::condition::{Condition, Summand};
use super::mask_table::{RULES_PER_WORD, RuleMaskTable};
use super::rule::Rule;
use crate::data::Rows;

/// The maximum number of words in the masks of a chunk.
const WORDS_PER_CHUNK: usize = 16;
/// Both the number of bins and the size of a mask grow with the number of rules. Indexing this many
/// rules at a time keeps the memory linear, even for the leaves of a large tree.
const RULES_PER_CHUNK: usize = WORDS_PER_CHUNK * RULES_PER_WORD;

/// Calls `visit` with the index of each rule in `mask`, in ascending order.
#[inline]
pub fn for_each_match(mask: &[u64], mut visit: impl FnMut(usize)) {
    for (word_index, &word) in mask.iter().enumerate() {
        let mut remaining_bits = word;
        while remaining_bits != 0 {
            visit(word_index * RULES_PER_WORD + remaining_bits.trailing_zeros() as usize);
            remaining_bits &= remaining_bits - 1;
        }
    }
}

/// An immutable index over the conditions of a list of rules.
#[derive(Clone)]
pub struct RuleMatcher {
    /// The mask of all rules. It has at least one word.
    full_mask: Vec<u64>,
    /// The tables of each [`RULES_PER_CHUNK`] consecutive rules. There is at least one chunk.
    chunks: Vec<Vec<RuleMaskTable>>,
}

impl RuleMatcher {
    /// Creates the index over `rules`.
    pub fn new(rules: &[Rule]) -> Self {
        Self::from_conditions(rules.iter().map(|rule| &rule.conditions[..]))
    }

    /// Creates the index over rules that are given by their conditions.
    pub fn from_conditions<'a>(rules: impl IntoIterator<Item = &'a [Condition]>) -> Self {
        let rules = Vec::from_iter(rules);
        if rules.is_empty() {
            return Self { full_mask: vec![0], chunks: vec![Vec::new()] };
        }
        let fill_word = |rules: &[_]| u64::MAX >> (RULES_PER_WORD - rules.len());
        Self {
            full_mask: rules.chunks(RULES_PER_WORD).map(fill_word).collect(),
            chunks: rules.chunks(RULES_PER_CHUNK).map(build_tables).collect(),
        }
    }

    /// Returns the number of words in a mask, which is at least 1.
    #[inline]
    pub fn get_word_count(&self) -> usize {
        self.full_mask.len()
    }

    /// Returns the index of the first rule that covers `row`.
    #[inline]
    pub fn find_first_match(&self, row: &[f64]) -> Option<usize> {
        let mut buffer = [0; WORDS_PER_CHUNK];
        let chunks = self.chunks.iter().zip(self.full_mask.chunks(WORDS_PER_CHUNK));
        chunks.enumerate().find_map(|(chunk_index, (tables, full_mask))| {
            let mask = &mut buffer[..full_mask.len()];
            mask.copy_from_slice(full_mask);
            filter_row(tables, row, mask);
            let word_index = mask.iter().position(|&word| word != 0)?;
            let bit_index = mask[word_index].trailing_zeros() as usize;
            Some(chunk_index * RULES_PER_CHUNK + word_index * RULES_PER_WORD + bit_index)
        })
    }

    /// Replaces the contents of `mask` with the mask of the rules that cover `row`.
    #[inline]
    pub fn match_row(&self, row: &[f64], mask: &mut Vec<u64>) {
        mask.clone_from(&self.full_mask);
        for (tables, mask) in self.chunks.iter().zip(mask.chunks_mut(WORDS_PER_CHUNK)) {
            filter_row(tables, row, mask);
        }
    }

    /// Replaces the contents of `masks` with the mask of each of `rows` in turn.
    pub fn match_rows(&self, rows: Rows, masks: &mut Vec<u64>) {
        masks.clear();
        if let [tables] = &self.chunks[..] {
            repeat_mask(&self.full_mask, rows.len(), masks);
            for table in tables {
                table.filter_rows(rows, masks, self.get_word_count());
            }
        } else {
            // The words of one chunk are not consecutive in `masks`, as `filter_rows` requires.
            let mut mask = Vec::new();
            rows.for_each(|row, _| {
                self.match_row(row, &mut mask);
                masks.extend_from_slice(&mask);
            });
        }
    }

    /// Returns the size in bytes of the tables.
    pub fn get_byte_size(&self) -> u64 {
        self.chunks.iter().flatten().map(RuleMaskTable::get_byte_size).sum()
    }
}

/// Returns one table for each feature and each distinct sum that `rules` test.
fn build_tables(rules: &[&[Condition]]) -> Vec<RuleMaskTable> {
    let mut conditions_by_feature: Vec<Vec<_>> = Vec::new();
    let mut conditions_by_sum: Vec<(&[Summand], Vec<_>)> = Vec::new();
    for (rule_index, conditions) in rules.iter().enumerate() {
        for condition in *conditions {
            let entry = (rule_index, condition);
            match condition {
                &Condition::Range { feature, .. } | &Condition::Set { feature, .. } => {
                    if feature >= conditions_by_feature.len() {
                        conditions_by_feature.resize_with(feature + 1, Vec::new);
                    }
                    conditions_by_feature[feature].push(entry);
                }
                Condition::Sum { summands, .. } => {
                    match conditions_by_sum.iter_mut().find(|(other, _)| other == summands) {
                        Some((_, group)) => group.push(entry),
                        None => conditions_by_sum.push((summands, vec![entry])),
                    }
                }
            }
        }
    }
    let word_count = rules.len().div_ceil(RULES_PER_WORD);
    let groups =
        conditions_by_feature.iter().chain(conditions_by_sum.iter().map(|(_, group)| group));
    groups
        .filter(|group| !group.is_empty())
        .map(|group| RuleMaskTable::new(group, word_count))
        .collect()
}

/// Clears the bits in a chunk's `mask` of the rules that `row` fails.
#[inline]
fn filter_row(tables: &[RuleMaskTable], row: &[f64], mask: &mut [u64]) {
    match mask.len() {
        1 => filter_row_unrolled::<1>(tables, row, mask),
        2 => filter_row_unrolled::<2>(tables, row, mask),
        3 => filter_row_unrolled::<3>(tables, row, mask),
        4 => filter_row_unrolled::<4>(tables, row, mask),
        _ => tables.iter().for_each(|table| table.filter_row(row, mask)),
    }
}

/// Accumulates in an array of constant length, which stays in registers.
#[inline]
fn filter_row_unrolled<const WORD_COUNT: usize>(
    tables: &[RuleMaskTable],
    row: &[f64],
    mask: &mut [u64],
) {
    let mut words: [u64; WORD_COUNT] = std::array::from_fn(|index| mask[index]);
    tables.iter().for_each(|table| table.filter_row(row, &mut words));
    mask.copy_from_slice(&words);
}

/// Fills the empty `masks` with `row_count` copies of `full_mask`.
fn repeat_mask(full_mask: &[u64], row_count: usize, masks: &mut Vec<u64>) {
    match *full_mask {
        [word] => masks.resize(row_count, word),
        // Only the last word can have unset bits.
        [.., last_word] => {
            masks.resize(row_count * full_mask.len(), u64::MAX);
            for mask in masks.chunks_exact_mut(full_mask.len()) {
                mask[full_mask.len() - 1] = last_word;
            }
        }
        [] => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::{Block, SeededRng};
    use crate::rules::Bounds;
    use rand::{RngExt, SeedableRng};

    fn sample_number(rng: &mut SeededRng) -> f64 {
        f64::from(rng.random_range(-4..=4_i32)) / 2.0
    }

    /// Returns a condition on three numeric features and one nominal feature.
    fn sample_condition(rng: &mut SeededRng) -> Condition {
        let mut sample_bound = || rng.random_bool(0.7).then(|| sample_number(rng));
        let bounds = Bounds { above: sample_bound(), at_most: sample_bound() };
        match rng.random_range(0..5_u32) as usize {
            feature @ 0..3 => Condition::Range { feature, bounds },
            3 => {
                let category_count = rng.random_range(0..3);
                let categories = (0..category_count).map(|_| rng.random_range(0..6)).collect();
                Condition::Set { feature: 3, categories, is_negated: rng.random() }
            }
            _ => {
                let summands =
                    (0..2).map(|feature| Summand { feature, weight: sample_number(rng) });
                Condition::Sum { summands: summands.collect(), bounds }
            }
        }
    }

    fn sample_row(rng: &mut SeededRng) -> [f64; 4] {
        let mut sample_value = || match rng.random_range(0..10_u32) {
            0 => f64::NAN,
            1 => sample_number(rng) * 8e307 + 0.25,
            _ => sample_number(rng),
        };
        [sample_value(), sample_value(), sample_value(), rng.random_range(0..8_u32).into()]
    }

    #[test]
    fn matches_agree_with_linear_scan() {
        let rng = &mut SeededRng::seed_from_u64(1);
        for rule_count in [0, 1, 5, 64, 65, 129, 300, 1024, 1025, 2100] {
            let sample_rule = |id| {
                let condition_count = rng.random_range(0..3) + rule_count / 150;
                let conditions = (0..condition_count).map(|_| sample_condition(rng)).collect();
                Rule { id, conditions, class: 0, confidence: 1.0, is_abstaining: false }
            };
            let rules: Vec<Rule> = (0..rule_count).map(sample_rule).collect();
            let mut block = Block::new(4);
            (0..500).for_each(|_| block.push(&sample_row(rng), None));

            let matcher = RuleMatcher::new(&rules);
            let (mut mask, mut masks) = (Vec::new(), Vec::new());
            matcher.match_rows(block.as_rows(), &mut masks);
            let mut masks = masks.chunks_exact(matcher.get_word_count());
            block.as_rows().for_each(|row, _| {
                let expected: Vec<usize> =
                    (0..rules.len()).filter(|&index| rules[index].covers_row(row)).collect();
                let mut actual = Vec::new();
                matcher.match_row(row, &mut mask);
                for_each_match(&mask, |index| actual.push(index));
                assert_eq!(actual, expected);
                assert_eq!(masks.next(), Some(&mask[..]));
                assert_eq!(matcher.find_first_match(row), expected.first().copied());
            });
        }
    }
}

//! The part of a [`RuleMatcher`](super::RuleMatcher) that tests one feature or one sum.

use super::bin_edges::BinEdges;
use super::condition::{Bounds, Condition, Summand};
use crate::data::Rows;

/// The number of rules in one word of a rule mask.
pub const RULES_PER_WORD: usize = u64::BITS as usize;

/// The value that a condition tests.
#[derive(Clone)]
enum Operand {
    Feature(usize),
    Sum(Vec<Summand>),
}

/// Maps each bin of one operand to the mask of the rules whose conditions on it hold there.
#[derive(Clone)]
pub struct RuleMaskTable {
    operand: Operand,
    edges: BinEdges,
    /// The mask of each bin in turn.
    masks: Vec<u64>,
}

impl RuleMaskTable {
    /// Creates the table for `conditions`, with masks of `word_count` words. The conditions must
    /// be non-empty, share one operand, and be sorted by the rule index that precedes each.
    pub fn new(conditions: &[(usize, &Condition)], word_count: usize) -> Self {
        let operand = match conditions[0].1 {
            Condition::Range { feature, .. } | Condition::Set { feature, .. } => {
                Operand::Feature(*feature)
            }
            Condition::Sum { summands, .. } => Operand::Sum(summands.clone()),
        };
        let edges = BinEdges::new(collect_cuts(conditions));
        Self { operand, masks: build_masks(conditions, &edges, word_count), edges }
    }

    /// Clears the bits in `mask` of the rules that `row` fails.
    #[inline(always)]
    pub fn filter_row(&self, row: &[f64], mask: &mut [u64]) {
        let value = match &self.operand {
            Operand::Feature(feature) => row[*feature],
            Operand::Sum(summands) => Summand::compute_sum(summands, |feature| row[feature]),
        };
        self.intersect_mask(self.edges.find_bin(value), mask);
    }

    /// Applies [`Self::filter_row`] to each of `rows`, whose masks are consecutive in `masks`.
    pub fn filter_rows(&self, rows: Rows, masks: &mut [u64], word_count: usize) {
        let sums;
        let values = match &self.operand {
            Operand::Feature(feature) => rows.get_column(*feature),
            Operand::Sum(summands) => {
                sums = Summand::compute_sums(summands, rows);
                &sums
            }
        };
        // A constant `word_count` unrolls the loop over the words.
        match word_count {
            1 => self.filter_values::<1>(values, masks),
            2 => self.filter_values::<2>(values, masks),
            3 => self.filter_values::<3>(values, masks),
            4 => self.filter_values::<4>(values, masks),
            _ => {
                for (mask, &value) in masks.chunks_exact_mut(word_count).zip(values) {
                    self.intersect_mask(self.edges.find_bin(value), mask);
                }
            }
        }
    }

    /// Returns the size in bytes of the edges and the masks.
    pub fn get_byte_size(&self) -> u64 {
        self.edges.get_byte_size() + size_of_val(&self.masks[..]) as u64
    }

    fn filter_values<const WORD_COUNT: usize>(&self, values: &[f64], masks: &mut [u64]) {
        let bin_masks = self.masks.as_chunks::<WORD_COUNT>().0;
        self.edges.find_bins(values, masks.as_chunks_mut::<WORD_COUNT>().0, |mask, bin| {
            intersect_words(mask, &bin_masks[bin]);
        });
    }

    #[inline(always)]
    fn intersect_mask(&self, bin: usize, mask: &mut [u64]) {
        intersect_words(mask, &self.masks[bin * mask.len()..][..mask.len()]);
    }
}

#[inline(always)]
fn intersect_words(words: &mut [u64], other_words: &[u64]) {
    words.iter_mut().zip(other_words).for_each(|(word, other_word)| *word &= other_word);
}

/// Returns the values at which the result of any of `conditions` can change.
fn collect_cuts(conditions: &[(usize, &Condition)]) -> Vec<f64> {
    let (mut cuts, mut codes) = (Vec::new(), Vec::<u32>::new());
    for (_, condition) in conditions {
        match condition {
            Condition::Range { bounds, .. } | Condition::Sum { bounds, .. } => {
                cuts.extend(bounds.above);
                cuts.extend(bounds.at_most);
            }
            Condition::Set { categories, .. } => codes.extend(categories),
        }
    }
    // Many rules repeat a category, and integers are cheaper to deduplicate than cuts.
    codes.sort_unstable();
    codes.dedup();
    // Codes are integers, so the bin `(code - 1, code]` holds one category.
    cuts.extend(codes.into_iter().map(f64::from).flat_map(|code| [code - 1.0, code]));
    cuts
}

/// Returns the mask of each bin of `edges` in turn.
fn build_masks(
    conditions: &[(usize, &Condition)],
    edges: &BinEdges,
    word_count: usize,
) -> Vec<u64> {
    let bin_count = edges.get_bin_count();
    let locate_bit = |bin: usize, rule_index: usize| {
        (bin * word_count + rule_index / RULES_PER_WORD, 1 << (rule_index % RULES_PER_WORD))
    };
    // Most conditions hold in one range of bins. Toggling the rule's bit at the ends of that range
    // and then taking a prefix XOR costs O(1) for each condition, instead of O(bin_count).
    let mut masks = vec![0; (bin_count + 1) * word_count];
    masks[..word_count].fill(u64::MAX);
    let (mut other_conditions, mut toggled_rule) = (Vec::new(), None);
    for &(rule_index, condition) in conditions {
        match find_matching_bins(condition, edges) {
            // A second range of one rule would be combined by XOR instead of AND.
            Some([start, end]) if toggled_rule != Some(rule_index) => {
                toggled_rule = Some(rule_index);
                for bin in [0, start, end] {
                    let (word_index, bit) = locate_bit(bin, rule_index);
                    masks[word_index] ^= bit;
                }
            }
            _ => other_conditions.push((rule_index, condition)),
        }
    }
    masks.truncate(bin_count * word_count);
    for index in word_count..masks.len() {
        masks[index] ^= masks[index - word_count];
    }
    for (rule_index, condition) in other_conditions {
        for bin in 0..bin_count {
            if !condition.matches_value(edges.get_upper_edge(bin)) {
                let (word_index, bit) = locate_bit(bin, rule_index);
                masks[word_index] &= !bit;
            }
        }
    }
    masks
}

/// Returns the start and the exclusive end of the bins in which `condition` holds, or `None` if
/// they need not be consecutive.
fn find_matching_bins(condition: &Condition, edges: &BinEdges) -> Option<[usize; 2]> {
    match condition {
        Condition::Range { bounds, .. } | Condition::Sum { bounds, .. } => {
            let Bounds { above, at_most } = *bounds;
            let start = above.map_or(1, |above| edges.find_bin(above) + 1);
            let end = at_most.map_or(edges.get_bin_count(), |at_most| edges.find_bin(at_most) + 1);
            Some([start, end.max(start)])
        }
        Condition::Set { categories, is_negated: false, .. } => {
            let &[code] = categories.as_array()?;
            let bin = edges.find_bin(code.into());
            Some([bin, bin + 1])
        }
        Condition::Set { .. } => None,
    }
}

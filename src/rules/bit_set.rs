//! Sets of rows as bits, so that a conjunction is a bitwise AND and a count is a popcount.

const BITS_PER_WORD: usize = u64::BITS as usize;
/// 2^32 divided by the golden ratio: the multiplier of Fibonacci hashing.
const FIBONACCI_MULTIPLIER: u32 = 0x9e37_79b9;
/// A sample reads at least about one word for this many requested indices, so that its indices do
/// not cluster in a few words.
const SAMPLED_INDICES_PER_WORD: usize = 4;
/// The maximum distance between the bits that are sampled from one word.
const MAX_BIT_STRIDE: usize = BITS_PER_WORD - 1;
/// Multiplying by this gathers the low bits of a word's eight bytes into its top byte.
const BYTE_GATHER_MULTIPLIER: u64 = 0x0102_0408_1020_4080;

/// A set of row indices. The operands of a binary operation must be over the same rows.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BitSet(Vec<u64>);

impl BitSet {
    /// Creates the set `0..row_count`.
    pub fn new_full(row_count: usize) -> Self {
        let mut words = vec![u64::MAX; row_count.div_ceil(BITS_PER_WORD)];
        if let Some(last_word) = words.last_mut() {
            *last_word >>= row_count.next_multiple_of(BITS_PER_WORD) - row_count;
        }
        Self(words)
    }

    /// Creates the set of the indices of the `values` that satisfy `predicate`.
    #[inline]
    pub fn from_predicate<T: Copy>(values: &[T], predicate: impl Fn(T) -> bool) -> Self {
        let (chunks, remainder) = values.as_chunks::<BITS_PER_WORD>();
        let mut words = Vec::with_capacity(values.len().div_ceil(BITS_PER_WORD));
        words.extend(chunks.iter().map(|chunk| pack_bits(chunk, &predicate)));
        words.extend((!remainder.is_empty()).then(|| pack_bits(remainder, &predicate)));
        Self(words)
    }

    /// Returns whether `index` is in the set.
    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        (self.0[index / BITS_PER_WORD] >> (index % BITS_PER_WORD)) & 1 == 1
    }

    /// Returns the indices that are in either set.
    pub fn union(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(left, right)| left | right).collect())
    }

    /// Returns the indices that are in both sets.
    pub fn intersection(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(left, right)| left & right).collect())
    }

    /// Returns the indices that are in this set and not in `other`.
    pub fn difference(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(left, right)| left & !right).collect())
    }

    /// Removes the indices that are not in `other`.
    pub fn intersect_with(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(left, right)| *left &= right);
    }

    /// Removes the indices that are in `other`.
    pub fn difference_with(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(left, right)| *left &= !right);
    }

    /// Returns the bits of `if_set` where this set has a 1, and those of `if_unset` elsewhere.
    pub fn select_bits(&self, if_set: &Self, if_unset: &Self) -> Self {
        let words = self.0.iter().zip(&if_set.0).zip(&if_unset.0);
        Self(words.map(|((mask, if_set), if_unset)| (mask & if_set) | (!mask & if_unset)).collect())
    }

    /// Returns the indices that satisfy `predicate`.
    pub fn filter_indices(mut self, predicate: impl Fn(usize) -> bool) -> Self {
        for (word_index, word) in self.0.iter_mut().enumerate() {
            *word = iter_set_bits(*word).fold(0, |filtered_word, bit| {
                filtered_word | (u64::from(predicate(word_index * BITS_PER_WORD + bit)) << bit)
            });
        }
        self
    }

    /// Returns the number of indices.
    pub fn count_ones(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Returns the number of indices that are in both sets.
    pub fn count_intersection(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).map(|(left, right)| (left & right).count_ones()).sum()
    }

    /// Returns the indices in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.iter_from_word(0)
    }

    /// Returns at least the last `min_count` indices, or all if there are fewer, in ascending order.
    pub fn iter_last(&self, min_count: usize) -> impl Iterator<Item = usize> {
        let mut suffix_count = 0;
        let first_word_index = self.0.iter().rposition(|word| {
            suffix_count += word.count_ones() as usize;
            suffix_count >= min_count
        });
        self.iter_from_word(first_word_index.unwrap_or(0))
    }

    /// Returns a deterministic sample of about `sample_size` indices from the whole set, or all of
    /// them if there are not many more.
    ///
    /// The sample takes one word of each `word_stride`, and one bit of each `bit_stride` in it. Both
    /// offsets are hashed, so that the sample does not alias with a periodic pattern in the rows.
    pub fn sample_indices(&self, sample_size: usize) -> Vec<u32> {
        let index_count = self.count_ones() as usize;
        let stride = ((index_count + sample_size / 2) / sample_size).max(1);
        let word_stride = (SAMPLED_INDICES_PER_WORD * self.0.len() / sample_size)
            .clamp(1, stride)
            .max(stride.div_ceil(MAX_BIT_STRIDE));
        let bit_stride = (stride + word_stride / 2) / word_stride;
        // The quotient has one set bit in each `bit_stride` bits.
        let stride_mask = u64::MAX / ((1 << bit_stride) - 1);
        let mut indices = Vec::with_capacity(index_count.min(2 * sample_size));
        for (chunk_index, words) in self.0.chunks(word_stride).enumerate() {
            let hash = (chunk_index as u32).wrapping_mul(FIBONACCI_MULTIPLIER);
            // Scales the high half of `hash` to `0..word_stride`.
            let word_offset = (((hash >> u16::BITS) * word_stride as u32) >> u16::BITS) as usize;
            let mask = stride_mask.rotate_left(hash >> u8::BITS);
            let mut remaining_bits = words.get(word_offset).unwrap_or(&0) & mask;
            let base_index = (chunk_index * word_stride + word_offset) as u32 * u64::BITS;
            // Unlike `iter_set_bits`, a range has an exact length, so `extend` reserves only once.
            indices.extend((0..remaining_bits.count_ones()).map(|_| {
                let bit = remaining_bits.trailing_zeros();
                remaining_bits &= remaining_bits.wrapping_sub(1);
                base_index + bit
            }));
        }
        indices
    }

    fn iter_from_word(&self, first_word_index: usize) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().skip(first_word_index).flat_map(|(word_index, &word)| {
            iter_set_bits(word).map(move |bit| word_index * BITS_PER_WORD + bit)
        })
    }
}

/// Returns the positions of the set bits of `word`, from the lowest.
#[inline]
fn iter_set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// Returns the word whose bit `i` is `predicate(values[i])`, for at most 64 `values`. The results
/// are first stored as bytes, so that the comparisons vectorize.
#[inline(always)]
fn pack_bits<T: Copy>(values: &[T], predicate: impl Fn(T) -> bool) -> u64 {
    let mut flags = [0; BITS_PER_WORD];
    flags.iter_mut().zip(values).for_each(|(flag, &value)| *flag = u8::from(predicate(value)));
    let gather_flags = |bytes| {
        let product = u64::from_le_bytes(bytes).wrapping_mul(BYTE_GATHER_MULTIPLIER);
        (product >> (u64::BITS - u8::BITS)) as u8
    };
    u64::from_le_bytes(std::array::from_fn(|index| gather_flags(flags.as_chunks().0[index])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn from_predicate_agrees_with_filter() {
        let predicate = |index: usize| index % 7 < 3;
        for row_count in [0, 1, 63, 64, 65, 200] {
            let values: Vec<usize> = (0..row_count).collect();
            let expected: Vec<usize> = (0..row_count).filter(|&index| predicate(index)).collect();
            assert_eq!(Vec::from_iter(BitSet::from_predicate(&values, predicate).iter()), expected);
            assert_eq!(BitSet::new_full(row_count).count_ones() as usize, row_count);
        }
    }

    #[test]
    fn sample_is_unbiased_and_near_requested_size() {
        for row_count in [300, 5000, 40_000, 1_000_000] {
            let values: Vec<u32> = (0..row_count).collect();
            let sample = BitSet::from_predicate(&values, |index| index % 5 > 0).sample_indices(256);
            assert!((170..390).contains(&sample.len()), "{} of {row_count}", sample.len());
            assert!(sample.iter().all(|index| index % 5 > 0));

            let even_count = sample.iter().filter(|&&index| index % 2 == 0).count();
            let first_half_count = sample.iter().filter(|&&index| index < row_count / 2).count();
            for count in [even_count, first_half_count] {
                let fraction = count as f64 / sample.len() as f64;
                assert!((0.4..0.6).contains(&fraction), "{fraction} of {row_count}");
            }
        }
    }
}

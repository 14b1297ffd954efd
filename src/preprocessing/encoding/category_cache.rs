//! Maps the bytes of a cell to its category code without decoding it, in bounded memory.

use crate::data::{Dictionary, MAX_CLASSES};
use crate::input::{MEGABYTE, RawRecord};
use foldhash::HashMap;

/// The memory for the dictionaries of all columns. Beyond it, new categories overflow.
const MAX_DICTIONARY_BYTES: usize = 96 * MEGABYTE;

/// Additional memory for small dictionaries, so that one large column cannot starve the label.
const SMALL_DICTIONARY_RESERVE_BYTES: usize = 16 * MEGABYTE;

/// The memory for the caches of all columns. Beyond it, new spellings are not cached.
const MAX_CACHE_BYTES: usize = 16 * MEGABYTE;

/// The estimated size of an entry, excluding its text.
const DICTIONARY_ENTRY_OVERHEAD_BYTES: usize = 100;
const CACHE_ENTRY_OVERHEAD_BYTES: usize = 64;

const MAX_CACHED_CELL_BYTES: usize = 256;

/// The slot counts of the direct-mapped table, which are powers of two. It grows once, when the
/// cache exceeds `MAX_SMALL_TABLE_ENTRIES`.
const SMALL_SLOT_COUNT: usize = 64;
const LARGE_SLOT_COUNT: usize = 2048;
const MAX_SMALL_TABLE_ENTRIES: usize = 12;

/// Fibonacci hashing multiplies by 2^64 divided by the golden ratio, and uses high bits.
const HASH_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
const HASH_SHIFT: u32 = 40;

/// The stored code of a spelling that is a missing value.
const MISSING_CODE: u32 = u32::MAX;

/// The estimated memory of the categories of one file.
#[derive(Default)]
pub struct CategoryMemoryBudget {
    dictionary_bytes: usize,
    cache_bytes: usize,
}

impl CategoryMemoryBudget {
    /// Counts a dictionary entry, which holds `name` and its normalized key.
    pub fn track_category(&mut self, name: &str) {
        self.dictionary_bytes += 2 * name.len() + DICTIONARY_ENTRY_OVERHEAD_BYTES;
    }

    /// Returns whether `dictionary` can take another category.
    pub fn has_memory_for(&self, dictionary: &Dictionary) -> bool {
        let is_small = dictionary.get_names().len() <= MAX_CLASSES;
        let reserve_bytes = if is_small { SMALL_DICTIONARY_RESERVE_BYTES } else { 0 };
        self.dictionary_bytes <= MAX_DICTIONARY_BYTES + reserve_bytes
    }
}

/// A slot of the direct-mapped table. It is empty if `key` is 0, which no packed cell equals.
#[derive(Clone, Copy, Default)]
struct CacheSlot {
    key: u64,
    code: u32,
}

/// The code of each spelling seen in one column.
#[derive(Default)]
pub struct CategoryCache {
    /// A direct-mapped table in front of `codes_by_bytes`, for the cells that pack into a `u64`.
    slots: Vec<CacheSlot>,
    codes_by_bytes: HashMap<Box<[u8]>, u32>,
}

impl CategoryCache {
    /// Returns `None` on a cache miss, and `Some(None)` if the cell is a missing value.
    #[inline(always)]
    pub fn get_code(&self, record: &RawRecord, column_index: usize) -> Option<Option<u32>> {
        let code = if let Some(key) = record.pack_short_cell(column_index)
            && let Some(slot) = self.slots.get(self.compute_slot_index(key))
            && slot.key == key
        {
            slot.code
        } else {
            self.get_code_by_bytes(record.get_cell_bytes(column_index))?
        };
        Some((code != MISSING_CODE).then_some(code))
    }

    /// Caches the `code` of a cell, which is `None` for a missing value, if `budget` allows.
    pub fn insert_code(
        &mut self,
        record: &RawRecord,
        column_index: usize,
        code: Option<u32>,
        budget: &mut CategoryMemoryBudget,
    ) {
        let bytes = record.get_cell_bytes(column_index);
        if bytes.len() > MAX_CACHED_CELL_BYTES || budget.cache_bytes > MAX_CACHE_BYTES {
            return;
        }
        budget.cache_bytes += bytes.len() + CACHE_ENTRY_OVERHEAD_BYTES;
        let code = code.unwrap_or(MISSING_CODE);
        self.codes_by_bytes.insert(bytes.into(), code);

        let Some(key) = record.pack_short_cell(column_index) else { return };
        if self.slots.is_empty() {
            self.resize_table(SMALL_SLOT_COUNT);
        } else if self.slots.len() == SMALL_SLOT_COUNT
            && self.codes_by_bytes.len() > MAX_SMALL_TABLE_ENTRIES
        {
            self.resize_table(LARGE_SLOT_COUNT);
            budget.cache_bytes += LARGE_SLOT_COUNT * size_of::<CacheSlot>();
        }
        self.fill_slot(CacheSlot { key, code });
    }

    #[inline]
    fn compute_slot_index(&self, key: u64) -> usize {
        (key.wrapping_mul(HASH_MULTIPLIER) >> HASH_SHIFT) as usize
            & self.slots.len().wrapping_sub(1)
    }

    #[inline(never)]
    fn get_code_by_bytes(&self, bytes: &[u8]) -> Option<u32> {
        self.codes_by_bytes.get(bytes).copied()
    }

    fn resize_table(&mut self, slot_count: usize) {
        for slot in std::mem::replace(&mut self.slots, vec![CacheSlot::default(); slot_count]) {
            self.fill_slot(slot);
        }
    }

    /// Stores `slot` unless its position is occupied.
    fn fill_slot(&mut self, slot: CacheSlot) {
        let slot_index = self.compute_slot_index(slot.key);
        if self.slots[slot_index].key == 0 {
            self.slots[slot_index] = slot;
        }
    }
}

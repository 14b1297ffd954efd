//! A 64-bit hash that is the same on every platform and in every release.

/// Combines `state` with `value`, with the finalizer of SplitMix64 (Steele, Lea and Flood, 2014).
pub fn mix_hash(state: u64, value: u64) -> u64 {
    let mut bits = (state.rotate_left(32) ^ value).wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

#[cfg(test)]
mod tests {
    #[test]
    fn matches_first_output_of_splitmix64() {
        assert_eq!(super::mix_hash(0, 0), 0xE220_A839_7B1D_CDAF);
    }
}

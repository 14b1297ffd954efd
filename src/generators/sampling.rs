//! Random sampling that gives the same values on native and wasm targets.

use crate::data::SeededRng;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;

/// Exceeds every stream seed, which has 32 bits, so a concept and its rows never share a sequence.
const CONCEPT_SEED_OFFSET: u64 = 1 << 32;

/// Creates the random number generator that constructs the concept of `concept_seed`.
pub fn create_concept_rng(concept_seed: usize) -> SeededRng {
    SeededRng::seed_from_u64(CONCEPT_SEED_OFFSET + concept_seed as u64)
}

/// Samples uniformly from `[0, 1)`.
#[inline]
pub fn sample_unit_interval(rng: &mut SeededRng) -> f64 {
    rng.random()
}

/// Samples uniformly from `[min, max)`.
#[inline]
pub fn sample_uniform(rng: &mut SeededRng, [min, max]: [f64; 2]) -> f64 {
    min + (max - min) * sample_unit_interval(rng)
}

/// Samples from the standard normal distribution.
#[inline]
pub fn sample_standard_normal(rng: &mut SeededRng) -> f64 {
    rng.sample(StandardNormal)
}

/// Returns `true` with `probability`.
#[inline]
pub fn sample_bernoulli(rng: &mut SeededRng, probability: f64) -> bool {
    sample_unit_interval(rng) < probability
}

/// Samples uniformly from `0..count`, independently of the width of `usize`.
#[inline]
pub fn sample_index(rng: &mut SeededRng, count: usize) -> usize {
    rng.random_range(0..count as u32) as usize
}

/// Samples uniformly from the integers `min..=max`.
#[inline]
pub fn sample_integer(rng: &mut SeededRng, [min, max]: [u32; 2]) -> f64 {
    rng.random_range(min..=max).into()
}

/// Samples uniformly from the codes of `category_count` categories.
#[inline]
pub fn sample_category(rng: &mut SeededRng, category_count: usize) -> f64 {
    sample_integer(rng, [1, category_count as u32])
}

/// Samples an index of `weights`, with a probability proportional to its weight.
#[inline]
pub fn sample_weighted_index(rng: &mut SeededRng, weights: &[f64]) -> usize {
    let mut remaining_weight = sample_unit_interval(rng) * weights.iter().sum::<f64>();
    let index = weights.iter().position(|weight| {
        remaining_weight -= weight;
        remaining_weight < 0.0
    });
    index.unwrap_or(weights.len() - 1)
}

/// Returns the label of the last call to `sample_row`, which must be able to return both labels.
///
/// If `is_balanced`, rows are rejected until one has a uniformly sampled label. Alternating the
/// labels instead would make each label predict the next.
#[inline]
pub fn sample_binary_label(
    rng: &mut SeededRng,
    is_balanced: bool,
    mut sample_row: impl FnMut(&mut SeededRng) -> bool,
) -> bool {
    if !is_balanced {
        return sample_row(rng);
    }
    let required_label = rng.random();
    while sample_row(rng) != required_label {}
    required_label
}

/// Rounds `value` to a multiple of `1 / steps_per_unit`, to simulate a measurement's resolution.
#[inline]
pub fn quantize_value(value: f64, steps_per_unit: f64) -> f64 {
    (value * steps_per_unit).round() / steps_per_unit
}

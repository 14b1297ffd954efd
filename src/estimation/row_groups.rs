//! Finds rows that are not independent: those of one entity, and duplicates.

use super::training_data::TrainingData;
use crate::data::RowSample;
use crate::statistics::mix_hash;
use foldhash::HashMap;

/// Equal rows are duplicates if fewer equal rows than this are expected with independent columns.
const MAX_EXPECTED_EQUAL_ROWS: f64 = 0.05;
/// True duplicates have equal labels. With less agreement than this, equal rows are natural.
const MIN_LABEL_AGREEMENT: f64 = 0.95;
/// Correlated columns make equal rows natural too. That is assumed if fewer rows than this
/// fraction are distinct, and no column has more than [`MAX_DISCRETE_VALUES`] values.
const MIN_DISTINCT_FRACTION: f64 = 0.1;
const MAX_DISCRETE_VALUES: usize = 32;
/// A file repeats earlier rows if at least this many match, and by this factor more than chance.
const MIN_REPEATED_ROWS: usize = 5;
const MIN_REPETITION_FACTOR: f64 = 3.0;

/// The groups of dependent rows.
pub struct RowGroups {
    /// For each row, the index of the first row of its group.
    pub leader_indices: Vec<usize>,
    pub has_duplicates: bool,
}

/// Groups the rows of each entity, and of each set of duplicates without an entity.
pub fn find_row_groups(data: &TrainingData) -> RowGroups {
    let duplicate_leaders = find_duplicate_leaders(data);
    let mut entity_leaders = HashMap::default();
    let mut has_duplicates = false;
    let find_leader =
        |(index, duplicate_leader): (usize, usize)| match data.origins[index].entity_key {
            0 => {
                has_duplicates |= duplicate_leader != index;
                duplicate_leader
            }
            entity_key => *entity_leaders.entry(entity_key).or_insert(index),
        };
    let leader_indices = duplicate_leaders.into_iter().enumerate().map(find_leader).collect();
    RowGroups { leader_indices, has_duplicates }
}

/// Returns for each row the index of its first duplicate, which is its own if it has none.
fn find_duplicate_leaders(data: &TrainingData) -> Vec<usize> {
    let (rows, row_count) = (data.as_rows(), data.origins.len());
    let mut first_indices = HashMap::default();
    // Each later copy of a row, the row's first occurrence, and the probability of its values.
    let mut copies: Vec<(usize, usize, f64)> = (data.value_hashes.iter().enumerate())
        .map(|(index, &hash)| (index, *first_indices.entry(hash).or_insert(index), 1.0))
        .filter(|(index, first_index, _)| index != first_index)
        .collect();
    let mut leaders: Vec<usize> = (0..row_count).collect();
    if copies.is_empty() {
        return leaders;
    }

    // Values are counted among the distinct rows, so that the duplicates do not make themselves likely.
    let distinct_indices =
        data.filter_indices(|index| first_indices[&data.value_hashes[index]] == index);
    let distinct_count = distinct_indices.len() as f64;
    let mut max_value_count = 0;
    for feature in 0..rows.get_feature_count() {
        let column = rows.get_column(feature);
        let mut counts: HashMap<u64, u32> = HashMap::default();
        distinct_indices
            .iter()
            .for_each(|&index| *counts.entry(column[index].to_bits()).or_default() += 1);
        max_value_count = max_value_count.max(counts.len());
        for (_, first_index, probability) in &mut copies {
            // The row itself counts half, as in a Jeffreys prior.
            *probability *=
                (f64::from(counts[&column[*first_index].to_bits()]) - 0.5) / (distinct_count - 0.5);
        }
    }
    copies.retain(|&(_, _, probability)| probability * distinct_count < MAX_EXPECTED_EQUAL_ROWS);

    let labels = rows.get_labels();
    let agreeing_count = copies.iter().filter(|copy| labels[copy.0] == labels[copy.1]).count();
    let is_discrete = max_value_count <= MAX_DISCRETE_VALUES
        && distinct_count < MIN_DISTINCT_FRACTION * row_count as f64;
    if !is_discrete && agreeing_count as f64 >= MIN_LABEL_AGREEMENT * copies.len() as f64 {
        copies.iter().for_each(|&(index, first_index, _)| leaders[index] = first_index);
    }
    leaders
}

/// Returns the indices of the rows of `sample`, from `first_row_number` on, that repeat earlier
/// rows. Returns none if chance explains the matches, as it does where columns have few values.
pub fn find_repeated_rows(sample: &RowSample, first_row_number: u64) -> Vec<usize> {
    let (origins, labels) = (sample.get_origins(), sample.as_rows().get_labels());
    let value_hashes = sample.compute_value_hashes();
    let get_key = |index: usize| {
        let hash = mix_hash(value_hashes[index], origins[index].entity_key);
        mix_hash(hash, labels[index].unwrap_or(0).into())
    };
    let (old_indices, new_indices): (Vec<usize>, Vec<usize>) =
        (0..origins.len()).partition(|&index| origins[index].row_number < first_row_number);
    let mut old_counts: HashMap<u64, usize> = HashMap::default();
    old_indices.iter().for_each(|&index| *old_counts.entry(get_key(index)).or_default() += 1);

    // A new row matches by chance about as often as an old row matches another old one.
    let colliding_count =
        old_indices.iter().filter(|&&index| old_counts[&get_key(index)] > 1).count();
    let chance_rate = colliding_count as f64 / old_indices.len().max(1) as f64;
    let max_chance_rate = (MIN_REPETITION_FACTOR * chance_rate).min(chance_rate.midpoint(1.0));
    let repeated_indices: Vec<usize> = new_indices
        .iter()
        .copied()
        .filter(|&index| old_counts.contains_key(&get_key(index)))
        .collect();
    let is_significant = repeated_indices.len() >= MIN_REPEATED_ROWS
        && repeated_indices.len() as f64 > max_chance_rate * new_indices.len() as f64;
    if is_significant { repeated_indices } else { Vec::new() }
}

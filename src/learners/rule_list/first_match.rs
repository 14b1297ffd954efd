//! First-match semantics on bit sets: a row belongs to the first rule that covers it.

use crate::rules::BitSet;
use std::borrow::Borrow;

/// Removes the rows of `coverage` from `remaining_rows`, and returns the removed rows.
pub fn take_covered_rows(remaining_rows: &mut BitSet, coverage: &BitSet) -> BitSet {
    let covered_rows = remaining_rows.intersection(coverage);
    remaining_rows.difference_with(coverage);
    covered_rows
}

/// Returns, for each of `coverages`, the `rows` that it is the first to cover. One further, last
/// item holds the rows that none covers.
pub fn partition_by_first_match(
    mut rows: BitSet,
    coverages: impl ExactSizeIterator<Item: Borrow<BitSet>>,
) -> Vec<BitSet> {
    let mut partition = Vec::with_capacity(coverages.len() + 1);
    partition.extend(coverages.map(|coverage| take_covered_rows(&mut rows, coverage.borrow())));
    partition.push(rows);
    partition
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn assigns_each_row_to_first_covering_set() {
        let rows = [0, 1, 2, 3, 4, 5];
        let coverages =
            [2, 3].map(|divisor| BitSet::from_predicate(&rows, |row| row % divisor == 0));
        let partition = partition_by_first_match(BitSet::new_full(rows.len()), coverages.iter());
        let actual: Vec<Vec<usize>> = partition.iter().map(|part| part.iter().collect()).collect();
        assert_eq!(actual, [vec![0, 2, 4], vec![3], vec![1, 5]]);
    }
}

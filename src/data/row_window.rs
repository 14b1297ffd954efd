//! A sliding window over the newest rows of a stream.

use super::{Block, Class, Rows};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

/// The newest `capacity` rows, contiguous and in arrival order.
///
/// Expired rows stay in the buffer until it holds 1.5 times `capacity`, and are then removed
/// together, so a row is moved twice on average. A ring buffer would move none, but it needs a
/// second copy of the window for each contiguous view, and so has the higher peak memory.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RowWindow {
    capacity: usize,
    /// The window's rows, preceded by expired rows.
    buffer: Block,
}

impl RowWindow {
    /// Creates an empty window. Memory is allocated as rows arrive.
    pub fn new(feature_count: usize, capacity: usize) -> Self {
        Self { capacity, buffer: Block::new(feature_count) }
    }

    /// Returns the maximum number of rows.
    pub fn get_capacity(&self) -> usize {
        self.capacity
    }

    /// Returns the number of rows, which is at most the capacity.
    pub fn len(&self) -> usize {
        self.buffer.len().min(self.capacity)
    }

    /// Returns a view of the rows, oldest first.
    pub fn as_rows(&self) -> Rows<'_> {
        self.buffer.as_rows().take_last(self.capacity)
    }

    /// Appends one row.
    pub fn push(&mut self, row: &[f64], label: Option<Class>) {
        self.reserve_rows(1);
        self.buffer.push(row, label);
    }

    /// Appends `rows`, labeled or not.
    pub fn extend(&mut self, rows: Rows) {
        let rows = rows.take_last(self.capacity);
        self.reserve_rows(rows.len());
        self.buffer.extend(rows);
    }

    /// Appends the labeled rows of `rows`.
    pub fn extend_labeled(&mut self, rows: Rows) {
        let labels = rows.get_labels();
        let mut start = 0;
        if rows.len() > self.capacity {
            // Skips the rows that would expire within this call.
            let mut labeled_indices = (0..rows.len()).filter(|&index| labels[index].is_some());
            start = labeled_indices.nth_back(self.capacity).map_or(0, |index| index + 1);
        }
        for run in labels[start..].split(Option::is_none) {
            if !run.is_empty() {
                self.extend(rows.slice(start..start + run.len()));
            }
            start += run.len() + 1;
        }
    }

    /// Prepares the buffer for `new_row_count` more rows, without growing it past its limit.
    fn reserve_rows(&mut self, new_row_count: usize) {
        let max_row_count = self.capacity.saturating_add(self.capacity.div_ceil(2));
        if self.buffer.len() + new_row_count > max_row_count {
            self.buffer.retain_last_rows(self.capacity.saturating_sub(new_row_count));
        }
        let row_count = self.buffer.len();
        if row_count + new_row_count > self.buffer.labels.capacity() {
            // Doubles as `Vec` does, but stops at `max_row_count`.
            let growth = row_count.min(max_row_count - row_count).max(new_row_count);
            self.buffer.reserve_exact(growth);
        }
    }
}

/// Omits the expired rows, so that equal windows are saved as equal bytes.
impl Serialize for RowWindow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("RowWindow", 2)?;
        fields.serialize_field("capacity", &self.capacity)?;
        fields.serialize_field("buffer", &self.as_rows())?;
        fields.end()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns rows whose only value is their index. Every fifth row is unlabeled.
    fn create_block(row_count: u32) -> Block {
        let mut block = Block::new(1);
        (0..row_count).for_each(|index| block.push(&[index.into()], (index % 5 > 0).then_some(0)));
        block
    }

    #[test]
    fn keeps_newest_rows_for_any_batch_size() {
        let block = create_block(200);
        for capacity in [0, 1, 2, 7, 64, 500] {
            for batch_size in [1, 4, 10, 100] {
                let [mut pushed, mut extended, mut labeled] =
                    std::array::from_fn(|_| RowWindow::new(1, capacity));
                for end in (batch_size..=block.len()).step_by(batch_size) {
                    let batch = block.as_rows().slice(end - batch_size..end);
                    batch.for_each(|row, label| pushed.push(row, label));
                    extended.extend(batch);
                    labeled.extend_labeled(batch);

                    let seen = block.as_rows().slice(0..end);
                    let expected = seen.take_last(capacity).get_column(0);
                    assert_eq!(pushed.as_rows().get_column(0), expected);
                    assert_eq!(extended.as_rows().get_column(0), expected);
                    assert_eq!(extended.len(), expected.len());
                    assert!(extended.buffer.columns[0].capacity() <= capacity * 3 / 2 + 1);

                    let indices: Vec<usize> = (0..end).filter(|index| index % 5 > 0).collect();
                    let expected = seen.select_rows(&indices);
                    let expected = expected.as_rows().take_last(capacity).get_column(0);
                    assert_eq!(labeled.as_rows().get_column(0), expected);
                }
            }
        }
    }

    #[test]
    fn serialization_omits_expired_rows() {
        let mut window = RowWindow::new(1, 4);
        create_block(6).as_rows().for_each(|row, label| window.push(row, label));
        let json = serde_json::to_string(&window).unwrap();
        let restored: RowWindow = serde_json::from_str(&json).unwrap();
        assert_eq!(restored.buffer.columns, [[2.0, 3.0, 4.0, 5.0]]);
        assert_eq!(restored.as_rows().get_labels(), window.as_rows().get_labels());
    }
}

//! The newest labeled rows, covered or not. They provide the fallback class of an abstention, and
//! the negative examples that a window of uncovered rows may lack.

use crate::data::{Class, RowWindow, Rows};
use crate::statistics::find_argmax;
use serde::{Deserialize, Serialize, Serializer};

/// A window of labeled rows and its class counts.
///
/// Each prediction needs current counts, but rows are cheaper to copy in batches. So the caller
/// records each label at once, and pushes the same rows before it reads or saves the window.
/// Only the window is saved, and the counts are rebuilt on load.
#[derive(Clone, Deserialize)]
#[serde(from = "RowWindow")]
pub struct RecentRowBuffer {
    window: RowWindow,
    /// A ring buffer of the counted labels.
    labels: Vec<Class>,
    /// The index in `labels` that is overwritten next, once it is full.
    oldest_index: usize,
    class_counts: Vec<u32>,
}

impl RecentRowBuffer {
    pub fn new(feature_count: usize, capacity: usize) -> Self {
        RowWindow::new(feature_count, capacity).into()
    }

    /// Returns the most frequent class in the window. The lowest class code wins a tie.
    pub fn get_majority_class(&self) -> Option<Class> {
        find_argmax(&self.class_counts).map(|index| index as Class)
    }

    pub fn as_rows(&self) -> Rows<'_> {
        self.window.as_rows()
    }

    /// Counts `class`, and stops counting the label that leaves the window.
    #[inline]
    pub fn record_label(&mut self, class: Class) {
        let class_index = usize::from(class);
        if class_index >= self.class_counts.len() {
            self.class_counts.resize(class_index + 1, 0);
        }
        self.class_counts[class_index] += 1;
        let capacity = self.window.get_capacity();
        if self.labels.len() < capacity {
            self.labels.push(class);
            return;
        }
        let expired_class = std::mem::replace(&mut self.labels[self.oldest_index], class);
        self.class_counts[usize::from(expired_class)] -= 1;
        self.oldest_index =
            if self.oldest_index + 1 == capacity { 0 } else { self.oldest_index + 1 };
    }

    /// Appends `row` without counting its label.
    pub fn push_row(&mut self, row: &[f64], class: Class) {
        self.window.push(row, Some(class));
    }

    /// Appends the labeled rows of `rows` without counting their labels.
    pub fn push_labeled_rows(&mut self, rows: Rows) {
        self.window.extend_labeled(rows);
    }
}

impl From<RowWindow> for RecentRowBuffer {
    fn from(window: RowWindow) -> Self {
        let labels: Vec<Class> = window.as_rows().get_labels().iter().flatten().copied().collect();
        let mut buffer =
            Self { window, labels: Vec::new(), oldest_index: 0, class_counts: Vec::new() };
        for class in labels {
            buffer.record_label(class);
        }
        buffer
    }
}

impl Serialize for RecentRowBuffer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.window.serialize(serializer)
    }
}

//! A set of columns that together may leak the label.

use crate::data::Class;

/// What the columns of a [`Suspect`] reveal on the validation rows.
#[derive(Clone, Copy, PartialEq)]
pub enum Finding {
    /// They separate this class from the others, almost without error.
    DeterminesClass(Class),
    /// They identify `recall` of the rows of `class`, almost without false positives.
    IdentifiesRows { class: Class, recall: f64 },
    /// A linear combination of them equals the column at this index.
    ReconstructsColumn(usize),
}

impl Finding {
    /// Returns the fraction of the class or the column that is revealed.
    pub fn get_strength(self) -> f64 {
        match self {
            Self::IdentifiesRows { recall, .. } => recall,
            Self::DeterminesClass(_) | Self::ReconstructsColumn(_) => 1.0,
        }
    }
}

pub struct Suspect {
    /// The indices of the columns in the file. The first is the most likely to follow the label.
    pub column_indices: Vec<usize>,
    pub finding: Finding,
}

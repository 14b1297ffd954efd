//! A problem with a file, and its remedies.

use super::file_setup::Order;
use super::remedy::Remedy;
use crate::error::{Error, ErrorKind};
use crate::input::CellDiagnostic;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The category of a [`Warning`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum WarningKind {
    /// A column leaks the label.
    Leak,
    /// The file is sorted by its label, and is shuffled.
    Sorted,
    /// Whether the rows are in time order, and the evidence for it.
    Order,
    /// A column identifies rows, people or entities, and is excluded.
    Id,
    /// A column has many categories with few rows each.
    ManyValues,
    /// A class has few rows.
    RareClass,
    /// A resumed file has a class that the saved run does not have.
    NewClass,
    /// There are few rows, only one class, or no feature columns.
    LittleToLearn,
    /// The label is unusable with the current setup.
    Label,
    /// Some rows have no label.
    #[serde(rename = "unlabelled")]
    Unlabeled,
    /// Some rows do not match the header, and are rejected.
    Malformed,
    /// A column has values of more than one type.
    Type,
    /// Dates or numbers have two interpretations.
    Ambiguous,
    /// Several spellings were merged into one category.
    Merged,
    /// A column exceeds the category limit.
    Pooled,
    /// The file has no header, or lines around the header were skipped.
    Header,
    /// The file is not UTF-8.
    Encoding,
    /// A resumed run treats its new file specially.
    Resume,
}

/// A problem with a file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Warning {
    /// The category of the problem.
    pub kind: WarningKind,
    /// The affected column, if there is one.
    pub column: Option<String>,
    /// The text for the user. It goes into reports, so it quotes no cell other than a class name.
    pub message: String,
    /// The text of an affected cell. Only a preview includes it.
    pub example: Option<String>,
    /// Whether the run cannot start until the problem is resolved.
    pub blocking: bool,
    /// The setup changes that resolve the problem.
    pub remedies: Vec<Remedy>,
}

impl Warning {
    /// Creates a warning that the rows may be in time order, with that as its remedy.
    pub fn new_time_order_hint(message: String) -> Self {
        Self::new(WarningKind::Order, message).with_remedies([Remedy::set_order(Order::Time)])
    }

    /// Creates a non-blocking warning about the whole file, without remedies.
    pub fn new(kind: WarningKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { kind, column: None, message, example: None, blocking: false, remedies: Vec::new() }
    }

    /// Creates the blocking warning that `column` cannot be the label.
    pub(super) fn new_unusable_label(column: &str, message: String) -> Self {
        Self::new(WarningKind::Label, message).with_column(column).into_blocking()
    }

    pub(super) fn with_column(self, column: &str) -> Self {
        Self { column: Some(column.into()), ..self }
    }

    pub(super) fn with_example(self, cell: &CellDiagnostic) -> Self {
        Self { example: Some(cell.text.clone()), ..self }
    }

    pub(super) fn with_remedies(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        self.remedies.extend(remedies);
        self
    }

    pub(super) fn into_blocking(self) -> Self {
        Self { blocking: true, ..self }
    }

    /// Converts a blocking warning to an error that lists the remedies with their flags.
    /// If the warning came from an error, that `source` supplies the kind.
    pub(super) fn to_error(&self, source: Option<Error>) -> Error {
        let kind = match (&source, self.kind) {
            (Some(source), _) => source.get_kind(),
            (None, WarningKind::Ambiguous) => ErrorKind::AmbiguousInput,
            (None, WarningKind::LittleToLearn) => ErrorKind::InsufficientData,
            (None, _) => ErrorKind::InvalidArgument,
        };
        let mut message = self.message.clone();
        if !self.remedies.is_empty() {
            let format_remedy = |remedy: &Remedy| format!("{} ({})", remedy.label, remedy.flag);
            let remedies: Vec<String> = self.remedies.iter().map(format_remedy).collect();
            message += &format!(" Choose one: {}.", remedies.join("; "));
        }
        let mut error = Error::new(kind, message);
        if let Some(column) = &self.column {
            error = error.with_column(column);
        }
        if let Some(source) = source {
            error = error.with_source(source);
        }
        error
    }
}

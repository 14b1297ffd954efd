//! The crate's error type: a kind, a position in the input, a source and a message.

use serde::Serialize;
use std::fmt;
use std::sync::Arc;
use tsify::Tsify;

/// A result whose error is this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// The category of an [`Error`], for programs to branch on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// Reading or writing bytes failed.
    Io,
    /// A setting, flag or argument is unknown, out of range or in conflict with another.
    InvalidArgument,
    /// The input is in a format that is not read.
    UnsupportedFormat,
    /// The input violates its format, or a value cannot be parsed as its column's type.
    MalformedInput,
    /// The input has two readings, and an option must select one.
    AmbiguousInput,
    /// A required column is not in the input.
    MissingColumn,
    /// The input has too few rows, columns or labels to learn from.
    InsufficientData,
    /// The input exceeds a documented limit.
    LimitExceeded,
    /// A checkpoint or a rules file is truncated or inconsistent.
    CorruptModel,
    /// A checkpoint or a rules file was written by a newer release.
    UnsupportedVersion,
    /// The operation is not available for this learner or in this state.
    InvalidOperation,
}

/// The location of an [`Error`] in the input. Each field is `None` where it does not apply.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Tsify)]
pub struct ErrorPosition {
    /// The path of the file, as the user gave it.
    pub file: Option<String>,
    /// The line of the file, counted from 1.
    pub line: Option<u64>,
    /// The index of the row in a batch that a program passed.
    pub row_index: Option<usize>,
    /// The name of the column.
    pub column: Option<String>,
}

/// An error whose `Display` text names the cause and the remedy, for the user.
///
/// The text starts with the position's file, line and row index, so a message does not repeat them.
#[derive(Debug, Clone)]
pub struct Error(Box<ErrorDetails>);

/// Boxed, so that a `Result` on a per-cell path stays small.
#[derive(Debug, Clone)]
struct ErrorDetails {
    kind: ErrorKind,
    position: ErrorPosition,
    message: String,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    /// Creates an error without a position or a source.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let position = ErrorPosition::default();
        Self(Box::new(ErrorDetails { kind, position, message: message.into(), source: None }))
    }

    /// Creates an error whose message is the text of `source`.
    pub fn from_source(
        kind: ErrorKind,
        source: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        Self::new(kind, source.to_string()).with_source(source)
    }

    /// Sets the lower-level error that caused this one.
    pub fn with_source(mut self, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        self.0.source = Some(Arc::new(source));
        self
    }

    /// Sets [`ErrorPosition::file`].
    pub fn with_file(mut self, file: impl fmt::Display) -> Self {
        self.0.position.file = Some(file.to_string());
        self
    }

    /// Sets [`ErrorPosition::line`].
    pub fn with_line(mut self, line: u64) -> Self {
        self.0.position.line = Some(line);
        self
    }

    /// Sets [`ErrorPosition::row_index`].
    pub fn with_row_index(mut self, row_index: usize) -> Self {
        self.0.position.row_index = Some(row_index);
        self
    }

    /// Sets [`ErrorPosition::column`].
    pub fn with_column(mut self, column: &str) -> Self {
        self.0.position.column = Some(column.into());
        self
    }

    /// Returns the category of the error.
    pub fn get_kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Returns the location of the error in the input.
    pub fn get_position(&self) -> &ErrorPosition {
        &self.0.position
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let ErrorPosition { file, line, row_index, .. } = &self.0.position;
        if let Some(file) = file {
            write!(formatter, "{file}: ")?;
        }
        if let Some(line) = line {
            write!(formatter, "At line {line}: ")?;
        }
        if let Some(row_index) = row_index {
            write!(formatter, "Row at index {row_index}: ")?;
        }
        formatter.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}

impl From<std::io::Error> for Error {
    /// Unwraps an [`Error`] that a `Read` or `Write` adapter wrapped, so that it keeps its kind.
    fn from(error: std::io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::from_source(ErrorKind::Io, error))
    }
}

/// Creates an [`Error`] from the name of an [`ErrorKind`] and `format!` arguments.
macro_rules! format_error {
    ($kind:ident, $($message:tt)*) => {
        $crate::error::Error::new($crate::error::ErrorKind::$kind, format!($($message)*))
    };
}

/// Returns early with [`format_error!`].
macro_rules! bail {
    ($($arguments:tt)*) => { return Err($crate::error::format_error!($($arguments)*)) };
}

pub(crate) use {bail, format_error};

#[cfg(test)]
mod tests {
    use super::*;
    use std::error::Error as _;

    #[test]
    fn display_starts_with_position() {
        let error = format_error!(MalformedInput, "Bad quote.").with_line(7).with_file("a.csv");
        assert_eq!(error.to_string(), "a.csv: At line 7: Bad quote.");
    }

    #[test]
    fn io_conversion_keeps_source_and_wrapped_kind() {
        let error = Error::from(std::io::Error::other("disk full"));
        assert_eq!(error.get_kind(), ErrorKind::Io);
        assert_eq!(error.source().unwrap().to_string(), "disk full");

        let wrapped = std::io::Error::other(format_error!(LimitExceeded, "Too large."));
        assert_eq!(Error::from(wrapped).get_kind(), ErrorKind::LimitExceeded);
    }
}

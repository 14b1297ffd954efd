//! Reading files, with errors that name the path.

use crate::error::{Error, Result, format_error};
use crate::input::ByteSource;
use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Adds a file's path to the error of a result.
pub trait PathContext<T> {
    /// Sets `path` as the file of the error, which keeps its kind and its source.
    fn with_path(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<Error>> PathContext<T> for std::result::Result<T, E> {
    fn with_path(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().with_file(path.display()))
    }
}

/// Returns whether `path` is `-`, which denotes standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Opens the data file at `path`, or standard input.
pub fn open_input(path: &Path) -> Result<ByteSource> {
    if is_stdin(path) {
        return Ok(ByteSource::from_pipe(io::stdin()));
    }
    let file = File::open(path).with_path(path)?;
    let is_seekable = file.metadata().with_path(path)?.is_file();
    if is_seekable {
        ByteSource::new(file).with_path(path)
    } else {
        Ok(ByteSource::from_pipe(file))
    }
}

/// Reads the whole file at `path`, and returns the result of `parse` on its bytes.
pub fn load_file<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    parse(&fs::read(path).with_path(path)?).with_path(path)
}

/// Fails unless the input at `path` can be read a second time, as `flag` requires.
pub fn require_regular_file(path: &Path, flag: &str) -> Result<()> {
    if is_stdin(path) || !path.metadata().with_path(path)?.is_file() {
        return Err(format_error!(
            InvalidArgument,
            "{flag} reads the input twice, so the input must be a regular file, not a pipe."
        )
        .with_file(path.display()));
    }
    Ok(())
}

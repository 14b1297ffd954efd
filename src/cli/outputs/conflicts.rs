//! Detects an output that is the same file as an input or as another output.

use super::file_identity::{FileIdentity, StandardStream, resolve_destination};
use crate::cli::files::is_stdin;
use crate::error::{Result, bail};
use std::path::{Path, PathBuf};

/// A file that a subcommand reads.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// A data file, or `-` for standard input.
    Data(&'a Path),
    /// A checkpoint or a rules file that is only read.
    Model(&'a Path),
    /// The only input that may also be an output, namely the saved checkpoint.
    ResumedCheckpoint(&'a Path),
}

/// An output flag, and its path if the flag was given.
pub struct Output<'a> {
    flag: &'static str,
    pub(super) path: Option<&'a Path>,
    pub(super) is_checkpoint: bool,
}

impl<'a> Output<'a> {
    pub fn new(flag: &'static str, path: Option<&'a Path>) -> Self {
        Self { flag, path, is_checkpoint: false }
    }

    /// Creates an output that is private, and that may replace [`Input::ResumedCheckpoint`].
    pub fn new_checkpoint(flag: &'static str, path: Option<&'a Path>) -> Self {
        Self { flag, path, is_checkpoint: true }
    }
}

#[derive(PartialEq)]
enum FileKey {
    Existing(FileIdentity),
    /// The resolved path of a file that does not exist yet.
    New(PathBuf),
}

/// One use of a file by the subcommand.
struct FileUse {
    key: FileKey,
    /// The name of the use in an error message.
    description: String,
    is_checkpoint: bool,
}

impl FileUse {
    fn from_input(input: Input) -> Option<Self> {
        let (role, path) = match input {
            Input::Data(path) if is_stdin(path) => {
                return Self::from_stream(StandardStream::Input, "standard input");
            }
            Input::Data(path) => ("the input", path),
            Input::Model(path) => ("the model", path),
            Input::ResumedCheckpoint(path) => ("--resume", path),
        };
        Some(Self {
            key: FileKey::Existing(FileIdentity::from_path(path)?),
            description: format!("{role} {}", path.display()),
            is_checkpoint: matches!(input, Input::ResumedCheckpoint(_)),
        })
    }

    fn from_output(output: &Output) -> Option<Self> {
        let path = output.path?;
        let key = if path.exists() {
            FileKey::Existing(FileIdentity::from_path(path)?)
        } else {
            FileKey::New(resolve_destination(path).ok()?)
        };
        let description = format!("{} {}", output.flag, path.display());
        Some(Self { key, description, is_checkpoint: output.is_checkpoint })
    }

    fn from_stream(stream: StandardStream, description: &str) -> Option<Self> {
        let key = FileKey::Existing(FileIdentity::from_stream(stream)?);
        Some(Self { key, description: description.into(), is_checkpoint: false })
    }

    /// Fails if this output is the same file as one of `other_uses`.
    fn validate_distinct_from(&self, other_uses: &[Self]) -> Result<()> {
        let is_conflict =
            |other: &&Self| self.key == other.key && !(self.is_checkpoint && other.is_checkpoint);
        if let Some(other) = other_uses.iter().find(is_conflict) {
            bail!(
                InvalidArgument,
                "{} is the same file as {}, which would be overwritten. Use another output path.",
                self.description,
                other.description
            );
        }
        Ok(())
    }
}

/// Fails if standard output or one of `outputs` is the same file as an input or another output.
pub fn validate_distinct_files<'a>(
    inputs: impl IntoIterator<Item = Input<'a>>,
    outputs: &[Output],
) -> Result<()> {
    let mut file_uses: Vec<FileUse> = inputs.into_iter().filter_map(FileUse::from_input).collect();
    if let Some(stdout) = FileUse::from_stream(StandardStream::Output, "standard output") {
        stdout.validate_distinct_from(&file_uses)?;
        file_uses.push(stdout);
    }
    // Standard error is not validated itself, because `2>&1` is a legitimate duplicate.
    file_uses.extend(FileUse::from_stream(StandardStream::Error, "standard error"));
    for output in outputs.iter().filter_map(FileUse::from_output) {
        output.validate_distinct_from(&file_uses)?;
        file_uses.push(output);
    }
    Ok(())
}

//! Writes one output: atomically to a regular file, and directly to a FIFO or a device.

use super::file_identity::{FileIdentity, resolve_destination};
use super::locks::validate_unlocked;
use super::temporary_file::TemporaryFile;
use crate::cli::files::PathContext;
use crate::error::{Error, Result, bail, format_error};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// An open output. A regular file is unchanged until `commit_with` succeeds.
pub struct OutputFile {
    /// The path as the user gave it, for error messages.
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Atomic(TemporaryFile),
    Direct(File),
}

impl OutputFile {
    /// Opens the output at `path`. If `is_private`, only its owner can read a new file.
    pub(super) fn create(path: &Path, is_private: bool) -> Result<Self> {
        Ok(Self { path: path.into(), sink: Sink::open(path, is_private).with_path(path)? })
    }

    /// Calls `write_contents`, and then makes the contents visible at the output's path.
    pub fn commit_with(
        self,
        write_contents: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let file = match &self.sink {
            Sink::Atomic(temporary_file) => temporary_file.get_file(),
            Sink::Direct(file) => file,
        };
        let mut writer = BufWriter::new(PathContextWriter { file, path: &self.path });
        write_contents(&mut writer)?;
        writer.into_inner().map_err(io::IntoInnerError::into_error)?;
        match self.sink {
            Sink::Atomic(temporary_file) => temporary_file.persist().with_path(&self.path),
            Sink::Direct(_) => Ok(()),
        }
    }
}

impl Sink {
    fn open(path: &Path, is_private: bool) -> Result<Self> {
        if path.is_dir() {
            bail!(InvalidArgument, "The output path must name a file, not a directory.");
        }
        let open_directly = || Ok(Self::Direct(File::create(path)?));
        if path.exists() && !path.is_file() {
            return open_directly();
        }
        let destination = resolve_destination(path).map_err(|error| {
            format_error!(
                InvalidArgument,
                "The output path must name a file in an existing directory: {error}."
            )
        })?;
        // `/dev/fd/3` can refer to an unlinked file, which has no directory entry to replace.
        if path.exists() && FileIdentity::from_path(path) != FileIdentity::from_path(&destination) {
            return open_directly();
        }
        let temporary_file = TemporaryFile::create(destination, is_private)?;
        validate_unlocked(path)?;
        Ok(Self::Atomic(temporary_file))
    }
}

/// Adds `path` to write errors, to distinguish them from the errors of inputs and other outputs.
struct PathContextWriter<'a> {
    file: &'a File,
    path: &'a Path,
}

impl Write for PathContextWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| {
            io::Error::new(error.kind(), Error::from(error).with_file(self.path.display()))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

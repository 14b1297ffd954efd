//! Identifies a file independently of the path or the descriptor that refers to it.

use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};

/// The maximum length of a chain of symbolic links, as on Linux.
const MAX_SYMLINK_COUNT: usize = 40;

#[derive(Clone, Copy)]
pub enum StandardStream {
    Input,
    Output,
    Error,
}

/// The device and inode numbers of a file. Character devices and sockets have no identity, because
/// sharing a terminal, `/dev/null` or a duplex socket overwrites nothing.
#[cfg(unix)]
#[derive(PartialEq)]
pub struct FileIdentity(u64, u64);

#[cfg(unix)]
impl FileIdentity {
    /// Follows symbolic links, and does not open the file, which would block on a FIFO.
    pub fn from_path(path: &Path) -> Option<Self> {
        Self::from_metadata(&path.metadata().ok()?)
    }

    pub fn from_stream(stream: StandardStream) -> Option<Self> {
        use std::os::fd::AsFd;
        let descriptor = match stream {
            StandardStream::Input => io::stdin().as_fd().try_clone_to_owned(),
            StandardStream::Output => io::stdout().as_fd().try_clone_to_owned(),
            StandardStream::Error => io::stderr().as_fd().try_clone_to_owned(),
        };
        let metadata = File::from(descriptor.ok()?).metadata().ok()?;
        // An output may share a pipe with the diagnostics, as in `--malformed /dev/stderr`.
        if matches!(stream, StandardStream::Error) && !metadata.is_file() {
            return None;
        }
        Self::from_metadata(&metadata)
    }

    fn from_file(file: &File) -> Option<Self> {
        Self::from_metadata(&file.metadata().ok()?)
    }

    fn from_metadata(metadata: &fs::Metadata) -> Option<Self> {
        use std::os::unix::fs::{FileTypeExt, MetadataExt};
        let is_shareable =
            metadata.file_type().is_char_device() || metadata.file_type().is_socket();
        (!is_shareable).then(|| Self(metadata.dev(), metadata.ino()))
    }
}

/// The canonical path of a file, where the standard library exposes no inode numbers.
#[cfg(not(unix))]
#[derive(PartialEq)]
pub struct FileIdentity(PathBuf);

#[cfg(not(unix))]
impl FileIdentity {
    pub fn from_path(path: &Path) -> Option<Self> {
        path.canonicalize().ok().map(Self)
    }

    pub fn from_stream(_stream: StandardStream) -> Option<Self> {
        None
    }
}

/// Returns whether `path` still refers to the open `file`.
pub fn is_file_at_path(file: &File, path: &Path) -> bool {
    cfg_select! {
        unix => { FileIdentity::from_file(file) == FileIdentity::from_path(path) }
        _ => { file.metadata().is_ok() && path.exists() }
    }
}

/// Returns the absolute path of the file that a write to `path` creates or replaces. Unlike
/// `canonicalize`, it accepts a missing file, and a symbolic link to one.
pub fn resolve_destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..=MAX_SYMLINK_COUNT {
        let has_trailing_separator = path.to_string_lossy().ends_with(path::is_separator);
        let (Some(directory), Some(file_name), false) =
            (path.parent(), path.file_name(), has_trailing_separator)
        else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let directory = directory.canonicalize()?;
        match fs::read_link(&path) {
            Ok(link_target) => path = directory.join(link_target),
            Err(_) => return Ok(directory.join(file_name)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

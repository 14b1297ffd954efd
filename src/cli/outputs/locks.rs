//! Advisory file locks between processes. A file system without locks is treated as unlocked.

use crate::error::{Result, bail};
use std::fs::{File, TryLockError};
use std::path::Path;

/// A shared lock on a checkpoint that is being resumed. While it is held, another process cannot
/// create an output at that path.
pub struct ReadLock {
    _file: File,
}

impl ReadLock {
    /// Returns `None` if `path` cannot be locked. Reading it is still safe, because saves are atomic.
    pub fn try_acquire(path: &Path) -> Option<Self> {
        let file = open_regular_file(path)?;
        file.try_lock_shared().ok().map(|()| Self { _file: file })
    }
}

/// Fails if another process holds a [`ReadLock`] on `path`.
pub fn validate_unlocked(path: &Path) -> Result<()> {
    open_regular_file(path).map_or(Ok(()), |file| lock_exclusively(&file))
}

/// Locks `file` until it is closed. Fails immediately if another process holds a lock on it.
pub fn lock_exclusively(file: &File) -> Result<()> {
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!(
            InvalidOperation,
            "Another process is resuming or writing this file. \
             Retry when it has exited, or use another output path."
        );
    }
    Ok(())
}

/// Opens only a regular file, because opening a FIFO would block or disconnect its writer.
fn open_regular_file(path: &Path) -> Option<File> {
    path.is_file().then(|| File::open(path).ok())?
}

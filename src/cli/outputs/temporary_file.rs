//! The temporary file that atomically replaces a destination, and that is also its write lock.
//!
//! A lock on the destination itself would not survive the rename, and a new destination has no file
//! to lock. So every process derives the same temporary path from a destination, and locks that.

use super::file_identity::is_file_at_path;
use super::locks::lock_exclusively;
use super::permissions::{build_create_options, copy_permissions};
use super::signal_cleanup::lock_temporary_paths;
use crate::error::{Result, bail};
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// An attempt is repeated after it removes a stale file, or loses a race with another process.
const MAX_CREATE_ATTEMPTS: usize = 8;

/// A locked file in the directory of its destination. Dropping it before `persist` removes it.
pub struct TemporaryFile {
    file: File,
    path: PathBuf,
    destination: PathBuf,
}

impl TemporaryFile {
    /// Fails if another process has a temporary file for `destination`, a resolved path.
    pub fn create(destination: PathBuf, is_private: bool) -> Result<Self> {
        // Unlike a suffix, a hash cannot exceed the maximum length of a file name.
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(destination.file_name());
        let path = destination.with_file_name(format!(".hoeffding-rules-{hash:016x}.tmp"));
        // An existing destination can be private, and its permissions are copied only at the end.
        let options = build_create_options(is_private || destination.exists());
        let mut temporary_paths = lock_temporary_paths();
        for _ in 0..MAX_CREATE_ATTEMPTS {
            match options.open(&path) {
                Ok(file) => {
                    lock_exclusively(&file)?;
                    if is_file_at_path(&file, &path) {
                        temporary_paths.push(path.clone());
                        return Ok(Self { file, path, destination });
                    }
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists => remove_stale_file(&path)?,
                Err(error) => return Err(error.into()),
            }
        }
        bail!(Io, "The temporary file {} exists and cannot be replaced.", path.display())
    }

    pub fn get_file(&self) -> &File {
        &self.file
    }

    /// Syncs the file to disk, and renames it to its destination, whose permissions it keeps.
    pub fn persist(self) -> Result<()> {
        if let Ok(original) = self.destination.metadata() {
            // A file system without permissions rejects this. The file then remains private.
            let _ = copy_permissions(&original, &self.file);
        }
        self.file.sync_all()?;
        let mut temporary_paths = lock_temporary_paths();
        if !is_file_at_path(&self.file, &self.path) {
            bail!(Io, "Another process removed the temporary file {}.", self.path.display());
        }
        fs::rename(&self.path, &self.destination)?;
        temporary_paths.retain(|path| *path != self.path);
        Ok(())
    }
}

impl Drop for TemporaryFile {
    fn drop(&mut self) {
        let mut temporary_paths = lock_temporary_paths();
        // After `persist`, the path can belong to another process.
        let is_pending = temporary_paths.extract_if(.., |path| *path == self.path).count() > 0;
        if is_pending && is_file_at_path(&self.file, &self.path) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Removes the temporary file that a killed process left at `path`. Fails if it is still locked.
fn remove_stale_file(path: &Path) -> Result<()> {
    if path.is_file()
        && let Ok(file) = File::options().write(true).open(path).or_else(|_| File::open(path))
    {
        lock_exclusively(&file)?;
        if is_file_at_path(&file, path) {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

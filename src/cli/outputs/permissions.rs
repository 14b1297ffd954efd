//! The permissions of an output file.

use std::fs::{File, Metadata, OpenOptions};
use std::io;

/// Returns options that create a new file: for its owner only if `is_private`, else by the umask.
pub fn build_create_options(is_private: bool) -> OpenOptions {
    let mut options = File::options();
    options.write(true).create_new(true);
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options
}

/// Gives `file` the mode of `original`, and its owner and group if this process may set them.
#[cfg(unix)]
pub fn copy_permissions(original: &Metadata, file: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    const GROUP_BITS: u32 = 0o070;

    let has_original_group = fchown(file, Some(original.uid()), Some(original.gid()))
        .or_else(|_| fchown(file, None, Some(original.gid())))
        .is_ok()
        || file.metadata()?.gid() == original.gid();
    // The access of the original group must not pass to a different one.
    let mode = if has_original_group { original.mode() } else { original.mode() & !GROUP_BITS };
    file.set_permissions(PermissionsExt::from_mode(mode))
}

/// Gives `file` the permissions of `original`.
#[cfg(not(unix))]
pub fn copy_permissions(original: &Metadata, file: &File) -> io::Result<()> {
    file.set_permissions(original.permissions())
}

//! The output files of every subcommand. None overwrites an input or another output, replaces a
//! symbolic link or a device, or is left incomplete.

mod conflicts;
mod file_identity;
mod locks;
mod output_file;
mod permissions;
mod signal_cleanup;
mod temporary_file;

pub use conflicts::{Input, Output};
pub use locks::ReadLock;
pub use output_file::OutputFile;

use crate::error::Result;

/// Creates a file for each of `outputs` that has a path. Fails if an output, standard output
/// included, is the same file as one of `inputs` or as another output.
///
/// Call this before reading `inputs`. It excludes other processes from writing `outputs`, so a
/// checkpoint cannot change between its load and its save.
pub fn create_outputs<'a, const N: usize>(
    inputs: impl IntoIterator<Item = Input<'a>>,
    outputs: [Output<'a>; N],
) -> Result<[Option<OutputFile>; N]> {
    conflicts::validate_distinct_files(inputs, &outputs)?;
    let mut files = [const { None }; N];
    for (file, output) in files.iter_mut().zip(outputs) {
        *file =
            output.path.map(|path| OutputFile::create(path, output.is_checkpoint)).transpose()?;
    }
    Ok(files)
}

//! An experiment as a file. It contains rows of the user's data, so it is private.

mod compatibility;
mod format;
mod migration;
#[cfg(test)]
mod tests;

pub use compatibility::validate_resume_setup;
pub use format::{is_checkpoint, load_checkpoint, load_model, save_checkpoint};

//! Inspects a file before the run.

use super::blob::open_blob;
use super::conversion::ToJs;
use crate::checkpoint::load_checkpoint;
use crate::error::Result;
use crate::preprocessing::{FilePreview, FileSetup, build_preview, write_rejected_rows};
use crate::runner::Runner;
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

/// Returns how `file` would be read with `setup`.
#[wasm_bindgen]
pub fn preview_file(file: Blob, setup: Ts<FileSetup>) -> Result<Ts<FilePreview>> {
    build_preview(open_blob(file)?, &setup.to_rust()?, None)?.to_js()
}

/// Returns how `file` would be read if it resumed `checkpoint`, with the read options of `setup`.
#[wasm_bindgen]
pub fn preview_resumed_file(
    file: Blob,
    setup: Ts<FileSetup>,
    checkpoint: &[u8],
) -> Result<Ts<FilePreview>> {
    Runner::preview_resume(load_checkpoint(checkpoint)?, open_blob(file)?, &setup.to_rust()?)?
        .to_js()
}

/// Returns the rows of `file` that do not match its header, as CSV.
#[wasm_bindgen]
pub fn export_rejected_rows(file: Blob, setup: Ts<FileSetup>) -> Result<Vec<u8>> {
    let mut csv = Vec::new();
    write_rejected_rows(open_blob(file)?, &setup.to_rust()?, &mut csv)?;
    Ok(csv)
}

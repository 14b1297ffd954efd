//! `Read`, `Seek` and `Write` adapters for a browser `Blob`, so that a file never has to fit in the
//! module's memory.

use crate::error::Result;
use crate::input::ByteSource;
use js_sys::{Array, Uint8Array};
use std::io::{self, Read, Seek, SeekFrom, Write};
use wasm_bindgen::JsValue;
use web_sys::{Blob, FileReaderSync};

/// The number of buffered bytes at which a [`BlobWriter`] moves them to the browser: 4 MiB.
const FLUSH_THRESHOLD_BYTES: usize = 4 << 20;

/// Opens `blob` for reading one slice at a time. `FileReaderSync` exists only in a worker.
pub fn open_blob(blob: Blob) -> Result<ByteSource> {
    let reader = FileReaderSync::new().map_err(build_read_error)?;
    ByteSource::new(BlobReader { blob, reader, position: 0 })
}

struct BlobReader {
    blob: Blob,
    reader: FileReaderSync,
    /// The byte offset of the next read.
    position: u64,
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.position as f64;
        let array_buffer = (self.blob.slice_with_f64_and_f64(start, start + buffer.len() as f64))
            .and_then(|slice| self.reader.read_as_array_buffer(&slice))
            .map_err(build_read_error)?;
        let bytes = Uint8Array::new(&array_buffer);
        let byte_count = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..byte_count]);
        self.position += byte_count as u64;
        Ok(byte_count)
    }
}

impl Seek for BlobReader {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => (self.blob.size() as u64).checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// A writer whose output is stored by the browser.
#[derive(Default)]
pub struct BlobWriter {
    /// One `Blob` for each flush.
    flushed_blobs: Array,
    buffer: Vec<u8>,
}

impl BlobWriter {
    /// Returns all the written bytes as one `Blob`.
    pub fn into_blob(mut self) -> io::Result<Blob> {
        self.flush()?;
        Blob::new_with_blob_sequence(&self.flushed_blobs).map_err(build_write_error)
    }
}

impl Write for BlobWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= FLUSH_THRESHOLD_BYTES {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let parts = Array::of1(&Uint8Array::from(&self.buffer[..]));
        let blob = Blob::new_with_u8_array_sequence(&parts).map_err(build_write_error)?;
        self.flushed_blobs.push(&blob.into());
        self.buffer.clear();
        Ok(())
    }
}

fn build_read_error(_exception: JsValue) -> io::Error {
    io::Error::other("The file could not be read. If it has been changed or moved, open it again.")
}

fn build_write_error(_exception: JsValue) -> io::Error {
    io::Error::other(
        "The browser could not allocate storage for this file. Use the command to write it.",
    )
}

//! The bytes of a file or a pipe, which can be read from the start more than once.

use crate::Result;
use crate::input::limits::MEGABYTE;
use std::cell::RefCell;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::rc::Rc;

/// The size of one read from the backend. It is large because each read in a browser is slow.
const CHUNK_BYTES: u64 = MEGABYTE as u64;

cfg_select! {
    target_arch = "wasm32" => {
        type Spool = io::Cursor<Vec<u8>>;

        fn create_spool() -> Spool {
            Spool::default()
        }
    }
    _ => {
        type Spool = tempfile::SpooledTempFile;

        /// A larger spool moves to an unnamed temporary file.
        const MAX_SPOOL_MEMORY_BYTES: usize = 32 * MEGABYTE;

        fn create_spool() -> Spool {
            Spool::new(MAX_SPOOL_MEMORY_BYTES)
        }
    }
}

/// The bytes of a table. Its format is detected from the bytes alone.
///
/// A clone shares the bytes, and has an independent position.
#[derive(Clone)]
pub struct ByteSource {
    state: Rc<RefCell<SharedSourceState>>,
    position: u64,
}

struct SharedSourceState {
    backend: SourceBackend,
    /// The most recently read chunk, which starts at `chunk_offset`.
    chunk: Vec<u8>,
    chunk_offset: u64,
    /// The position after the latest read by any clone.
    last_read_position: u64,
}

trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

enum SourceBackend {
    File { reader: Box<dyn ReadSeek>, length: u64 },
    Pipe(SpooledPipe),
}

/// A pipe that copies what it reads to a spool, until the last pass begins.
struct SpooledPipe {
    reader: Box<dyn Read>,
    spool: Spool,
    spooled_byte_count: u64,
    consumed_byte_count: u64,
    is_spooling: bool,
}

impl ByteSource {
    /// Creates a source from a file or from bytes in memory.
    pub fn new(mut reader: impl Read + Seek + 'static) -> Result<Self> {
        let length = reader.seek(SeekFrom::End(0))?;
        Ok(Self::from_backend(SourceBackend::File { reader: Box::new(reader), length }))
    }

    /// Creates a source from a pipe, such as standard input. The results equal those of a file.
    ///
    /// Bytes that are read twice are spooled: in memory up to 32 MB, and beyond that in an unnamed
    /// temporary file. That is only the head, except for a workbook, a file sorted by its label,
    /// or one whose dates can be in order.
    pub fn from_pipe(reader: impl Read + 'static) -> Self {
        Self::from_backend(SourceBackend::Pipe(SpooledPipe {
            reader: Box::new(reader),
            spool: create_spool(),
            spooled_byte_count: 0,
            consumed_byte_count: 0,
            is_spooling: true,
        }))
    }

    fn from_backend(backend: SourceBackend) -> Self {
        let state = SharedSourceState {
            backend,
            chunk: Vec::new(),
            chunk_offset: 0,
            last_read_position: 0,
        };
        Self { state: Rc::new(RefCell::new(state)), position: 0 }
    }

    /// Declares that no later pass rewinds, so that a pipe stops spooling.
    pub(in crate::input) fn begin_last_pass(&self) {
        if let SourceBackend::Pipe(pipe) = &mut self.state.borrow_mut().backend {
            pipe.is_spooling = false;
        }
    }

    /// Returns the position of the latest read as a fraction of the length, or `None` for a pipe.
    pub(super) fn get_progress(&self) -> Option<f64> {
        let state = self.state.borrow();
        match state.backend {
            SourceBackend::File { length, .. } => {
                Some(state.last_read_position as f64 / length.max(1) as f64)
            }
            SourceBackend::Pipe(_) => None,
        }
    }
}

impl SourceBackend {
    /// Fills the empty `chunk` with the bytes from `offset`. It stays empty past the end.
    fn read_chunk(&mut self, offset: u64, chunk: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::File { length, .. } if offset >= *length => Ok(()),
            Self::File { reader, length } => {
                reader.seek(SeekFrom::Start(offset))?;
                chunk.resize(CHUNK_BYTES.min(*length - offset) as usize, 0);
                reader.read_exact(chunk).inspect_err(|_| chunk.clear())
            }
            Self::Pipe(pipe) => pipe.read_chunk(offset, chunk),
        }
    }

    /// Returns the length in bytes, for which a pipe is spooled to its end.
    fn measure_length(&mut self) -> io::Result<u64> {
        match self {
            Self::File { length, .. } => Ok(*length),
            Self::Pipe(pipe) => pipe.spool_until(u64::MAX).map(|()| pipe.spooled_byte_count),
        }
    }
}

impl SpooledPipe {
    fn read_chunk(&mut self, offset: u64, chunk: &mut Vec<u8>) -> io::Result<()> {
        if self.is_spooling {
            self.spool_until(offset.saturating_add(CHUNK_BYTES))?;
        }
        if offset < self.spooled_byte_count {
            self.spool.seek(SeekFrom::Start(offset))?;
            Read::take(&mut self.spool, CHUNK_BYTES).read_to_end(chunk)?;
        } else if offset == self.consumed_byte_count {
            let byte_count = self.reader.by_ref().take(CHUNK_BYTES).read_to_end(chunk)?;
            self.consumed_byte_count += byte_count as u64;
        } else if offset < self.consumed_byte_count {
            return Err(io::Error::other(format!("a pipe cannot be rewound to offset {offset}")));
        }
        Ok(())
    }

    fn spool_until(&mut self, end_offset: u64) -> io::Result<()> {
        self.spool.seek(SeekFrom::End(0))?;
        let byte_count = end_offset.saturating_sub(self.spooled_byte_count);
        self.spooled_byte_count +=
            io::copy(&mut self.reader.by_ref().take(byte_count), &mut self.spool)?;
        self.consumed_byte_count = self.spooled_byte_count;
        self.spool.flush()
    }
}

impl Read for ByteSource {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let SharedSourceState { backend, chunk, chunk_offset, last_read_position } =
            &mut *self.state.borrow_mut();
        if !(*chunk_offset..*chunk_offset + chunk.len() as u64).contains(&self.position) {
            chunk.clear();
            *chunk_offset = self.position;
            backend.read_chunk(self.position, chunk)?;
        }
        let byte_count = (&chunk[(self.position - *chunk_offset) as usize..]).read(buffer)?;
        self.position += byte_count as u64;
        *last_read_position = self.position;
        Ok(byte_count)
    }
}

impl Seek for ByteSource {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => {
                self.state.borrow_mut().backend.measure_length()?.checked_add_signed(offset)
            }
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

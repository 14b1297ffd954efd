//! Writing to standard output and standard error.

use crate::error::Result;
use crate::render::to_json;
use serde::Serialize;
use std::io::{self, BufWriter, StdoutLock, Write};

/// The size of the output buffer: 64 KiB, which is the default capacity of a pipe on Linux.
const STDOUT_BUFFER_BYTES: usize = 1 << 16;

/// Calls `write_contents` with buffered standard output. It is not an error if the reader closes
/// the pipe early, as `head` does.
pub fn write_stdout(write_contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut writer = BufWriter::with_capacity(STDOUT_BUFFER_BYTES, MonitoredStdout::new());
    let result = write_contents(&mut writer).and_then(|()| Ok(writer.flush()?));
    if writer.get_ref().is_pipe_broken { Ok(()) } else { result }
}

/// Like [`write_stdout`], but discards the bytes after a broken pipe instead of failing the write,
/// so that `write_contents` completes its other outputs.
pub fn write_stdout_ignoring_broken_pipe(
    write_contents: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let stdout = DiscardingStdout(MonitoredStdout::new());
    let mut writer = BufWriter::with_capacity(STDOUT_BUFFER_BYTES, stdout);
    write_contents(&mut writer)?;
    Ok(writer.flush()?)
}

/// Prints a line to standard error. A failure is ignored, because it cannot be reported anywhere.
pub fn print_diagnostic(text: &str) {
    let _ = writeln!(io::stderr(), "{}", sanitize_text(text));
}

/// Prints `report` as JSON if `is_json`, and with `format_text` otherwise.
pub fn print_report<T: Serialize>(
    report: &T,
    is_json: bool,
    format_text: impl FnOnce(&T) -> String,
) -> Result<()> {
    let text =
        if is_json { to_json(report)? } else { sanitize_text(format_text(report).trim_end()) };
    write_stdout(|stdout| Ok(writeln!(stdout, "{text}")?))
}

/// Replaces the control characters of `text`, except line feeds, so that text from a file cannot
/// send escape sequences to the terminal.
fn sanitize_text(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}

/// Standard output, with a record of whether its last error was a broken pipe.
struct MonitoredStdout {
    lock: StdoutLock<'static>,
    is_pipe_broken: bool,
}

impl MonitoredStdout {
    fn new() -> Self {
        Self { lock: io::stdout().lock(), is_pipe_broken: false }
    }

    fn record_error(&mut self, error: &io::Error) {
        self.is_pipe_broken = error.kind() == io::ErrorKind::BrokenPipe;
    }
}

impl Write for MonitoredStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock.write(bytes).inspect_err(|error| self.record_error(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.lock.flush().inspect_err(|error| self.record_error(error))
    }
}

/// Standard output, on which every write succeeds once the pipe is broken.
struct DiscardingStdout(MonitoredStdout);

impl Write for DiscardingStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.0.write(bytes);
        if self.0.is_pipe_broken { Ok(bytes.len()) } else { result }
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.0.flush();
        if self.0.is_pipe_broken { Ok(()) } else { result }
    }
}

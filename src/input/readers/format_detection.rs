//! Detects a file's format from its first bytes, and decodes gzip and UTF-16.

use super::byte_source::ByteSource;
use super::errors::build_read_error;
use crate::error::{Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::io::Read;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const GZIP_SIGNATURE: &[u8] = b"\x1F\x8B";

/// The length of the decoded prefix from which the format is detected.
const HEAD_BYTES: usize = 64 << 10;

/// A file is binary if its head has more than this many control bytes, and they are more than one
/// byte in `CONTROL_BYTE_PERIOD`.
const MAX_STRAY_CONTROL_BYTES: usize = 4;
const CONTROL_BYTE_PERIOD: usize = 25;

const ARCHIVE_MESSAGE: &str = "an archive. Unpack it, and open the table inside";
const IMAGE_MESSAGE: &str = "a picture, not a table. Open a CSV, ARFF or xlsx file";
const LEGACY_OFFICE_MESSAGE: &str =
    "an old or password-protected Office file. Save it as xlsx or CSV, without a password";

/// The offset and the signature of each unsupported format, and the text after "This file is".
const UNSUPPORTED_SIGNATURES: [(usize, &[u8], &str); 18] = [
    (0, b"\x89PNG", IMAGE_MESSAGE),
    (0, b"\xFF\xD8\xFF", IMAGE_MESSAGE), // JPEG
    (0, b"GIF87a", IMAGE_MESSAGE),
    (0, b"GIF89a", IMAGE_MESSAGE),
    (0, b"II*\0", IMAGE_MESSAGE), // TIFF
    (8, b"WEBPVP8", IMAGE_MESSAGE),
    (0, b"%PDF-", "a PDF, not a table. Export the data as CSV or xlsx"),
    (0, ZIP_SIGNATURE, ARCHIVE_MESSAGE), // zip inside gzip
    (0, b"PK\x05\x06", ARCHIVE_MESSAGE), // empty zip
    (0, b"\xFD7zXZ", ARCHIVE_MESSAGE),
    (4, b"1AY&SY", ARCHIVE_MESSAGE), // bzip2
    (0, b"7z\xBC\xAF", ARCHIVE_MESSAGE),
    (0, b"Rar!\x1A", ARCHIVE_MESSAGE),
    (0, b"\x28\xB5\x2F\xFD", ARCHIVE_MESSAGE), // Zstandard
    (257, b"ustar\0", ARCHIVE_MESSAGE),
    (257, b"ustar  \0", ARCHIVE_MESSAGE),
    (0, b"PAR1\x15", "a Parquet file. Export it as CSV"),
    (0, b"\xD0\xCF\x11\xE0", LEGACY_OFFICE_MESSAGE),
];

/// A supported file format.
#[derive(Clone, Copy, PartialEq)]
pub enum FileFormat {
    Delimited,
    Arff,
    Xlsx,
}

/// Returns the format of `source`, or an error that names its unsupported format.
pub fn detect_format(source: &ByteSource) -> Result<FileFormat> {
    if read_prefix(source.clone(), ZIP_SIGNATURE.len())? == ZIP_SIGNATURE {
        return Ok(FileFormat::Xlsx);
    }
    let head = read_prefix(open_text_reader(source)?, HEAD_BYTES)?;
    reject_binary_formats(&head)?;

    // ARFF comments start with a percent sign.
    let mut lines = head.split(|&byte| byte == b'\n' || byte == b'\r').map(<[u8]>::trim_ascii);
    let Some(first_line) = lines.find(|line| !matches!(line, [] | [b'%', ..])) else {
        let is_long_comment = head.len() == HEAD_BYTES && head.starts_with(b"%");
        return Ok(if is_long_comment { FileFormat::Arff } else { FileFormat::Delimited });
    };
    let first_line = first_line.to_ascii_lowercase();
    let has_prefix =
        |prefixes: &[&str]| prefixes.iter().any(|prefix| first_line.starts_with(prefix.as_bytes()));
    if has_prefix(&["<?xml", "<!doctype", "<html", "<svg"]) {
        bail!(
            UnsupportedFormat,
            "This file is a web page or XML, not a table. Export the data as CSV or xlsx."
        );
    }
    if has_prefix(&["{\"", "[{"]) || matches!(&first_line[..], b"{" | b"[") {
        bail!(UnsupportedFormat, "This file is JSON, not a table. Export the data as CSV or xlsx.");
    }
    let is_arff = has_prefix(&["@relation", "@attribute ", "@attribute\t"]);
    Ok(if is_arff { FileFormat::Arff } else { FileFormat::Delimited })
}

/// Returns a reader of the text of `source`: decompressed, transcoded from UTF-16, and without a
/// byte order mark.
pub fn open_text_reader(source: &ByteSource) -> Result<Box<dyn Read>> {
    let is_gzip = read_prefix(source.clone(), GZIP_SIGNATURE.len())? == GZIP_SIGNATURE;
    let reader: Box<dyn Read> = if is_gzip {
        Box::new(MultiGzDecoder::new(source.clone()))
    } else {
        Box::new(source.clone())
    };
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)))
}

fn reject_binary_formats(head: &[u8]) -> Result<()> {
    for (offset, signature, message) in UNSUPPORTED_SIGNATURES {
        if head.get(offset..).is_some_and(|bytes| bytes.starts_with(signature)) {
            bail!(UnsupportedFormat, "This file is {message}.");
        }
    }
    // Whitespace, the escape character and the ASCII separators can occur in text.
    let control_count =
        head.iter().filter(|byte| matches!(byte, 0x00..=0x08 | 0x0E..=0x1A)).count();
    if control_count > MAX_STRAY_CONTROL_BYTES && control_count * CONTROL_BYTE_PERIOD > head.len() {
        bail!(
            UnsupportedFormat,
            "This file is binary data, not a table. Save it as CSV in UTF-8, ARFF or xlsx."
        );
    }
    Ok(())
}

fn read_prefix(reader: impl Read, max_byte_count: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match reader.take(max_byte_count as u64).read_to_end(&mut bytes) {
        Err(error) if bytes.is_empty() => Err(build_read_error(error)),
        // An error after some bytes recurs, and is reported, after the rows before it are read.
        _ => Ok(bytes),
    }
}

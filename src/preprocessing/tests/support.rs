//! Builds test files, and reads them to the end.

use crate::data::{Block, Class, FeatureKind, RowStream, Schema};
use crate::error::{Error, Result};
use crate::input::ByteSource;
use crate::preprocessing::warning::WarningKind;
use crate::preprocessing::{FilePreview, FileSetup, FileStream, Warning, build_preview};
use std::io::{Cursor, Write};

/// A file that has been read to its end.
pub struct LoadedFile {
    pub schema: Schema,
    pub block: Block,
    pub stream: FileStream,
}

impl LoadedFile {
    pub fn read(
        source: ByteSource,
        setup: &FileSetup,
        saved_schema: Option<Schema>,
    ) -> Result<Self> {
        let (mut schema, mut stream) = FileStream::open(source, setup, saved_schema)?;
        let mut block = Block::new(schema.features.len());
        stream.read_rows(&mut schema, &mut block, usize::MAX)?;
        Ok(Self { schema, block, stream })
    }

    pub fn get_feature_names(&self) -> Vec<&str> {
        self.schema.features.iter().map(|feature| &*feature.name).collect()
    }

    /// Formats a category as its name, a number after a `#`, and a missing value as empty text.
    pub fn format_column(&self, feature_index: usize) -> Vec<String> {
        let feature = &self.schema.features[feature_index];
        let format_value = |&value: &f64| match feature.kind {
            FeatureKind::Nominal => feature.categories.get_name(value as u32).to_string(),
            FeatureKind::Numeric if value.is_nan() => String::new(),
            FeatureKind::Numeric => format!("#{value}"),
        };
        self.block.columns[feature_index].iter().map(format_value).collect()
    }

    pub fn format_columns(&self) -> Vec<Vec<String>> {
        (0..self.schema.features.len()).map(|index| self.format_column(index)).collect()
    }

    pub fn format_labels(&self) -> Vec<&str> {
        let format_label =
            |label: &Option<Class>| label.map_or("", |class| self.schema.get_class_name(class));
        self.block.labels.iter().map(format_label).collect()
    }

    /// Returns everything that the learners and the rule text depend on.
    pub fn format_content(&self) -> (Vec<&str>, Vec<Vec<String>>, Vec<&str>) {
        (self.get_feature_names(), self.format_columns(), self.format_labels())
    }

    pub fn find_warnings(&self, kind: WarningKind) -> Vec<Warning> {
        let warnings = self.stream.collect_warnings(&self.schema);
        warnings.into_iter().filter(|warning| warning.kind == kind).collect()
    }

    pub fn find_warned_columns(&self, kind: WarningKind) -> Vec<String> {
        self.find_warnings(kind).into_iter().filter_map(|warning| warning.column).collect()
    }

    #[track_caller]
    pub fn assert_warning(&self, kind: WarningKind, expected_text: &str) {
        let warnings = self.find_warnings(kind);
        assert!(
            warnings.iter().any(|warning| warning.message.contains(expected_text)),
            "{warnings:#?}"
        );
    }
}

pub fn create_source(file: impl AsRef<[u8]>) -> ByteSource {
    ByteSource::new(Cursor::new(file.as_ref().to_vec())).unwrap()
}

pub fn parse_setup(json: &str) -> FileSetup {
    serde_json::from_str(json).unwrap()
}

#[track_caller]
pub fn read_file(file: impl AsRef<[u8]>) -> LoadedFile {
    read_with_setup(file, "{}")
}

#[track_caller]
pub fn read_with_setup(file: impl AsRef<[u8]>, setup_json: &str) -> LoadedFile {
    LoadedFile::read(create_source(file), &parse_setup(setup_json), None).unwrap()
}

/// Applies a remedy of `warning` as the page does.
#[track_caller]
pub fn read_with_remedy(
    file: impl AsRef<[u8]>,
    warning: &Warning,
    remedy_index: usize,
) -> LoadedFile {
    read_with_setup(file, &serde_json::to_string(&warning.remedies[remedy_index].change).unwrap())
}

#[track_caller]
pub fn preview_file(file: impl AsRef<[u8]>) -> FilePreview {
    build_preview(create_source(file), &FileSetup::default(), None).unwrap()
}

#[track_caller]
pub fn expect_error(file: impl AsRef<[u8]>, setup_json: &str) -> Error {
    let result = LoadedFile::read(create_source(file), &parse_setup(setup_json), None);
    result.err().expect("reading should fail")
}

#[track_caller]
pub fn assert_error(file: impl AsRef<[u8]>, setup_json: &str, expected_text: &str) {
    let message = expect_error(file, setup_json).to_string();
    assert!(message.contains(expected_text), "{message}");
}

/// Returns `header`, and a line for each row index.
pub fn build_table(
    header: &str,
    row_count: usize,
    format_line: impl Fn(usize) -> String,
) -> String {
    (0..row_count)
        .fold(format!("{header}\n"), |file, row_index| file + &format_line(row_index) + "\n")
}

/// Returns a file with the unquoted `cells` in the column `x`, and an alternating label.
pub fn build_single_column(cells: &[&str]) -> String {
    build_table("x\tlabel", cells.len(), |row_index| {
        format!("{}\t{}", cells[row_index], ["a", "b"][row_index % 2])
    })
}

/// Returns a pseudorandom number below `bound`, independent for each `row_index` and `salt`.
pub fn hash_index(row_index: usize, salt: u64, bound: u64) -> u64 {
    let mixed = (row_index as u64 + 1 + (salt << 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) % bound
}

pub fn encode_gzip(file: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(file.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn encode_utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(to_bytes).collect()
}

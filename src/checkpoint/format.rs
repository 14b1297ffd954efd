//! The file format: a line with the format's name and version, then gzipped CBOR with named fields.
//! The gzip checksum detects corruption before anything is decoded.

use super::migration::migrate_version_1;
use crate::error::{Error, ErrorKind, Result, bail, format_error};
use crate::experiment::Experiment;
use crate::model::{FinalFit, FinalModel};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io::{Read, Write};

const SIGNATURE: &str = "hoeffding-rules private checkpoint, version ";
/// Increment this with any change to a saved type, and add a migration from the previous version.
const FORMAT_VERSION: u32 = 2;
const MAX_DECOMPRESSED_BYTES: u64 = 1 << 30;

/// The root of the CBOR document. It borrows while saving, and owns while loading.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CheckpointDocument<'a> {
    experiment: Cow<'a, Experiment>,
    /// One entry for each learner after the final fits, and empty before.
    final_fits: Vec<FinalFit>,
}

/// Returns whether `bytes` start as a checkpoint does.
pub fn is_checkpoint(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE.as_bytes())
}

/// Writes `experiment` as a checkpoint.
pub fn save_checkpoint(experiment: &Experiment, output: &mut dyn Write) -> Result<()> {
    let final_fits = experiment.get_final_models().iter().filter_map(FinalModel::to_fit).collect();
    let document = CheckpointDocument { experiment: Cow::Borrowed(experiment), final_fits };
    let cbor = encode_cbor(&document)?;
    writeln!(output, "{SIGNATURE}{FORMAT_VERSION}")?;
    let mut encoder = GzEncoder::new(output, Compression::fast());
    encoder.write_all(&cbor)?;
    encoder.finish()?;
    Ok(())
}

/// Reads a checkpoint of this format version or of an earlier one.
pub fn load_checkpoint(bytes: &[u8]) -> Result<Experiment> {
    let (version, mut cbor) = decompress_checkpoint(bytes)?;
    if version == 1 {
        let mut document = decode_cbor(&cbor, version)?;
        migrate_version_1(&mut document);
        cbor = encode_cbor(&document)?;
    }
    let CheckpointDocument { experiment, final_fits } = decode_cbor(&cbor, version)?;
    let mut experiment = experiment.into_owned();
    experiment.set_final_fits(final_fits);
    Ok(experiment)
}

/// Reads the final model of a JSON export or a checkpoint. `learner_name` selects one of a
/// checkpoint's learners, and defaults to the first.
pub fn load_model(bytes: &[u8], learner_name: Option<&str>) -> Result<FinalModel> {
    if is_checkpoint(bytes) {
        let experiment = load_checkpoint(bytes)?;
        let learner_index = experiment.context.setup.find_learner_index(learner_name)?;
        return Ok(experiment.get_or_fit_model(learner_index)?.into_owned());
    }
    let model = FinalModel::from_json(bytes)?;
    let learner_id = model.get_learner_id();
    if let Some(name) = learner_name.filter(|&name| name != learner_id) {
        bail!(
            InvalidArgument,
            "These rules are from {learner_id}, not {name}. An export holds one learner's rules."
        );
    }
    Ok(model)
}

/// Returns the format version and the CBOR document of a checkpoint.
pub(super) fn decompress_checkpoint(bytes: &[u8]) -> Result<(u32, Vec<u8>)> {
    let Some(remainder) = bytes.strip_prefix(SIGNATURE.as_bytes()) else {
        bail!(
            UnsupportedFormat,
            "This is not a checkpoint. Only a saved checkpoint can be continued, not exported rules."
        );
    };
    let mut parts = remainder.splitn(2, |&byte| byte == b'\n');
    let version = parts.next().and_then(|digits| str::from_utf8(digits).ok()?.parse::<u32>().ok());
    let (Some(version @ 1..), Some(compressed)) = (version, parts.next()) else {
        bail!(
            CorruptModel,
            "The checkpoint is truncated or corrupt: its first line has no valid version. Use another copy."
        );
    };
    if version > FORMAT_VERSION {
        bail!(
            UnsupportedVersion,
            "Checkpoint version {version} is newer than this release reads (version {FORMAT_VERSION}). \
             Open it with a newer release."
        );
    }
    let mut cbor = Vec::new();
    (GzDecoder::new(compressed).take(MAX_DECOMPRESSED_BYTES).read_to_end(&mut cbor))
        .map_err(|error| build_corruption_error(version, "gzip decoding", error))?;
    Ok((version, cbor))
}

fn encode_cbor(document: &impl Serialize) -> Result<Vec<u8>> {
    minicbor_serde::to_vec(document).map_err(|error| Error::from_source(ErrorKind::Io, error))
}

fn decode_cbor<T: DeserializeOwned>(cbor: &[u8], version: u32) -> Result<T> {
    minicbor_serde::from_slice(cbor)
        .map_err(|error| build_corruption_error(version, "CBOR decoding", error))
}

fn build_corruption_error(
    version: u32,
    step: &str,
    source: impl std::error::Error + Send + Sync + 'static,
) -> Error {
    let error = format_error!(
        CorruptModel,
        "Checkpoint version {version} is truncated or corrupt: {step} failed ({source}). Use another copy."
    );
    error.with_source(source)
}

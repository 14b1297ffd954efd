//! Opens saved models, and predicts the rows of a file with them.

use super::blob::open_blob;
use super::conversion::ToJs;
use crate::checkpoint::{is_checkpoint, load_checkpoint, load_model};
use crate::error::Result;
use crate::input::ReadOptions;
use crate::model::FinalModel;
use crate::runner::{FileScorer, ScoringSummary};
use serde::Serialize;
use std::mem::take;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

/// Scored rows are passed to the page in chunks of about this size.
const CHUNK_BYTES: usize = 4 << 20;

/// The contents of a JSON export or a checkpoint.
#[derive(Serialize, Tsify)]
pub struct SavedModelInfo {
    /// The names that select its learners.
    learners: Vec<String>,
    /// Whether it can continue to learn.
    is_checkpoint: bool,
}

/// Validates all of a JSON export or a checkpoint, and returns what it contains.
#[wasm_bindgen]
pub fn inspect_saved_model(bytes: &[u8]) -> Result<Ts<SavedModelInfo>> {
    let is_checkpoint = is_checkpoint(bytes);
    let learners = if is_checkpoint {
        load_checkpoint(bytes)?.context.setup.learners.iter().map(ToString::to_string).collect()
    } else {
        vec![FinalModel::from_json(bytes)?.get_learner_id().into()]
    };
    SavedModelInfo { learners, is_checkpoint }.to_js()
}

/// Scores a file in chunks, so that the whole result is never in the module's memory.
#[wasm_bindgen]
pub struct ScoringJob(FileScorer<Vec<u8>>);

#[wasm_bindgen]
impl ScoringJob {
    /// `model_bytes` are a JSON export or a checkpoint.
    #[wasm_bindgen(constructor)]
    pub fn new(
        model_bytes: &[u8],
        learner_name: Option<String>,
        file: Blob,
        options: Ts<ReadOptions>,
    ) -> Result<Self> {
        let model = load_model(model_bytes, learner_name.as_deref())?;
        let (file, options) = (open_blob(file)?, options.to_rust()?);
        Ok(Self(FileScorer::new(model, file, &options, Vec::new(), Some(Vec::new()))?))
    }

    /// Scores the next chunk. Returns whether any rows are left.
    pub fn advance(&mut self) -> Result<bool> {
        while self.0.advance()? {
            if self.0.get_outputs_mut().0.len() >= CHUNK_BYTES {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns the scored rows since the previous call.
    pub fn take_scored_rows(&mut self) -> Vec<u8> {
        take(self.0.get_outputs_mut().0)
    }

    /// Returns the abstained rows since the previous call.
    pub fn take_abstained_rows(&mut self) -> Vec<u8> {
        self.0.get_outputs_mut().1.map_or_default(take)
    }

    /// Returns the results so far.
    pub fn get_summary(&self) -> Result<Ts<ScoringSummary>> {
        self.0.build_summary().to_js()
    }
}

//! The components and samples that the page offers.

use super::conversion::ToJs;
use crate::drift::AnyDetector;
use crate::error::{Error, ErrorKind, Result, format_error};
use crate::evaluation::EvaluationProtocol;
use crate::experiment::Setup;
use crate::generators::{AnyGenerator, SampleStream, list_sample_streams};
use crate::learners::AnyLearner;
use crate::settings::ComponentSpec;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Every sample, and every component with its settings.
#[derive(Serialize, Tsify)]
pub struct Catalog {
    defaults: Setup,
    samples: Vec<SampleStream>,
    learners: Vec<ComponentSpec>,
    generators: Vec<ComponentSpec>,
    detectors: Vec<ComponentSpec>,
    protocol: ComponentSpec,
}

/// Returns every sample, and every component with its settings.
#[wasm_bindgen]
pub fn get_catalog() -> Result<Ts<Catalog>> {
    let catalog = Catalog {
        defaults: Setup::default(),
        samples: list_sample_streams(),
        learners: AnyLearner::SPECS.into(),
        generators: AnyGenerator::SPECS.into(),
        detectors: AnyDetector::SPECS.into(),
        protocol: EvaluationProtocol::SPEC,
    };
    catalog.to_js()
}

/// Parses the setup in a link, with defaults for the fields that it omits.
#[wasm_bindgen]
pub fn parse_setup(json: &str) -> Result<Ts<Setup>> {
    serde_json::from_str::<Setup>(json)
        .map_err(|error| Error::from_source(ErrorKind::InvalidArgument, error))?
        .to_js()
}

/// Returns a seed from the browser's entropy source.
#[wasm_bindgen]
pub fn generate_seed() -> Result<u32> {
    getrandom::u32().map_err(|error| format_error!(Io, "No random seed is available: {error}."))
}

//! The flags that configure a generated stream.

use super::value_parsers::parse_drift;
use crate::error::Result;
use crate::generators::{DriftConfig, StreamSetup};

#[derive(clap::Args)]
#[command(next_help_heading = "A generated stream")]
pub struct StreamArgs {
    /// The number of rows
    #[arg(long = "rows", value_name = "N")]
    row_count: Option<u64>,
    /// A drift that replaces those of the sample, as ROW, ROW~WIDTH or ROW~WIDTH:NAME=VALUE,...
    /// Without settings, it switches to the generator's next concept
    #[arg(long = "drift", value_name = "DRIFT", value_parser = parse_drift)]
    drifts: Vec<DriftConfig>,
    /// The fraction of rows given a wrong label, in addition to the generator's noise
    #[arg(long, value_name = "FRACTION")]
    label_noise: Option<f64>,
    /// The fraction of rows that have the last class
    #[arg(long = "rare-share", value_name = "FRACTION")]
    minority_fraction: Option<f64>,
}

impl StreamArgs {
    /// Returns the setup of the sample or generator `name`, overridden by `seed` and the flags.
    pub fn build_setup(&self, name: &str, seed: Option<u32>) -> Result<StreamSetup> {
        let defaults = StreamSetup::from_name(name)?;
        Ok(StreamSetup {
            row_count: self.row_count.unwrap_or(defaults.row_count),
            seed: seed.unwrap_or(defaults.seed),
            drifts: if self.drifts.is_empty() { defaults.drifts } else { self.drifts.clone() },
            label_noise: self.label_noise.unwrap_or(defaults.label_noise),
            minority_fraction: self.minority_fraction.or(defaults.minority_fraction),
            generator: defaults.generator,
        })
    }
}

//! The configuration of a synthetic stream, and its validation.

use super::AnyGenerator;
use crate::error::{Result, bail};
use crate::settings::{ComponentConfig, ComponentSpec, SettingDomain, SettingValue, SettingValues};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The limit on a stream's length, and on a drift's row and width.
const MAX_ROW_COUNT: u64 = 1_000_000_000_000;

/// The limit on a stream's drifts, each of which keeps one more concept in memory.
const MAX_DRIFT_COUNT: usize = 32;

/// The configuration that determines every row of a synthetic stream.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct StreamSetup {
    /// The generator, with the settings of the first concept.
    pub generator: ComponentConfig,
    /// The length of the stream.
    #[serde(rename = "rows")]
    pub row_count: u64,
    /// The seed of the rows. The concept depends only on the generator's settings.
    pub seed: u32,
    /// The concept drifts, in increasing order of `row`.
    pub drifts: Vec<DriftConfig>,
    /// The fraction of rows whose class is replaced, in addition to the generator's label noise.
    #[serde(rename = "noise")]
    pub label_noise: f64,
    /// The fraction of rows that have the last class, before label noise. If absent, the
    /// generator's class distribution is unchanged.
    #[serde(rename = "rare_share")]
    pub minority_fraction: Option<f64>,
}

/// A concept drift.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct DriftConfig {
    /// The number of rows before an abrupt drift, or before the midpoint of a gradual drift.
    pub row: u64,
    /// The number of rows over which the new concept's probability rises from 12% to 88%.
    /// 0 means an abrupt drift.
    #[serde(default)]
    pub width: u64,
    /// The settings that override the previous concept's. If empty, the drift selects the
    /// generator's next concept.
    #[serde(default)]
    pub settings: SettingValues,
}

impl Default for StreamSetup {
    fn default() -> Self {
        Self {
            generator: ComponentConfig::new("sea"),
            row_count: 100_000,
            seed: 1,
            drifts: Vec::new(),
            label_noise: 0.0,
            minority_fraction: None,
        }
    }
}

impl StreamSetup {
    /// Validates the setup, and creates the first concept and the concept after each drift.
    pub(super) fn build_concepts(&self) -> Result<Vec<AnyGenerator>> {
        self.validate_ranges()?;
        self.validate_drifts()?;
        let spec = AnyGenerator::find_spec(&self.generator.id)?;
        let mut config = self.generator.clone();
        let mut concepts = vec![AnyGenerator::new(&config, &())?];
        for drift in &self.drifts {
            if drift.settings.is_empty() {
                select_next_concept(spec, &mut config.settings)?;
            } else {
                config.settings.extend(drift.settings.clone());
            }
            concepts.push(AnyGenerator::new(&config, &())?);
        }
        Ok(concepts)
    }

    fn validate_ranges(&self) -> Result<()> {
        let Self { row_count, label_noise, minority_fraction, .. } = *self;
        if !(1..=MAX_ROW_COUNT).contains(&row_count) {
            bail!(
                InvalidArgument,
                "A stream must have from 1 to {MAX_ROW_COUNT} rows, not {row_count}."
            );
        }
        if !(0.0..=1.0).contains(&label_noise) {
            bail!(
                InvalidArgument,
                "The label noise must be a fraction from 0 to 1, not {label_noise}."
            );
        }
        if let Some(fraction) = minority_fraction
            && !(fraction > 0.0 && fraction < 1.0)
        {
            bail!(
                InvalidArgument,
                "The minority class fraction (--rare-share) must be above 0 and below 1, \
                 not {fraction}."
            );
        }
        Ok(())
    }

    fn validate_drifts(&self) -> Result<()> {
        let drift_count = self.drifts.len();
        if drift_count > MAX_DRIFT_COUNT {
            bail!(
                LimitExceeded,
                "A stream can have at most {MAX_DRIFT_COUNT} drifts, not {drift_count}. \
                 Remove some."
            );
        }
        for &DriftConfig { row, width, .. } in &self.drifts {
            if row.max(width) > MAX_ROW_COUNT {
                bail!(
                    InvalidArgument,
                    "A drift's row and width must each be at most {MAX_ROW_COUNT}, \
                     not {row} and {width}."
                );
            }
        }
        for [previous, drift] in self.drifts.array_windows() {
            if drift.row <= previous.row {
                bail!(
                    InvalidArgument,
                    "The drift at row {} must come later than the previous drift, at row {}.",
                    drift.row,
                    previous.row
                );
            }
        }
        Ok(())
    }
}

/// Increments the first setting of `spec` in `settings`, wrapping from its maximum to its minimum.
fn select_next_concept(spec: &ComponentSpec, settings: &mut SettingValues) -> Result<()> {
    let Some(concept_setting) = spec.settings.first() else { return Ok(()) };
    let concept_number = spec.validate_settings(settings)?.get_float(concept_setting);
    let next_number = match concept_setting.domain {
        SettingDomain::Integer { min, max } if concept_number >= max => min,
        _ => concept_number + 1.0,
    };
    settings.insert(concept_setting.name.into(), SettingValue::Number(next_number));
    Ok(())
}

//! Everything that a user can configure about a run.

use crate::error::{Result, bail};
use crate::generators::StreamSetup;
use crate::learners::AnyLearner;
use crate::preprocessing::FileSetup;
use crate::settings::{ComponentConfig, SettingValue, SettingValues};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

const MAX_LEARNERS: usize = 16;
const MAX_DETECTORS: usize = 8;
const MAX_HOLDOUT_FRACTION: f64 = 0.9;

/// Everything that a user can configure about a run. Its keys are public: links contain them.
#[derive(Debug, Clone, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    /// How to read a file.
    pub file: FileSetup,
    /// The generated stream, for a run without a file.
    pub stream: Option<StreamSetup>,
    /// The learners. The first gives the headline and the exports.
    pub learners: Vec<ComponentConfig>,
    /// The one class to find rules for.
    pub explain: Option<String>,
    /// For a table, the fraction of rows held out to score the final models. With 0 they are fitted
    /// to every row, and cross-validated.
    pub holdout: f64,
    /// The settings of the evaluation protocol.
    pub protocol: SettingValues,
    /// The drift detectors. Each monitors every learner.
    pub detectors: Vec<ComponentConfig>,
    /// The seed of the row sample, the shuffle and the protocol's random draws.
    pub seed: u32,
    /// The exact number of clusters of a clustering run. Without it, the number is estimated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clusters: Option<u32>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            file: FileSetup::default(),
            stream: None,
            learners: ["rule-list", "hoeffding-rules", "majority", "no-change"]
                .map(ComponentConfig::new)
                .into(),
            explain: None,
            holdout: 0.0,
            protocol: SettingValues::new(),
            detectors: Vec::new(),
            seed: 1,
            clusters: None,
        }
    }
}

impl Setup {
    /// Sets `name` to `value` for each learner that has a setting of that name.
    pub fn set_learner_setting(&mut self, name: &str, value: SettingValue) -> Result<()> {
        let mut is_applied = false;
        for config in &mut self.learners {
            if AnyLearner::find_spec(&config.id)?.find_setting(name).is_some() {
                config.settings.insert(name.into(), value);
                is_applied = true;
            }
        }
        if !is_applied {
            let owners = AnyLearner::SPECS.iter().filter(|spec| spec.find_setting(name).is_some());
            let owner_ids: Vec<&str> = owners.map(|spec| spec.id).collect();
            bail!(
                InvalidArgument,
                "None of the chosen learners has the setting \"{name}\". It belongs to: {}.",
                owner_ids.join(", ")
            );
        }
        Ok(())
    }

    /// Returns the index of the learner `name`, or 0 for `None`. `name` is an id with exactly the
    /// learner's settings, or else an id alone, which selects the first learner with that id.
    pub fn find_learner_index(&self, name: Option<&str>) -> Result<usize> {
        let Some(name) = name else { return Ok(0) };
        let names: Vec<String> = self.learners.iter().map(ToString::to_string).collect();
        let exact_index = names.iter().position(|candidate| candidate == name);
        match exact_index.or_else(|| self.learners.iter().position(|config| config.id == name)) {
            Some(index) => Ok(index),
            None => bail!(
                InvalidArgument,
                "This run has no learner \"{name}\". It has: {}.",
                names.join(", ")
            ),
        }
    }

    /// Validates the fields that no component validates itself.
    pub(super) fn validate(&self) -> Result<()> {
        let (learner_count, detector_count) = (self.learners.len(), self.detectors.len());
        if !(1..=MAX_LEARNERS).contains(&learner_count) {
            bail!(
                InvalidArgument,
                "Choose from 1 to {MAX_LEARNERS} learners, not {learner_count}."
            );
        }
        if detector_count > MAX_DETECTORS {
            bail!(
                InvalidArgument,
                "Choose at most {MAX_DETECTORS} detectors, not {detector_count}."
            );
        }
        if !(0.0..=MAX_HOLDOUT_FRACTION).contains(&self.holdout) {
            bail!(
                InvalidArgument,
                "The holdout must be a fraction from 0 to {MAX_HOLDOUT_FRACTION}, not {}.",
                self.holdout
            );
        }
        Ok(())
    }
}

//! Which setups can continue a checkpoint.

use crate::error::{Result, bail};
use crate::experiment::{Experiment, RunContext, Setup};
use crate::preprocessing::FileSetup;
use crate::settings::ComponentConfig;

/// Returns an error if `setup` changes anything that the learners of `experiment` depend on.
pub fn validate_resume_setup(experiment: &Experiment, setup: &Setup) -> Result<()> {
    let RunContext { setup: saved, schema, order, .. } = &experiment.context;
    let file = &setup.file;
    let saved_target = schema.target.as_ref().map(|target| &target.column);
    let is_saved_learner = |config: &ComponentConfig| {
        saved.learners.iter().any(|saved_config| is_config_subset(config, saved_config))
    };
    let is_ignored =
        |name: &String| schema.features.iter().all(|feature| feature.get_column_name() != name);
    let checks = [
        ("learners or their settings", setup.learners.iter().all(is_saved_learner)),
        ("detectors", setup.detectors == saved.detectors),
        ("protocol", setup.protocol == saved.protocol && setup.holdout == saved.holdout),
        ("class to explain", setup.explain == saved.explain),
        (
            "label",
            file.target.as_ref().is_none_or(|name| Some(name) == saved_target)
                && file.cuts == saved.file.cuts,
        ),
        ("order of rows", file.order.is_none_or(|new_order| new_order == *order)),
        ("time and group columns", file.time == saved.file.time && file.group == saved.file.group),
        (
            "columns",
            file.ignore.iter().all(is_ignored)
                && get_column_overrides(file) == get_column_overrides(&saved.file),
        ),
    ];
    match checks.iter().find(|(_, is_unchanged)| !is_unchanged) {
        Some((subject, _)) => bail!(
            InvalidArgument,
            "A checkpoint continues as it was saved, so its {subject} cannot change. Start a new run for that."
        ),
        None => Ok(()),
    }
}

/// Returns whether `config` names the component of `saved`, and only settings that `saved` has too.
fn is_config_subset(config: &ComponentConfig, saved: &ComponentConfig) -> bool {
    config.id == saved.id
        && config.settings.iter().all(|(name, value)| saved.settings.get(name) == Some(value))
}

fn get_column_overrides(file: &FileSetup) -> [&[String]; 4] {
    [&file.nominal, &file.numeric, &file.date, &file.keep]
}

//! The flags that are generated from the settings of the default learner and of the protocol.

use crate::evaluation::EvaluationProtocol;
use crate::learners::AnyLearner;
use crate::settings::{SettingDomain, SettingSpec, SettingValue, SettingValues};
use clap::{Arg, ArgAction, ArgMatches, Command};

/// The values of the setting flags that were given.
pub struct SettingArgs {
    pub learner_settings: SettingValues,
    pub protocol_settings: SettingValues,
}

impl clap::Args for SettingArgs {
    fn augment_args(command: Command) -> Command {
        command
            .args(iter_learner_specs().map(|spec| build_arg(spec).help_heading("The rule list")))
            .args(iter_protocol_specs().map(|spec| build_arg(spec).help_heading("Evaluation")))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SettingArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self {
            learner_settings: collect_values(iter_learner_specs(), matches),
            protocol_settings: collect_values(iter_protocol_specs(), matches),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// Returns the default learner's settings, except those whose name the protocol also has. Those,
/// and the settings of other learners, are given in `--learner`.
fn iter_learner_specs() -> impl Iterator<Item = &'static SettingSpec> {
    (AnyLearner::SPECS[0].settings.iter())
        .filter(|spec| EvaluationProtocol::SPEC.find_setting(spec.name).is_none())
}

fn iter_protocol_specs() -> impl Iterator<Item = &'static SettingSpec> {
    EvaluationProtocol::SPEC.settings.iter()
}

fn build_arg(spec: &SettingSpec) -> Arg {
    let arg = Arg::new(spec.name).long(spec.name);
    let help = spec.help.trim_end_matches('.');
    let value_name = match spec.domain {
        SettingDomain::Boolean => return arg.help(help).action(ArgAction::SetTrue),
        SettingDomain::Integer { .. } => "N",
        SettingDomain::Float { .. } => "X",
    };
    arg.help(format!("{help} [default: {}]", spec.default))
        .value_name(value_name)
        .allow_negative_numbers(true)
        .value_parser(clap::value_parser!(f64))
}

/// Returns the values of those `specs` whose flags are in `matches`.
fn collect_values(
    specs: impl Iterator<Item = &'static SettingSpec>,
    matches: &ArgMatches,
) -> SettingValues {
    let get_value = |spec: &SettingSpec| match spec.domain {
        SettingDomain::Boolean => {
            matches.get_flag(spec.name).then_some(SettingValue::Boolean(true))
        }
        _ => matches.get_one(spec.name).copied().map(SettingValue::Number),
    };
    specs.filter_map(|spec| Some((spec.name.into(), get_value(spec)?))).collect()
}

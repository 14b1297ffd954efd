//! `hoeffding-rules run`.

use super::file_args::{FileArgs, override_list};
use super::files::{load_file, open_input, require_regular_file};
use super::outputs::{Input, Output, OutputFile, ReadLock, create_outputs};
use super::progress::{RowProgressBar, run_with_progress};
use super::read_args::ReadArgs;
use super::setting_args::SettingArgs;
use super::stream_args::StreamArgs;
use super::terminal::{print_diagnostic, print_report};
use crate::batch::MultiSeedBatch;
use crate::checkpoint::{load_checkpoint, save_checkpoint, validate_resume_setup};
use crate::error::Result;
use crate::experiment::Setup;
use crate::preprocessing::Order;
use crate::preprocessing::{FileSetup, write_rejected_rows};
use crate::render::html::render_report;
use crate::render::text::{format_multi_seed_summary, format_report};
use crate::report::build_report;
use crate::runner::Runner;
use crate::settings::ComponentConfig;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct RunArgs {
    /// CSV, ARFF or xlsx, optionally gzipped; - for standard input
    #[arg(value_name = "FILE", required_unless_present = "stream")]
    #[arg(conflicts_with_all = ["stream", "StreamArgs", "seed_count"])]
    input_path: Option<PathBuf>,
    /// Run on a sample or a generator instead of a file (see `list`)
    #[arg(long, value_name = "NAME", conflicts_with_all = ["resume_path", "FileArgs", "ReadArgs"])]
    stream: Option<String>,
    /// A learner with optional settings, as in hoeffding-rules:window=400. Repeat the flag to
    /// compare several [default: rule-list, hoeffding-rules, majority, no-change]
    #[arg(long = "learner", value_name = "ID")]
    learners: Vec<ComponentConfig>,
    /// Find rules for this class only
    #[arg(long = "explain", value_name = "CLASS")]
    explained_class: Option<String>,
    /// For a table, in place of cross-validation, the fraction of rows held out to score the final rules
    #[arg(long = "holdout", value_name = "FRACTION")]
    holdout_fraction: Option<f64>,
    /// Monitor each learner with a drift detector (see `list`)
    #[arg(long = "detector", value_name = "ID")]
    detectors: Vec<ComponentConfig>,
    /// The seed of a generated stream, or of a file's sampling and shuffling [default: 1]
    #[arg(long)]
    seed: Option<u32>,
    /// Repeat a generated stream over this many seeds, and report means with confidence intervals
    #[arg(long = "repeat", value_name = "N", conflicts_with = "save_path")]
    seed_count: Option<u32>,
    /// Save a checkpoint, for --resume, predict and export. It is private: it contains rows of the data
    #[arg(long = "save", value_name = "MODEL")]
    save_path: Option<PathBuf>,
    /// Continue from a checkpoint, with the learners and settings that it was saved with
    #[arg(long = "resume", value_name = "MODEL")]
    resume_path: Option<PathBuf>,
    /// Save the rows that do not match the header, as CSV with their line numbers
    #[arg(long = "malformed", value_name = "CSV", conflicts_with = "stream")]
    malformed_path: Option<PathBuf>,
    /// Save the report as one HTML file, to print or share. It contains no rows
    #[arg(long = "report", value_name = "FILE", conflicts_with = "seed_count")]
    report_path: Option<PathBuf>,
    /// Print the full report as JSON
    #[arg(long = "json")]
    is_json: bool,
    #[command(flatten)]
    file_args: FileArgs,
    #[command(flatten)]
    read_args: ReadArgs,
    #[command(flatten)]
    setting_args: SettingArgs,
    #[command(flatten)]
    stream_args: StreamArgs,
}

impl RunArgs {
    /// Returns `setup`, overridden by the flags that were given.
    fn override_setup(&self, mut setup: Setup) -> Result<Setup> {
        self.file_args.update_setup(&mut setup.file);
        self.read_args.update_setup(&mut setup.file);
        setup.stream = (self.stream.as_ref())
            .map(|name| self.stream_args.build_setup(name, self.seed))
            .transpose()?;
        override_list(&mut setup.learners, &self.learners);
        override_list(&mut setup.detectors, &self.detectors);
        for (name, &value) in &self.setting_args.learner_settings {
            setup.set_learner_setting(name, value)?;
        }
        setup.protocol.extend(self.setting_args.protocol_settings.clone());
        setup.explain = self.explained_class.clone().or(setup.explain);
        setup.holdout = self.holdout_fraction.unwrap_or(setup.holdout);
        setup.seed = self.seed.unwrap_or(setup.seed);
        Ok(setup)
    }

    /// Creates the runner. `malformed_file` is written first, because it can explain a failure.
    fn create_runner(&self, malformed_file: Option<OutputFile>) -> Result<Runner> {
        if let (Some(input_path), Some(resume_path)) = (&self.input_path, &self.resume_path) {
            let experiment = load_file(resume_path, load_checkpoint)?;
            let setup = self.override_setup(experiment.context.setup.clone())?;
            validate_resume_setup(&experiment, &setup)?;
            self.save_malformed_rows(malformed_file, &setup.file)?;
            return Runner::resume(experiment, open_input(input_path)?, &setup.file);
        }
        let setup = self.override_setup(Setup::default())?;
        self.save_malformed_rows(malformed_file, &setup.file)?;
        Runner::new(setup, self.input_path.as_deref().map(open_input).transpose()?)
    }

    /// Creates the files of `--save`, `--report` and `--malformed`, in that order.
    fn create_outputs(&self) -> Result<[Option<OutputFile>; 3]> {
        if let (Some(_), Some(input_path)) = (&self.malformed_path, &self.input_path) {
            require_regular_file(input_path, "--malformed")?;
        }
        let inputs = [
            self.input_path.as_deref().map(Input::Data),
            self.resume_path.as_deref().map(Input::ResumedCheckpoint),
        ];
        let outputs = [
            Output::new_checkpoint("--save", self.save_path.as_deref()),
            Output::new("--report", self.report_path.as_deref()),
            Output::new("--malformed", self.malformed_path.as_deref()),
        ];
        create_outputs(inputs.into_iter().flatten(), outputs)
    }

    /// Writes the file of `--malformed` in a separate pass, so that its size is not limited.
    fn save_malformed_rows(&self, file: Option<OutputFile>, file_setup: &FileSetup) -> Result<()> {
        let (Some(file), Some(input_path)) = (file, &self.input_path) else { return Ok(()) };
        file.commit_with(|writer| {
            write_rejected_rows(open_input(input_path)?, file_setup, writer)?;
            Ok(())
        })
    }
}

/// Runs the learners on the input, prints the report, and writes the requested files.
pub fn run_experiment(args: &RunArgs) -> Result<()> {
    if let Some(seed_count) = args.seed_count {
        return run_multi_seed(args, seed_count);
    }
    let [checkpoint_file, report_file, malformed_file] = args.create_outputs()?;
    let _resume_lock = args.resume_path.as_deref().and_then(ReadLock::try_acquire);

    let mut runner = args.create_runner(malformed_file)?;
    if let Some(name) =
        args.input_path.as_deref().and_then(Path::file_name).filter(|&name| name != "-")
    {
        runner.add_source_name(&name.to_string_lossy());
    }
    let requests_holdout = args.holdout_fraction.is_some_and(|fraction| fraction > 0.0);
    if requests_holdout && runner.get_experiment().context.order == Order::Time {
        print_diagnostic(
            "Note: --holdout applies only to a table (--order none). \
             In time order, the estimate comes from a backtest.",
        );
    }
    run_with_progress(&mut runner);

    let experiment = runner.get_experiment();
    if runner.has_result() {
        print_report(&build_report(experiment), args.is_json, format_report)?;
    }
    // The checkpoint of a partial run must not replace the one that it resumed from.
    if let Some(error) = runner.get_error() {
        return Err(error.clone());
    }
    if let Some(file) = report_file {
        let html =
            render_report(experiment, 0, args.stream.as_deref().unwrap_or("standard input"))?;
        file.commit_with(|writer| Ok(writer.write_all(html.as_bytes())?))?;
    }
    if let Some(file) = checkpoint_file {
        file.commit_with(|writer| save_checkpoint(experiment, writer))?;
    }
    Ok(())
}

fn run_multi_seed(args: &RunArgs, seed_count: u32) -> Result<()> {
    let mut batch =
        MultiSeedBatch::from_seeds(&args.override_setup(Setup::default())?, seed_count)?;
    let progress_bar = RowProgressBar::new();
    while batch.advance()? {
        let progress = batch.get_progress();
        progress_bar.set_progress(progress.row_count, progress.fraction);
    }
    drop(progress_bar);
    print_report(&batch.build_summary(), args.is_json, format_multi_seed_summary)
}

//! `hoeffding-rules cluster`.

use super::file_args::FileArgs;
use super::files::{open_input, require_regular_file};
use super::outputs::{Input, Output, OutputFile, create_outputs};
use super::progress::{RowProgressBar, run_with_progress};
use super::read_args::ReadArgs;
use super::stream_args::StreamArgs;
use super::terminal::print_report;
use crate::error::Result;
use crate::experiment::{ClusteringExperiment, Setup};
use crate::input::ByteSource;
use crate::render::text::format_cluster_report;
use crate::report::build_cluster_report;
use crate::runner::{ClusterAssignmentWriter, Runner};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(mut_arg("target", |arg| arg.help("A label that is used only to evaluate the clusters")))]
pub struct ClusterArgs {
    /// CSV, ARFF or xlsx, optionally gzipped; - for standard input
    #[arg(value_name = "FILE", required_unless_present = "stream")]
    #[arg(conflicts_with_all = ["stream", "StreamArgs"])]
    input_path: Option<PathBuf>,
    /// Run on a sample or a generator instead of a file (see `list`)
    #[arg(long, value_name = "NAME", conflicts_with_all = ["FileArgs", "ReadArgs"])]
    stream: Option<String>,
    /// The seed of a generated stream, or of a file's sampling and shuffling [default: 1]
    #[arg(long)]
    seed: Option<u32>,
    /// Find exactly this many clusters, from 1 to 16 [default: estimated from the rows]
    #[arg(long = "clusters", value_name = "N")]
    cluster_count: Option<u32>,
    /// Write the rows, each with its cluster, to this CSV file
    #[arg(long = "output", value_name = "FILE")]
    output_path: Option<PathBuf>,
    /// Print the full report as JSON
    #[arg(long = "json")]
    is_json: bool,
    #[command(flatten)]
    file_args: FileArgs,
    #[command(flatten)]
    read_args: ReadArgs,
    #[command(flatten)]
    stream_args: StreamArgs,
}

impl ClusterArgs {
    fn build_setup(&self) -> Result<Setup> {
        let mut setup = Setup { clusters: self.cluster_count, ..Setup::default() };
        self.file_args.update_setup(&mut setup.file);
        self.read_args.update_setup(&mut setup.file);
        setup.seed = self.seed.unwrap_or(setup.seed);
        if let Some(name) = &self.stream {
            setup.stream = Some(self.stream_args.build_setup(name, self.seed)?);
        }
        Ok(setup)
    }

    /// Opens the input file. Returns `None` for a generated stream.
    fn open_source(&self) -> Result<Option<ByteSource>> {
        self.input_path.as_deref().map(open_input).transpose()
    }

    /// Creates the file of `--output`, if the flag was given.
    fn create_output(&self) -> Result<Option<OutputFile>> {
        if let (Some(_), Some(input_path)) = (&self.output_path, &self.input_path) {
            require_regular_file(input_path, "--output")?;
        }
        let [output_file] = create_outputs(
            self.input_path.as_deref().map(Input::Data),
            [Output::new("--output", self.output_path.as_deref())],
        )?;
        Ok(output_file)
    }
}

/// Clusters the input, prints the report, and writes the file of `--output`.
pub fn run_clustering(args: &ClusterArgs) -> Result<()> {
    let output_file = args.create_output()?;
    let mut runner = Runner::new(args.build_setup()?, args.open_source()?)?;
    run_with_progress(&mut runner);

    let experiment = runner.get_experiment();
    let report = build_cluster_report(experiment);
    if runner.has_result() {
        print_report(&report, args.is_json, format_cluster_report)?;
    }
    if let Some(error) = runner.get_error() {
        return Err(error.clone());
    }
    if let Some(file) = output_file {
        file.commit_with(|writer| write_assignments(experiment, args.open_source()?, writer))?;
    }
    Ok(())
}

fn write_assignments(
    experiment: &ClusteringExperiment,
    source: Option<ByteSource>,
    writer: &mut dyn Write,
) -> Result<()> {
    let mut assignment_writer = ClusterAssignmentWriter::new(experiment, source, writer)?;
    let progress_bar = RowProgressBar::new();
    while assignment_writer.advance()? {
        let (row_count, fraction) = assignment_writer.get_progress();
        progress_bar.set_progress(row_count, Some(fraction));
    }
    Ok(())
}

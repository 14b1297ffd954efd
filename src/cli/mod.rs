//! The command-line interface. No other module accesses the file system or the terminal.

// `println!` and `eprintln!` panic on a closed pipe. The functions of `terminal` do not.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod cluster;
mod export;
mod file_args;
mod files;
mod generate;
mod list;
mod model_args;
mod outputs;
mod predict;
mod progress;
mod read_args;
mod run;
mod setting_args;
mod stream_args;
mod terminal;
mod value_parsers;

use clap::Parser;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  hoeffding-rules run customers.csv --target Churn --order none --save churn.checkpoint
  hoeffding-rules predict churn.checkpoint new-customers.csv > scored.csv
  hoeffding-rules export churn.checkpoint --format sql
  hoeffding-rules run --stream sea_drift --learner rule-list --learner hoeffding-tree --detector adwin";

/// Learns short IF-THEN rules from a stream of rows, abstains when unsure, and follows drift.
#[derive(Parser)]
#[command(name = "hoeffding-rules", version, after_help = EXAMPLES, max_term_width = 100)]
enum Subcommand {
    /// Learn rules from a file or a generated stream, and report their metrics
    Run(Box<run::RunArgs>),
    /// Score a file: write its columns, then prediction, confidence and rule, as CSV
    Predict(predict::PredictArgs),
    /// Write a model's rules as text, CSV, JSON or SQL. An export contains no rows
    Export(export::ExportArgs),
    /// Find the clusters in unlabelled rows, and track how they change
    Cluster(Box<cluster::ClusterArgs>),
    /// Write a generated stream to standard output
    Generate(generate::GenerateArgs),
    /// List the learners, detectors, generators and samples, with their settings
    List,
}

/// Runs the subcommand that the process's arguments name, and prints any error.
pub fn main() -> ExitCode {
    let result = match Subcommand::parse() {
        Subcommand::Run(args) => run::run_experiment(&args),
        Subcommand::Predict(args) => predict::predict_file(&args),
        Subcommand::Export(args) => export::export_rules(&args),
        Subcommand::Cluster(args) => cluster::run_clustering(&args),
        Subcommand::Generate(args) => generate::generate_stream(&args),
        Subcommand::List => list::list_components(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::print_diagnostic(&format!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Subcommand;
    use clap::CommandFactory;

    /// `conflicts_with` names arguments and groups by string, so the compiler cannot check it.
    #[test]
    fn argument_definitions_are_consistent() {
        Subcommand::command().debug_assert();
    }
}

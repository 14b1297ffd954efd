//! `hoeffding-rules predict`.

use super::files::{PathContext, open_input};
use super::model_args::ModelArgs;
use super::outputs::{Input, Output, create_outputs};
use super::progress::RowProgressBar;
use super::read_args::ReadArgs;
use super::terminal::{print_diagnostic, write_stdout, write_stdout_ignoring_broken_pipe};
use crate::error::Result;
use crate::runner::FileScorer;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct PredictArgs {
    #[command(flatten)]
    model_args: ModelArgs,
    /// The rows to score, with or without their labels; - for standard input
    #[arg(value_name = "FILE")]
    input_path: PathBuf,
    /// Also save the rows on which the model abstains, for manual labelling
    #[arg(long = "abstained", value_name = "FILE")]
    abstained_path: Option<PathBuf>,
    #[command(flatten)]
    read_args: ReadArgs,
}

/// Writes the scored rows to standard output, and their summary to standard error.
pub fn predict_file(args: &PredictArgs) -> Result<()> {
    let [abstained_file] = create_outputs(
        [Input::Data(&args.input_path), Input::Model(&args.model_args.model_path)],
        [Output::new("--abstained", args.abstained_path.as_deref())],
    )?;
    match abstained_file {
        Some(file) => file.commit_with(|writer| {
            write_stdout_ignoring_broken_pipe(|stdout| score_rows(args, stdout, Some(writer)))
        }),
        None => write_stdout(|stdout| score_rows(args, stdout, None)),
    }
}

fn score_rows<'a>(
    args: &PredictArgs,
    scored_writer: &'a mut dyn Write,
    abstained_writer: Option<&'a mut dyn Write>,
) -> Result<()> {
    let model = args.model_args.load_model()?;
    let source = open_input(&args.input_path)?;
    let read_options = args.read_args.build_options();
    let mut scorer = FileScorer::new(model, source, &read_options, scored_writer, abstained_writer)
        .with_path(&args.input_path)?;
    let progress_bar = RowProgressBar::new();
    while scorer.advance()? {
        let (row_count, fraction) = scorer.get_progress();
        progress_bar.set_progress(row_count, fraction);
    }
    drop(progress_bar);

    let summary = scorer.build_summary();
    for warning in &summary.warnings {
        print_diagnostic(&format!("Note: {warning}"));
    }
    print_diagnostic(&summary.text);
    Ok(())
}

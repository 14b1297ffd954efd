//! `hoeffding-rules export`.

use super::model_args::ModelArgs;
use super::outputs::{Input, create_outputs};
use super::terminal::write_stdout;
use crate::error::Result;
use crate::model::{ExportFormat, SqlDialect};

#[derive(clap::Args)]
pub struct ExportArgs {
    #[command(flatten)]
    model_args: ModelArgs,
    /// The output format
    #[arg(long, value_enum, default_value_t)]
    format: ExportFormat,
    /// With --format sql, the target database
    #[arg(long, value_enum, default_value_t)]
    dialect: SqlDialect,
}

/// Writes the rules of a saved model to standard output.
pub fn export_rules(args: &ExportArgs) -> Result<()> {
    let [] = create_outputs([Input::Model(&args.model_args.model_path)], [])?;
    let text = args.model_args.load_model()?.export_rules(args.format, args.dialect)?;
    write_stdout(|stdout| Ok(stdout.write_all(text.as_bytes())?))
}

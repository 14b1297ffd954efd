//! `hoeffding-rules generate`.

use super::stream_args::StreamArgs;
use super::terminal::write_stdout;
use super::value_parsers::parse_variant;
use crate::error::Result;
use crate::generators::SyntheticStream;
use crate::output::{TableFormat, write_stream};

#[derive(clap::Args)]
pub struct GenerateArgs {
    /// A sample, or a generator with optional settings, as in sea:function=2 (see `list`)
    name: String,
    /// The random seed. The same seed gives the same rows
    #[arg(long)]
    seed: Option<u32>,
    /// The output format
    #[arg(long, value_name = "csv|arff", default_value = "csv")]
    #[arg(value_parser = parse_variant::<TableFormat>)]
    format: TableFormat,
    #[command(flatten)]
    stream_args: StreamArgs,
}

/// Writes a generated stream to standard output.
pub fn generate_stream(args: &GenerateArgs) -> Result<()> {
    let setup = args.stream_args.build_setup(&args.name, args.seed)?;
    let (mut schema, mut stream) = SyntheticStream::from_setup(&setup)?;
    write_stdout(|stdout| write_stream(&mut stream, &mut schema, args.format, stdout))
}

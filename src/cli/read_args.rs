//! The flags that resolve the ambiguities of an input file.

use crate::input::ReadOptions;
use crate::preprocessing::FileSetup;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading the file")]
pub struct ReadArgs {
    /// Parse 01/02/2024 as 1 February
    #[arg(long)]
    day_first: bool,
    /// Parse 01/02/2024 as 2 January
    #[arg(long, conflicts_with = "day_first")]
    month_first: bool,
    /// Parse the comma in 1,234 as a decimal separator
    #[arg(long)]
    decimal_comma: bool,
    /// Parse the point in 1.234 as a decimal separator
    #[arg(long, conflicts_with = "decimal_comma")]
    decimal_point: bool,
    /// The workbook's sheet [default: the first with a table]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl ReadArgs {
    /// Returns the options, each of which is `None` unless one of its flags was given.
    pub fn build_options(&self) -> ReadOptions {
        ReadOptions {
            sheet: self.sheet.clone(),
            day_first: (self.day_first || self.month_first).then_some(self.day_first),
            decimal_comma: (self.decimal_comma || self.decimal_point).then_some(self.decimal_comma),
        }
    }

    /// Overrides the fields of `setup` whose flags were given. The sheet is always replaced,
    /// because the one in a checkpoint belongs to another file.
    pub fn update_setup(&self, setup: &mut FileSetup) {
        let options = self.build_options();
        setup.sheet = options.sheet;
        setup.day_first = options.day_first.or(setup.day_first);
        setup.decimal_comma = options.decimal_comma.or(setup.decimal_comma);
    }
}

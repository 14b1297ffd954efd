//! `hoeffding-rules list`.

use super::terminal::write_stdout;
use crate::drift::AnyDetector;
use crate::error::Result;
use crate::generators::{AnyGenerator, list_sample_streams};
use crate::learners::AnyLearner;
use crate::settings::{ComponentSpec, SettingSpec};
use std::io::{self, Write};

/// Writes every learner, detector, generator and sample stream to standard output.
pub fn list_components() -> Result<()> {
    let sections = [
        ("Learners (--learner ID:NAME=VALUE,...)", AnyLearner::SPECS),
        ("Detectors (--detector ID:NAME=VALUE,...)", AnyDetector::SPECS),
        ("Generators (generate ID:NAME=VALUE,...)", AnyGenerator::SPECS),
    ];
    write_stdout(|stdout| {
        for (heading, specs) in sections {
            writeln!(stdout, "{heading}")?;
            for spec in specs {
                write_component(spec, stdout)?;
            }
            writeln!(stdout)?;
        }
        writeln!(stdout, "Samples (generate ID, or run --stream ID)\n")?;
        for sample in list_sample_streams() {
            writeln!(stdout, "  {}: {}", sample.id, sample.description)?;
        }
        Ok(())
    })
}

fn write_component(spec: &ComponentSpec, writer: &mut dyn Write) -> io::Result<()> {
    writeln!(writer, "\n  {}: {}", spec.id, spec.summary)?;
    for SettingSpec { name, default, domain, help, .. } in spec.settings {
        writeln!(writer, "    {name}={default} ({domain})\n      {help}")?;
    }
    Ok(())
}

//! Learns short IF-THEN rules from a stream of rows, abstains when unsure, and follows drift.
//!
//! A [`Runner`] feeds a file or a generated stream to an [`Experiment`]. At the end each learner has
//! a [`FinalModel`], which every report, export and prediction reads.
//!
//! ```
//! use hoeffding_rules::{ByteSource, ExportFormat, Runner, Setup, SqlDialect, build_report};
//!
//! let rows = (0..1000).map(|index| index * 37 % 100);
//! let rows = rows.map(|size| format!("{size},{}\n", if size > 60 { "yes" } else { "no" }));
//! let csv = format!("size,big\n{}", rows.collect::<String>());
//!
//! let file = ByteSource::new(std::io::Cursor::new(csv))?;
//! let mut runner: Runner = Runner::new(Setup::default(), Some(file))?;
//! runner.run_to_end();
//!
//! let experiment = runner.get_experiment();
//! assert_eq!(build_report(experiment).row_count, 1000);
//! let model = experiment.get_or_fit_model(0)?;
//! let rules = model.export_rules(ExportFormat::Text, SqlDialect::default())?;
//! assert!(rules.contains("IF size > 60 THEN yes"));
//! # Ok::<(), hoeffding_rules::Error>(())
//! ```
//!
//! [`save_checkpoint`] and [`load_checkpoint`] persist an experiment, [`FileScorer`] predicts the
//! rows of a file, and [`OnlineLearner`] learns from rows that a program passes.

#![cfg_attr(
    target_arch = "wasm32",
    allow(dead_code, unused_imports, reason = "some items serve only the command")
)]

// In import order: a module imports only from those above it. The blank lines keep rustfmt from
// sorting them.

mod error;

mod settings;

mod statistics;

mod formatting;

mod data;

mod input;

mod output;

mod preprocessing;

mod generators;

mod drift;

mod rules;

mod learners;

mod clustering;

mod evaluation;

mod estimation;

mod model;

mod experiment;

mod checkpoint;

mod runner;

mod report;

mod batch;

mod render;

/// The exports of the WebAssembly module. They are compiled natively too, so that one check covers them.
#[doc(hidden)]
pub mod wasm;

/// The command, which `main.rs` calls.
#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;

pub use batch::{LearnerSeedSummary, MultiSeedBatch, MultiSeedSummary};
pub use checkpoint::{load_checkpoint, load_model, save_checkpoint};
pub use error::{Error, ErrorKind, ErrorPosition, Result};
pub use experiment::{ClusteringExperiment, Experiment, Setup};
pub use generators::StreamSetup;
pub use input::{ByteSource, ReadOptions};
pub use model::{ExportFormat, FinalModel, RuleEdit, SqlDialect};
pub use preprocessing::{CellValue, FileSetup, NamedRows, Order};
pub use report::{
    ClusterReport, Headline, Report, build_cluster_report, build_headline, build_report,
};
pub use runner::{
    ClusterAssignmentWriter, FileScorer, OnlineLearner, OnlineSetup, Phase, Progress, Runner,
};
pub use settings::ComponentConfig;

/// The internals that the targets in `fuzz/` call. `cargo fuzz` sets the `fuzzing` cfg.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::data::{Block, DatePart, Feature, FeatureKind, RowStream};
    pub use crate::input::{ByteSource, ColumnFormat, RawRecord, TableReader};
    pub use crate::output::CsvWriter;
    pub use crate::preprocessing::{
        FileSetup, FileStream, build_date_feature, build_preview, encode_cell,
    };
}

//! The experiments of Le, Stahl, Gaber, Gomes and Di Fatta, "On Expressiveness and Uncertainty
//! Awareness in Rule-based Classification for Data Streams": their Table 3, beside our results.

use super::run_batch::RunBatch;
use crate::error::{Result, bail};
use crate::experiment::{Experiment, Setup};
use crate::generators::StreamSetup;
use crate::input::ByteSource;
use crate::preprocessing::{FileSetup, Order};
use crate::report::{Report, ResourceUsage, build_report, build_resource_usage};
use crate::runner::Runner;
use crate::settings::{ComponentConfig, SettingValue};
use serde::Serialize;
use tsify::Tsify;

const LEARNER_IDS: [&str; 3] = ["hoeffding-rules", "vfdr", "hoeffding-tree"];
/// The number of rows between the points of the paper's curves.
const CURVE_INTERVAL: f64 = 10_000.0;

/// A stream's id and name, and its column of Table 3 in percent.
type PublishedResult = (&'static str, &'static str, [f64; 4]);

const SYNTHETIC_RESULTS: [PublishedResult; 6] = [
    ("sea", "SEA", [82.6, 8.07, 81.3, 88.08]),
    ("sea_drift", "SEA with drift", [84.30, 6.43, 82.26, 89.23]),
    ("rt", "Random Tree", [81.86, 49.51, 52.28, 88.98]),
    ("rt_drift", "Random Tree with drift", [75.62, 56.02, 47.07, 61.08]),
    ("stagger", "STAGGER", [100.0, 22.27, 100.0, 100.0]),
    ("stagger_drift", "STAGGER with drift", [98.50, 28.52, 86.20, 99.75]),
];
const COVERTYPE: PublishedResult = ("covtype", "Forest Covertype", [74.24, 10.04, 61.32, 82.04]);
const AIRLINES: PublishedResult = ("airlines", "Airlines", [66.74, 16.47, 62.50, 66.04]);

/// A published fraction, and the one measured here.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct PublishedComparison {
    pub published: f64,
    pub measured: Option<f64>,
}

/// The result on one of the paper's streams.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct PaperResult {
    /// The stream's id in the benchmark suite.
    pub id: &'static str,
    /// The stream's name in the paper.
    pub name: &'static str,
    /// Hoeffding Rules' tentative accuracy and abstain rate, then the accuracy of VFDR and of the tree.
    pub comparisons: [PublishedComparison; 4],
    /// The whole report.
    #[serde(skip)]
    pub report: Report,
    /// Each learner's size and time.
    #[serde(skip)]
    pub resource_usage: Vec<Vec<ResourceUsage>>,
}

/// The paper's experiments, run again.
pub type PaperReproduction = RunBatch<PaperResult>;

impl PaperReproduction {
    /// Queues the paper's six generated streams.
    pub fn from_synthetic_streams() -> Self {
        let mut batch = Self::default();
        for published @ (id, ..) in SYNTHETIC_RESULTS {
            let create_runner = move || {
                Runner::new(
                    Setup { stream: Some(StreamSetup::from_name(id)?), ..build_setup() },
                    None,
                )
            };
            batch.queue_run(create_runner, move |experiment| {
                Ok(build_result(published, experiment))
            });
        }
        batch
    }

    /// Queues the user's copy of Airlines or Covertype.
    pub fn from_file(file: ByteSource) -> Self {
        let create_runner = || {
            let runner = Runner::new(build_setup(), Some(file))?;
            identify_dataset(runner.get_experiment())?;
            Ok(runner)
        };
        let mut batch = Self::default();
        batch.queue_run(create_runner, |experiment| {
            Ok(build_result(identify_dataset(experiment)?, experiment))
        });
        batch
    }
}

fn build_setup() -> Setup {
    Setup {
        file: FileSetup { order: Some(Order::Time), ..FileSetup::default() },
        learners: LEARNER_IDS.map(ComponentConfig::new).into(),
        protocol: ["window", "every"]
            .map(|name| (name.into(), SettingValue::Number(CURVE_INTERVAL)))
            .into(),
        ..Setup::default()
    }
}

fn identify_dataset(experiment: &Experiment) -> Result<PublishedResult> {
    let columns = &experiment.context.columns;
    let has_column =
        |name: &str| columns.iter().any(|column| column.name.eq_ignore_ascii_case(name));
    match columns.len() {
        8 if has_column("AirportFrom") => Ok(AIRLINES),
        55 if has_column("Elevation") => Ok(COVERTYPE),
        _ => bail!(
            InvalidArgument,
            "This is neither Airlines (8 columns, one of them AirportFrom) nor Covertype (55 columns, one of them Elevation)."
        ),
    }
}

fn build_result((id, name, percentages): PublishedResult, experiment: &Experiment) -> PaperResult {
    let report = build_report(experiment);
    let [rules, vfdr, tree] = [0, 1, 2].map(|index| &report.learners[index].metrics);
    let measured = [rules.tentative_accuracy, rules.abstain_rate, vfdr.accuracy, tree.accuracy];
    let comparisons = std::array::from_fn(|index| PublishedComparison {
        published: percentages[index] / 100.0,
        measured: measured[index],
    });
    PaperResult { id, name, comparisons, resource_usage: build_resource_usage(experiment), report }
}

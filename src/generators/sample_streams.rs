//! The predefined streams that the page offers and the command accepts by id.

use super::{AnyGenerator, DriftConfig, StreamSetup};
use crate::error::{Result, bail};
use crate::settings::{ComponentConfig, SettingValue};
use serde::Serialize;
use tsify::Tsify;

// The length and the drift position of the streams in Table 2 of the Hoeffding Rules paper.
const PAPER_ROW_COUNT: u64 = 500_000;
const PAPER_DRIFT_ROW: u64 = 150_000;

/// The width of an abrupt drift.
const ABRUPT: u64 = 0;

/// The heading under which a sample is listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum SampleCategory {
    /// Scenarios with realistic features and readable true rules.
    Story,
    /// The six synthetic streams of the Hoeffding Rules paper.
    Paper,
    /// Other standard benchmarks.
    Classic,
    /// Streams for clustering.
    Groups,
}

/// A predefined stream.
#[derive(Debug, Clone, Serialize, Tsify)]
pub struct SampleStream {
    /// The command-line identifier.
    pub id: &'static str,
    /// The display name.
    pub name: &'static str,
    /// The concept and its drifts, in one or two sentences.
    pub description: &'static str,
    /// The heading under which the sample is listed.
    pub category: SampleCategory,
    /// The configuration of the rows.
    pub setup: StreamSetup,
}

/// Returns every sample. The first is the page's default.
pub fn list_sample_streams() -> Vec<SampleStream> {
    [
        build_scenario_samples(),
        build_paper_samples(),
        build_benchmark_samples(),
        build_clustering_samples(),
    ]
    .concat()
}

impl StreamSetup {
    /// Returns the setup of the sample, or else the generator, whose id is `name`. Generator
    /// settings may follow the id, as in `sea:noise=0`.
    pub fn from_name(name: &str) -> Result<Self> {
        let config: ComponentConfig = name.parse()?;
        let sample = list_sample_streams().into_iter().find(|sample| sample.id == config.id);
        if let Some(SampleStream { mut setup, .. }) = sample {
            setup.generator.settings.extend(config.settings);
            return Ok(setup);
        }
        if AnyGenerator::find_spec(&config.id).is_err() {
            bail!(
                InvalidArgument,
                "There is no stream called \"{}\". Choose one of: {}.",
                config.id,
                list_stream_ids().join(", ")
            );
        }
        Ok(Self { generator: config, ..Self::default() })
    }

    /// Sets the generator setting `name` of the first concept.
    fn with_setting(mut self, name: &str, value: f64) -> Self {
        self.generator.settings.insert(name.into(), SettingValue::Number(value));
        self
    }

    /// Appends a drift to the generator's next concept.
    fn with_drift(mut self, row: u64, width: u64) -> Self {
        self.drifts.push(DriftConfig { row, width, ..DriftConfig::default() });
        self
    }

    /// Makes the last drift set `name` to `value`, instead of selecting the next concept.
    fn with_drift_setting(mut self, name: &str, value: f64) -> Self {
        if let Some(drift) = self.drifts.last_mut() {
            drift.settings.insert(name.into(), SettingValue::Number(value));
        }
        self
    }
}

/// Returns the ids of the samples, then of the generators that no sample shadows.
fn list_stream_ids() -> Vec<&'static str> {
    let mut ids: Vec<&str> = list_sample_streams().iter().map(|sample| sample.id).collect();
    for spec in AnyGenerator::SPECS {
        if !ids.contains(&spec.id) {
            ids.push(spec.id);
        }
    }
    ids
}

fn build_setup(generator_id: &str, row_count: u64) -> StreamSetup {
    let generator = ComponentConfig::new(generator_id);
    StreamSetup { generator, row_count, ..StreamSetup::default() }
}

fn build_scenario_samples() -> Vec<SampleStream> {
    vec![
        SampleStream {
            id: "subscribers",
            name: "Subscribers who leave",
            description: "Who cancels a video service? At row 30,000 the price goes up by a \
                          quarter, and the reasons change.",
            category: SampleCategory::Story,
            setup: build_setup("subscribers", 60_000).with_drift(30_000, ABRUPT),
        },
        SampleStream {
            id: "machines",
            name: "Machine failures",
            description: "About one milling job in twenty fails. Around row 40,000 a bearing \
                          wears out, and there is a new way to fail.",
            category: SampleCategory::Story,
            setup: build_setup("machines", 80_000).with_drift(40_000, 4_000),
        },
        SampleStream {
            id: "deliveries",
            name: "Late deliveries",
            description: "Which parcels come late? Cargo bikes replace the vans at row 25,000, \
                          and the vans return at row 50,000.",
            category: SampleCategory::Story,
            setup: build_setup("deliveries", 75_000)
                .with_drift(25_000, ABRUPT)
                .with_drift(50_000, ABRUPT),
        },
    ]
}

fn build_paper_samples() -> Vec<SampleStream> {
    vec![
        SampleStream {
            id: "sea",
            name: "SEA",
            description: "A slanted border, with one label in ten wrong.",
            category: SampleCategory::Paper,
            setup: build_setup("sea", PAPER_ROW_COUNT),
        },
        SampleStream {
            id: "sea_drift",
            name: "SEA with drift",
            description: "The slanted border shifts a little at row 150,000.",
            category: SampleCategory::Paper,
            setup: build_setup("sea", PAPER_ROW_COUNT).with_drift(PAPER_DRIFT_ROW, 1_000),
        },
        SampleStream {
            id: "rt",
            name: "Random tree",
            description: "Four classes, given by a random tree.",
            category: SampleCategory::Paper,
            setup: build_setup("random-tree", PAPER_ROW_COUNT),
        },
        SampleStream {
            id: "rt_drift",
            name: "Random tree with drift",
            description: "Another random tree takes over around row 150,000.",
            category: SampleCategory::Paper,
            setup: build_setup("random-tree", PAPER_ROW_COUNT)
                .with_drift(PAPER_DRIFT_ROW, 10_000)
                .with_drift_setting("tree", 5.0),
        },
        SampleStream {
            id: "stagger",
            name: "STAGGER",
            description: "One rule to find: small and red.",
            category: SampleCategory::Paper,
            setup: build_setup("stagger", PAPER_ROW_COUNT),
        },
        SampleStream {
            id: "stagger_drift",
            name: "STAGGER with drift",
            description: "At row 150,000, small and red gives way to green or a circle.",
            category: SampleCategory::Paper,
            setup: build_setup("stagger", PAPER_ROW_COUNT).with_drift(PAPER_DRIFT_ROW, 1_000),
        },
    ]
}

fn build_benchmark_samples() -> Vec<SampleStream> {
    vec![
        SampleStream {
            id: "agrawal_drift",
            name: "Agrawal with drift",
            description: "Loan applicants are grouped by age and salary. From row 100,000 the \
                          loan counts too.",
            category: SampleCategory::Classic,
            setup: build_setup("agrawal", 200_000)
                .with_setting("function", 2.0)
                .with_drift(100_000, 1_000)
                .with_drift_setting("function", 5.0),
        },
        SampleStream {
            id: "led",
            name: "LED display",
            description: "Ten digits on a faulty display. No learner can be right more than 74% \
                          of the time.",
            category: SampleCategory::Classic,
            setup: build_setup("led", 200_000),
        },
        SampleStream {
            id: "hyperplane",
            name: "Rotating hyperplane",
            description: "A flat border through ten columns, which turns a little with every row.",
            category: SampleCategory::Classic,
            setup: build_setup("hyperplane", 200_000)
                .with_setting("drifting", 5.0)
                .with_setting("speed", 0.001),
        },
        SampleStream {
            id: "rbf",
            name: "Random RBF",
            description: "Fifty overlapping clouds of points, in two classes.",
            category: SampleCategory::Classic,
            setup: build_setup("rbf", 200_000),
        },
        SampleStream {
            id: "sine_drift",
            name: "Sine with drift",
            description: "The classes on the two sides of a curve swap places at row 50,000.",
            category: SampleCategory::Classic,
            setup: build_setup("sine", 100_000).with_drift(50_000, ABRUPT),
        },
        SampleStream {
            id: "lesson",
            name: "A lesson in drift",
            description: "Around row 8,000, cargo bikes take over from vans, and parcels are late \
                          for new reasons. A tree can only grow on top of its old tests. Rules \
                          can be replaced.",
            category: SampleCategory::Classic,
            setup: build_setup("deliveries", 16_000).with_drift(8_000, 1_000),
        },
    ]
}

fn build_clustering_samples() -> Vec<SampleStream> {
    vec![SampleStream {
        id: "groups",
        name: "Changing groups",
        description: "A plant's sensors, with no label. Every 10,000 rows one of its modes \
                          appears, splits, moves, merges or ends.",
        category: SampleCategory::Groups,
        setup: build_setup("groups", 60_000)
            .with_drift(10_000, ABRUPT)
            .with_drift(20_000, ABRUPT)
            .with_drift(30_000, ABRUPT)
            .with_drift(40_000, ABRUPT)
            .with_drift(50_000, ABRUPT),
    }]
}

//! One setup over several seeds: each learner's mean metrics, with confidence intervals.

use super::run_batch::RunBatch;
use crate::error::{Result, bail};
use crate::experiment::{Experiment, Setup};
use crate::report::{LearnerReport, build_report};
use crate::runner::Runner;
use crate::statistics::MeanInterval;
use serde::Serialize;
use tsify::Tsify;

const MAX_SEEDS: u32 = 100;

/// The means of the [`LearnerReport`] fields of the same names, over the seeds.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[allow(missing_docs, reason = "the fields are those of LearnerReport")]
pub struct LearnerSeedSummary {
    pub id: String,
    pub name: String,
    pub accuracy: Option<MeanInterval>,
    pub tentative_accuracy: Option<MeanInterval>,
    pub abstain_rate: Option<MeanInterval>,
    pub kappa: Option<MeanInterval>,
    /// The paper's ζ. It is computed for each seed, so its interval is that of a paired comparison.
    pub loss_band: Option<MeanInterval>,
    #[serde(rename = "rules")]
    pub rule_count: Option<MeanInterval>,
    pub seconds: Option<MeanInterval>,
}

/// Each learner's metrics over the seeds that have finished.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct MultiSeedSummary {
    /// The number of finished seeds.
    #[serde(rename = "seeds")]
    pub seed_count: usize,
    /// In the order of [`Setup::learners`].
    pub learners: Vec<LearnerSeedSummary>,
}

/// One setup over several seeds.
pub type MultiSeedBatch = RunBatch<Vec<LearnerReport>>;

impl MultiSeedBatch {
    /// Queues the generated stream of `setup` with `seed_count` consecutive seeds, from its own.
    pub fn from_seeds(setup: &Setup, seed_count: u32) -> Result<Self> {
        let Some(stream) = &setup.stream else {
            bail!(InvalidArgument, "Only a generated stream can be repeated over seeds.");
        };
        if !(2..=MAX_SEEDS).contains(&seed_count) {
            bail!(InvalidArgument, "Repeat over 2 to {MAX_SEEDS} seeds, not {seed_count}.");
        }
        let mut batch = Self::default();
        for offset in 0..seed_count {
            let mut stream = stream.clone();
            stream.seed = stream.seed.wrapping_add(offset);
            let seed = setup.seed.wrapping_add(offset);
            let setup = Setup { stream: Some(stream), seed, ..setup.clone() };
            batch
                .queue_run(|| Runner::new(setup, None), |experiment| Ok(summarize_run(experiment)));
        }
        Ok(batch)
    }

    /// Returns the means and intervals over the seeds that have finished.
    pub fn build_summary(&self) -> MultiSeedSummary {
        let runs = self.get_results();
        let summarize_learner = |(learner_index, learner): (usize, &LearnerReport)| {
            let compute_mean = |get_metric: fn(&LearnerReport) -> Option<f64>| {
                let values = runs.iter().filter_map(|run| get_metric(&run[learner_index]));
                MeanInterval::from_values(&values.collect::<Vec<_>>())
            };
            LearnerSeedSummary {
                id: learner.id.clone(),
                name: learner.name.clone(),
                accuracy: compute_mean(|report| report.metrics.accuracy),
                tentative_accuracy: compute_mean(|report| report.metrics.tentative_accuracy),
                abstain_rate: compute_mean(|report| report.metrics.abstain_rate),
                kappa: compute_mean(|report| report.metrics.kappa),
                loss_band: compute_mean(|report| report.loss_band),
                rule_count: compute_mean(|report| Some(report.rule_count as f64)),
                seconds: compute_mean(|report| Some(report.seconds)),
            }
        };
        let learners = runs.first().into_iter().flatten().enumerate().map(summarize_learner);
        MultiSeedSummary { seed_count: runs.len(), learners: learners.collect() }
    }
}

/// Returns the learners' reports without their large fields.
fn summarize_run(experiment: &Experiment) -> Vec<LearnerReport> {
    let strip_details = |learner| LearnerReport {
        curve: Vec::new(),
        periodic_tests: Vec::new(),
        alarms: Vec::new(),
        final_rules: None,
        ..learner
    };
    build_report(experiment).learners.into_iter().map(strip_details).collect()
}

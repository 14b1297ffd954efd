//! The summary of a run over several seeds.

use super::table::format_table;
use crate::batch::MultiSeedSummary;
use crate::formatting::{format_mean_interval, format_mean_percent, format_plural};

/// Formats `summary` as a table with one row per learner.
pub fn format_multi_seed_summary(summary: &MultiSeedSummary) -> String {
    let header = ["Learner", "Accuracy %", "Answers right %", "Abstains %", "Loss band", "Rules"];
    let rows = summary.learners.iter().map(|learner| {
        [
            learner.name.clone(),
            format_mean_percent(learner.accuracy),
            format_mean_percent(learner.tentative_accuracy),
            format_mean_percent(learner.abstain_rate),
            format_mean_percent(learner.loss_band),
            format_mean_interval(learner.rule_count),
        ]
    });
    format!(
        "Means over {}, with 95% intervals:\n{}",
        format_plural(summary.seed_count as u64, "seed"),
        format_table(header, rows)
    )
}

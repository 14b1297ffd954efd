//! Result data, built by functions over an experiment. Nothing here changes one.

mod classification;
mod cluster_description;
mod cluster_headline;
mod cluster_scatter;
mod clustering;
mod estimate;
mod headline;
mod history;
mod order_check;
mod rule_detail;
mod rule_metrics;
mod rule_view;
mod tree_outline;

pub use classification::{LearnerReport, Report, build_report};
pub use cluster_headline::{ClusterHeadlineItem, build_cluster_headline};
pub use cluster_scatter::{Scatter, ScatterSeries, build_scatter};
pub use clustering::{
    ClusterReport, ClusterView, TransitionView, build_cluster_overview, build_cluster_report,
};
pub use headline::{Headline, build_headline};
pub use history::{
    LifetimeView, ResourceUsage, RuleDiff, WindowConfusion, build_past_confusion,
    build_past_rule_view, build_resource_usage, build_rule_diff, list_rule_lifetimes,
};
pub use rule_detail::{RuleDetail, RulePoint, build_rule_detail};
pub use rule_metrics::RuleMetrics;
pub use rule_view::{RuleSetView, RuleView, build_rule_view};
pub use tree_outline::{TreeOutline, build_tree_outline};

#[cfg(test)]
mod tests;

//! The headline of a clustering run. It is composed here once, and the page and the command only
//! display it.

use super::clustering::ClusterReport;
use crate::experiment::ClusterScope;
use crate::formatting::{format_count, format_optional_percent, format_plural};
use crate::preprocessing::Order;
use serde::Serialize;
use tsify::Tsify;

/// What a [`ClusterHeadlineItem`] measures, so that a shell can link it to its definition.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum ClusterHeadlineKind {
    /// The number of clusters.
    ClusterCount,
    /// The mean silhouette.
    Silhouette,
    /// The adjusted Rand index against the label.
    RandIndex,
    /// The fraction of rows in no cluster.
    OutlierFraction,
    /// The number of transitions.
    TransitionCount,
}

/// One figure of the headline, as text.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ClusterHeadlineItem {
    /// What it measures.
    pub kind: ClusterHeadlineKind,
    /// Its name.
    pub label: &'static str,
    /// The figure.
    pub value: String,
    /// A phrase that qualifies the figure, without a final period.
    pub detail: String,
}

/// Returns the figures of `report` in display order, or none if it has no clusters yet.
pub fn build_cluster_headline(report: &ClusterReport) -> Vec<ClusterHeadlineItem> {
    if report.clusters.is_empty() {
        return Vec::new();
    }
    let validity = &report.validity;
    let silhouette = validity.silhouette.map(|silhouette| ClusterHeadlineItem {
        kind: ClusterHeadlineKind::Silhouette,
        label: "Separation",
        value: format!("{silhouette:.2}"),
        detail: "0 is none, and 1 is perfect".into(),
    });
    let rand_index = validity.rand_index.zip(report.target.as_ref()).map(|(index, target)| {
        ClusterHeadlineItem {
            kind: ClusterHeadlineKind::RandIndex,
            label: "Agreement",
            value: format!("{index:.2}"),
            detail: format!("With “{target}”, which does not shape the groups"),
        }
    });
    let transitions = (report.order == Order::Time).then(|| ClusterHeadlineItem {
        kind: ClusterHeadlineKind::TransitionCount,
        label: "Changes",
        value: format_count(report.transitions.len() as u64),
        detail: (report.transitions.last()).map_or("None so far".into(), |view| view.text.clone()),
    });
    let (count, outliers) = (build_count_item(report), build_outlier_item(report));
    [Some(count), silhouette, rand_index, Some(outliers), transitions]
        .into_iter()
        .flatten()
        .collect()
}

fn build_count_item(report: &ClusterReport) -> ClusterHeadlineItem {
    let all_rows = format_plural(report.row_count, "row");
    let window_size = format_count(report.window_size as u64);
    let detail = match report.scope {
        ClusterScope::AllRows if report.window_size as u64 == report.row_count => {
            format!("In all {all_rows}")
        }
        ClusterScope::AllRows => format!("In a sample of {window_size} of {all_rows}"),
        ClusterScope::CurrentConcept => format!(
            "Found in the latest {window_size} rows, they hold {} of all {all_rows}",
            format_optional_percent(report.validity.outlier_fraction.map(|x| 1.0 - x))
        ),
        ClusterScope::LatestRows => format!("In the latest {window_size} of {all_rows}"),
    };
    let value = format_count(report.clusters.len() as u64);
    ClusterHeadlineItem { kind: ClusterHeadlineKind::ClusterCount, label: "Groups", value, detail }
}

fn build_outlier_item(report: &ClusterReport) -> ClusterHeadlineItem {
    let (fraction, detail) = match report.outlier_count {
        None => {
            (report.validity.outlier_fraction, "Of the latest rows are far from them all".into())
        }
        Some(count) => {
            let is_exact = report.measured_row_count as u64 == report.row_count;
            let prefix = if is_exact { "" } else { "About " };
            let detail = match report.scope {
                _ if count == 0 => "No outliers".into(),
                ClusterScope::AllRows => {
                    format!("{prefix}{}, far from every group", format_plural(count, "outlier"))
                }
                _ => format!(
                    "{prefix}{}, outliers or of earlier groups",
                    format_plural(count, "row")
                ),
            };
            (Some(count as f64 / report.row_count as f64), detail)
        }
    };
    ClusterHeadlineItem {
        kind: ClusterHeadlineKind::OutlierFraction,
        label: "In no group",
        value: format_optional_percent(fraction),
        detail,
    }
}

//! Some rows in two numeric features, by cluster.

use crate::clustering::ClusterId;
use crate::data::FeatureKind;
use crate::experiment::{ClusterScope, ClusteringExperiment, ClusteringResult};

const MAX_POINTS: usize = 1000;

/// The newest rows, or a sample of all rows, in two numeric features.
#[derive(Debug, Clone)]
pub struct Scatter {
    /// Whether the rows are a sample of all rows.
    pub is_sample: bool,
    /// The names of all numeric features, any of which can be an axis.
    pub feature_names: Vec<String>,
    /// The names of the two plotted features.
    pub axes: [String; 2],
    /// The rows of each cluster, and then the outliers.
    pub series: Vec<ScatterSeries>,
}

/// The rows of one cluster that have both values.
#[derive(Debug, Clone)]
pub struct ScatterSeries {
    /// `None` for the outliers.
    pub cluster_id: Option<ClusterId>,
    /// The values of the two features.
    pub points: Vec<(f64, f64)>,
}

/// Returns the scatter of the features `axis_names`. An axis without a valid name gets a feature
/// that separates the clusters well. Returns `None` without two numeric features.
pub fn build_scatter(
    experiment: &ClusteringExperiment,
    axis_names: [Option<&str>; 2],
) -> Option<Scatter> {
    let features = &experiment.context.schema.features;
    let result = experiment.get_result();
    let is_sample = result.scope == ClusterScope::AllRows;
    let rows =
        if is_sample { result.clusters.get_rows() } else { experiment.clusterer.get_window_rows() };
    let rows = rows.take_last(MAX_POINTS);
    let has_numbers = |&index: &usize| {
        features[index].kind == FeatureKind::Numeric
            && rows.get_column(index).iter().any(|value| !value.is_nan())
    };
    let numeric_indices: Vec<usize> = (0..features.len()).filter(has_numbers).collect();
    let requested = axis_names.map(|name| {
        numeric_indices.iter().copied().find(|&index| Some(features[index].name.as_str()) == name)
    });
    let mut defaults = rank_default_axes(experiment, &result, has_numbers)
        .into_iter()
        .filter(|&index| !requested.contains(&Some(index)));
    let [x, y] = requested.map(|index| index.or_else(|| defaults.next()));
    let (x, y) = (x?, y?);

    let cluster_ids = result.clusters.assign_rows(rows);
    let build_series = |cluster_id| {
        let points = ((0..rows.len()).filter(|&row| cluster_ids[row] == cluster_id))
            .map(|row| (rows.get_column(x)[row], rows.get_column(y)[row]))
            .filter(|(x, y)| !x.is_nan() && !y.is_nan());
        ScatterSeries { cluster_id, points: points.collect() }
    };
    let series_ids = result.clusters.get_clusters().iter().map(|cluster| Some(cluster.id));
    Some(Scatter {
        is_sample,
        feature_names: numeric_indices.iter().map(|&index| features[index].name.clone()).collect(),
        axes: [x, y].map(|index| features[index].name.clone()),
        series: series_ids.chain([None]).map(build_series).collect(),
    })
}

/// Returns the eligible features, in the order in which they become default axes.
fn rank_default_axes(
    experiment: &ClusteringExperiment,
    result: &ClusteringResult,
    is_eligible: impl Fn(&usize) -> bool,
) -> Vec<usize> {
    // The ranking of the first clusters is kept, so that the axes do not change during the run.
    let mut ranking = (experiment.evaluation.initial_feature_ranking.clone())
        .filter(|_| result.scope != ClusterScope::AllRows)
        .unwrap_or_else(|| {
            result
                .clusters
                .rank_features_by_separation(&experiment.context.schema.get_feature_kinds())
        });
    if experiment.context.setup.stream.is_some() {
        // A generator's clusters are separated, and drift, in its first features.
        ranking.sort_unstable();
    }
    ranking.retain(is_eligible);
    if let Some(first_two) = ranking.get_mut(..2) {
        first_two.sort_unstable();
    }
    ranking
}

//! Summaries of clusters in the original units of the features, which remain comparable when the
//! feature space is refitted.

use super::moments::{CentralMoments, SQUARED_Z_THRESHOLD};
use crate::data::{FeatureKind, Rows};
use serde::{Deserialize, Serialize};

/// The number of newest rows in [`ClusterProfile::recent_fraction`].
const RECENT_WINDOW_ROWS: usize = 1000;

/// The effect size of a substantial difference, in standard deviations.
const SUBSTANTIAL_EFFECT_SIZE: f64 = 0.25;

/// Similar profiles differ by less than this in the square roots of their recent fractions. The
/// square root makes the sampling error nearly independent of the fraction.
const MAX_SIMILAR_ROOT_FRACTION_DIFFERENCE: f64 = 0.035;

/// The centers of similar profiles are less than this many standard deviations apart.
const MAX_SIMILAR_DISTANCE: f64 = 0.4;

/// The outlier fraction must increase by more than this, because new rows are outliers slightly
/// more often than the fitted rows.
const MIN_OUTLIER_FRACTION_INCREASE: f64 = 0.02;

/// The baseline inlier fraction is capped at this, because the arcsine transformation overstates
/// differences from a fraction of 1.
const MAX_BASELINE_INLIER_FRACTION: f64 = 0.998;

/// The square of the minimum effect size (Cohen's h) for a difference between fractions.
const MIN_SQUARED_FRACTION_EFFECT_SIZE: f64 = 0.01;

/// A feature whose within-cluster variance is at most this fraction of its total variance is ranked
/// last, because a scatter plot of it shows each cluster as a line.
const MIN_WITHIN_VARIANCE_FRACTION: f64 = 1e-4;

/// The size of one cluster, and its moments on each feature.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClusterProfile {
    /// The cluster's fraction of all rows.
    pub fraction: f64,
    /// Its fraction of the newest rows, which is noisier but responds to a change sooner.
    pub recent_fraction: f64,
    /// The moments of each feature. Those of a nominal feature are empty.
    pub feature_moments: Vec<CentralMoments>,
}

impl ClusterProfile {
    /// Computes the profile of the cluster at `row_indices` of `rows`.
    pub fn from_rows(feature_kinds: &[FeatureKind], rows: Rows, row_indices: &[usize]) -> Self {
        let compute_moments = |(feature, kind): (usize, &FeatureKind)| match kind {
            FeatureKind::Numeric => {
                CentralMoments::from_column(rows.get_column(feature), row_indices)
            }
            FeatureKind::Nominal => CentralMoments::default(),
        };
        let recent_count =
            row_indices.iter().filter(|&&row| row + RECENT_WINDOW_ROWS >= rows.len()).count();
        Self {
            fraction: row_indices.len() as f64 / rows.len() as f64,
            recent_fraction: recent_count as f64 / rows.len().min(RECENT_WINDOW_ROWS) as f64,
            feature_moments: feature_kinds.iter().enumerate().map(compute_moments).collect(),
        }
    }

    /// Returns the profile of the union of two disjoint clusters.
    pub fn merge_with(&self, other: &Self) -> Self {
        let fraction = self.fraction + other.fraction;
        let feature_moments = self
            .zip_moments(other)
            .map(|(left, right)| left.merge_with(right, other.fraction / fraction))
            .collect();
        let recent_fraction = self.recent_fraction + other.recent_fraction;
        Self { fraction, recent_fraction, feature_moments }
    }

    /// Returns the variance of `feature`, or 0 for the default profile.
    pub fn get_variance(&self, feature: usize) -> f64 {
        self.feature_moments.get(feature).map_or(0.0, |moments| moments.variance)
    }

    /// Returns every feature index, in ascending order of the variance within `clusters` over the
    /// variance of `self`, which is their union.
    pub fn rank_features_by_separation<'a>(
        &self,
        clusters: impl Iterator<Item = &'a Self> + Clone,
        feature_count: usize,
    ) -> Vec<usize> {
        let compute_variance_ratio = |feature: usize| {
            let within: f64 = clusters
                .clone()
                .map(|profile| profile.fraction * profile.get_variance(feature))
                .sum();
            let total = self.get_variance(feature);
            if within > MIN_WITHIN_VARIANCE_FRACTION * total { within / total } else { f64::MAX }
        };
        let mut features: Vec<usize> = (0..feature_count).collect();
        features.sort_by(|&left, &right| {
            compute_variance_ratio(left).total_cmp(&compute_variance_ratio(right))
        });
        features
    }

    /// Returns whether any mean or variance differs significantly, by [`SUBSTANTIAL_EFFECT_SIZE`].
    pub fn differs_substantially_from(&self, other: &Self) -> bool {
        self.zip_moments(other)
            .any(|(left, right)| left.differs_from(right, SUBSTANTIAL_EFFECT_SIZE))
    }

    /// Returns whether any mean or variance differs significantly, by any amount.
    pub fn differs_significantly_from(&self, other: &Self) -> bool {
        self.zip_moments(other).any(|(left, right)| left.differs_from(right, 0.0))
    }

    /// Returns whether two profiles of one cluster, a few hundred rows apart, show it as stable.
    pub fn is_similar_to(&self, other: &Self) -> bool {
        let root_difference = (self.recent_fraction.sqrt() - other.recent_fraction.sqrt()).abs();
        root_difference < MAX_SIMILAR_ROOT_FRACTION_DIFFERENCE
            && self.compute_distance(other) < MAX_SIMILAR_DISTANCE
    }

    /// Returns whether there are no moments to compare, as when all features are nominal.
    pub fn has_no_numeric_values(&self) -> bool {
        self.feature_moments.iter().all(|moments| moments.value_count == 0.0)
    }

    /// Returns the distance between the centers in standard deviations, less sampling error.
    pub fn compute_distance(&self, other: &Self) -> f64 {
        let terms =
            self.zip_moments(other).map(|(left, right)| left.compute_squared_distance(right));
        terms.sum::<f64>().sqrt()
    }

    fn zip_moments<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a CentralMoments, &'a CentralMoments)> {
        self.feature_moments.iter().zip(&other.feature_moments)
    }
}

/// The profile of each cluster in a range of consecutive rows.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindowProfile {
    row_count: usize,
    pub cluster_profiles: Vec<ClusterProfile>,
}

impl WindowProfile {
    /// Computes the profile of `rows`. `cluster_rows` has the row indices of each cluster.
    pub fn from_rows(
        feature_kinds: &[FeatureKind],
        rows: Rows,
        cluster_rows: &[Vec<usize>],
    ) -> Self {
        let cluster_profiles = cluster_rows
            .iter()
            .map(|row_indices| ClusterProfile::from_rows(feature_kinds, rows, row_indices))
            .collect();
        Self { row_count: rows.len(), cluster_profiles }
    }

    /// Returns whether `later` has more outliers, or differs in a cluster's fraction or moments.
    pub fn differs_from(&self, later: &Self) -> bool {
        let fractions_differ = |fraction: f64, later_fraction: f64| {
            // After the arcsine transformation, the standard error depends on the row counts only.
            let effect_size =
                2.0 * (libm::asin(fraction.sqrt()) - libm::asin(later_fraction.sqrt()));
            let variance = 1.0 / self.row_count as f64 + 1.0 / later.row_count as f64;
            effect_size * effect_size
                > (SQUARED_Z_THRESHOLD * variance).max(MIN_SQUARED_FRACTION_EFFECT_SIZE)
        };
        let [inlier_fraction, later_inlier_fraction] = [self, later].map(Self::sum_fractions);
        let has_more_outliers = later_inlier_fraction
            < inlier_fraction - MIN_OUTLIER_FRACTION_INCREASE
            && fractions_differ(
                inlier_fraction.min(MAX_BASELINE_INLIER_FRACTION),
                later_inlier_fraction,
            );
        let mut profile_pairs = self.cluster_profiles.iter().zip(&later.cluster_profiles);
        has_more_outliers
            || profile_pairs.any(|(profile, later_profile)| {
                fractions_differ(profile.fraction, later_profile.fraction)
                    || profile.differs_substantially_from(later_profile)
            })
    }

    fn sum_fractions(&self) -> f64 {
        self.cluster_profiles.iter().map(|profile| profile.fraction).sum()
    }
}

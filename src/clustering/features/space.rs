//! The selected features, each with its transformation.

use super::axis::FeatureAxis;
use super::points::{MAX_NUMERIC_AXES, ScaledPoints};
use super::selection::{CandidateFeature, compute_relevance_scores};
use crate::data::{FeatureKind, Rows, SeededRng};
use serde::{Deserialize, Serialize};

/// The maximum number of nominal axes, which bounds the time to score a row.
const MAX_NOMINAL_AXES: usize = 24;

/// The space in which the micro-clusters are fitted.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeatureSpace {
    /// The index and axis of each selected feature, in descending order of relevance.
    axes: Vec<(usize, FeatureAxis)>,
}

impl FeatureSpace {
    /// Fits a new space to `rows`, and returns it with the transformed rows, jitter included.
    /// The features of `self` need less evidence to be selected again.
    pub fn fit_transform(
        &self,
        feature_kinds: &[FeatureKind],
        rows: Rows,
        rng: &mut SeededRng,
    ) -> (Self, ScaledPoints) {
        let (mut axes, mut candidates) = (Vec::new(), Vec::new());
        for (feature, &kind) in feature_kinds.iter().enumerate() {
            let column = rows.get_column(feature);
            let Some(axis) = FeatureAxis::fit(kind, column, rng) else { continue };
            let was_selected = self.iter_feature_indices().any(|selected| selected == feature);
            candidates.push(match &axis {
                FeatureAxis::Numeric(scaler) => {
                    let mut values = scaler.scale_column(column);
                    scaler.add_jitter(&mut values, rng);
                    CandidateFeature::from_numeric(values, scaler.quartiles, was_selected)
                }
                FeatureAxis::Nominal(encoder) => {
                    CandidateFeature::from_nominal(encoder.encode_column(column), was_selected)
                }
            });
            axes.push((feature, axis));
        }
        let scores = compute_relevance_scores(&candidates, rng);
        let mut ranked: Vec<_> = scores.into_iter().zip(axes.into_iter().zip(candidates)).collect();
        ranked.retain(|(score, _)| *score > 0.0);
        ranked.sort_by(|(left, _), (right, _)| right.total_cmp(left));

        let mut space = Self::default();
        let (mut numeric_axes, mut nominal_axes) = (Vec::new(), Vec::new());
        for (_, ((feature, axis), candidate)) in ranked {
            match axis {
                FeatureAxis::Numeric(_) if numeric_axes.len() < MAX_NUMERIC_AXES => {
                    numeric_axes.push(candidate.numeric_values);
                }
                FeatureAxis::Nominal(_) if nominal_axes.len() < MAX_NOMINAL_AXES => {
                    nominal_axes.push(candidate.levels);
                }
                _ => continue,
            }
            space.axes.push((feature, axis));
        }
        (space, ScaledPoints::new(numeric_axes, nominal_axes, rows.len()))
    }

    /// Transforms `rows` into this space, without jitter.
    pub fn transform_rows(&self, rows: Rows) -> ScaledPoints {
        let (mut numeric_axes, mut nominal_axes) = (Vec::new(), Vec::new());
        for (feature, axis) in &self.axes {
            let column = rows.get_column(*feature);
            match axis {
                FeatureAxis::Numeric(scaler) => numeric_axes.push(scaler.scale_column(column)),
                FeatureAxis::Nominal(encoder) => nominal_axes.push(encoder.encode_column(column)),
            }
        }
        ScaledPoints::new(numeric_axes, nominal_axes, rows.len())
    }

    /// Iterates over the selected features, in descending order of relevance.
    pub fn iter_feature_indices(&self) -> impl Iterator<Item = usize> {
        self.axes.iter().map(|(feature, _)| *feature)
    }
}

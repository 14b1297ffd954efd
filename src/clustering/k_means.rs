//! Partitions rows into a given number of clusters, with k-means++ and Lloyd's algorithm.
//!
//! A nominal feature counts as a one-hot vector, so its centroid is the fraction at each level.

use super::features::{FeatureAxis, LEVEL_COUNT, LevelTable, get_level_index};
use super::validity::compute_silhouette;
use crate::data::{FeatureKind, Rows, SeededRng};
use rand::RngExt;

/// The number of initializations. The one with the lowest sum of squared distances is kept.
const RESTART_COUNT: usize = 8;
const MAX_ITERATIONS: usize = 30;

/// Scaled values, most of which lie in `[-2, 2]`, are clamped to this magnitude, so that a few
/// extreme rows do not take a centroid.
const MAX_SCALED_VALUE: f32 = 3.0;

/// The weight of a one-hot vector. It gives a balanced binary feature a variance of 0.75, which is
/// that of a scaled Gaussian.
const NOMINAL_WEIGHT: f32 = 1.5;

/// Every feature that is not constant, with its transformation.
#[derive(Clone)]
pub struct EuclideanSpace {
    axes: Vec<(usize, FeatureAxis)>,
}

impl EuclideanSpace {
    pub fn fit(feature_kinds: &[FeatureKind], rows: Rows) -> Self {
        let axes = feature_kinds.iter().enumerate().filter_map(|(feature, &kind)| {
            Some((feature, FeatureAxis::from_sample(kind, rows.get_column(feature).to_vec())?))
        });
        Self { axes: axes.collect() }
    }

    /// Transforms `rows`. A missing number becomes the median.
    pub fn transform_rows(&self, rows: Rows) -> EuclideanPoints {
        let (mut numeric_axes, mut nominal_axes) = (Vec::new(), Vec::new());
        for (feature, axis) in &self.axes {
            let column = rows.get_column(*feature);
            match axis {
                FeatureAxis::Numeric(scaler) => {
                    let median = Some(scaler.quartiles[1]).filter(|value| value.is_finite());
                    let mut values = scaler.scale_column(column);
                    for value in &mut values {
                        let imputed = if value.is_nan() { median.unwrap_or(0.0) } else { *value };
                        *value = imputed.clamp(-MAX_SCALED_VALUE, MAX_SCALED_VALUE);
                    }
                    numeric_axes.push(values);
                }
                FeatureAxis::Nominal(encoder) => nominal_axes.push(encoder.encode_column(column)),
            }
        }
        EuclideanPoints { numeric_axes, nominal_axes, row_count: rows.len() }
    }

    pub fn iter_feature_indices(&self) -> impl Iterator<Item = usize> {
        self.axes.iter().map(|(feature, _)| *feature)
    }
}

/// The mean of some points.
#[derive(Clone)]
pub struct Centroid {
    means: Vec<f32>,
    /// For each nominal axis, the term that each level adds to a row's squared distance.
    level_costs: Vec<LevelTable>,
}

/// A row's nearest centroid.
#[derive(Clone, Copy)]
pub struct NearestCentroid {
    pub index: usize,
    squared_distance: f32,
    /// The squared distance to the second nearest, or infinity if there is none.
    neighbor_squared_distance: f32,
}

impl NearestCentroid {
    /// Returns the simplified silhouette, which needs two centroids.
    pub fn compute_silhouette(self) -> Option<f32> {
        (self.neighbor_squared_distance.is_finite())
            .then(|| compute_silhouette(self.squared_distance, self.neighbor_squared_distance))
    }
}

/// Transformed rows, stored by axis.
pub struct EuclideanPoints {
    numeric_axes: Vec<Vec<f32>>,
    nominal_axes: Vec<Vec<u8>>,
    row_count: usize,
}

impl EuclideanPoints {
    /// Returns `count` centroids, each of which is the nearest to some point. If there are fewer
    /// distinct points, it returns one centroid for each. There must be at least one point.
    pub fn fit_centroids(&self, count: usize, rng: &mut SeededRng) -> Vec<Centroid> {
        let fits = (0..RESTART_COUNT).map(|_| self.refine_centroids(self.sample_seeds(count, rng)));
        let best = fits.min_by(|(_, left), (_, right)| left.total_cmp(right));
        best.map_or_default(|(centroids, _)| centroids)
    }

    pub fn find_nearest_centroids(&self, centroids: &[Centroid]) -> Vec<NearestCentroid> {
        let initial = NearestCentroid {
            index: 0,
            squared_distance: f32::INFINITY,
            neighbor_squared_distance: f32::INFINITY,
        };
        let mut results = vec![initial; self.row_count];
        for (index, centroid) in centroids.iter().enumerate() {
            for (nearest, distance) in results.iter_mut().zip(self.compute_distances(centroid)) {
                nearest.neighbor_squared_distance =
                    nearest.neighbor_squared_distance.min(distance.max(nearest.squared_distance));
                if distance < nearest.squared_distance {
                    (nearest.index, nearest.squared_distance) = (index, distance);
                }
            }
        }
        results
    }

    /// Returns the row indices for which each of `centroids` is the nearest, and the sum of the
    /// squared distances.
    pub fn group_rows(&self, centroids: &[Centroid]) -> (Vec<Vec<usize>>, f64) {
        let mut groups = vec![Vec::new(); centroids.len()];
        let mut cost = 0.0;
        for (row, nearest) in self.find_nearest_centroids(centroids).into_iter().enumerate() {
            groups[nearest.index].push(row);
            cost += f64::from(nearest.squared_distance);
        }
        (groups, cost)
    }

    /// Returns the mean simplified silhouette of two or more `groups` of row indices.
    pub fn compute_mean_silhouette(&self, groups: &[Vec<usize>]) -> f64 {
        let distances: Vec<Vec<f32>> = groups
            .iter()
            .map(|rows| self.compute_distances(&self.compute_centroid(rows)))
            .collect();
        let mut sum = 0.0;
        for (index, rows) in groups.iter().enumerate() {
            for &row in rows {
                let others = (0..groups.len()).filter(|&other| other != index);
                let neighbor = others.map(|other| distances[other][row]).fold(f32::MAX, f32::min);
                sum += f64::from(compute_silhouette(distances[index][row], neighbor));
            }
        }
        sum / groups.iter().map(Vec::len).sum::<usize>().max(1) as f64
    }

    /// Draws up to `count` distinct points, each with a probability proportional to its squared
    /// distance from the earlier ones.
    fn sample_seeds(&self, count: usize, rng: &mut SeededRng) -> Vec<Centroid> {
        let first_row = rng.random_range(0..self.row_count as u32) as usize;
        let mut seeds = vec![self.compute_centroid(&[first_row])];
        let mut weights = vec![f32::INFINITY; self.row_count];
        while seeds.len() < count {
            let distances = self.compute_distances(&seeds[seeds.len() - 1]);
            weights.iter_mut().zip(distances).for_each(|(weight, x)| *weight = weight.min(x));
            let threshold =
                rng.random::<f64>() * weights.iter().map(|&x| f64::from(x)).sum::<f64>();
            let mut sum = 0.0;
            let row = weights.iter().position(|&weight| {
                sum += f64::from(weight);
                sum > threshold
            });
            let Some(row) = row else { break };
            seeds.push(self.compute_centroid(&[row]));
        }
        seeds
    }

    /// Runs Lloyd's algorithm, and returns the centroids with their sum of squared distances. It
    /// stops before an iteration that would leave a centroid without rows.
    fn refine_centroids(&self, mut centroids: Vec<Centroid>) -> (Vec<Centroid>, f64) {
        let (mut groups, mut cost) = self.group_rows(&centroids);
        for _ in 0..MAX_ITERATIONS {
            let updated: Vec<_> = groups.iter().map(|rows| self.compute_centroid(rows)).collect();
            let (updated_groups, updated_cost) = self.group_rows(&updated);
            if updated_cost >= cost || updated_groups.iter().any(Vec::is_empty) {
                break;
            }
            (centroids, groups, cost) = (updated, updated_groups, updated_cost);
        }
        (centroids, cost)
    }

    fn compute_centroid(&self, rows: &[usize]) -> Centroid {
        let row_count = rows.len().max(1) as f32;
        let compute_mean = |axis: &Vec<f32>| rows.iter().map(|&x| axis[x]).sum::<f32>() / row_count;
        let compute_costs = |axis: &Vec<u8>| {
            let mut counts = [0.0; LEVEL_COUNT];
            rows.iter().for_each(|&row| counts[get_level_index(axis[row])] += 1.0);
            let fractions = counts.map(|count: f32| count / row_count);
            let squared_norm: f32 = fractions.iter().map(|fraction| fraction * fraction).sum();
            fractions.map(|fraction| NOMINAL_WEIGHT * (1.0 - 2.0 * fraction + squared_norm))
        };
        Centroid {
            means: self.numeric_axes.iter().map(compute_mean).collect(),
            level_costs: self.nominal_axes.iter().map(compute_costs).collect(),
        }
    }

    /// Returns the squared distance of each point to `centroid`.
    fn compute_distances(&self, centroid: &Centroid) -> Vec<f32> {
        let mut distances = vec![0.0; self.row_count];
        for (values, mean) in self.numeric_axes.iter().zip(&centroid.means) {
            for (distance, value) in distances.iter_mut().zip(values) {
                *distance += (value - mean) * (value - mean);
            }
        }
        for (levels, costs) in self.nominal_axes.iter().zip(&centroid.level_costs) {
            for (distance, &level) in distances.iter_mut().zip(levels) {
                *distance += costs[get_level_index(level)];
            }
        }
        distances
    }
}

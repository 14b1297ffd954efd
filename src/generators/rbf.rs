//! The random radial basis function generator (Bifet, Holmes, Pfahringer, Kirkby and Gavaldà,
//! 2009).

use super::Generator;
use super::common_settings::CONCEPT_SEED_RANGE;
use super::sampling::{
    create_concept_rng, sample_index, sample_standard_normal, sample_uniform, sample_unit_interval,
};
use super::schema_builders::{build_labeled_schema, build_numbered_target, build_numeric_features};
use crate::data::{Class, Schema, SeededRng};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};

const LAYOUT_SEED: SettingSpec =
    SettingSpec::new_integer("layout", 1, CONCEPT_SEED_RANGE, "Picks the centroids.");
const FEATURE_COUNT: SettingSpec =
    SettingSpec::new_integer("columns", 10, [1, 1000], "The number of columns.");
const CLASS_COUNT: SettingSpec =
    SettingSpec::new_integer("classes", 2, [2, 256], "The number of classes.");
const CENTROID_COUNT: SettingSpec =
    SettingSpec::new_integer("centroids", 50, [1, 256], "The number of centroids.");
const DRIFT_SPEED: SettingSpec =
    SettingSpec::new_float("speed", 0.0, [0.0, 1.0], "How far each centroid moves with every row.");

#[derive(Clone)]
struct RbfCentroid {
    initial_position: Vec<f64>,
    /// The unit vector along which the centroid drifts.
    direction: Vec<f64>,
    /// The scale of a row's distance from the centroid.
    standard_deviation: f64,
    class: Class,
}

impl RbfCentroid {
    fn sample_parameters(rng: &mut SeededRng, feature_count: usize, class_count: usize) -> Self {
        let initial_position = (0..feature_count).map(|_| sample_unit_interval(rng)).collect();
        let mut direction = vec![0.0; feature_count];
        sample_unit_vector(rng, &mut direction);
        let standard_deviation = sample_unit_interval(rng);
        let class = sample_index(rng, class_count) as Class;
        Self { initial_position, direction, standard_deviation, class }
    }
}

#[derive(Clone)]
pub struct RandomRbfGenerator {
    centroids: Vec<RbfCentroid>,
    /// The prefix sums of the sampling weights of `centroids`, for a binary search.
    cumulative_weights: Vec<f64>,
    feature_count: usize,
    class_count: usize,
    /// The distance that each centroid moves per row.
    drift_speed: f64,
    /// The total distance that each centroid has moved.
    drift_distance: f64,
}

impl RandomRbfGenerator {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "rbf",
        role: ComponentRole::Standard,
        name: "Random RBF",
        summary: "Clouds of points around random centroids, each of one class, which can move.",
        settings: &[LAYOUT_SEED, FEATURE_COUNT, CLASS_COUNT, CENTROID_COUNT, DRIFT_SPEED],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        let rng = &mut create_concept_rng(settings.get_integer(&LAYOUT_SEED));
        let feature_count = settings.get_integer(&FEATURE_COUNT);
        let class_count = settings.get_integer(&CLASS_COUNT);
        let mut centroids = Vec::new();
        let mut cumulative_weights = Vec::new();
        let mut total_weight = 0.0;
        for _ in 0..settings.get_integer(&CENTROID_COUNT) {
            centroids.push(RbfCentroid::sample_parameters(rng, feature_count, class_count));
            total_weight += sample_unit_interval(rng);
            cumulative_weights.push(total_weight);
        }
        Self {
            centroids,
            cumulative_weights,
            feature_count,
            class_count,
            drift_speed: settings.get_float(&DRIFT_SPEED),
            drift_distance: 0.0,
        }
    }

    fn sample_centroid(&self, rng: &mut SeededRng) -> &RbfCentroid {
        let last_index = self.cumulative_weights.len() - 1;
        let threshold = sample_unit_interval(rng) * self.cumulative_weights[last_index];
        let index = self.cumulative_weights[..last_index].partition_point(|&sum| sum <= threshold);
        &self.centroids[index]
    }
}

impl Generator for RandomRbfGenerator {
    fn build_schema(&self) -> Schema {
        let features = build_numeric_features("x", self.feature_count);
        build_labeled_schema(features, build_numbered_target(self.class_count))
    }

    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class {
        let centroid = self.sample_centroid(rng);
        // `row` first holds the direction of its offset from the centroid, to avoid an allocation.
        sample_unit_vector(rng, row);
        let offset_length = sample_standard_normal(rng) * centroid.standard_deviation;
        let trajectory = centroid.initial_position.iter().zip(&centroid.direction);
        for (value, (start, direction)) in row.iter_mut().zip(trajectory) {
            let center = reflect_into_unit_interval(start + direction * self.drift_distance);
            *value = center + *value * offset_length;
        }
        centroid.class
    }

    fn advance_concept(&mut self, _rng: &mut SeededRng) {
        self.drift_distance += self.drift_speed;
    }
}

/// Fills `vector` with a uniform sample from the cube `[-1, 1)`, scaled to length 1.
fn sample_unit_vector(rng: &mut SeededRng, vector: &mut [f64]) {
    vector.fill_with(|| sample_uniform(rng, [-1.0, 1.0]));
    let squared_length: f64 = vector.iter().map(|value| value * value).sum();
    let length = squared_length.sqrt().max(f64::MIN_POSITIVE);
    for value in vector {
        *value /= length;
    }
}

/// Reflects `coordinate` at the boundaries 0 and 1 until it lies between them.
fn reflect_into_unit_interval(coordinate: f64) -> f64 {
    if (0.0..=1.0).contains(&coordinate) {
        return coordinate;
    }
    // Repeated reflection is a triangle wave: the distance to the nearest even integer.
    (coordinate - 2.0 * (coordinate / 2.0).round()).abs()
}

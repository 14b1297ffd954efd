//! The rotating hyperplane generator (Hulten, Spencer and Domingos, 2001).

use super::Generator;
use super::common_settings::{CONCEPT_SEED_RANGE, build_noise_setting};
use super::sampling::{create_concept_rng, sample_bernoulli, sample_unit_interval};
use super::schema_builders::{build_labeled_schema, build_numeric_features};
use crate::data::{Class, Schema, SeededRng, Target};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};

const PLANE_SEED: SettingSpec =
    SettingSpec::new_integer("plane", 1, CONCEPT_SEED_RANGE, "Picks the first weights.");
const FEATURE_COUNT: SettingSpec =
    SettingSpec::new_integer("columns", 10, [2, 1000], "The number of columns.");
const DRIFTING_FEATURE_COUNT: SettingSpec =
    SettingSpec::new_integer("drifting", 2, [0, 1000], "How many of the weights move.");
const DRIFT_SPEED: SettingSpec = SettingSpec::new_float(
    "speed",
    0.0,
    [0.0, 1.0],
    "How far each moving weight goes with every row.",
);
const REVERSAL_PROBABILITY: SettingSpec = SettingSpec::new_float(
    "reversal",
    0.1,
    [0.0, 1.0],
    "The chance that a weight turns back after a row.",
);
const LABEL_NOISE: SettingSpec = build_noise_setting(0.05);

/// The plane passes through the center of the unit cube, so both classes are equally likely.
const CUBE_CENTER: f64 = 0.5;

#[derive(Clone)]
pub struct HyperplaneGenerator {
    /// The normal vector of the plane.
    weights: Vec<f64>,
    /// The signed change per row of each drifting weight. Those are a prefix of `weights`.
    weight_increments: Vec<f64>,
    reversal_probability: f64,
    label_noise: f64,
}

impl HyperplaneGenerator {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "hyperplane",
        role: ComponentRole::Standard,
        name: "Rotating hyperplane",
        summary: "Points in a cube. The class is their side of a plane, which can turn slowly.",
        settings: &[
            PLANE_SEED,
            FEATURE_COUNT,
            DRIFTING_FEATURE_COUNT,
            DRIFT_SPEED,
            REVERSAL_PROBABILITY,
            LABEL_NOISE,
        ],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        let rng = &mut create_concept_rng(settings.get_integer(&PLANE_SEED));
        let feature_count = settings.get_integer(&FEATURE_COUNT);
        let drifting_count = settings.get_integer(&DRIFTING_FEATURE_COUNT).min(feature_count);
        Self {
            weights: (0..feature_count).map(|_| sample_unit_interval(rng)).collect(),
            weight_increments: vec![settings.get_float(&DRIFT_SPEED); drifting_count],
            reversal_probability: settings.get_float(&REVERSAL_PROBABILITY),
            label_noise: settings.get_float(&LABEL_NOISE),
        }
    }
}

impl Generator for HyperplaneGenerator {
    fn build_schema(&self) -> Schema {
        let features = build_numeric_features("x", self.weights.len());
        build_labeled_schema(features, Target::new("class", &["below", "above"]))
    }

    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class {
        row.fill_with(|| sample_unit_interval(rng));
        let terms =
            row.iter().zip(&self.weights).map(|(value, weight)| (value - CUBE_CENTER) * weight);
        let is_above = terms.sum::<f64>() >= 0.0;
        let is_flipped = sample_bernoulli(rng, self.label_noise);
        Class::from(is_above != is_flipped)
    }

    fn advance_concept(&mut self, rng: &mut SeededRng) {
        for (weight, increment) in self.weights.iter_mut().zip(&mut self.weight_increments) {
            *weight += *increment;
            if sample_bernoulli(rng, self.reversal_probability) {
                *increment = -*increment;
            }
        }
    }
}

//! A Gaussian mixture generator whose components appear, split, move, merge and disappear.
//!
//! The class of a row is its component. Components are spherical with unit variance, and each
//! feature is then scaled to resemble a sensor reading.

mod layout;

use super::Generator;
use super::common_settings::CONCEPT_SEED_RANGE;
use super::sampling::{
    create_concept_rng, quantize_value, sample_standard_normal, sample_weighted_index,
};
use super::schema_builders::build_labeled_schema;
use crate::data::{Class, Feature, Schema, SeededRng, Target};
use crate::formatting::format_plural;
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};
use layout::{MixtureLayout, format_class_name};

const TRANSITION_COUNT: SettingSpec = SettingSpec::new_integer(
    "step",
    0,
    [0, 100],
    "How far the script has got. In turn a group appears, splits, moves, merges and disappears.",
);
const LAYOUT_SEED: SettingSpec =
    SettingSpec::new_integer("layout", 1, CONCEPT_SEED_RANGE, "Picks where the groups are.");
const INITIAL_COMPONENT_COUNT: SettingSpec =
    SettingSpec::new_integer("groups", 3, [1, 16], "The number of groups at the start.");
const RELEVANT_FEATURE_COUNT: SettingSpec =
    SettingSpec::new_integer("columns", 4, [2, 100], "Columns in which groups differ.");
const IRRELEVANT_FEATURE_COUNT: SettingSpec =
    SettingSpec::new_integer("irrelevant", 0, [0, 900], "Columns that are the same in all groups.");
const MIN_SEPARATION: SettingSpec = SettingSpec::new_float(
    "gap",
    9.0,
    [1.0, 100.0],
    "The least distance between two groups' centres, in standard deviations.",
);
const TRANSITION_ROW_COUNT: SettingSpec = SettingSpec::new_integer(
    "glide",
    1000,
    [0, 1_000_000],
    "The rows that a split, move or merge takes.",
);

/// The affine map from a layout coordinate to the value of a feature.
struct SensorScale {
    name: &'static str,
    offset: f64,
    standard_deviation: f64,
}

/// The scales of the first features. Further features reuse them cyclically, under numbered names.
const SENSOR_SCALES: [SensorScale; 6] = [
    SensorScale { name: "Temperature", offset: 180.0, standard_deviation: 2.0 },
    SensorScale { name: "Pressure", offset: 5200.0, standard_deviation: 60.0 },
    SensorScale { name: "Flow", offset: 4.0, standard_deviation: 0.05 },
    SensorScale { name: "Speed", offset: 14_000.0, standard_deviation: 200.0 },
    SensorScale { name: "Vibration", offset: 0.3, standard_deviation: 0.004 },
    SensorScale { name: "Load", offset: 60.0, standard_deviation: 0.8 },
];

/// Rounds readings to five decimal places, far below the smallest standard deviation.
const READING_STEPS_PER_UNIT: f64 = 1e5;

#[derive(Clone)]
pub struct GaussianMixtureGenerator {
    layout: MixtureLayout,
    feature_count: usize,
    /// The duration of the latest transition, which starts at this concept's first row.
    transition_row_count: u64,
    generated_row_count: u64,
    transition_description: Option<String>,
}

impl GaussianMixtureGenerator {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "groups",
        role: ComponentRole::ClusteringStream,
        name: "Changing groups",
        summary: "Round groups of sensor readings. Each drift takes one step of a script.",
        settings: &[
            TRANSITION_COUNT,
            LAYOUT_SEED,
            INITIAL_COMPONENT_COUNT,
            RELEVANT_FEATURE_COUNT,
            IRRELEVANT_FEATURE_COUNT,
            MIN_SEPARATION,
            TRANSITION_ROW_COUNT,
        ],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        let rng = &mut create_concept_rng(settings.get_integer(&LAYOUT_SEED));
        let dimension_count = settings.get_integer(&RELEVANT_FEATURE_COUNT);
        let mut layout = MixtureLayout::new(dimension_count, settings.get_float(&MIN_SEPARATION));
        for _ in 0..settings.get_integer(&INITIAL_COMPONENT_COUNT) {
            layout.add_random_component(rng);
        }
        let transition_description =
            layout.apply_transitions(rng, settings.get_integer(&TRANSITION_COUNT));
        Self {
            layout,
            feature_count: dimension_count + settings.get_integer(&IRRELEVANT_FEATURE_COUNT),
            transition_row_count: settings.get_integer(&TRANSITION_ROW_COUNT) as u64,
            generated_row_count: 0,
            transition_description,
        }
    }
}

impl Generator for GaussianMixtureGenerator {
    fn build_schema(&self) -> Schema {
        let features = (0..self.feature_count).map(|index| match SENSOR_SCALES.get(index) {
            Some(scale) => Feature::new_numeric(scale.name),
            None => Feature::new_numeric(&format!("Sensor {}", index + 1)),
        });
        let classes = (0..self.layout.class_count).map(format_class_name).collect();
        build_labeled_schema(features, Target { classes, ..Target::new("Mode", &[]) })
    }

    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class {
        let component = &self.layout.components[sample_weighted_index(rng, &self.layout.weights)];
        let (progress, class) = if self.generated_row_count >= self.transition_row_count {
            (1.0, component.end_class)
        } else {
            let progress = self.generated_row_count as f64 / self.transition_row_count as f64;
            (progress, component.start_class)
        };
        // Every component is centered at 0 in the irrelevant features.
        let center = std::iter::zip(&component.start_center, &component.end_center)
            .map(|(start, end)| start + progress * (end - start))
            .chain(std::iter::repeat(0.0));
        for ((value, mean), scale) in row.iter_mut().zip(center).zip(SENSOR_SCALES.iter().cycle()) {
            let coordinate = mean + sample_standard_normal(rng);
            let reading = scale.offset + scale.standard_deviation * coordinate;
            *value = quantize_value(reading, READING_STEPS_PER_UNIT);
        }
        class
    }

    fn advance_concept(&mut self, _rng: &mut SeededRng) {
        self.generated_row_count += 1;
    }

    fn describe_concept(&self) -> Vec<String> {
        let final_component_count =
            self.layout.components.iter().filter(|component| !component.is_merging()).count();
        let mut lines = vec![format_plural(final_component_count as u64, "group")];
        lines.extend(self.transition_description.clone());
        lines
    }
}

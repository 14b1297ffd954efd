//! The STAGGER concepts generator (Schlimmer and Granger, 1986).

use super::Generator;
use super::common_settings::build_balance_setting;
use super::concept_text::format_binary_concept;
use super::sampling::{sample_binary_label, sample_category};
use super::schema_builders::build_labeled_schema;
use crate::data::{Class, Feature, Schema, SeededRng, Target};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};

const FUNCTION_NUMBER: SettingSpec = SettingSpec::new_integer(
    "function",
    1,
    [1, 3],
    "Picks the concept: small and red; green or a circle; medium or large.",
);
const BALANCE: SettingSpec = build_balance_setting(true);

const CLASS_NAMES: [&str; 2] = ["false", "true"];
const SIZE_NAMES: [&str; 3] = ["small", "medium", "large"];
const COLOR_NAMES: [&str; 3] = ["red", "blue", "green"];
const SHAPE_NAMES: [&str; 3] = ["circle", "square", "triangle"];

// The codes of the categories that the concepts test.
const SMALL: f64 = 1.0;
const RED: f64 = 1.0;
const GREEN: f64 = 3.0;
const CIRCLE: f64 = 1.0;

#[derive(Clone)]
pub struct StaggerGenerator {
    function_number: usize,
    is_balanced: bool,
}

impl StaggerGenerator {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "stagger",
        role: ComponentRole::Standard,
        name: "STAGGER",
        summary: "Blocks of three sizes, colours and shapes, and a concept of one or two rules.",
        settings: &[FUNCTION_NUMBER, BALANCE],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        Self {
            function_number: settings.get_integer(&FUNCTION_NUMBER),
            is_balanced: settings.is_enabled(&BALANCE),
        }
    }
}

impl Generator for StaggerGenerator {
    fn build_schema(&self) -> Schema {
        let features = [
            Feature::new_nominal("size", &SIZE_NAMES),
            Feature::new_nominal("color", &COLOR_NAMES),
            Feature::new_nominal("shape", &SHAPE_NAMES),
        ];
        build_labeled_schema(features, Target::new("class", &CLASS_NAMES))
    }

    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class {
        Class::from(sample_binary_label(rng, self.is_balanced, |rng| {
            let size = sample_category(rng, SIZE_NAMES.len());
            let color = sample_category(rng, COLOR_NAMES.len());
            let shape = sample_category(rng, SHAPE_NAMES.len());
            row.copy_from_slice(&[size, color, shape]);
            match self.function_number {
                1 => size == SMALL && color == RED,
                2 => color == GREEN || shape == CIRCLE,
                _ => size != SMALL,
            }
        }))
    }

    fn describe_concept(&self) -> Vec<String> {
        let conditions: &[&str] = match self.function_number {
            1 => &["size is small AND color is red"],
            2 => &["color is green", "shape is circle"],
            _ => &["size is medium or large"],
        };
        let [false_class, true_class] = CLASS_NAMES;
        format_binary_concept(conditions, true_class, false_class)
    }
}

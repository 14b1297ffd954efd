//! The SINE1 and SINE2 concepts generator (Gama, Medas, Castillo and Rodrigues, 2004).

use super::Generator;
use super::common_settings::build_balance_setting;
use super::concept_text::format_binary_concept;
use super::sampling::{sample_binary_label, sample_unit_interval};
use super::schema_builders::{build_labeled_schema, build_numeric_features};
use crate::data::{Class, Schema, SeededRng, Target};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};
use std::f64::consts::PI;

const FUNCTION_NUMBER: SettingSpec = SettingSpec::new_integer(
    "function",
    1,
    [1, 4],
    "Picks the curve: 1 is sin x and 3 is a wave. 2 and 4 are those with the classes swapped.",
);
const BALANCE: SettingSpec = build_balance_setting(false);
const IRRELEVANT_FEATURE_COUNT: SettingSpec = SettingSpec::new_integer(
    "irrelevant",
    2,
    [0, 100],
    "Columns that have no bearing on the class.",
);

const CLASS_NAMES: [&str; 2] = ["positive", "negative"];
const RELEVANT_FEATURE_COUNT: usize = 2;

/// One of the two published decision boundaries, each of which gives `x2` as a function of `x1`.
#[derive(Clone, Copy)]
enum SineBoundary {
    Sine1,
    Sine2,
}

impl SineBoundary {
    fn compute_x2(self, x1: f64) -> f64 {
        match self {
            Self::Sine1 => libm::sin(x1),
            Self::Sine2 => 0.5 + 0.3 * libm::sin(3.0 * PI * x1),
        }
    }

    fn get_formula_text(self) -> &'static str {
        match self {
            Self::Sine1 => "sin(x1)",
            Self::Sine2 => "0.5 + 0.3 sin(3π x1)",
        }
    }
}

#[derive(Clone)]
pub struct SineGenerator {
    boundary: SineBoundary,
    /// Whether the rows below `boundary` are negative instead of positive.
    has_swapped_classes: bool,
    is_balanced: bool,
    feature_count: usize,
}

impl SineGenerator {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "sine",
        role: ComponentRole::Standard,
        name: "Sine",
        summary: "Points in a square. The class is the side of a sine curve that they lie on.",
        settings: &[FUNCTION_NUMBER, BALANCE, IRRELEVANT_FEATURE_COUNT],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        let (boundary, has_swapped_classes) = match settings.get_integer(&FUNCTION_NUMBER) {
            1 => (SineBoundary::Sine1, false),
            2 => (SineBoundary::Sine1, true),
            3 => (SineBoundary::Sine2, false),
            _ => (SineBoundary::Sine2, true),
        };
        Self {
            boundary,
            has_swapped_classes,
            is_balanced: settings.is_enabled(&BALANCE),
            feature_count: RELEVANT_FEATURE_COUNT + settings.get_integer(&IRRELEVANT_FEATURE_COUNT),
        }
    }
}

impl Generator for SineGenerator {
    fn build_schema(&self) -> Schema {
        let features = build_numeric_features("x", self.feature_count);
        build_labeled_schema(features, Target::new("class", &CLASS_NAMES))
    }

    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class {
        Class::from(sample_binary_label(rng, self.is_balanced, |rng| {
            row.fill_with(|| sample_unit_interval(rng));
            let is_above = row[1] >= self.boundary.compute_x2(row[0]);
            is_above != self.has_swapped_classes
        }))
    }

    fn describe_concept(&self) -> Vec<String> {
        let condition = format!("x2 < {}", self.boundary.get_formula_text());
        let class_below = CLASS_NAMES[usize::from(self.has_swapped_classes)];
        let class_above = CLASS_NAMES[usize::from(!self.has_swapped_classes)];
        format_binary_concept(&[&condition], class_below, class_above)
    }
}

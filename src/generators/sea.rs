//! The SEA concepts generator (Street and Kim, 2001).

use super::Generator;
use super::common_settings::{build_balance_setting, build_noise_setting};
use super::concept_text::format_binary_concept;
use super::sampling::{sample_bernoulli, sample_binary_label, sample_unit_interval};
use super::schema_builders::{build_labeled_schema, build_numeric_features};
use crate::data::{Class, Schema, SeededRng, Target};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};

const FUNCTION_NUMBER: SettingSpec = SettingSpec::new_integer(
    "function",
    1,
    [1, 4],
    "Picks the threshold on x1 + x2: 8, 9, 7 or 9.5.",
);
const BALANCE: SettingSpec = build_balance_setting(true);
const LABEL_NOISE: SettingSpec = build_noise_setting(0.1);

const CLASS_NAMES: [&str; 2] = ["low", "high"];

/// The third feature is irrelevant.
const FEATURE_COUNT: usize = 3;
const MAX_FEATURE_VALUE: f64 = 10.0;

/// The published threshold on `x1 + x2` of each function.
const FUNCTION_THRESHOLDS: [f64; 4] = [8.0, 9.0, 7.0, 9.5];

#[derive(Clone)]
pub struct SeaGenerator {
    threshold: f64,
    is_balanced: bool,
    label_noise: f64,
}

impl SeaGenerator {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "sea",
        role: ComponentRole::Standard,
        name: "SEA",
        summary: "Three numbers from 0 to 10. The class depends on the sum of the first two.",
        settings: &[FUNCTION_NUMBER, BALANCE, LABEL_NOISE],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        Self {
            threshold: FUNCTION_THRESHOLDS[settings.get_integer(&FUNCTION_NUMBER) - 1],
            is_balanced: settings.is_enabled(&BALANCE),
            label_noise: settings.get_float(&LABEL_NOISE),
        }
    }
}

impl Generator for SeaGenerator {
    fn build_schema(&self) -> Schema {
        let features = build_numeric_features("x", FEATURE_COUNT);
        build_labeled_schema(features, Target::new("class", &CLASS_NAMES))
    }

    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class {
        let is_high = sample_binary_label(rng, self.is_balanced, |rng| {
            row.fill_with(|| MAX_FEATURE_VALUE * sample_unit_interval(rng));
            row[0] + row[1] > self.threshold
        });
        let is_flipped = sample_bernoulli(rng, self.label_noise);
        Class::from(is_high != is_flipped)
    }

    fn describe_concept(&self) -> Vec<String> {
        let [low_class, high_class] = CLASS_NAMES;
        format_binary_concept(&[&format!("x1 + x2 ≤ {}", self.threshold)], low_class, high_class)
    }
}

//! The LED generator: a noisy seven-segment display (Breiman, Friedman, Olshen and Stone, 1984).

use super::Generator;
use super::sampling::{sample_bernoulli, sample_index};
use super::schema_builders::{build_labeled_schema, build_numbered_names, encode_category};
use crate::data::{Class, Feature, Schema, SeededRng, Target};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};
use rand::RngExt;

const SEGMENT_OFFSET: SettingSpec =
    SettingSpec::new_integer("shift", 0, [0, 23], "Moves the segments along by this many columns.");
const SEGMENT_NOISE: SettingSpec = SettingSpec::new_float(
    "noise",
    0.1,
    [0.0, 1.0],
    "The chance that each segment shows the wrong state.",
);
const IRRELEVANT_FEATURE_COUNT: SettingSpec = SettingSpec::new_integer(
    "irrelevant",
    17,
    [0, 993],
    "Lights that have no bearing on the digit.",
);

const CLASS_NAMES: [&str; 10] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

const SEGMENT_COUNT: usize = 7;

/// The lit segments of each digit. From the highest bit: top, upper left, upper right, middle,
/// lower left, lower right, bottom.
const DIGIT_SEGMENT_MASKS: [u8; 10] = [
    0b1110111, 0b0010010, 0b1011101, 0b1011011, 0b0111010, 0b1101011, 0b1101111, 0b1010010,
    0b1111111, 0b1111011,
];

#[derive(Clone)]
pub struct LedGenerator {
    /// The feature index of the first segment. Later segments wrap around to index 0.
    segment_offset: usize,
    /// The probability that a segment is inverted.
    segment_noise: f64,
    feature_count: usize,
}

impl LedGenerator {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "led",
        role: ComponentRole::Standard,
        name: "LED display",
        summary: "Which digit a faulty seven-segment display shows, among irrelevant lights.",
        settings: &[SEGMENT_OFFSET, SEGMENT_NOISE, IRRELEVANT_FEATURE_COUNT],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        let feature_count = SEGMENT_COUNT + settings.get_integer(&IRRELEVANT_FEATURE_COUNT);
        Self {
            segment_offset: settings.get_integer(&SEGMENT_OFFSET) % feature_count,
            segment_noise: settings.get_float(&SEGMENT_NOISE),
            feature_count,
        }
    }
}

impl Generator for LedGenerator {
    fn build_schema(&self) -> Schema {
        let features = build_numbered_names("light", self.feature_count)
            .map(|name| Feature::new_nominal(&name, &["off", "on"]));
        build_labeled_schema(features, Target::new("digit", &CLASS_NAMES))
    }

    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class {
        let digit = sample_index(rng, DIGIT_SEGMENT_MASKS.len());
        let (segment_values, irrelevant_values) = row.split_at_mut(SEGMENT_COUNT);
        for (value, bit_index) in segment_values.iter_mut().zip((0..SEGMENT_COUNT).rev()) {
            let is_lit = (DIGIT_SEGMENT_MASKS[digit] >> bit_index) & 1 == 1;
            let is_inverted = sample_bernoulli(rng, self.segment_noise);
            *value = encode_category(usize::from(is_lit != is_inverted));
        }
        irrelevant_values.fill_with(|| encode_category(rng.random::<bool>().into()));
        row.rotate_right(self.segment_offset);
        digit as Class
    }
}

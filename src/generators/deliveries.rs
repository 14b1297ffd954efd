//! The deliveries scenario: which parcels are late, by van and by cargo bike.

use super::Generator;
use super::risk_model::{RiskModel, RiskRule, round_measurement};
use super::sampling::{sample_bernoulli, sample_category, sample_integer, sample_uniform};
use super::schema_builders::{build_labeled_schema, encode_category};
use crate::data::{Class, Feature, Schema, SeededRng, Target};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};

const CONCEPT_NUMBER: SettingSpec = SettingSpec::new_integer(
    "chapter",
    1,
    [1, 2],
    "In 1 parcels go by van, and in 2 by cargo bike.",
);

const CLASS_NAMES: [&str; 2] = ["on time", "late"];
const DISTRICT_NAMES: [&str; 3] = ["centre", "north", "south"];
const CENTER_DISTRICT_CODE: f64 = 1.0;

const RAIN_PROBABILITY: f64 = 0.35;
const DISTANCE_KM_RANGE: [f64; 2] = [0.5, 15.0];
const WEIGHT_KG_RANGE: [f64; 2] = [0.5, 20.0];
const HOUR_RANGE: [u32; 2] = [8, 19];

/// The features that the risk rules read.
struct Parcel {
    is_center_district: bool,
    is_raining: bool,
    distance_km: f64,
    weight_kg: f64,
    hour: f64,
}

const VAN_RISK_MODEL: RiskModel<Parcel> = RiskModel {
    rules: &[
        RiskRule {
            condition_text: "Hour ≥ 16",
            predicate: |parcel| parcel.hour >= 16.0,
            probability: 0.97,
        },
        RiskRule {
            condition_text: "District is centre AND Distance (km) ≤ 8",
            predicate: |parcel| parcel.is_center_district && parcel.distance_km <= 8.0,
            probability: 0.97,
        },
    ],
    default_probability: 0.03,
};

const BIKE_RISK_MODEL: RiskModel<Parcel> = RiskModel {
    rules: &[
        RiskRule {
            condition_text: "Distance (km) > 10",
            predicate: |parcel| parcel.distance_km > 10.0,
            probability: 0.97,
        },
        RiskRule {
            condition_text: "Weather is rain AND Weight (kg) > 8",
            predicate: |parcel| parcel.is_raining && parcel.weight_kg > 8.0,
            probability: 0.97,
        },
    ],
    default_probability: 0.03,
};

#[derive(Clone)]
pub struct DeliveriesGenerator {
    risk_model: &'static RiskModel<Parcel>,
}

impl DeliveriesGenerator {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "deliveries",
        role: ComponentRole::Standard,
        name: "Late deliveries",
        summary: "Parcels in a city. Vans are late for some reasons, and cargo bikes for others.",
        settings: &[CONCEPT_NUMBER],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        let risk_model = match settings.get_integer(&CONCEPT_NUMBER) {
            1 => &VAN_RISK_MODEL,
            _ => &BIKE_RISK_MODEL,
        };
        Self { risk_model }
    }
}

impl Generator for DeliveriesGenerator {
    fn build_schema(&self) -> Schema {
        let features = [
            Feature::new_nominal("District", &DISTRICT_NAMES),
            Feature::new_nominal("Weather", &["dry", "rain"]),
            Feature::new_numeric("Distance (km)"),
            Feature::new_numeric("Weight (kg)"),
            Feature::new_numeric("Hour"),
        ];
        build_labeled_schema(features, Target::new("Arrival", &CLASS_NAMES))
    }

    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class {
        let district = sample_category(rng, DISTRICT_NAMES.len());
        let parcel = Parcel {
            is_center_district: district == CENTER_DISTRICT_CODE,
            is_raining: sample_bernoulli(rng, RAIN_PROBABILITY),
            distance_km: round_measurement(sample_uniform(rng, DISTANCE_KM_RANGE)),
            weight_kg: round_measurement(sample_uniform(rng, WEIGHT_KG_RANGE)),
            hour: sample_integer(rng, HOUR_RANGE),
        };
        let weather = encode_category(parcel.is_raining.into());
        row.copy_from_slice(&[
            district,
            weather,
            parcel.distance_km,
            parcel.weight_kg,
            parcel.hour,
        ]);
        self.risk_model.sample_class(rng, &parcel)
    }

    fn describe_concept(&self) -> Vec<String> {
        self.risk_model.format_rules(CLASS_NAMES)
    }
}

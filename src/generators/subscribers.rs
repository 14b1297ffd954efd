//! The subscribers scenario: who cancels a video service, before and after a price increase.

use super::Generator;
use super::risk_model::{RiskModel, RiskRule, round_measurement};
use super::sampling::{
    sample_integer, sample_uniform, sample_unit_interval, sample_weighted_index,
};
use super::schema_builders::{build_labeled_schema, encode_category};
use crate::data::{Class, Feature, Schema, SeededRng, Target};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};

const CONCEPT_NUMBER: SettingSpec = SettingSpec::new_integer(
    "chapter",
    1,
    [1, 2],
    "1 is before the price rise, and 2 is after it.",
);

const CLASS_NAMES: [&str; 2] = ["stays", "leaves"];

const CONTRACT_NAMES: [&str; 3] = ["monthly", "yearly", "two-year"];
const CONTRACT_PROBABILITIES: [f64; 3] = [0.55, 0.3, 0.15];
const MONTHLY_CONTRACT_INDEX: usize = 0;

const DEVICE_NAMES: [&str; 4] = ["TV", "phone", "laptop", "tablet"];
const DEVICE_PROBABILITIES: [f64; 4] = [0.45, 0.25, 0.2, 0.1];

/// The probability of each number of support calls, from 0.
const SUPPORT_CALL_PROBABILITIES: [f64; 7] = [0.42, 0.24, 0.14, 0.09, 0.06, 0.03, 0.02];

const MAX_MONTHS_SUBSCRIBED: f64 = 60.0;
const MAX_HOURS_WATCHED: f64 = 80.0;
const ORIGINAL_BILL_RANGE: [f64; 2] = [7.0, 22.0];
const INCREASED_PRICE_FACTOR: f64 = 1.25;

/// The age is the sum of two samples from this range, so it is triangular from 18 to 76.
const HALF_AGE_RANGE: [u32; 2] = [9, 38];

/// The features that the risk rules read. The device and the age are irrelevant.
struct Subscriber {
    has_monthly_contract: bool,
    months_subscribed: f64,
    monthly_bill: f64,
    hours_watched: f64,
    support_call_count: f64,
}

const SUPPORT_CALLS_RULE: RiskRule<Subscriber> = RiskRule {
    condition_text: "Support calls ≥ 4",
    predicate: |subscriber| subscriber.support_call_count >= 4.0,
    probability: 0.96,
};

const LOW_USAGE_RULE: RiskRule<Subscriber> = RiskRule {
    condition_text: "Months subscribed ≤ 12 AND Hours watched ≤ 15",
    predicate: |subscriber| {
        subscriber.months_subscribed <= 12.0 && subscriber.hours_watched <= 15.0
    },
    probability: 0.94,
};

const HIGH_BILL_RULE: RiskRule<Subscriber> = RiskRule {
    condition_text: "Contract is monthly AND Monthly bill > 18",
    predicate: |subscriber| subscriber.has_monthly_contract && subscriber.monthly_bill > 18.0,
    probability: 0.95,
};

const ORIGINAL_PRICE_RISK_MODEL: RiskModel<Subscriber> =
    RiskModel { rules: &[SUPPORT_CALLS_RULE, LOW_USAGE_RULE], default_probability: 0.02 };

const INCREASED_PRICE_RISK_MODEL: RiskModel<Subscriber> =
    RiskModel { rules: &[SUPPORT_CALLS_RULE, HIGH_BILL_RULE], ..ORIGINAL_PRICE_RISK_MODEL };

#[derive(Clone)]
pub struct SubscribersGenerator {
    risk_model: &'static RiskModel<Subscriber>,
    price_factor: f64,
}

impl SubscribersGenerator {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "subscribers",
        role: ComponentRole::Standard,
        name: "Subscribers who leave",
        summary: "Customers of a video service, whose reasons to leave change with a price rise.",
        settings: &[CONCEPT_NUMBER],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        match settings.get_integer(&CONCEPT_NUMBER) {
            1 => Self { risk_model: &ORIGINAL_PRICE_RISK_MODEL, price_factor: 1.0 },
            _ => Self {
                risk_model: &INCREASED_PRICE_RISK_MODEL,
                price_factor: INCREASED_PRICE_FACTOR,
            },
        }
    }
}

impl Generator for SubscribersGenerator {
    fn build_schema(&self) -> Schema {
        let features = [
            Feature::new_nominal("Contract", &CONTRACT_NAMES),
            Feature::new_numeric("Months subscribed"),
            Feature::new_numeric("Monthly bill"),
            Feature::new_numeric("Hours watched"),
            Feature::new_numeric("Support calls"),
            Feature::new_nominal("Main device", &DEVICE_NAMES),
            Feature::new_numeric("Age"),
        ];
        build_labeled_schema(features, Target::new("Outcome", &CLASS_NAMES))
    }

    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class {
        let contract_index = sample_weighted_index(rng, &CONTRACT_PROBABILITIES);
        let subscriber = Subscriber {
            has_monthly_contract: contract_index == MONTHLY_CONTRACT_INDEX,
            months_subscribed: (1.0 + sample_right_skewed(rng, MAX_MONTHS_SUBSCRIBED)).floor(),
            monthly_bill: round_measurement(
                self.price_factor * sample_uniform(rng, ORIGINAL_BILL_RANGE),
            ),
            hours_watched: sample_right_skewed(rng, MAX_HOURS_WATCHED).round(),
            support_call_count: sample_weighted_index(rng, &SUPPORT_CALL_PROBABILITIES) as f64,
        };
        let device_index = sample_weighted_index(rng, &DEVICE_PROBABILITIES);
        let age = sample_integer(rng, HALF_AGE_RANGE) + sample_integer(rng, HALF_AGE_RANGE);
        row.copy_from_slice(&[
            encode_category(contract_index),
            subscriber.months_subscribed,
            subscriber.monthly_bill,
            subscriber.hours_watched,
            subscriber.support_call_count,
            encode_category(device_index),
            age,
        ]);
        self.risk_model.sample_class(rng, &subscriber)
    }

    fn describe_concept(&self) -> Vec<String> {
        self.risk_model.format_rules(CLASS_NAMES)
    }
}

/// Samples from `[0, max)` as a product of two uniform samples, which favors small values.
fn sample_right_skewed(rng: &mut SeededRng, max: f64) -> f64 {
    max * sample_unit_interval(rng) * sample_unit_interval(rng)
}

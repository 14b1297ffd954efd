//! The machines scenario: rare failures of three mills, before and after a bearing wears out.

use super::Generator;
use super::risk_model::{RiskModel, RiskRule, round_measurement};
use super::sampling::{sample_category, sample_integer, sample_standard_normal, sample_uniform};
use super::schema_builders::build_labeled_schema;
use crate::data::{Class, Feature, Schema, SeededRng, Target};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};

const CONCEPT_NUMBER: SettingSpec = SettingSpec::new_integer(
    "chapter",
    1,
    [1, 2],
    "In 1 the bearings are sound. In 2, mill B's is worn.",
);

const CLASS_NAMES: [&str; 2] = ["fine", "failure"];
const MACHINE_NAMES: [&str; 3] = ["mill A", "mill B", "mill C"];
const MILL_B_CODE: f64 = 2.0;
const SHIFT_NAMES: [&str; 3] = ["early", "late", "night"];

// The speed is normally distributed, and is a whole number of steps.
const RPM_PER_SPEED_STEP: f64 = 10.0;
const MEAN_SPEED_STEPS: f64 = 150.0;
const SPEED_STEPS_STANDARD_DEVIATION: f64 = 18.0;

// The torque, in Nm, decreases linearly with the speed and has normal noise.
const MEAN_TORQUE: f64 = 41.0;
const TORQUE_DECREASE_PER_SPEED_Z_SCORE: f64 = 4.0;
const TORQUE_NOISE_STANDARD_DEVIATION: f64 = 8.0;
const MIN_TORQUE: f64 = 3.0;

// The coolant temperature, in °C, is normally distributed.
const MEAN_COOLANT_TEMPERATURE: f64 = 30.0;
const COOLANT_STANDARD_DEVIATION: f64 = 4.0;

const TOOL_AGE_MINUTES_RANGE: [u32; 2] = [1, 240];
const HUMIDITY_PERCENT_RANGE: [f64; 2] = [30.0, 70.0];

/// The features that the risk rules read. The shift and the humidity are irrelevant.
struct MillingJob {
    is_mill_b: bool,
    speed_rpm: f64,
    torque: f64,
    tool_age_minutes: f64,
    coolant_temperature: f64,
}

const TOOL_WEAR_RULE: RiskRule<MillingJob> = RiskRule {
    condition_text: "Tool age (min) > 200 AND Torque (Nm) > 50",
    predicate: |job| job.tool_age_minutes > 200.0 && job.torque > 50.0,
    probability: 0.95,
};

const OVERHEATING_RULE: RiskRule<MillingJob> = RiskRule {
    condition_text: "Coolant (°C) > 38",
    predicate: |job| job.coolant_temperature > 38.0,
    probability: 0.92,
};

const WORN_BEARING_RULE: RiskRule<MillingJob> = RiskRule {
    condition_text: "Machine is mill B AND Speed (rpm) > 1700",
    predicate: |job| job.is_mill_b && job.speed_rpm > 1700.0,
    probability: 0.94,
};

const INTACT_BEARING_RISK_MODEL: RiskModel<MillingJob> =
    RiskModel { rules: &[TOOL_WEAR_RULE, OVERHEATING_RULE], default_probability: 0.002 };

const WORN_BEARING_RISK_MODEL: RiskModel<MillingJob> = RiskModel {
    rules: &[TOOL_WEAR_RULE, OVERHEATING_RULE, WORN_BEARING_RULE],
    ..INTACT_BEARING_RISK_MODEL
};

#[derive(Clone)]
pub struct MachinesGenerator {
    risk_model: &'static RiskModel<MillingJob>,
}

impl MachinesGenerator {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "machines",
        role: ComponentRole::Standard,
        name: "Machine failures",
        summary: "Jobs on three mills, which rarely fail until a bearing wears out.",
        settings: &[CONCEPT_NUMBER],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        let risk_model = match settings.get_integer(&CONCEPT_NUMBER) {
            1 => &INTACT_BEARING_RISK_MODEL,
            _ => &WORN_BEARING_RISK_MODEL,
        };
        Self { risk_model }
    }
}

impl Generator for MachinesGenerator {
    fn build_schema(&self) -> Schema {
        let features = [
            Feature::new_nominal("Machine", &MACHINE_NAMES),
            Feature::new_nominal("Shift", &SHIFT_NAMES),
            Feature::new_numeric("Speed (rpm)"),
            Feature::new_numeric("Torque (Nm)"),
            Feature::new_numeric("Tool age (min)"),
            Feature::new_numeric("Coolant (°C)"),
            Feature::new_numeric("Humidity (%)"),
        ];
        build_labeled_schema(features, Target::new("Result", &CLASS_NAMES))
    }

    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class {
        let machine = sample_category(rng, MACHINE_NAMES.len());
        let shift = sample_category(rng, SHIFT_NAMES.len());
        let speed_z_score = sample_standard_normal(rng);
        let speed_steps = MEAN_SPEED_STEPS + SPEED_STEPS_STANDARD_DEVIATION * speed_z_score;
        let torque = MEAN_TORQUE - TORQUE_DECREASE_PER_SPEED_Z_SCORE * speed_z_score
            + TORQUE_NOISE_STANDARD_DEVIATION * sample_standard_normal(rng);
        let job = MillingJob {
            is_mill_b: machine == MILL_B_CODE,
            speed_rpm: RPM_PER_SPEED_STEP * speed_steps.round(),
            torque: torque.max(MIN_TORQUE).round(),
            tool_age_minutes: sample_integer(rng, TOOL_AGE_MINUTES_RANGE),
            coolant_temperature: round_measurement(
                MEAN_COOLANT_TEMPERATURE + COOLANT_STANDARD_DEVIATION * sample_standard_normal(rng),
            ),
        };
        let humidity = sample_uniform(rng, HUMIDITY_PERCENT_RANGE).round();
        row.copy_from_slice(&[
            machine,
            shift,
            job.speed_rpm,
            job.torque,
            job.tool_age_minutes,
            job.coolant_temperature,
            humidity,
        ]);
        self.risk_model.sample_class(rng, &job)
    }

    fn describe_concept(&self) -> Vec<String> {
        self.risk_model.format_rules(CLASS_NAMES)
    }
}

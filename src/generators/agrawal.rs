//! The Agrawal generator: loan applicants in two groups (Agrawal, Imielinski and Swami, 1993).
//!
//! Amounts of money are in thousands of dollars until they are written to a row.

use super::Generator;
use super::common_settings::build_balance_setting;
use super::concept_text::format_binary_concept;
use super::sampling::{sample_binary_label, sample_category, sample_integer, sample_uniform};
use super::schema_builders::{build_labeled_schema, build_nominal_feature};
use crate::data::{Class, Feature, Schema, SeededRng, Target};
use crate::settings::{ComponentRole, ComponentSpec, SettingSpec, ValidatedSettings};

const FUNCTION_NUMBER: SettingSpec = SettingSpec::new_integer(
    "function",
    1,
    [1, 10],
    "Picks one of the ten published ways to group people.",
);
const PERTURBATION: SettingSpec = SettingSpec::new_float(
    "perturbation",
    0.05,
    [0.0, 1.0],
    "How far each number can be off after the label is given, as a share of its range.",
);
const BALANCE: SettingSpec = build_balance_setting(false);

const CLASS_NAMES: [&str; 2] = ["groupA", "groupB"];

// The published distributions of the features, each uniform.
const SALARY_RANGE: [f64; 2] = [20.0, 150.0];
const COMMISSION_RANGE: [f64; 2] = [10.0, 75.0];
const AGE_RANGE: [u32; 2] = [20, 80];
const EDUCATION_LEVEL_RANGE: [u32; 2] = [0, 4];
const CAR_COUNT: usize = 20;
const ZIPCODE_COUNT: usize = 9;
const HOUSE_YEARS_RANGE: [u32; 2] = [1, 30];
const LOAN_RANGE: [f64; 2] = [0.0, 500.0];
/// The house values in the last zipcode. [`compute_house_value_factor`] scales them for the others.
const BASE_HOUSE_VALUE_RANGE: [f64; 2] = [50.0, 150.0];
/// The commission is 0 for a salary of at least this.
const COMMISSION_SALARY_LIMIT: f64 = 75.0;

/// The first age of the second and of the third age band.
const AGE_BAND_THRESHOLDS: [f64; 2] = [40.0, 60.0];

/// An inclusive range for each age band.
type AgeBandRanges = [[f64; 2]; 3];

// The published ranges of group A in functions 2 to 6.
const PAY_RANGES: AgeBandRanges = [[50.0, 100.0], [75.0, 125.0], [25.0, 75.0]];
const EDUCATION_RANGES: AgeBandRanges = [[0.0, 1.0], [1.0, 3.0], [2.0, 4.0]];
const PAY_RANGES_IF_EDUCATION_MATCHES: AgeBandRanges = [[25.0, 75.0], [50.0, 100.0], [50.0, 100.0]];
const LOAN_RANGES_IF_PAY_MATCHES: AgeBandRanges = [[100.0, 300.0], [200.0, 400.0], [300.0, 500.0]];
const LOAN_RANGES_OTHERWISE: AgeBandRanges = [[200.0, 400.0], [300.0, 500.0], [100.0, 300.0]];

/// The features that the classification functions read, before perturbation.
#[derive(Default)]
struct LoanApplicant {
    salary: f64,
    commission: f64,
    age: f64,
    education_level: f64,
    zipcode: f64,
    house_value: f64,
    house_years: f64,
    loan: f64,
}

impl LoanApplicant {
    fn sample_features(rng: &mut SeededRng) -> Self {
        let salary = sample_uniform(rng, SALARY_RANGE);
        let zipcode = sample_category(rng, ZIPCODE_COUNT);
        let has_commission = salary < COMMISSION_SALARY_LIMIT;
        Self {
            salary,
            commission: if has_commission { sample_uniform(rng, COMMISSION_RANGE) } else { 0.0 },
            age: sample_integer(rng, AGE_RANGE),
            education_level: sample_integer(rng, EDUCATION_LEVEL_RANGE),
            zipcode,
            house_value: compute_house_value_factor(zipcode)
                * sample_uniform(rng, BASE_HOUSE_VALUE_RANGE),
            house_years: sample_integer(rng, HOUSE_YEARS_RANGE),
            loan: sample_uniform(rng, LOAN_RANGE),
        }
    }

    /// Evaluates a classification function. The literals are the published coefficients.
    fn is_in_group_a(&self, function_number: usize) -> bool {
        let Self { salary, age, education_level, loan, .. } = *self;
        let age_band = AGE_BAND_THRESHOLDS.iter().filter(|&&threshold| age >= threshold).count();
        let is_in_range = |value: f64, ranges: &AgeBandRanges| {
            let [min, max] = ranges[age_band];
            (min..=max).contains(&value)
        };
        let education_matches = is_in_range(education_level, &EDUCATION_RANGES);
        let income = salary + self.commission;
        let disposable_income = income * 2.0 / 3.0;
        let equity = self.house_value * (self.house_years - 20.0).max(0.0) / 10.0;
        match function_number {
            1 => age_band != 1,
            2 => is_in_range(salary, &PAY_RANGES),
            3 => education_matches,
            4 if education_matches => is_in_range(salary, &PAY_RANGES_IF_EDUCATION_MATCHES),
            4 => is_in_range(salary, &PAY_RANGES),
            5 if is_in_range(salary, &PAY_RANGES) => is_in_range(loan, &LOAN_RANGES_IF_PAY_MATCHES),
            5 => is_in_range(loan, &LOAN_RANGES_OTHERWISE),
            6 => is_in_range(income, &PAY_RANGES),
            7 => disposable_income - loan / 5.0 > 20.0,
            8 => disposable_income - 5.0 * education_level > 20.0,
            9 => disposable_income - 5.0 * education_level - loan / 5.0 > 10.0,
            _ => disposable_income - 5.0 * education_level + equity / 5.0 > 10.0,
        }
    }
}

#[derive(Clone)]
pub struct AgrawalGenerator {
    function_number: usize,
    /// The maximum error of a numeric feature, as a fraction of its range.
    perturbation: f64,
    is_balanced: bool,
}

impl AgrawalGenerator {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "agrawal",
        role: ComponentRole::Standard,
        name: "Agrawal",
        summary: "Loan applicants, put in two groups by their age, pay, schooling and debts.",
        settings: &[FUNCTION_NUMBER, PERTURBATION, BALANCE],
    };

    pub fn new(settings: &ValidatedSettings, _context: &()) -> Self {
        Self {
            function_number: settings.get_integer(&FUNCTION_NUMBER),
            perturbation: settings.get_float(&PERTURBATION),
            is_balanced: settings.is_enabled(&BALANCE),
        }
    }
}

impl Generator for AgrawalGenerator {
    fn build_schema(&self) -> Schema {
        let features = [
            Feature::new_numeric("salary"),
            Feature::new_numeric("commission"),
            Feature::new_numeric("age"),
            Feature::new_nominal("elevel", &["level0", "level1", "level2", "level3", "level4"]),
            build_nominal_feature("car", "car", CAR_COUNT),
            build_nominal_feature("zipcode", "zipcode", ZIPCODE_COUNT),
            Feature::new_numeric("hvalue"),
            Feature::new_numeric("hyears"),
            Feature::new_numeric("loan"),
        ];
        build_labeled_schema(features, Target::new("class", &CLASS_NAMES))
    }

    fn generate_row(&self, rng: &mut SeededRng, row: &mut [f64]) -> Class {
        let mut applicant = LoanApplicant::default();
        let is_in_group_b = sample_binary_label(rng, self.is_balanced, |rng| {
            applicant = LoanApplicant::sample_features(rng);
            !applicant.is_in_group_a(self.function_number)
        });
        let car = sample_category(rng, CAR_COUNT);
        let education_code = applicant.education_level + 1.0;
        let house_value_factor = compute_house_value_factor(applicant.zipcode);
        let house_value_range = BASE_HOUSE_VALUE_RANGE.map(|bound| house_value_factor * bound);
        let mut perturb_value = |value: f64, [min, max]: [f64; 2]| {
            let error = (max - min) * self.perturbation * sample_uniform(rng, [-1.0, 1.0]);
            (value + error).clamp(min, max)
        };
        row.copy_from_slice(&[
            convert_to_dollars(perturb_value(applicant.salary, SALARY_RANGE)),
            if applicant.commission > 0.0 {
                convert_to_dollars(perturb_value(applicant.commission, COMMISSION_RANGE))
            } else {
                0.0
            },
            perturb_value(applicant.age, AGE_RANGE.map(f64::from)).round(),
            education_code,
            car,
            applicant.zipcode,
            convert_to_dollars(perturb_value(applicant.house_value, house_value_range)),
            perturb_value(applicant.house_years, HOUSE_YEARS_RANGE.map(f64::from)).round(),
            convert_to_dollars(perturb_value(applicant.loan, LOAN_RANGE)),
        ]);
        Class::from(is_in_group_b)
    }

    fn describe_concept(&self) -> Vec<String> {
        let conditions: &[&str] = match self.function_number {
            1 => &["age < 40", "age ≥ 60"],
            2 => &[
                "age < 40 AND salary is 50,000 to 100,000",
                "age is 40 to 59 AND salary is 75,000 to 125,000",
                "age ≥ 60 AND salary is 25,000 to 75,000",
            ],
            3 => &[
                "age < 40 AND elevel is level0 or level1",
                "age is 40 to 59 AND elevel is level1, level2 or level3",
                "age ≥ 60 AND elevel is level2, level3 or level4",
            ],
            _ => return Vec::new(),
        };
        let [group_a, group_b] = CLASS_NAMES;
        format_binary_concept(conditions, group_a, group_b)
    }
}

/// Returns [`ZIPCODE_COUNT`] for the first `zipcode`, decreasing to 1 for the last.
fn compute_house_value_factor(zipcode: f64) -> f64 {
    (ZIPCODE_COUNT + 1) as f64 - zipcode
}

fn convert_to_dollars(thousands: f64) -> f64 {
    (thousands * 1000.0).round()
}

//! The rows of a synthetic stream: a sequence of concepts, with class imbalance and label noise.

use super::sampling::{sample_bernoulli, sample_index};
use super::{AnyGenerator, DriftConfig, StreamSetup};
use crate::data::{Block, Class, RowStream, Schema, SeededRng};
use crate::error::{Result, bail};
use rand::SeedableRng;

/// The limit on the feature values that rejection sampling draws for one row, to bound its cost.
const MAX_REJECTION_SAMPLING_VALUES: usize = 1 << 15;

/// An imbalance needs this many minority rows, and this many other rows, within one row's rejection
/// sampling limit. At that rate a search fails with a probability of about e^-4, or 2%.
const MIN_PILOT_CLASS_COUNT: usize = 4;

/// The seed of the pilot sample. It is fixed, so a setup's validity does not depend on its seed.
const PILOT_SEED: u64 = 0;

/// The change of the new concept's log-odds over one width of a gradual drift, as in MOA.
const SIGMOID_STEEPNESS: f64 = 4.0;

/// Beyond this many widths from a drift's midpoint, the less likely concept has a probability of
/// about 1e-7, and is not sampled.
const SIGMOID_CUTOFF_WIDTHS: f64 = 4.0;

/// A [`RowStream`] that generates the rows of a [`StreamSetup`].
#[derive(Clone)]
pub struct SyntheticStream {
    setup: StreamSetup,
    /// The first concept, then the concept after each of `setup.drifts`.
    concepts: Vec<AnyGenerator>,
    feature_count: usize,
    class_count: usize,
    rng: SeededRng,
    generated_row_count: u64,
}

impl SyntheticStream {
    /// Validates `setup`, and returns its stream with a schema that has every category and class.
    pub fn from_setup(setup: &StreamSetup) -> Result<(Schema, Self)> {
        let concepts = setup.build_concepts()?;
        let schema = build_common_schema(&concepts, &setup.drifts)?;
        let stream = Self {
            setup: setup.clone(),
            concepts,
            feature_count: schema.features.len(),
            class_count: schema.get_class_names().len(),
            rng: SeededRng::seed_from_u64(setup.seed.into()),
            generated_row_count: 0,
        };
        stream.validate_imbalance(&schema)?;
        Ok((schema, stream))
    }

    /// Returns the current concept as lines of text, or no lines if it has no short description.
    /// During a gradual drift, the current concept is the more likely one.
    pub fn describe_concept(&self) -> Vec<String> {
        let concept_index =
            self.setup.drifts.partition_point(|drift| drift.row <= self.generated_row_count);
        self.concepts[concept_index].describe_concept()
    }

    /// Samples the concept of the next row: that of the latest drift that applies to the row.
    fn sample_concept_index(&self, rng: &mut SeededRng) -> usize {
        let drift_index = self.setup.drifts.iter().rposition(|drift| {
            let row_offset = self.generated_row_count as f64 - drift.row as f64;
            let width = drift.width as f64;
            if row_offset.abs() >= SIGMOID_CUTOFF_WIDTHS * width {
                return row_offset >= 0.0;
            }
            let probability = 1.0 / (1.0 + libm::exp(-SIGMOID_STEEPNESS * row_offset / width));
            sample_bernoulli(rng, probability)
        });
        drift_index.map_or(0, |index| index + 1)
    }

    /// Samples `row` from `concept` and returns its class, with the setup's `minority_fraction`.
    fn sample_row(&self, rng: &mut SeededRng, concept: &AnyGenerator, row: &mut [f64]) -> Class {
        let mut class = concept.generate_row(rng, row);
        if let Some(minority_fraction) = self.setup.minority_fraction {
            let requires_minority = sample_bernoulli(rng, minority_fraction);
            for _ in 0..self.compute_max_attempt_count() {
                if self.is_minority_class(class) == requires_minority {
                    break;
                }
                class = concept.generate_row(rng, row);
            }
        }
        class
    }

    /// Returns a uniformly sampled other class with probability `label_noise`, else `class`.
    fn apply_label_noise(&self, rng: &mut SeededRng, class: Class) -> Class {
        let label_noise = self.setup.label_noise;
        if label_noise > 0.0 && self.class_count > 1 && sample_bernoulli(rng, label_noise) {
            let class_offset = 1 + sample_index(rng, self.class_count - 1);
            return ((usize::from(class) + class_offset) % self.class_count) as Class;
        }
        class
    }

    fn is_minority_class(&self, class: Class) -> bool {
        usize::from(class) + 1 == self.class_count
    }

    fn compute_max_attempt_count(&self) -> usize {
        MAX_REJECTION_SAMPLING_VALUES / self.feature_count
    }

    /// Rejects a `minority_fraction` if a pilot sample shows that the rejection sampling in
    /// [`Self::sample_row`] would often reach its limit.
    fn validate_imbalance(&self, schema: &Schema) -> Result<()> {
        if self.setup.minority_fraction.is_none() {
            return Ok(());
        }
        let rng = &mut SeededRng::seed_from_u64(PILOT_SEED);
        let mut row = vec![0.0; self.feature_count];
        let pilot_row_count = self.compute_max_attempt_count();
        for concept in &self.concepts {
            let minority_count = (0..pilot_row_count)
                .filter(|_| self.is_minority_class(concept.generate_row(rng, &mut row)))
                .count();
            if minority_count.min(pilot_row_count - minority_count) < MIN_PILOT_CLASS_COUNT {
                let class_name = schema.get_class_name((self.class_count - 1) as Class);
                bail!(
                    InvalidArgument,
                    "The fraction of class \"{class_name}\" (--rare-share) cannot be set: one of \
                     this stream's concepts gives that class in {minority_count} of \
                     {pilot_row_count} rows, and at least {MIN_PILOT_CLASS_COUNT} rows with it \
                     and {MIN_PILOT_CLASS_COUNT} without it are required. Turn the imbalance off."
                );
            }
        }
        Ok(())
    }
}

impl RowStream for SyntheticStream {
    fn read_rows(
        &mut self,
        _schema: &mut Schema,
        block: &mut Block,
        max_row_count: usize,
    ) -> Result<()> {
        let remaining_row_count = self.setup.row_count.saturating_sub(self.generated_row_count);
        // A local copy lets the sampling methods borrow `self` immutably.
        let mut rng = self.rng.clone();
        let mut row = vec![0.0; self.feature_count];
        for _ in 0..remaining_row_count.min(max_row_count as u64) {
            let concept_index = self.sample_concept_index(&mut rng);
            let class = self.sample_row(&mut rng, &self.concepts[concept_index], &mut row);
            block.push(&row, Some(self.apply_label_noise(&mut rng, class)));
            self.concepts[concept_index].advance_concept(&mut rng);
            self.generated_row_count += 1;
        }
        self.rng = rng;
        Ok(())
    }

    fn get_progress(&self) -> Option<f64> {
        Some(self.generated_row_count as f64 / self.setup.row_count as f64)
    }
}

/// Returns the schema of the concept with the most classes, or an error if one of `drifts` changes
/// the features.
fn build_common_schema(concepts: &[AnyGenerator], drifts: &[DriftConfig]) -> Result<Schema> {
    let mut common_schema = concepts[0].build_schema();
    for (concept, drift) in concepts[1..].iter().zip(drifts) {
        let schema = concept.build_schema();
        if !has_same_features(&common_schema, &schema) {
            bail!(
                InvalidArgument,
                "The drift at row {} changes the columns, which must be the same in every \
                 concept. Change another setting.",
                drift.row
            );
        }
        if schema.get_class_names().len() > common_schema.get_class_names().len() {
            common_schema = schema;
        }
    }
    Ok(common_schema)
}

fn has_same_features(first: &Schema, second: &Schema) -> bool {
    first.features.len() == second.features.len()
        && first.features.iter().zip(&second.features).all(|(first, second)| {
            first.name == second.name
                && first.categories.get_names() == second.categories.get_names()
        })
}

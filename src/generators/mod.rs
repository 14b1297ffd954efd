//! Seeded synthetic streams whose true concept is known.
//!
//! A [`Generator`] samples rows from one concept. A [`StreamSetup`] schedules a sequence of
//! concepts, and a [`SyntheticStream`] produces its rows. A checkpoint stores only the setup.

// Shared by the generators.
mod common_settings;
mod concept_text;
mod generator;
mod risk_model;
mod sampling;
mod schema_builders;

// The generators.
mod agrawal;
mod deliveries;
mod gaussian_mixture;
mod hyperplane;
mod led;
mod machines;
mod random_tree;
mod rbf;
mod sea;
mod sine;
mod stagger;
mod subscribers;

// Streams over the generators.
mod any_generator;
mod sample_streams;
mod stream_setup;
mod synthetic_stream;

#[cfg(test)]
mod tests;

pub use any_generator::AnyGenerator;
pub use generator::Generator;
pub use sample_streams::{SampleStream, list_sample_streams};
pub use stream_setup::{DriftConfig, StreamSetup};
pub use synthetic_stream::SyntheticStream;

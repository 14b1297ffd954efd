//! The incremental statistics that the trees, VFDR and naive Bayes share. MOA calls them attribute
//! observers.

mod class_distribution;
mod gaussian;
mod histogram;
mod instance_encoder;
mod split_candidate;
mod split_enumeration;
mod sufficient_statistics;

pub use class_distribution::ClassDistribution;
pub use histogram::HistogramObserver;
pub use instance_encoder::{EncodedInstance, InstanceEncoder};
pub use split_candidate::{CandidateSplitTest, SplitCandidate, ThresholdInterval};
pub use split_enumeration::{visit_histogram_splits, visit_split_candidates};
pub use sufficient_statistics::{NaiveBayesPrediction, SufficientStatistics};

//! The suites that run on every registered learner, and the tests of each published algorithm.

mod conformance;
mod edge_cases;
mod fixtures;
mod published;

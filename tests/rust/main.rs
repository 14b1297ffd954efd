//! Tests of the public API, as one binary so that they link once.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod checkpoints;
mod classification;
mod clustering;
mod consistency;
mod estimates;
mod support;

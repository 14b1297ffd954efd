//! Several runs in sequence: one setup over many seeds, and the reproduction of the paper.

mod multi_seed;
mod paper;
mod run_batch;

pub use multi_seed::{LearnerSeedSummary, MultiSeedBatch, MultiSeedSummary};
pub use paper::{PaperReproduction, PaperResult};
pub use run_batch::RunBatch;

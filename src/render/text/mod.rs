//! Reports as plain text and tables, for a terminal.
// The command is the only caller, and the table crate is not a dependency of the wasm build.
#![cfg(not(target_arch = "wasm32"))]

mod classification;
mod clustering;
mod multi_seed;
mod rule_set;
mod table;
mod warning;

pub use classification::format_report;
pub use clustering::format_cluster_report;
pub use multi_seed::format_multi_seed_summary;

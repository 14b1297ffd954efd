//! Cluster identifiers.

/// The identifier of a cluster, starting at 1. It is constant for the cluster's lifetime.
pub type ClusterId = u32;

/// A new ID differs from those of the current clusters modulo this value, so a palette of this size
/// gives the new cluster a distinct color.
pub const PALETTE_SIZE: ClusterId = 16;

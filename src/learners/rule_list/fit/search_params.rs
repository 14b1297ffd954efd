//! The sample sizes and significance thresholds of each kind of fit.

#[derive(Clone, Copy)]
pub struct SearchParams {
    /// The number of positive rows, and of negative rows, that a literal search samples.
    pub sample_size: usize,
    /// The number of rows from which the bin edges of numeric columns are computed.
    pub quantile_sample_size: usize,
    /// The maximum number of bins of a numeric column, excluding the extra bins of its tails.
    pub max_bins: usize,
    /// The number of times that a list is grown and pruned.
    pub round_count: usize,
    /// The z-score by which the rows that a new literal keeps must be purer than those it removes.
    pub grow_z: f32,
    /// The number of standard errors that a literal must gain to be kept.
    pub prune_z: f32,
    /// The number of standard errors that a rule must gain to be kept.
    pub rule_z: f32,
    /// Whether the search starts from empty lists as well as from the previous list.
    pub uses_cold_start: bool,
    /// Whether a list with sums must outscore a list without them.
    pub compares_without_sums: bool,
    /// Whether the list is selected by its agreement with an ensemble.
    pub uses_ensemble: bool,
}

impl SearchParams {
    /// For the refits during a stream.
    pub const ONLINE: Self = Self {
        sample_size: 320,
        quantile_sample_size: 256,
        max_bins: 24,
        round_count: 1,
        grow_z: 2.7,
        prune_z: 0.5,
        rule_z: 1.0,
        uses_cold_start: false,
        compares_without_sums: false,
        uses_ensemble: false,
    };
    /// For the final fit to time-ordered rows.
    pub const FINAL_STREAM: Self = Self {
        sample_size: 1024,
        quantile_sample_size: 1024,
        max_bins: 56,
        round_count: 2,
        grow_z: 3.0,
        prune_z: 0.75,
        rule_z: 1.25,
        uses_cold_start: true,
        compares_without_sums: true,
        uses_ensemble: false,
    };
    /// For the final fit to rows without time order.
    pub const FINAL_UNORDERED: Self = Self {
        sample_size: 2048,
        quantile_sample_size: 4096,
        grow_z: 2.5,
        uses_ensemble: true,
        ..Self::FINAL_STREAM
    };
    /// For the lists of the search for `min-precision`, which are numerous.
    pub const PRECISION_SEARCH: Self = Self { sample_size: 1024, ..Self::FINAL_UNORDERED };
    /// For an ensemble member on its subsample. The thresholds are low, so that members differ.
    pub const ENSEMBLE_SUBSAMPLE: Self =
        Self { sample_size: 512, grow_z: 2.0, prune_z: 0.5, rule_z: 0.5, ..Self::FINAL_UNORDERED };
    /// For an ensemble member on all rows.
    pub const ENSEMBLE_REFINEMENT: Self =
        Self { sample_size: 1024, round_count: 1, rule_z: 0.75, ..Self::FINAL_UNORDERED };
}

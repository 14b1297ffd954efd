//! Statistical formulas that more than one module needs, each written once.

mod descriptive;
mod dot_product;
mod entropy;
mod exp_approximation;
mod fast_math;
mod hash;
mod histogram;
mod hoeffding_bound;
mod information_gain;
mod laplace;
mod matrix;
mod mean_interval;
mod proportion;
mod regression;
mod significance;
mod standard_deviation;
mod wilson_bound;

pub use descriptive::{compute_median, compute_sample_variance, find_argmax, find_mode};
pub use dot_product::compute_dot_product;
pub use entropy::WeightedEntropy;
pub use exp_approximation::approximate_exp;
pub use fast_math::{approximate_ln, approximate_negative_exp, approximate_normal_cdf};
pub use hash::mix_hash;
pub use histogram::{HistogramDip, build_histogram};
pub use hoeffding_bound::HoeffdingBound;
pub use information_gain::{approximate_log2, compute_information_gain};
pub use laplace::compute_laplace_estimate;
pub use matrix::{compute_gram_matrix, compute_inverse_cholesky};
pub use mean_interval::MeanInterval;
pub use proportion::{Z_95, compute_fraction, compute_wilson_interval};
pub use regression::{compute_squared_correlation, fit_sparse_regression};
pub use significance::{compute_binomial_log_likelihood_ratio, convert_chi_square_to_z_score};
pub use standard_deviation::compute_mean_and_std_dev;
pub use wilson_bound::compute_wilson_upper_bound;

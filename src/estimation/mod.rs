//! Fits a learner's final classifier, and measures how that procedure scores on new rows: by
//! cross-validation for a table, and by a backtest for rows in time order.

mod backtest;
mod backtest_plan;
mod calibration;
mod classifier;
mod coverage;
mod cross_validation;
mod fit_result;
mod folds;
mod row_groups;
mod training_data;

pub use backtest::Backtest;
pub use backtest_plan::BacktestPlan;
pub use classifier::{Classifier, LearnerFactory};
pub use cross_validation::CrossValidation;
pub use fit_result::{FitResult, Validation, ValidationMethod};
pub use folds::FoldPlan;
pub use row_groups::find_repeated_rows;
pub use training_data::TrainingData;

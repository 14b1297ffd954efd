//! The final fits of an experiment's learners, one fit at a time, so that a page stays responsive.

use super::context::RunContext;
use crate::data::Block;
use crate::error::Result;
use crate::estimation::{
    Backtest, BacktestPlan, CrossValidation, FoldPlan, LearnerFactory, TrainingData,
};
use crate::evaluation::PrequentialEvaluator;
use crate::learners::{AnyLearner, LearnerContext};
use crate::model::FinalFit;
use crate::preprocessing::Order;
use std::sync::Arc;
use web_time::Instant;

/// Rules are compared with those of the folds on at most this many rows.
const MAX_RECURRENCE_ROWS: usize = 16_384;

/// The final fits of some learners.
#[derive(Clone)]
pub struct FitJob {
    data: TrainingData,
    plan: ValidationPlan,
    /// The learners that are not fitted yet, the next one last.
    pending: Vec<PendingFit>,
    finished: Vec<FinalFit>,
}

/// The split of the rows, which all learners share.
#[derive(Clone)]
enum ValidationPlan {
    Table(Arc<FoldPlan>),
    Stream(Arc<BacktestPlan>),
}

#[derive(Clone)]
struct PendingFit {
    learner_index: usize,
    factory: LearnerFactory,
    validator: Validator,
    elapsed_seconds: f64,
}

#[derive(Clone)]
enum Validator {
    Table(CrossValidation, Arc<FoldPlan>),
    Stream(Backtest, Arc<BacktestPlan>),
}

impl FitJob {
    /// Plans the fits of the learners at `learner_indices`.
    pub fn new(
        context: &RunContext,
        evaluator: &PrequentialEvaluator,
        learner_context: &LearnerContext,
        learner_indices: std::ops::Range<usize>,
    ) -> Result<Self> {
        let data = TrainingData::from_sample(&context.sample);
        let plan = match context.order {
            Order::None => {
                ValidationPlan::Table(Arc::new(FoldPlan::new(&data, context.setup.holdout)))
            }
            Order::Time => ValidationPlan::Stream(Arc::new(BacktestPlan::new(
                evaluator,
                &data,
                context.get_row_count(),
            ))),
        };
        let plan_fit = |learner_index: usize| {
            let evaluation = &evaluator.get_learner_evaluations()[learner_index];
            let create_learner = |is_time_ordered| {
                let context = LearnerContext { is_time_ordered, ..learner_context.clone() };
                AnyLearner::new(&evaluation.learner_config, &context)
            };
            Ok(PendingFit {
                learner_index,
                factory: LearnerFactory {
                    table_learner: create_learner(false)?,
                    stream_learner: create_learner(true)?,
                },
                validator: match &plan {
                    ValidationPlan::Table(plan) => {
                        Validator::Table(CrossValidation::default(), Arc::clone(plan))
                    }
                    ValidationPlan::Stream(plan) => {
                        Validator::Stream(Backtest::new(evaluation, plan), Arc::clone(plan))
                    }
                },
                elapsed_seconds: 0.0,
            })
        };
        let pending = learner_indices.rev().map(plan_fit).collect::<Result<_>>()?;
        Ok(Self { data, plan, pending, finished: Vec::new() })
    }

    /// Does one fit. With `skips_validation` it is a final one. Returns whether any are left.
    pub fn advance(&mut self, evaluator: &PrequentialEvaluator, skips_validation: bool) -> bool {
        let Some(mut fit) = self.pending.pop() else { return false };
        let evaluation = &evaluator.get_learner_evaluations()[fit.learner_index];
        let start_time = Instant::now();
        let (factory, data) = (&fit.factory, &self.data);
        let is_validating = !skips_validation
            && match &mut fit.validator {
                Validator::Table(validation, plan) => {
                    validation.test_next_fold(factory, data, plan)
                }
                Validator::Stream(backtest, plan) => {
                    backtest.test_next_segment(evaluation, factory, data, plan)
                }
            };
        if is_validating {
            fit.elapsed_seconds += start_time.elapsed().as_secs_f64();
            self.pending.push(fit);
            return true;
        }
        let result = match fit.validator {
            Validator::Table(validation, plan) => validation.finish(factory, data, &plan),
            Validator::Stream(backtest, plan) => backtest.finish(evaluation, factory, data, &plan),
        };
        let seconds = fit.elapsed_seconds + start_time.elapsed().as_secs_f64();
        self.finished.push(FinalFit::new(
            result,
            data.as_rows().take_last(MAX_RECURRENCE_ROWS),
            seconds,
        ));
        !self.pending.is_empty()
    }

    /// Returns the finished fits, and the holdout set that the user asked for, if any.
    pub fn into_results(self) -> (Vec<FinalFit>, Option<Block>) {
        let holdout_rows = match self.plan {
            ValidationPlan::Table(plan) => Some(plan.select_holdout_rows(&self.data)),
            ValidationPlan::Stream(_) => None,
        };
        (self.finished, holdout_rows)
    }
}

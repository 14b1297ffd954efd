//! Detects a table whose concept changes along the file, which suggests that it is in time order.

use crate::estimation::ValidationMethod;
use crate::experiment::Experiment;
use crate::formatting::format_percent;
use crate::learners::{AnyLearner, get_min_precision};
use crate::preprocessing::{Order, Warning};

/// What the estimates of such a table must say.
pub const ORDER_NOTICE: &str = "This estimate is for rows drawn from the whole file. If the file is in time order, later rows may score far lower.";

/// Learning in file order must beat the interval of the estimate by this much.
const MIN_ORDER_GAIN: f64 = 0.02;

/// Returns a warning if a learner that followed the rows in file order did clearly better than its
/// final model is expected to.
pub fn check_row_order(experiment: &Experiment) -> Option<Warning> {
    let context = &experiment.context;
    // A running learner also gains from the rows of one entity, and from duplicates.
    if context.order == Order::Time || context.is_shuffled || context.setup.file.group.is_some() {
        return None;
    }
    // Edits and a minimum precision lower a final model's accuracy for other reasons.
    let mut learners =
        experiment.evaluator.get_learner_evaluations().iter().zip(experiment.get_final_models());
    let (evaluation, model) = learners.find(|(evaluation, model)| {
        AnyLearner::find_spec(&evaluation.learner_config.id)
            .is_ok_and(|spec| !spec.role.is_baseline())
            && get_min_precision(&evaluation.learner_config).is_none()
            && model.get_rules().is_none_or(|rules| !rules.is_edited())
    })?;
    let estimate = model.compute_estimate()?;
    if matches!(
        estimate.method,
        ValidationMethod::CrossValidation { has_duplicate_groups: true, .. }
    ) {
        return None;
    }
    let prequential = evaluation.cumulative_metrics.get_prediction_counts().compute_precision()?;
    let (accuracy, [_, upper_bound]) = estimate.metrics.accuracy.zip(estimate.interval)?;
    (prequential > upper_bound + MIN_ORDER_GAIN).then(|| {
        Warning::new_time_order_hint(format!(
            "What predicts the label changes along the file: learning in file order scores {}, against {} \
             for one set of rules. The file is taken as a table. Are its rows in time order?",
            format_percent(prequential),
            format_percent(accuracy)
        ))
    })
}

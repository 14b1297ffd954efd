//! Protects a resumed experiment from a file that would bias it: one that repeats earlier rows, or
//! one that has only the rows on which the model abstained.

use super::context::RunContext;
use crate::data::{RowSample, RowWindow};
use crate::estimation::find_repeated_rows;
use crate::evaluation::PrequentialEvaluator;
use crate::formatting::format_plural;
use crate::model::{FinalModel, RuleEdit};
use crate::preprocessing::{Warning, WarningKind};

/// A file was selected by abstention if a model abstains on this fraction of at least this many of
/// its rows, although it usually abstains on at most [`MAX_USUAL_ABSTAIN_RATE`].
const MIN_SELECTED_ABSTAIN_RATE: f64 = 0.95;
const MIN_SELECTED_ROWS: usize = 20;
const MAX_USUAL_ABSTAIN_RATE: f64 = 0.8;
/// The end of a file is this many of its sampled rows.
const TAIL_ROW_COUNT: usize = 20;

/// The state of an experiment from before the file that it is reading.
#[derive(Clone)]
pub struct ResumedInput {
    /// The row number of the file's first row.
    pub first_row_number: u64,
    pub previous_models: Vec<FinalModel>,
    /// The running learners and their recent rows, unless they start again on a shuffled sample.
    pub previous_learners: Option<(PrequentialEvaluator, RowWindow)>,
    /// Whether the file has only rows on which a previous model abstains.
    pub is_selected: bool,
}

impl ResumedInput {
    /// Corrects the sample of `context` once the file has ended, and says so in its warnings. Returns
    /// the earlier state of the running learners, if the file has left them on rows that are not new.
    pub fn correct_sample(
        &mut self,
        context: &mut RunContext,
    ) -> Option<(PrequentialEvaluator, RowWindow)> {
        let repeated_indices = find_repeated_rows(&context.sample, self.first_row_number);
        let ends_in_repeats =
            (self.list_new_indices(&context.sample).iter().rev().take(TAIL_ROW_COUNT))
                .filter(|index| repeated_indices.binary_search(index).is_ok())
                .count()
                > TAIL_ROW_COUNT / 2;
        if !repeated_indices.is_empty() {
            let kept_indices: Vec<usize> = (0..context.sample.as_rows().len())
                .filter(|index| repeated_indices.binary_search(index).is_err())
                .collect();
            context.sample.retain_rows(&kept_indices);
            let rows = format_plural(repeated_indices.len() as u64, "row");
            add_warning(
                context,
                &format!(
                    "This file repeats at least {rows} that had been learned before. The final rules count them once."
                ),
            );
        }
        self.is_selected =
            self.previous_models.iter().any(|model| self.is_selected_by(model, &context.sample));
        if self.is_selected {
            context.sample.mark_unrepresentative(self.first_row_number);
            add_warning(
                context,
                "This file has only rows on which the rules abstained. They are learned, but are not \
                 typical of new rows, so the estimate leaves them out.",
            );
        }
        let mut previous_rules = self.previous_models.iter().filter_map(FinalModel::get_rules);
        if previous_rules.any(|rules| rules.is_edited()) {
            add_warning(context, "The rules were fitted again, without their earlier edits.");
        }
        self.previous_learners.take().filter(|_| ends_in_repeats || self.is_selected)
    }

    /// After a file of abstentions, replaces each of `models` that answers fewer rows than its
    /// predecessor with that predecessor. Such a file makes the hard rows look more common than they are.
    pub fn restore_better_models(self, models: &mut [FinalModel], context: &mut RunContext) {
        let rows = context.sample.select_representative_rows();
        let count_answers = |model: &FinalModel| {
            model
                .predict_rows(rows.as_rows())
                .iter()
                .filter(|prediction| prediction.is_answered)
                .count()
        };
        for (learner_index, (model, mut previous)) in
            models.iter_mut().zip(self.previous_models).enumerate()
        {
            if previous.apply_edit(&RuleEdit::Reset).is_ok()
                && count_answers(model) < count_answers(&previous)
            {
                *model = previous;
                if learner_index == 0 {
                    add_warning(
                        context,
                        "Rules fitted with these rows would answer less often, so the earlier rules stay. \
                         The rows are kept for the next fit.",
                    );
                }
            }
        }
    }

    /// Returns the indices of the file's rows in `sample`, in file order.
    fn list_new_indices(&self, sample: &RowSample) -> Vec<usize> {
        let origins = sample.get_origins();
        let mut indices: Vec<usize> = (0..origins.len())
            .filter(|&index| origins[index].row_number >= self.first_row_number)
            .collect();
        indices.sort_by_key(|&index| origins[index].row_number);
        indices
    }

    fn is_selected_by(&self, model: &FinalModel, sample: &RowSample) -> bool {
        let usual_rate =
            model.compute_estimate().and_then(|estimate| estimate.metrics.abstain_rate);
        if usual_rate.is_some_and(|rate| rate == 0.0 || rate > MAX_USUAL_ABSTAIN_RATE) {
            return false;
        }
        let predictions = model
            .predict_rows(sample.as_rows().select_rows(&self.list_new_indices(sample)).as_rows());
        let abstained_count =
            predictions.iter().filter(|prediction| !prediction.is_answered).count();
        predictions.len() >= MIN_SELECTED_ROWS
            && abstained_count as f64 >= MIN_SELECTED_ABSTAIN_RATE * predictions.len() as f64
    }
}

fn add_warning(context: &mut RunContext, message: &str) {
    context.warnings.push(Warning::new(WarningKind::Resume, message));
}

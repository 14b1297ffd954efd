//! Hoeffding Rules as a [`Learner`].

use super::params::{self, HoeffdingRulesParams};
use super::prism;
use super::recent_rows::RecentRowBuffer;
use super::rule_store::RuleStore;
use super::training_set::TrainingSet;
use crate::data::{Block, Class, FeatureKind, Rows};
use crate::learners::{Learner, LearnerContext, ModelSize};
use crate::rules::{Prediction, RuleSet};
use crate::settings::{ComponentRole, ComponentSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

/// The number of rows that are matched against the rules at once. Inducing rules invalidates the
/// remaining matches of a batch, so a larger batch would waste more work.
const BATCH_SIZE: usize = 128;

/// An unordered rule set that abstains on the rows that no rule covers.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HoeffdingRules {
    params: HoeffdingRulesParams,
    feature_kinds: Vec<FeatureKind>,
    rule_store: RuleStore,
    /// The uncovered rows: those carried over from the previous window, then the new ones.
    window: Block,
    /// The number of rows of `window` that were not carried over.
    new_row_count: usize,
    recent_rows: RecentRowBuffer,
}

impl HoeffdingRules {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "hoeffding-rules",
        role: ComponentRole::Standard,
        name: "Hoeffding Rules",
        summary: "The paper's learner: rules that stand alone, each kept while it is right, and no answer where none applies.",
        settings: &[
            params::WINDOW_SIZE,
            params::MIN_TRIES,
            params::MIN_ACCURACY,
            params::DELTA,
            params::ENTRY_PRECISION,
            params::MAX_RULES,
        ],
    };

    pub fn new(settings: &ValidatedSettings, context: &LearnerContext) -> Self {
        let delta = settings.get_float(&params::DELTA);
        Self::with_params(HoeffdingRulesParams::new(settings, context, delta), context)
    }

    pub fn with_params(params: HoeffdingRulesParams, context: &LearnerContext) -> Self {
        let feature_count = context.feature_kinds.len();
        Self {
            params,
            feature_kinds: context.feature_kinds.clone(),
            rule_store: RuleStore::default(),
            window: Block::new(feature_count),
            new_row_count: 0,
            recent_rows: RecentRowBuffer::new(feature_count, params.window_size),
        }
    }

    /// Returns a bit set of the rules that cover `row`.
    fn match_row(&self, row: &[f64]) -> Vec<u64> {
        let mut match_bits = Vec::new();
        self.rule_store.get_matcher().match_row(row, &mut match_bits);
        match_bits
    }

    #[inline]
    fn predict_from_matches(&self, match_bits: &[u64]) -> Prediction {
        self.rule_store
            .predict_from_matches(match_bits)
            .unwrap_or_else(|| Prediction::new_abstention(self.recent_rows.get_majority_class()))
    }

    /// Records the label of a row, and returns whether an active rule covers the row.
    #[inline]
    fn record_label(&mut self, match_bits: &[u64], class: Class) -> bool {
        self.recent_rows.record_label(class);
        self.rule_store.validate_matching_rules(match_bits, class, &self.params)
    }

    fn push_uncovered_row(&mut self, row: &[f64], class: Class) {
        self.window.push(row, Some(class));
        self.new_row_count += 1;
    }

    fn is_window_full(&self) -> bool {
        self.new_row_count == self.params.window_size
    }

    /// Adds the rules that Prism induces from the window, and starts the next window.
    fn induce_rules(&mut self) {
        let training_set = TrainingSet::new(
            self.window.as_rows(),
            self.recent_rows.as_rows(),
            &self.feature_kinds,
        );
        self.rule_store.add_rules(prism::induce_rules(&training_set, &self.params), &self.params);

        self.window = self.window.as_rows().select_rows(&self.list_uncovered_window_rows());
        let max_carried_rows =
            if self.params.is_hoeffding_bound_enabled { self.params.window_size } else { 0 };
        self.window.retain_last_rows(max_carried_rows);
        self.new_row_count = 0;
    }

    fn list_uncovered_window_rows(&self) -> Vec<usize> {
        let matcher = self.rule_store.get_matcher();
        let mut match_bits = Vec::new();
        matcher.match_rows(self.window.as_rows(), &mut match_bits);
        (0..self.window.len())
            .zip(match_bits.chunks_exact(matcher.get_word_count()))
            .filter(|(_, row_bits)| row_bits.iter().all(|&word| word == 0))
            .map(|(row_index, _)| row_index)
            .collect()
    }
}

impl Learner for HoeffdingRules {
    fn predict_one(&self, row: &[f64]) -> Prediction {
        self.predict_from_matches(&self.match_row(row))
    }

    fn learn_one(&mut self, row: &[f64], class: Class) {
        let match_bits = self.match_row(row);
        self.recent_rows.push_row(row, class);
        let is_covered = self.record_label(&match_bits, class);
        if !is_covered {
            self.push_uncovered_row(row, class);
            if self.is_window_full() {
                self.induce_rules();
            }
        }
    }

    /// Matches the rows, and copies them to `recent_rows`, in batches.
    fn test_then_train(&mut self, rows: Rows, predictions: &mut Vec<Prediction>) {
        let (mut batch_bits, mut row) = (Vec::new(), Vec::new());
        // The rows in `pushed_count..predicted_count` are not yet in `recent_rows`.
        let (mut pushed_count, mut predicted_count) = (0, 0);
        predictions.reserve(rows.len());
        while predicted_count < rows.len() {
            let batch = rows.slice(predicted_count..rows.len().min(predicted_count + BATCH_SIZE));
            let matcher = self.rule_store.get_matcher();
            matcher.match_rows(batch, &mut batch_bits);
            let row_matches = batch_bits.chunks_exact(matcher.get_word_count());
            for (match_bits, &label) in row_matches.zip(batch.get_labels()) {
                predictions.push(self.predict_from_matches(match_bits));
                predicted_count += 1;
                let Some(class) = label else { continue };
                let is_covered = self.record_label(match_bits, class);
                if is_covered {
                    continue;
                }
                rows.copy_row(predicted_count - 1, &mut row);
                self.push_uncovered_row(&row, class);
                if self.is_window_full() {
                    self.recent_rows.push_labeled_rows(rows.slice(pushed_count..predicted_count));
                    pushed_count = predicted_count;
                    self.induce_rules();
                    // The rules have changed, so the rest of the batch must be matched again.
                    break;
                }
            }
        }
        self.recent_rows.push_labeled_rows(rows.slice(pushed_count..predicted_count));
    }

    fn get_rules(&self) -> Option<RuleSet> {
        Some(RuleSet {
            rules: self.rule_store.export_rules(),
            fallback_class: self.recent_rows.get_majority_class(),
            ..RuleSet::default()
        })
    }

    /// Induces rules from the partial window if there has never been a rule, so that a stream
    /// shorter than one window still gives a model.
    fn fit_final_rules(&self) -> Option<RuleSet> {
        if !self.rule_store.is_untrained() {
            return self.get_rules();
        }
        let mut learner = self.clone();
        learner.induce_rules();
        learner.get_rules()
    }

    fn get_size(&self) -> ModelSize {
        let row_count = (self.window.len() + self.recent_rows.as_rows().len()) as u64;
        let mut size = self.rule_store.get_size();
        size.byte_size += row_count * params::compute_row_byte_size(self.feature_kinds.len());
        size
    }
}

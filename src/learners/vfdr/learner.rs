//! VFDR as a [`Learner`].

use super::attribute_observers::{AttributeObservers, RuleExpansion};
use super::rule::VfdrRule;
use super::settings::{DELTA, GRACE_PERIOD, MAX_RULES, MIN_COVERAGE_FRACTION, TIE_THRESHOLD};
use crate::data::{Class, Rows};
use crate::learners::conjunction::{add_condition, is_specialization};
use crate::learners::observers::{ClassDistribution, EncodedInstance, InstanceEncoder};
use crate::learners::{Learner, LearnerContext, ModelSize};
use crate::rules::{Prediction, RuleId, RuleMatcher, RuleSet, for_each_match};
use crate::settings::{ComponentRole, ComponentSpec, ValidatedSettings};
use crate::statistics::{HoeffdingBound, WeightedEntropy};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// A smaller reduction in entropy, in bits, is approximation error.
const MIN_ENTROPY_REDUCTION: f64 = 1e-4;

/// A rule set in which each rule specializes one condition at a time, and an expansion of the
/// default rule creates a new rule.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vfdr {
    grace_period: u32,
    delta: f64,
    tie_threshold: f64,
    min_coverage_fraction: f64,
    max_rules: usize,
    memory_limit: u64,
    numeric_features: Vec<usize>,
    /// It encodes only the nominal features, because histograms count the numeric ones.
    encoder: InstanceEncoder,
    /// Oldest first, followed by the default rule, which learns the rows that no other covers.
    rules: Vec<VfdrRule>,
    /// The total size of `rules`.
    rule_bytes: u64,
    next_id: RuleId,
    /// Built on first use, over all rules but the default rule.
    #[serde(skip)]
    matcher: OnceLock<RuleMatcher>,
}

impl Vfdr {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "vfdr",
        role: ComponentRole::Standard,
        name: "Very Fast Decision Rules",
        summary: "Rules that gain a condition whenever the Hoeffding bound allows. It always answers.",
        settings: &[GRACE_PERIOD, DELTA, TIE_THRESHOLD, MIN_COVERAGE_FRACTION, MAX_RULES],
    };

    pub fn new(settings: &ValidatedSettings, context: &LearnerContext) -> Self {
        let mut encoder = InstanceEncoder::new(context);
        let default_rule = VfdrRule::new(0, Vec::new(), ClassDistribution::default());
        Self {
            grace_period: settings.get_integer(&GRACE_PERIOD) as u32,
            delta: settings.get_float(&DELTA),
            tie_threshold: settings.get_float(&TIE_THRESHOLD),
            min_coverage_fraction: settings.get_float(&MIN_COVERAGE_FRACTION),
            max_rules: settings.get_integer(&MAX_RULES),
            memory_limit: context.memory_limit,
            numeric_features: encoder.take_numeric_features(),
            encoder,
            rule_bytes: default_rule.get_byte_size(),
            rules: vec![default_rule],
            next_id: 1,
            matcher: OnceLock::new(),
        }
    }

    fn get_default_rule_index(&self) -> usize {
        self.rules.len() - 1
    }

    fn get_byte_size(&self) -> u64 {
        self.rule_bytes + self.encoder.get_byte_size()
    }

    /// Overwrites `rule_indices` with the rules that cover `row`, in ascending order, or with the
    /// default rule if there are none. `match_bits` is a buffer.
    fn find_covering_rules(
        &self,
        row: &[f64],
        match_bits: &mut Vec<u64>,
        rule_indices: &mut Vec<usize>,
    ) {
        let default_index = self.get_default_rule_index();
        let matcher = self.matcher.get_or_init(|| {
            let rules = &self.rules[..default_index];
            RuleMatcher::from_conditions(rules.iter().map(|rule| rule.conditions.as_slice()))
        });
        matcher.match_row(row, match_bits);
        rule_indices.clear();
        for_each_match(match_bits, |index| rule_indices.push(index));
        if rule_indices.is_empty() {
            rule_indices.push(default_index);
        }
    }

    fn predict_first_hit(&self, rule_indices: &[usize]) -> Prediction {
        self.rules[rule_indices[0]].to_prediction().unwrap_or_default()
    }

    /// Trains the rules at `rule_indices` on `row`. `instance` is a buffer.
    fn train_covering_rules(
        &mut self,
        rule_indices: &[usize],
        row: &[f64],
        class: Class,
        instance: &mut EncodedInstance,
    ) {
        self.encoder.register_and_encode_row(row, instance);
        for &index in rule_indices {
            let rule = &mut self.rules[index];
            self.rule_bytes -= rule.get_byte_size();
            rule.class_distribution.add_weight(class, 1.0);
            if let Some(observers) = &mut rule.observers {
                let numeric_values = self.numeric_features.iter().map(|&feature| row[feature]);
                observers.add_instance(numeric_values, instance, class);
                rule.rows_since_expansion_attempt += 1;
            }
            self.rule_bytes += rule.get_byte_size();
            if rule.rows_since_expansion_attempt >= self.grace_period {
                rule.rows_since_expansion_attempt = 0;
                self.attempt_rule_expansion(index);
            }
        }
        self.enforce_memory_limit();
    }

    /// Deactivates rules, oldest first, until the model fits or no active rule remains.
    #[inline]
    fn enforce_memory_limit(&mut self) {
        while self.get_byte_size() > self.memory_limit
            && let Some(rule) = self.rules.iter_mut().find(|rule| rule.observers.is_some())
        {
            self.rule_bytes -= rule.get_observer_byte_size();
            rule.observers = None;
            rule.rows_since_expansion_attempt = 0;
        }
    }

    /// Replaces the rule at `index` with its best specialization, if there is one. The default rule
    /// is kept, with the rows that the new rule does not cover.
    fn attempt_rule_expansion(&mut self, index: usize) {
        let is_default_rule = index == self.get_default_rule_index();
        if is_default_rule && self.rules.len() >= self.max_rules {
            return;
        }
        let rule = &self.rules[index];
        let Some(observers) = &rule.observers else { return };
        let Some(expansion) = self.find_best_expansion(observers) else { return };
        let mut conditions = rule.conditions.clone();
        add_condition(&mut conditions, expansion.condition);
        // A specialization of an earlier rule could never be the first hit.
        let earlier_rules = &self.rules[..index];
        if earlier_rules.iter().any(|earlier| is_specialization(&conditions, &earlier.conditions)) {
            return;
        }

        let statistics = &observers.nominal_statistics;
        let covered_distribution = statistics.build_class_distribution(&expansion.covered_counts);
        let expanded_rule = VfdrRule::new(self.next_id, conditions, covered_distribution);
        if is_default_rule {
            let mut uncovered_counts = statistics.list_row_counts();
            for (count, covered_count) in uncovered_counts.iter_mut().zip(expansion.covered_counts)
            {
                *count -= covered_count;
            }
            let uncovered_distribution = statistics.build_class_distribution(&uncovered_counts);
            self.rules.push(VfdrRule::new(rule.id, Vec::new(), uncovered_distribution));
        }
        self.rules[index] = expanded_rule;
        self.next_id = self.next_id.wrapping_add(1);
        self.rule_bytes = self.rules.iter().map(VfdrRule::get_byte_size).sum();
        self.matcher.take();
    }

    /// Returns the expansion with the lowest entropy, among those that reduce the rule's entropy by
    /// more than the Hoeffding bound ε. If ε is below the tie threshold, any reduction suffices.
    fn find_best_expansion(&self, observers: &AttributeObservers) -> Option<RuleExpansion> {
        let statistics = &observers.nominal_statistics;
        let entropy_range = libm::log2(statistics.get_class_count() as f64);
        if entropy_range == 0.0 {
            return None;
        }
        let rule_entropy = WeightedEntropy::from_counts(&statistics.list_row_counts());
        let single_row_epsilon =
            HoeffdingBound::new(self.delta).compute_epsilon(entropy_range, 1.0);
        let is_significant = |entropy: WeightedEntropy| {
            let reduction = rule_entropy.compute_bits_per_row() - entropy.compute_bits_per_row();
            let epsilon = single_row_epsilon / entropy.row_count.sqrt();
            reduction > if epsilon < self.tie_threshold { MIN_ENTROPY_REDUCTION } else { epsilon }
        };
        observers.find_min_entropy_expansion(
            &self.numeric_features,
            &self.encoder,
            self.min_coverage_fraction * rule_entropy.row_count,
            is_significant,
        )
    }
}

impl Learner for Vfdr {
    fn predict_one(&self, row: &[f64]) -> Prediction {
        let mut rule_indices = Vec::new();
        self.find_covering_rules(row, &mut Vec::new(), &mut rule_indices);
        self.predict_first_hit(&rule_indices)
    }

    fn learn_one(&mut self, row: &[f64], class: Class) {
        let mut rule_indices = Vec::new();
        self.find_covering_rules(row, &mut Vec::new(), &mut rule_indices);
        self.train_covering_rules(&rule_indices, row, class, &mut EncodedInstance::default());
    }

    /// Matches each row once, and reuses the buffers.
    fn test_then_train(&mut self, rows: Rows, predictions: &mut Vec<Prediction>) {
        let (mut match_bits, mut rule_indices) = (Vec::new(), Vec::new());
        let mut instance = EncodedInstance::default();
        rows.for_each(|row, label| {
            self.find_covering_rules(row, &mut match_bits, &mut rule_indices);
            predictions.push(self.predict_first_hit(&rule_indices));
            if let Some(class) = label {
                self.train_covering_rules(&rule_indices, row, class, &mut instance);
            }
        });
    }

    fn get_rules(&self) -> Option<RuleSet> {
        let rules = self.rules.iter().filter_map(VfdrRule::to_rule).collect();
        Some(RuleSet { rules, ..RuleSet::default() })
    }

    fn get_size(&self) -> ModelSize {
        let has_rows = |rule: &&VfdrRule| rule.class_distribution.get_majority_class().is_some();
        ModelSize {
            rule_count: self.rules.iter().filter(has_rows).count() as u64,
            condition_count: self.rules.iter().map(|rule| rule.conditions.len() as u64).sum(),
            byte_size: self.get_byte_size(),
        }
    }
}

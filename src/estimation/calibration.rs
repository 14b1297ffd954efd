//! Shrinks the confidences of final rules, which were measured on their own training rows.

use super::classifier::Classifier;
use crate::data::{Class, MAX_CLASSES};
use crate::rules::Prediction;

/// The weight, in rows, of the assumption that confidences need no shrinkage.
const PRIOR_ROW_COUNT: f64 = 10.0;

#[derive(Clone, Copy, Default)]
struct ClassTotals {
    label_count: f64,
    prediction_count: f64,
    correct_count: f64,
    confidence_sum: f64,
}

/// Moves each rule's confidence towards its class's base rate, by the factor that would have made
/// the mean confidence of that class's out-of-sample `predictions` equal to their precision.
pub fn calibrate_confidences(
    classifier: &mut Classifier,
    predictions: &[Prediction],
    labels: &[Option<Class>],
) {
    let Classifier::Rules(rule_set) = classifier else { return };
    let mut totals = [ClassTotals::default(); MAX_CLASSES];
    for (prediction, &label) in predictions.iter().zip(labels) {
        totals[usize::from(label.unwrap_or(0))].label_count += 1.0;
        if let Some(class) = prediction.get_answered_class() {
            let class_totals = &mut totals[usize::from(class)];
            class_totals.prediction_count += 1.0;
            class_totals.correct_count += f64::from(label == Some(class));
            class_totals.confidence_sum += f64::from(prediction.confidence);
        }
    }
    for rule in &mut rule_set.rules {
        let ClassTotals { label_count, prediction_count, correct_count, confidence_sum } =
            totals[usize::from(rule.class)];
        let base_rate = label_count / labels.len() as f64;
        let claimed_gain = confidence_sum - base_rate * prediction_count;
        let excess = f64::from(rule.confidence) - base_rate;
        if claimed_gain > 0.0 && excess > 0.0 {
            let overstated_fraction =
                ((confidence_sum - correct_count) / claimed_gain).clamp(0.0, 1.0);
            let evidence_weight = prediction_count / (prediction_count + PRIOR_ROW_COUNT);
            rule.confidence -= (excess * overstated_fraction * evidence_weight) as f32;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rule, RuleSet};

    #[test]
    fn shrinks_confidence_to_out_of_sample_precision() {
        // Of 9,990 predictions of class 1 at 0.9, 60% are correct. Its base rate is 0.3.
        let predictions =
            [[Prediction::from_class(1, 0.9); 999], [Prediction::from_class(0, 0.7); 999]];
        let predictions = predictions.map(|block| block.repeat(10)).concat();
        let labels: Vec<_> = (0..19_980).map(|index| Some(u8::from(index < 5994))).collect();
        let build_rule = |(class, confidence)| Rule {
            id: 0,
            conditions: Vec::new(),
            class,
            confidence,
            is_abstaining: false,
        };
        let rules = [(1, 0.9), (0, 0.8)].map(build_rule).into();
        let mut classifier = Classifier::Rules(RuleSet { rules, ..RuleSet::default() });
        calibrate_confidences(&mut classifier, &predictions, &labels);
        let Classifier::Rules(RuleSet { rules, .. }) = classifier else { panic!() };
        assert!((rules[0].confidence - 0.6).abs() < 0.001, "{}", rules[0].confidence);
        assert_eq!(rules[1].confidence, 0.8);
    }
}

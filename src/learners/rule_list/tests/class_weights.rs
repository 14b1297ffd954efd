//! The `balance` and `miss-cost` settings, and the explained class.

use super::fixtures::*;
use crate::data::Class;
use crate::learners::{Learner, LearnerContext};

#[test]
fn balance_and_miss_cost_increase_recall_of_rare_class() {
    let block = generate_rows(3000, 14, draw_probabilistic_label);
    let count_true_positives = |settings: &str, context: &LearnerContext| {
        let predictions = fit_final_rules(settings, context, &block).predict_batch(block.as_rows());
        std::iter::zip(predictions, &block.labels)
            .filter(|&(prediction, &label)| {
                prediction.predicted_class == Some(1) && label == Some(1)
            })
            .count()
    };
    let explaining_context =
        LearnerContext { explained_class: Some(1), ..create_unordered_context() };
    let counts_by_cost = [0.2, 1.0, 3.0, 20.0]
        .map(|cost| count_true_positives(&format!("miss-cost={cost}"), &explaining_context));
    assert!(counts_by_cost.is_sorted_by(|a, b| a < b), "{counts_by_cost:?}");
    assert!(count_true_positives("balance", &create_unordered_context()) > 2 * counts_by_cost[1]);
}

#[test]
fn only_non_default_rules_predict_explained_class() {
    // The explained class is the majority, and is the only class in the first 10 rows.
    let mut block =
        generate_rows(2000, 15, |row, _| if row[0] > 3.0 { 2 } else { Class::from(row[1] > 3.0) });
    block.columns[0][..10].fill(9.0);
    block.labels[..10].fill(Some(2));
    for context in [create_ordered_context(), create_unordered_context()] {
        let mut learner =
            create_learner("", &LearnerContext { explained_class: Some(2), ..context });
        block.as_rows().for_each(|row, label| {
            let rule = learner.rules.get(learner.rules.find_first_match(row));
            let is_default = rule.is_none_or(|rule| rule.conditions.is_empty());
            assert!(!is_default || learner.predict_one(row).get_answered_class() != Some(2));
            learner.learn_one(row, label.unwrap());
        });
        let rules = learner.fit_final_rules().unwrap().rules;
        assert_eq!(rules.iter().map(|rule| rule.class).collect::<Vec<_>>(), [2, 1]);
        assert_eq!(rules[0].conditions, [create_range(0, Some(3.0), None)]);
    }
}

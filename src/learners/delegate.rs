//! Supports a learner that wraps another one, with a different id and settings.

/// Implements `Learner` for a tuple struct by forwarding every method to its only field.
macro_rules! delegate_learner {
    ($wrapper:ty) => {
        const _: () = {
            use $crate::data::{Class, Rows};
            use $crate::learners::{Learner, ModelSize, TreeNode};
            use $crate::rules::{Prediction, RuleSet};

            impl Learner for $wrapper {
                fn predict_one(&self, row: &[f64]) -> Prediction {
                    self.0.predict_one(row)
                }

                fn record_outcome(&mut self, prediction: &Prediction, class: Class) {
                    self.0.record_outcome(prediction, class);
                }

                fn learn_one(&mut self, row: &[f64], class: Class) {
                    self.0.learn_one(row, class);
                }

                fn test_then_train(&mut self, rows: Rows, predictions: &mut Vec<Prediction>) {
                    self.0.test_then_train(rows, predictions);
                }

                fn get_rules(&self) -> Option<RuleSet> {
                    self.0.get_rules()
                }

                fn fit_final_rules(&self) -> Option<RuleSet> {
                    self.0.fit_final_rules()
                }

                fn get_tree(&self) -> Option<TreeNode> {
                    self.0.get_tree()
                }

                fn get_size(&self) -> ModelSize {
                    self.0.get_size()
                }
            }
        };
    };
}
pub(super) use delegate_learner;

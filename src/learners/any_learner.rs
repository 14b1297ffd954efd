//! The registry of learners.

use super::{
    Learner, LearnerContext, adaptive_tree, g_erules, hoeffding_rules, hoeffding_tree, majority,
    naive_bayes, no_change, rule_list, vfdr,
};
use serde::{Deserialize, Serialize};

crate::settings::registry! {
    /// Any of the learners.
    #[derive(Serialize, Deserialize)]
    pub enum AnyLearner: dyn Learner, noun = "learner", context = LearnerContext {
        rule_list::RuleList,
        hoeffding_rules::HoeffdingRules,
        g_erules::GeRules,
        vfdr::Vfdr,
        hoeffding_tree::HoeffdingTree,
        adaptive_tree::AdaptiveTree,
        naive_bayes::NaiveBayes,
        majority::Majority,
        no_change::NoChange,
    }
}

//! G-eRules: Le, Stahl, Gomes, Gaber and Di Fatta, 2014. It is the predecessor of Hoeffding Rules:
//! a new condition need not pass the Hoeffding bound, and no rows carry over to the next window.

use super::LearnerContext;
use super::delegate::delegate_learner;
use super::hoeffding_rules::HoeffdingRules;
use super::hoeffding_rules::params::{self, HoeffdingRulesParams};
use crate::settings::{ComponentRole, ComponentSpec, ValidatedSettings};
use serde::{Deserialize, Serialize};

/// G-eRules has no `delta` setting, but the ε that sets the width of a numeric interval needs a δ.
/// With the default of Hoeffding Rules, both learners consider the same intervals.
const INTERVAL_DELTA: f64 = params::DEFAULT_DELTA;

/// Hoeffding Rules without the Hoeffding test on new conditions.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GeRules(HoeffdingRules);

impl GeRules {
    pub const SPEC: ComponentSpec = ComponentSpec {
        id: "g-erules",
        role: ComponentRole::Standard,
        name: "G-eRules",
        summary: "The forerunner of Hoeffding Rules, which adds conditions until a rule makes no mistake in its window.",
        settings: &[
            params::WINDOW_SIZE,
            params::MIN_TRIES,
            params::MIN_ACCURACY,
            params::ENTRY_PRECISION,
            params::MAX_RULES,
        ],
    };

    pub fn new(settings: &ValidatedSettings, context: &LearnerContext) -> Self {
        let params = HoeffdingRulesParams {
            is_hoeffding_bound_enabled: false,
            ..HoeffdingRulesParams::new(settings, context, INTERVAL_DELTA)
        };
        Self(HoeffdingRules::with_params(params, context))
    }
}

delegate_learner!(GeRules);

//! Conjunctions as Hoeffding Rules, VFDR and the trees build them: at most one condition for each
//! feature, which is either a range or a single category.

use crate::rules::Condition;

/// The counted size of one condition: a 4-byte feature index and two 8-byte bounds.
pub const CONDITION_BYTE_SIZE: u64 = 20;

/// Adds `condition` to `conjunction`. An existing range on the same feature is narrowed instead,
/// and an existing category is replaced.
pub fn add_condition(conjunction: &mut Vec<Condition>, condition: Condition) {
    let feature = condition.get_feature();
    let existing = conjunction.iter_mut().find(|existing| existing.get_feature() == feature);
    match (existing, condition) {
        (Some(Condition::Range { bounds, .. }), Condition::Range { bounds: new_bounds, .. }) => {
            *bounds = bounds.intersect(new_bounds);
        }
        (Some(existing), condition) => *existing = condition,
        (None, condition) => conjunction.push(condition),
    }
}

/// Returns whether every row that satisfies `specific` also satisfies `general`.
pub fn is_specialization(specific: &[Condition], general: &[Condition]) -> bool {
    general.iter().all(|conclusion| specific.iter().any(|premise| is_implied(conclusion, premise)))
}

fn is_implied(conclusion: &Condition, premise: &Condition) -> bool {
    match (conclusion, premise) {
        (Condition::Range { bounds: outer, .. }, Condition::Range { bounds: inner, .. }) => {
            conclusion.get_feature() == premise.get_feature() && inner.intersect(*outer) == *inner
        }
        _ => conclusion == premise,
    }
}

//! The training step of the Hoeffding Adaptive Tree. When a node's error rate rises, an alternate
//! subtree starts to grow, and replaces the node once its error rate is significantly lower.

use super::node::HoeffdingNode;
use super::trainer::{TrainingInstance, TreeTrainer};
use crate::drift::AdaptiveWindow;
use crate::learners::observers::ClassDistribution;
use crate::rules::Prediction;

/// Two subtrees are compared only when both error windows are wider than this, as in MOA.
const MIN_WINDOW_WIDTH: f64 = 300.0;

/// ln(2 / δ) for the comparison, with δ = 0.05.
const LN_TWO_OVER_DELTA: f64 = 3.688_879_454_113_936;

/// The update of an adaptive tree with one instance.
pub struct AdaptiveUpdate<'a> {
    pub trainer: &'a mut TreeTrainer,
    pub instance: &'a TrainingInstance<'a>,
    /// The δ of each node's ADWIN.
    pub drift_delta: f64,
}

impl AdaptiveUpdate<'_> {
    /// Trains the tree at `root`, and returns its prediction from before the update.
    #[inline]
    pub fn train_tree(mut self, root: &mut HoeffdingNode) -> Prediction {
        self.train_subtree(root, 0, false)
    }

    /// Trains the subtree at `node`, and returns its prediction from before the update. No
    /// alternate starts within an alternate, which keeps the cost of a row from multiplying.
    fn train_subtree(
        &mut self,
        node: &mut HoeffdingNode,
        depth: u16,
        is_in_alternate: bool,
    ) -> Prediction {
        let prediction = match node.find_branch(self.instance.row) {
            Some(branch) => {
                let child = &mut node.get_children_mut()[branch];
                self.train_subtree(child, depth + 1, is_in_alternate)
            }
            None => self.trainer.train_node(node, self.instance, depth),
        };

        let state = node.adaptation.get_or_insert_default();
        let is_error = prediction.predicted_class != Some(self.instance.class);
        let rate_before_change = state.error_window.add_event(is_error, self.drift_delta);
        let has_error_rate_risen =
            rate_before_change.is_some_and(|rate| state.error_window.get_mean() > rate);
        if has_error_rate_risen
            && !is_in_alternate
            && node.split.is_some()
            && self.trainer.memory_budget.has_capacity_for(1)
        {
            let alternate = self.trainer.create_leaf(ClassDistribution::default());
            if let Some(previous_alternate) = state.alternate_subtree.replace(alternate) {
                self.trainer.memory_budget.remove_subtree(&previous_alternate);
            }
        }

        let Some(alternate) = &mut state.alternate_subtree else { return prediction };
        self.train_subtree(alternate, depth, true);
        if let Some(alternate_state) = &alternate.adaptation
            && let Some(reduction) =
                find_significant_error_reduction(&state.error_window, &alternate_state.error_window)
            && let Some(alternate) = state.alternate_subtree.take()
        {
            let discarded_subtree =
                if reduction > 0.0 { std::mem::replace(node, alternate) } else { alternate };
            self.trainer.memory_budget.remove_subtree(&discarded_subtree);
        }
        prediction
    }
}

/// Returns the error rate of `current` minus that of `alternate`, or `None` if the difference is
/// not significant.
fn find_significant_error_reduction(
    current: &AdaptiveWindow,
    alternate: &AdaptiveWindow,
) -> Option<f64> {
    if alternate.get_width().min(current.get_width()) <= MIN_WINDOW_WIDTH {
        return None;
    }
    let error_rate = current.get_mean();
    let reduction = error_rate - alternate.get_mean();
    let inverse_width_sum = 1.0 / alternate.get_width() + 1.0 / current.get_width();
    let squared_bound =
        2.0 * error_rate * (1.0 - error_rate) * LN_TWO_OVER_DELTA * inverse_width_sum;
    (reduction * reduction > squared_bound).then_some(reduction)
}

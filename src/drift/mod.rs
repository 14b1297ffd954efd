//! Drift detectors, one a file. Each monitors a sequence of binary events, one event a row.

mod abstention_rate;
mod adaptive_window;
mod adwin;
mod cluster_transition;
mod ddm;
mod detector;
mod page_hinkley;

pub use adaptive_window::AdaptiveWindow;
pub use detector::{DriftDetector, DriftSignal};

crate::settings::registry! {
    /// A drift detector of any registered type.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum AnyDetector: dyn DriftDetector, noun = "detector", context = () {
        adwin::Adwin,
        ddm::Ddm,
        page_hinkley::PageHinkley,
        abstention_rate::AbstentionRateDetector,
        cluster_transition::ClusterTransitionDetector,
    }
}

#[cfg(test)]
mod tests;

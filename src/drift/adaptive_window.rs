//! The adaptive window of ADWIN, which the `adwin` detector and the adaptive tree share.
//!
//! Bifet and Gavaldà, "Learning from time-changing data with adaptive windowing", 2007.

use serde::{Deserialize, Serialize};

/// The capacity of a level. One more bucket merges the oldest two into the next level.
const MAX_BUCKETS_PER_LEVEL: usize = 5;
/// The number of events between two searches for a cut.
const CUT_CHECK_INTERVAL: u8 = 32;
/// The minimum number of events on each side of a cut.
const MIN_SUBWINDOW_WIDTH: f64 = 5.0;

/// The buckets of one width, oldest first.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BucketLevel {
    /// The number of positive events in each bucket. Only the first `bucket_count` are valid.
    buckets: [u64; MAX_BUCKETS_PER_LEVEL + 1],
    bucket_count: usize,
}

impl BucketLevel {
    fn remove_oldest_buckets(&mut self, removed_count: usize) {
        self.buckets.copy_within(removed_count.., 0);
        self.bucket_count -= removed_count;
    }
}

/// The longest suffix of a sequence of binary events whose mean shows no significant change.
///
/// It is stored as an exponential histogram, so its memory is logarithmic in its width.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AdaptiveWindow {
    /// A bucket of `levels[i]` summarizes 2^i events.
    levels: Vec<BucketLevel>,
    width: u64,
    positive_count: u64,
    events_since_cut_check: u8,
}

impl AdaptiveWindow {
    /// The default bound on the false positive probability of a search for a cut.
    pub const DEFAULT_DELTA: f64 = 0.002;

    /// Returns the number of events in the window.
    pub fn get_width(&self) -> f64 {
        self.width as f64
    }

    /// Returns the fraction of positive events, or 0 if the window is empty.
    pub fn get_mean(&self) -> f64 {
        self.positive_count as f64 / self.width.max(1) as f64
    }

    /// Adds an event. If a cut at significance level `delta` then removes the older events,
    /// returns the mean before the removal.
    #[inline]
    pub fn add_event(&mut self, is_positive: bool, delta: f64) -> Option<f64> {
        self.insert_event(is_positive);
        self.events_since_cut_check += 1;
        if self.events_since_cut_check < CUT_CHECK_INTERVAL {
            return None;
        }
        self.events_since_cut_check = 0;
        let (previous_mean, previous_width) = (self.get_mean(), self.width);
        while self.has_cut(delta) {
            self.remove_oldest_bucket();
        }
        (self.width < previous_width).then_some(previous_mean)
    }

    /// Appends a bucket of one event. Each level that overflows carries a merged bucket upward.
    #[inline]
    fn insert_event(&mut self, is_positive: bool) {
        let mut bucket = u64::from(is_positive);
        self.width += 1;
        self.positive_count += bucket;
        for level in &mut self.levels {
            level.buckets[level.bucket_count] = bucket;
            level.bucket_count += 1;
            if level.bucket_count <= MAX_BUCKETS_PER_LEVEL {
                return;
            }
            bucket = level.buckets[0] + level.buckets[1];
            level.remove_oldest_buckets(2);
        }
        let buckets = [bucket; MAX_BUCKETS_PER_LEVEL + 1];
        self.levels.push(BucketLevel { buckets, bucket_count: 1 });
    }

    /// Returns whether the means on the two sides of any bucket boundary differ by more than
    /// `sqrt(2 · variance · log_term / m) + 2/3 · log_term / m`, where `1 / m` is the sum of the
    /// reciprocals of the two effective widths.
    fn has_cut(&self, delta: f64) -> bool {
        if self.positive_count == 0 || self.positive_count == self.width {
            return false;
        }
        let (width, mean) = (self.get_width(), self.get_mean());
        let log_term = libm::log(2.0 * libm::log(width) / delta);
        let variance_term = 2.0 * mean * (1.0 - mean) * log_term;
        let (mut older_width, mut older_positive_count) = (0.0, 0.0);
        for (level_index, level) in self.levels.iter().enumerate().rev() {
            for &bucket in &level.buckets[..level.bucket_count] {
                older_width += (1u64 << level_index) as f64;
                older_positive_count += bucket as f64;
                let newer_width = width - older_width;
                if older_width < MIN_SUBWINDOW_WIDTH || newer_width < MIN_SUBWINDOW_WIDTH {
                    continue;
                }
                let mean_difference = (older_positive_count - mean * older_width).abs() * width
                    / (older_width * newer_width);
                let older_effective_width = older_width - MIN_SUBWINDOW_WIDTH + 1.0;
                let newer_effective_width = newer_width - MIN_SUBWINDOW_WIDTH + 1.0;
                let reciprocal_sum = (older_effective_width + newer_effective_width)
                    / (older_effective_width * newer_effective_width);
                let excess = mean_difference - 2.0 / 3.0 * log_term * reciprocal_sum;
                // Comparing the signed square avoids a square root for each bucket.
                if excess * excess.abs() > variance_term * reciprocal_sum {
                    return true;
                }
            }
        }
        false
    }

    fn remove_oldest_bucket(&mut self) {
        let level_index = self.levels.len() - 1;
        let level = &mut self.levels[level_index];
        self.width -= 1 << level_index;
        self.positive_count -= level.buckets[0];
        level.remove_oldest_buckets(1);
        if level.bucket_count == 0 {
            self.levels.pop();
        }
    }
}

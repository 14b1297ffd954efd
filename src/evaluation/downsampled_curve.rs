//! A curve of bounded length, with downsampling that preserves its peaks.

use serde::{Deserialize, Serialize};

/// The number of points that triggers downsampling.
const MAX_POINTS: usize = 800;
/// The target of downsampling. The margin below [`MAX_POINTS`] keeps downsampling infrequent.
const MAX_POINTS_AFTER_DOWNSAMPLING: usize = 600;

/// A point of a [`DownsampledCurve`].
pub trait CurvePoint {
    /// Returns the row at which the point was measured.
    fn get_row(&self) -> u64;

    /// Returns one value for each series whose maxima downsampling must preserve. Negating a
    /// series preserves its minima.
    fn get_peak_values(&self) -> impl IntoIterator<Item = Option<f64>>;
}

/// Points in ascending order of row.
///
/// Downsampling divides the rows into buckets of equal width, and retains the points at which a
/// series has its maximum in a bucket. It never averages, so every point is a real measurement.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DownsampledCurve<P> {
    points: Vec<P>,
    /// The number of rows in a bucket.
    bucket_width: u64,
}

impl<P> Default for DownsampledCurve<P> {
    fn default() -> Self {
        Self { points: Vec::new(), bucket_width: 1 }
    }
}

impl<P: CurvePoint> DownsampledCurve<P> {
    /// Appends `point`, whose row must follow those of all other points.
    pub fn push(&mut self, point: P) {
        self.points.push(point);
        if self.points.len() < MAX_POINTS {
            return;
        }
        self.downsample_points();
        while self.points.len() > MAX_POINTS_AFTER_DOWNSAMPLING {
            self.bucket_width *= 2;
            self.downsample_points();
        }
    }

    /// Returns the retained points.
    pub fn get_points(&self) -> &[P] {
        &self.points
    }

    /// Returns a copy of the points, followed by `latest` if its row is after the last point's.
    pub fn to_points_with_latest(&self, latest: P) -> Vec<P>
    where
        P: Clone,
    {
        let is_after_last = latest.get_row() > self.points.last().map_or(0, P::get_row);
        self.points.iter().cloned().chain(is_after_last.then_some(latest)).collect()
    }

    /// Retains, in each bucket, the first point at the maximum of each series.
    fn downsample_points(&mut self) {
        let get_bucket_index = |point: &P| point.get_row() / self.bucket_width;
        let is_same_bucket =
            |left: &P, right: &P| get_bucket_index(left) == get_bucket_index(right);

        let mut retain_flags = Vec::with_capacity(self.points.len());
        // For each series, the index in the bucket and the value of its maximum.
        let mut peaks: Vec<(usize, Option<f64>)> = Vec::new();
        for bucket in self.points.chunk_by(is_same_bucket) {
            peaks.clear();
            peaks.extend(bucket[0].get_peak_values().into_iter().map(|value| (0, value)));
            for (index, point) in bucket.iter().enumerate() {
                for ((peak_index, peak_value), value) in
                    peaks.iter_mut().zip(point.get_peak_values())
                {
                    if value > *peak_value {
                        (*peak_index, *peak_value) = (index, value);
                    }
                }
            }
            let is_peak = |index| peaks.iter().any(|&(peak_index, _)| peak_index == index);
            retain_flags.extend((0..bucket.len()).map(is_peak));
        }

        let mut retain_flags = retain_flags.into_iter();
        self.points.retain(|_| retain_flags.next() == Some(true));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl CurvePoint for (u64, f64) {
        fn get_row(&self) -> u64 {
            self.0
        }

        fn get_peak_values(&self) -> impl IntoIterator<Item = Option<f64>> {
            [Some(self.1), Some(-self.1)]
        }
    }

    #[test]
    fn downsampling_bounds_length_and_preserves_extrema() {
        let extrema = [(777, 50.0), (41_234, -30.0), (90_001, 20.0)];
        let mut curve = DownsampledCurve::default();
        for row in 1..=100_000 {
            let extremum = extrema.into_iter().find(|point| point.get_row() == row);
            curve.push(extremum.unwrap_or((row, (row % 7) as f64)));
            assert!(curve.get_points().len() <= MAX_POINTS);
        }

        let points = curve.get_points();
        assert!(extrema.iter().all(|extremum| points.contains(extremum)));
        for [previous, next] in points.array_windows() {
            assert!((1..1100).contains(&(next.get_row() - previous.get_row())));
        }
    }
}

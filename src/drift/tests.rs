//! Tests of the detectors on synthetic event sequences.

use super::*;
use crate::data::SeededRng;
use rand::{RngExt, SeedableRng};

/// The number of events that [`generate_events`] draws at each rate.
const SEGMENT_LENGTH: usize = 5000;

/// Returns the rows, counted from 1, at which the detector `config` raises an alarm on `events`.
fn collect_alarm_rows(config: &str, events: impl IntoIterator<Item = bool>) -> Vec<usize> {
    let mut detector = AnyDetector::new(&config.parse().unwrap(), &()).unwrap();
    let rows = (1..).zip(events);
    rows.filter_map(|(row, event)| detector.observe_event(event).then_some(row)).collect()
}

/// Iterates over the detectors that test a rate. `clusters` alarms on every positive event.
fn iter_rate_detector_ids() -> impl Iterator<Item = &'static str> {
    AnyDetector::SPECS.iter().map(|spec| spec.id).filter(|&id| id != "clusters")
}

/// Returns one segment of Bernoulli events for each of `rates`.
fn generate_events(rates: &[f64]) -> Vec<bool> {
    let mut rng = SeededRng::seed_from_u64(1);
    let row_rates = rates.iter().flat_map(|&rate| [rate; SEGMENT_LENGTH]);
    row_rates.map(|rate| rng.random::<f64>() < rate).collect()
}

#[test]
fn rate_detectors_alarm_within_1000_rows_of_rate_increase() {
    let expected_rows = SEGMENT_LENGTH..SEGMENT_LENGTH + 1000;
    for id in iter_rate_detector_ids() {
        let alarm_rows = collect_alarm_rows(id, generate_events(&[0.1, 0.5]));
        assert!(alarm_rows.iter().any(|row| expected_rows.contains(row)), "{id}: {alarm_rows:?}");
    }
}

#[test]
fn rate_detectors_ignore_constant_or_decreasing_rate() {
    for id in iter_rate_detector_ids() {
        let events = (0..10_000).map(|row| row % 5 == 0 && row < 5000);
        let alarm_rows = collect_alarm_rows(id, events);
        assert!(alarm_rows.is_empty(), "{id}: {alarm_rows:?}");
    }
}

#[test]
fn two_sided_adwin_alarms_on_rate_decrease() {
    assert_eq!(collect_alarm_rows("adwin:falls", (0..2000).map(|row| row < 1000)), [1024]);
}

#[test]
fn adaptive_window_discards_events_before_rate_change() {
    let mut window = AdaptiveWindow::default();
    for event in generate_events(&[0.1, 0.6]) {
        window.add_event(event, AdaptiveWindow::DEFAULT_DELTA);
    }
    assert!((window.get_mean() - 0.6).abs() < 0.03);
    assert!((4000.0..5200.0).contains(&window.get_width()));
}

#[test]
fn abstention_detector_alarms_once_per_rate_increase() {
    let events = generate_events(&[0.1, 0.5, 0.1, 0.1, 0.5]);
    assert_eq!(collect_alarm_rows("abstention", events).len(), 2);
}

//! Helpers that the tests share.

use hoeffding_rules::{ByteSource, Experiment, Runner, Setup, save_checkpoint};
use serde_json::Value;
use std::io::Cursor;

pub fn parse_setup(json: Value) -> Setup {
    serde_json::from_value(json).unwrap()
}

pub fn open_csv(csv: &str) -> ByteSource {
    ByteSource::new(Cursor::new(csv.to_owned())).unwrap()
}

pub fn start_run(setup: Setup, csv: &str) -> Runner {
    Runner::new(setup, Some(open_csv(csv))).unwrap()
}

pub fn finish_run(mut runner: Runner) -> Experiment {
    runner.run_to_end();
    assert!(runner.get_error().is_none(), "{:?}", runner.get_error());
    runner.get_experiment().clone()
}

pub fn save_to_bytes(experiment: &Experiment) -> Vec<u8> {
    let mut bytes = Vec::new();
    save_checkpoint(experiment, &mut bytes).unwrap();
    bytes
}

/// Returns a table in which `big` is yes exactly when `size` is above 60. In each 100 rows, every
/// size from 0 to 99 occurs once.
pub fn build_size_table(rows: std::ops::Range<usize>) -> String {
    let format_row = |row: usize| {
        let size = row * 37 % 100;
        format!("{size},{},{}\n", ["a", "b", "c"][row % 3], if size > 60 { "yes" } else { "no" })
    };
    format!("size,kind,big\n{}", rows.map(format_row).collect::<String>())
}

pub fn remove_timings(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.remove("seconds");
            fields.values_mut().for_each(remove_timings);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_timings),
        _ => {}
    }
}

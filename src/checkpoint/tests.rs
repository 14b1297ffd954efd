use super::format::decompress_checkpoint;
use super::{load_checkpoint, save_checkpoint};
use serde_value::Value;
use std::collections::BTreeSet;
use std::path::Path;

/// Adds the key set of each struct and enum variant in `value` to `key_sets`.
fn collect_key_sets(value: &Value, key_sets: &mut BTreeSet<String>) {
    match value {
        Value::Seq(items) => items.iter().for_each(|item| collect_key_sets(item, key_sets)),
        Value::Map(entries) => {
            let keys = entries.keys().filter_map(|key| match key {
                Value::String(key) => Some(key.as_str()),
                _ => None,
            });
            key_sets.insert(keys.collect::<Vec<_>>().join(" ") + "\n");
            entries.values().for_each(|entry| collect_key_sets(entry, key_sets));
        }
        _ => {}
    }
}

/// A change to these keys makes users' checkpoints unreadable, unless it comes with a new format
/// version and a migration. The fixtures contain every saved struct.
#[test]
fn checkpoint_keys_match_recorded_list() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let mut key_sets = BTreeSet::new();
    for entry in std::fs::read_dir(directory.join("v1")).unwrap() {
        let fixture = std::fs::read(entry.unwrap().path().join("checkpoint.bin")).unwrap();
        let mut bytes = Vec::new();
        save_checkpoint(&load_checkpoint(&fixture).unwrap(), &mut bytes).unwrap();
        let (_, cbor) = decompress_checkpoint(&bytes).unwrap();
        collect_key_sets(&minicbor_serde::from_slice(&cbor).unwrap(), &mut key_sets);
    }
    let actual: String = key_sets.into_iter().filter(|line| line != "\n").collect();
    let list_path = directory.join("checkpoint-keys.txt");
    if std::env::var_os("UPDATE_FIXTURES").is_some() {
        std::fs::write(&list_path, &actual).unwrap();
    }
    let expected = std::fs::read_to_string(list_path).unwrap();
    let [actual, expected] = [&actual, &expected].map(|text| text.lines().collect::<BTreeSet<_>>());
    let changed: Vec<_> = actual.symmetric_difference(&expected).collect();
    assert!(
        changed.is_empty(),
        "See \"Changing saved state\" in docs/architecture.md: {changed:#?}"
    );
}

//! Migrates the CBOR document of a version 1 checkpoint to version 2.
//!
//! It rewrites a generic value tree, so no version 1 type exists in the code. A struct is
//! identified by its exact set of keys, wherever it occurs: rules and tree nodes occur at many
//! paths and at any depth.

mod conversions;
mod key_renames;
mod root;

use conversions::{CONVERSIONS, Conversion, Fields};
use key_renames::KEY_RENAMES;
use serde_value::Value;
use std::collections::{BTreeMap, BTreeSet};

/// How to migrate one version 1 struct.
enum StructMigration {
    /// The new key for each old one. An empty new key removes the field.
    Rename(BTreeMap<&'static str, &'static str>),
    Convert(Conversion),
}

type MigrationsByKeys = BTreeMap<BTreeSet<&'static str>, StructMigration>;

/// Rewrites `document` in place. A struct that is not as version 1 wrote it is left unchanged or
/// emptied, so that decoding it fails.
pub fn migrate_version_1(document: &mut Value) {
    let renames = KEY_RENAMES.iter().map(|entry| {
        let pairs = entry.split_whitespace().map(|key| key.split_once(':').unwrap_or((key, key)));
        let new_keys: BTreeMap<_, _> = pairs.collect();
        (new_keys.keys().copied().collect(), StructMigration::Rename(new_keys))
    });
    let conversions =
        (CONVERSIONS.iter().chain([&root::ROOT_CONVERSION])).map(|&(keys, convert)| {
            (keys.split_whitespace().collect(), StructMigration::Convert(convert))
        });
    migrate_value(document, &renames.chain(conversions).collect());
}

/// Migrates the children of `value` first, so that a conversion receives version 2 fields.
fn migrate_value(value: &mut Value, migrations: &MigrationsByKeys) {
    match value {
        Value::Seq(items) => items.iter_mut().for_each(|item| migrate_value(item, migrations)),
        Value::Map(entries) => {
            entries.values_mut().for_each(|entry| migrate_value(entry, migrations));
            let keys: BTreeSet<&str> = entries.keys().filter_map(get_text).collect();
            let Some((_, migration)) = migrations.iter().find(|(old_keys, _)| **old_keys == keys)
            else {
                return;
            };
            let mut fields = Fields(std::mem::take(entries));
            let migrated = match migration {
                StructMigration::Convert(convert) => convert(fields),
                StructMigration::Rename(new_keys) => (new_keys.iter())
                    .filter(|(_, new_key)| !new_key.is_empty())
                    .map(|(old_key, &new_key)| Some((new_key, fields.take_field(old_key)?)))
                    .collect::<Option<Vec<_>>>()
                    .map(conversions::build_map),
            };
            if let Some(migrated) = migrated {
                *value = migrated;
            }
        }
        _ => {}
    }
}

fn get_text(key: &Value) -> Option<&str> {
    match key {
        Value::String(text) => Some(text),
        _ => None,
    }
}

//! A checksum covers chosen fields of saved states. A field that a later release adds does not
//! count.

use ciborium::Value;
use serde::Serialize;
use sha2::{Digest, Sha256};

pub(crate) struct Checksum {
    /// Each is a path of field names, with dots between. A path goes on into each item of a list.
    fields: &'static [&'static str],
    hash: Sha256,
}

impl Checksum {
    pub(crate) fn new(fields: &'static [&'static str]) -> Self {
        let hash = Sha256::new();
        Self { fields, hash }
    }

    pub(crate) fn of(fields: &'static [&'static str], saved: &impl Serialize) -> String {
        let mut checksum = Self::new(fields);
        checksum.add(saved);
        checksum.finish()
    }

    pub(crate) fn add(&mut self, saved: &impl Serialize) {
        let state = Value::serialized(saved).expect("a saved state is plain data");
        for field in self.fields {
            let path: Vec<&str> = field.split('.').collect();
            let mut bytes = Vec::new();
            ciborium::into_writer(&select(&state, &path), &mut bytes)
                .expect("memory can be written");
            self.hash.update(bytes);
        }
    }

    pub(crate) fn finish(self) -> String {
        hex::encode(&self.hash.finalize()[..8])
    }
}

fn select(value: &Value, path: &[&str]) -> Value {
    let Some((name, rest)) = path.split_first() else {
        return value.clone();
    };
    match value {
        Value::Null => Value::Null,
        Value::Array(items) => Value::Array(items.iter().map(|item| select(item, path)).collect()),
        Value::Map(entries) => {
            let entry = entries.iter().find(|(key, _)| key.as_text() == Some(name));
            let (_, field) =
                entry.unwrap_or_else(|| panic!("the saved state has lost its field {name}"));
            select(field, rest)
        }
        _ => panic!("{value:?} has no field {name}"),
    }
}

#[test]
fn only_the_listed_fields_count() {
    let checksum = |state| Checksum::of(&["tick", "heroes.health"], &state);
    let before = checksum(serde_json::json!({"tick": 1, "heroes": [{"health": 5}]}));
    let grown =
        checksum(serde_json::json!({"gold": 2, "tick": 1, "heroes": [{"dash": 3, "health": 5}]}));
    let changed = checksum(serde_json::json!({"tick": 1, "heroes": [{"health": 6}]}));
    assert_eq!(grown, before);
    assert_ne!(changed, before);
}

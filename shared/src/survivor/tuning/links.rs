//! The tuning names things by their ids. This module turns each such name into a place in a list,
//! before the tuning is read into types, so that the rules never search for one.

use toml::{Table, Value};

/// Each key's value names a thing in these tables, which are counted through in this order.
const LINKS: [(&str, &[&str]); 10] = [
    ("enemy", &["enemy"]),
    ("weapon", &["weapon"]),
    ("partner", &["weapon", "passive"]),
    ("attack", &["weapon", "attack"]),
    ("status", &["status"]),
    ("statuses", &["status"]),
    ("leaves", &["pickup"]),
    ("among", &["objective"]),
    ("twists", &["twist"]),
    ("roads", &["twist"]),
];

/// This holds the ids that one key may name.
struct Link {
    key: &'static str,
    ids: Vec<Value>,
}

pub(super) fn resolve(tuning: &mut Table) -> Result<(), String> {
    let links = LINKS.map(|(key, tables)| Link {
        key,
        ids: tables
            .iter()
            .flat_map(|name| ids_in(tuning, name))
            .collect(),
    });
    // The tuning's own keys are its tables, some of which share a name with a link.
    for (_, value) in tuning.iter_mut() {
        resolve_within(value, &links)?;
    }
    Ok(())
}

/// Returns the id of each table in a list.
pub(super) fn ids_in(tuning: &Table, name: &str) -> Vec<Value> {
    let tables = tuning.get(name).and_then(Value::as_array).into_iter();
    let ids = tables.flatten().filter_map(|table| table.get("id"));
    ids.cloned().collect()
}

fn resolve_within(value: &mut Value, links: &[Link]) -> Result<(), String> {
    match value {
        Value::Array(items) => {
            for item in items {
                resolve_within(item, links)?;
            }
        }
        Value::Table(table) => {
            for (key, value) in table.iter_mut() {
                match links.iter().find(|link| link.key == key) {
                    Some(link) => link.resolve(value)?,
                    None => resolve_within(value, links)?,
                }
            }
        }
        _ => {}
    }
    Ok(())
}

impl Link {
    fn resolve(&self, value: &mut Value) -> Result<(), String> {
        if let Value::Array(names) = value {
            for name in names {
                self.resolve(name)?;
            }
            return Ok(());
        }
        match self.ids.iter().position(|id| id == value) {
            Some(index) => *value = Value::Integer(index as i64),
            None => return Err(format!("{value} is named, but there is no such thing")),
        }
        Ok(())
    }
}

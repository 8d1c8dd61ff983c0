//! This module reads TOML whose keys may be in any case, as people type them.

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::place;

/// A key stands twice once its case is ignored.
struct RepeatedKey {
    offset: usize,
}

/// Reads a document. An error gives its place but does not quote its line, which may hold a
/// password.
pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let describe_toml_error = |error: toml::de::Error| {
        let offset = error.span().map_or(0, |span| span.start);
        describe(text, offset, error.message())
    };
    let mut document = DeTable::parse(text).map_err(describe_toml_error)?;
    if let Err(RepeatedKey { offset }) = lowercase_keys(document.get_mut()) {
        return Err(describe(text, offset, "this key is set twice"));
    }
    T::deserialize(Deserializer::from(document)).map_err(describe_toml_error)
}

fn describe(text: &str, offset: usize, cause: &str) -> String {
    let (line, column) = place(text, offset);
    let words: Vec<&str> = cause.split_whitespace().collect();
    format!("line {line}, column {column}: {}", words.join(" "))
}

fn lowercase_keys(table: &mut DeTable<'_>) -> Result<(), RepeatedKey> {
    for (mut key, value) in std::mem::take(table) {
        key.get_mut().to_mut().make_ascii_lowercase();
        match table.get_mut(&key) {
            Some(earlier) => merge(earlier.get_mut(), value.get_ref(), key.span().start)?,
            None => {
                table.insert(key, value);
            }
        }
    }
    for (_, value) in table.iter_mut() {
        lowercase_keys_within(value.get_mut())?;
    }
    Ok(())
}

fn lowercase_keys_within(value: &mut DeValue<'_>) -> Result<(), RepeatedKey> {
    match value {
        DeValue::Table(table) => lowercase_keys(table)?,
        DeValue::Array(list) => {
            for item in list.iter_mut() {
                lowercase_keys_within(item.get_mut())?;
            }
        }
        _ => {}
    }
    Ok(())
}

/// Joins two values whose keys differ only in case, so that `[[Enemy]]` and `[[enemy]]` are one
/// list.
fn merge<'a>(
    earlier: &mut DeValue<'a>,
    later: &DeValue<'a>,
    offset: usize,
) -> Result<(), RepeatedKey> {
    match (earlier, later) {
        (DeValue::Array(list), DeValue::Array(more))
            if more.iter().all(|item| item.get_ref().is_table()) =>
        {
            for item in more {
                list.push(item.clone());
            }
            list.sort_by_key(|item| item.span().start);
        }
        (DeValue::Table(table), DeValue::Table(more)) => {
            for (key, value) in more {
                if table.insert(key.clone(), value.clone()).is_some() {
                    let offset = key.span().start;
                    return Err(RepeatedKey { offset });
                }
            }
        }
        _ => return Err(RepeatedKey { offset }),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_may_be_in_any_case_but_not_twice() {
        let read = from_toml::<toml::Table>;
        let clean =
            read("name = 'Ada'\n[limits]\nrooms = 1\n[[e]]\nid = 1\n[[e]]\nid = 2\n[[e]]\nid = 3");
        assert_eq!(
            read("Name = 'Ada'\n[LIMITS]\nRooms = 1\n[[e]]\nID = 1\n[[E]]\nid = 2\n[[e]]\nid = 3"),
            clean
        );
        assert_eq!(clean.unwrap()["name"].as_str(), Some("Ada"));
        assert_eq!(
            read("Port = 1\n  port = 2").unwrap_err(),
            "line 2, column 3: this key is set twice"
        );
    }
}

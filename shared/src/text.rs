//! Reading text files as people's editors save them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Decodes UTF-8, UTF-16 or Windows-1252, drops a byte-order mark and ends lines with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Only a fallback: `Encoding::decode` obeys a byte-order mark first.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// A duration as a clock shows it, such as `1:05`.
pub fn minutes_and_seconds(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Such as "1 player" or "3 players".
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// The line and column, from 1, of a byte of `text`.
pub fn place(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    (
        before.matches('\n').count() + 1,
        before
            .rsplit('\n')
            .next()
            .map_or(0, |line| line.chars().count())
            + 1,
    )
}

/// Reads a TOML document whose keys may be in any case. A mistake is told with its place, but
/// without quoting its line, as that may hold a password.
pub fn from_toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    let told = |offset: usize, cause: &str| {
        let (line, column) = place(text, offset);
        format!(
            "line {line}, column {column}: {}",
            cause.split_whitespace().collect::<Vec<_>>().join(" ")
        )
    };
    let mistake =
        |error: toml::de::Error| told(error.span().map_or(0, |span| span.start), error.message());
    let mut document = DeTable::parse(text).map_err(mistake)?;
    fold_keys(document.get_mut()).map_err(|offset| told(offset, "this key is set twice"))?;
    T::deserialize(toml::de::Deserializer::from(document)).map_err(mistake)
}

/// Puts keys in lower case. The error is the place of a key that then comes twice.
fn fold_keys(table: &mut DeTable<'_>) -> Result<(), usize> {
    for (mut key, value) in std::mem::take(table) {
        key.get_mut().to_mut().make_ascii_lowercase();
        let place = key.span().start;
        match (table.get_mut(&key).map(Spanned::get_mut), value.get_ref()) {
            (None, _) => drop(table.insert(key, value)),
            // `[[Enemy]]` and `[[enemy]]` are one list.
            (Some(DeValue::Array(list)), DeValue::Array(more))
                if more.iter().all(|each| each.get_ref().is_table()) =>
            {
                for each in more {
                    list.push(each.clone());
                }
                list.sort_by_key(|each| each.span().start);
            }
            (Some(DeValue::Table(known)), DeValue::Table(more)) => {
                for (key, value) in more {
                    known
                        .insert(key.clone(), value.clone())
                        .map_or(Ok(()), |_| Err(key.span().start))?;
                }
            }
            _ => return Err(place),
        }
    }
    table
        .iter_mut()
        .try_for_each(|(_, value)| fold_within(value.get_mut()))
}

fn fold_within(value: &mut DeValue<'_>) -> Result<(), usize> {
    match value {
        DeValue::Table(table) => fold_keys(table),
        DeValue::Array(list) => list
            .iter_mut()
            .try_for_each(|each| fold_within(each.get_mut())),
        _ => Ok(()),
    }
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

    #[test]
    fn every_way_to_save_a_text_reads_the_same() {
        let windows = "café\r\nb";
        let little: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            windows.as_bytes(),
            "\u{feff}café\nb".as_bytes(),
            b"caf\xe9\rb",
            &[b"\xff\xfe", &little[..]].concat(),
            &[b"\xfe\xff", &big[..]].concat(),
            &little,
            &big,
        ] {
            assert_eq!(decode(bytes), "café\nb", "{bytes:?}");
        }
    }
}

//! This test decodes every recorded message by what `docs/messages.md` says, with none of the real
//! types.

#![cfg(test)]

use std::collections::BTreeMap;

/// A number up to this is one byte. The next values say that 2, 4 or 8 bytes follow.
const MAX_SINGLE_BYTE: u8 = 250;

/// This holds what the manual says of the wire's types.
///
/// A struct's key is its name, and a variant's is `Enum.number`.
#[derive(Default)]
struct Manual {
    field_types: BTreeMap<String, Vec<String>>,
    variant_names: BTreeMap<String, String>,
    type_by_tag: BTreeMap<u64, String>,
}

impl Manual {
    fn read(page: &str) -> Self {
        let mut manual = Self::default();
        let mut type_name = "";
        let mut key = String::new();
        for line in definition_lines(page) {
            let mut words = line.split_whitespace();
            let Some(first) = words.next() else { continue };

            let begins_type = !line.starts_with(' ');
            let begins_variant = first.parse::<u64>().is_ok();
            if begins_type {
                type_name = first.trim_end_matches(':');
                key = type_name.into();
                if let Some(tag) = words.next().and_then(parse_tag) {
                    manual.type_by_tag.insert(tag, type_name.into());
                }
            } else if begins_variant {
                key = format!("{type_name}.{first}");
                let variant_name = words.next().unwrap();
                manual
                    .variant_names
                    .insert(key.clone(), variant_name.into());
            }

            let types = manual.field_types.entry(key.clone()).or_default();
            types.extend(field_types(line));
        }
        manual
    }

    /// Reads past one value of a type, opening payloads `depth` deep.
    fn skip(&self, type_name: &str, bytes: &mut &[u8], depth: u8) {
        if let Some(array) = between(type_name, "[", "]") {
            let (item, length) = array.split_once("; ").unwrap();
            self.skip_many(item, length.parse().unwrap(), bytes, depth);
        } else if let Some(item) = between(type_name, "Vec<", ">") {
            let length = take_number(bytes);
            self.skip_many(item, length, bytes, depth);
        } else if let Some(item) = between(type_name, "Option<", ">") {
            let length = take_number(bytes);
            assert!(length < 2, "{type_name} begins with {length}");
            self.skip_many(item, length, bytes, depth);
        } else {
            self.skip_named(type_name, bytes, depth);
        }
    }

    fn skip_many(&self, type_name: &str, count: u64, bytes: &mut &[u8], depth: u8) {
        for _ in 0..count {
            self.skip(type_name, bytes, depth);
        }
    }

    fn skip_named(&self, type_name: &str, bytes: &mut &[u8], depth: u8) {
        match type_name {
            "bool" => assert!(take(bytes, 1)[0] < 2),
            "u8" | "i8" => {
                take(bytes, 1);
            }
            "u16" | "u32" | "u64" | "i16" | "i32" | "i64" => {
                take_number(bytes);
            }
            "Bytes" => {
                take_prefixed(bytes);
            }
            "Words" => assert!(take(bytes, bytes.len()).len().is_multiple_of(4)),
            "String" => {
                str::from_utf8(take_prefixed(bytes)).unwrap();
            }
            "Payload" => {
                let tag = take_number(bytes);
                let body = take_prefixed(bytes);
                if depth > 0 {
                    self.assert_decodes(&self.type_by_tag[&tag], body, depth - 1);
                }
            }
            _ => self.skip_fields(type_name, bytes, depth),
        }
    }

    /// Reads past a struct or an enum.
    fn skip_fields(&self, type_name: &str, bytes: &mut &[u8], depth: u8) {
        let is_enum = self.variant_names.contains_key(&format!("{type_name}.0"));
        let key = if is_enum {
            format!("{type_name}.{}", take_number(bytes))
        } else {
            type_name.into()
        };
        for field_type in &self.field_types[&key] {
            self.skip(field_type, bytes, depth);
        }
    }

    fn assert_decodes(&self, type_name: &str, mut bytes: &[u8], depth: u8) {
        self.skip(type_name, &mut bytes, depth);
        assert!(
            bytes.is_empty(),
            "the manual's {type_name} leaves {bytes:?}"
        );
    }
}

/// Returns the lines of the page's text blocks, without their comments.
fn definition_lines(page: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    for rest in page.split("```text").skip(1) {
        let block = rest.split("```").next().unwrap();
        for line in block.lines() {
            lines.push(line.split('#').next().unwrap());
        }
    }
    lines
}

/// A payload's tag follows its name, in brackets.
fn parse_tag(word: &str) -> Option<u64> {
    word.trim_matches(['(', ')', ':']).parse().ok()
}

fn field_types(line: &str) -> Vec<String> {
    let mut types = Vec::new();
    for field in line.split(',') {
        if let Some((_name, type_name)) = field.split_once(": ")
            && !type_name.trim().is_empty()
        {
            types.push(type_name.trim().into());
        }
    }
    types
}

fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

fn take<'a>(bytes: &mut &'a [u8], length: usize) -> &'a [u8] {
    bytes.split_off(..length).unwrap()
}

fn take_number(bytes: &mut &[u8]) -> u64 {
    let first = take(bytes, 1)[0];
    if first <= MAX_SINGLE_BYTE {
        return first.into();
    }

    let width = 1 << (first - MAX_SINGLE_BYTE);
    let mut little_endian = [0; 8];
    little_endian[..width].copy_from_slice(take(bytes, width));
    u64::from_le_bytes(little_endian)
}

/// Takes a length, and then that many bytes.
fn take_prefixed<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = take_number(bytes) as usize;
    take(bytes, length)
}

#[test]
fn the_manual_decodes_every_recorded_message() {
    let mut manual = Manual::read(include_str!("../../docs/messages.md"));
    let uno_others = vec!["UnoRules".into(), "[Stage; 3]".into()];
    manual.field_types.insert("UnoOthers".into(), uno_others);

    for line in include_str!("wire_bytes.txt").lines() {
        let (sample, hex) = line.split_once(' ').unwrap();
        println!("{sample}");
        let bytes = hex::decode(hex).unwrap();
        let (group, name) = sample.split_once('.').unwrap();

        // The payloads inside a message or a table's update are placeholders, but a frame's are
        // real.
        let (type_name, depth) = match (group, name) {
            ("server", "phases") => ("[Phase; 3]", 0),
            ("chess", "others") => ("[EndReason; 8]", 0),
            ("uno", "others") => ("UnoOthers", 0),
            ("client", _) => ("ClientMessage", 0),
            ("server", _) => ("ServerMessage", 0),
            ("survivor", "Command") => ("Vec<Payload>", 1),
            ("survivor", _) => ("Payload", 2),
            (_, "Action" | "Event" | "SeatEvent") => ("Vec<Payload>", 1),
            _ => ("Payload", 1),
        };
        if type_name.ends_with("Message") {
            let key = format!("{type_name}.{}", bytes[0]);
            assert_eq!(manual.variant_names[&key], name);
        }
        manual.assert_decodes(type_name, &bytes, depth);
    }
}

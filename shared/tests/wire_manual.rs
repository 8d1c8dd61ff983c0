//! Decodes every recorded message by what `docs/messages.md` says, with none of the real types.

#![cfg(test)]

use std::collections::BTreeMap;

#[derive(Default)]
struct Manual {
    /// The types of the fields of each struct, and of each variant under `Enum.number`.
    fields: BTreeMap<String, Vec<String>>,
    variants: BTreeMap<String, String>,
    tags: BTreeMap<u64, String>,
}

impl Manual {
    fn read(page: &str) -> Self {
        let mut manual = Self::default();
        let mut name = "";
        let mut key = String::new();
        let blocks = page
            .split("```text")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap());
        for line in blocks
            .flat_map(str::lines)
            .map(|line| line.split('#').next().unwrap())
        {
            let mut words = line.split_whitespace();
            let Some(first) = words.next() else { continue };
            if !line.starts_with(' ') {
                name = first.trim_end_matches(':');
                key = name.into();
                if let Some(Ok(tag)) = words
                    .next()
                    .map(|word| word.trim_matches(['(', ')', ':']).parse())
                {
                    manual.tags.insert(tag, name.into());
                }
            } else if first.parse::<u64>().is_ok() {
                key = format!("{name}.{first}");
                manual
                    .variants
                    .insert(key.clone(), words.next().unwrap().into());
            }
            let types = line
                .split(',')
                .filter_map(|field| Some(field.split_once(": ")?.1.trim()));
            let types = types.filter(|kind| !kind.is_empty()).map(String::from);
            manual.fields.entry(key.clone()).or_default().extend(types);
        }
        manual
    }

    /// Reads past one `kind`, opening payloads `depth` deep.
    fn pass(&self, kind: &str, bytes: &mut &[u8], depth: u8) {
        let inside = |open: &str, close| kind.strip_prefix(open)?.strip_suffix(close);
        let mut repeat = |item, times| {
            for _ in 0..times {
                self.pass(item, bytes, depth);
            }
        };
        if let Some((item, length)) = inside("[", ']').and_then(|array| array.split_once("; ")) {
            repeat(item, length.parse::<u64>().unwrap());
        } else if let Some(item) = inside("Vec<", '>').or(inside("Option<", '>')) {
            let length = number(bytes);
            assert!(
                length < 2 || kind.starts_with("Vec"),
                "{kind} begins with {length}"
            );
            for _ in 0..length {
                self.pass(item, bytes, depth);
            }
        } else {
            match kind {
                "bool" => assert!(take(bytes, 1)[0] < 2),
                "u8" | "i8" => _ = take(bytes, 1),
                "u16" | "u32" | "u64" | "i32" | "i64" => _ = number(bytes),
                "Bytes" => _ = run(bytes),
                "String" => _ = str::from_utf8(run(bytes)).unwrap(),
                "Payload" => {
                    let tag = number(bytes);
                    let body = run(bytes);
                    if depth > 0 {
                        self.pass_whole(&self.tags[&tag], body, depth - 1);
                    }
                }
                _ => {
                    let is_enum = self.variants.contains_key(&format!("{kind}.0"));
                    let key = if is_enum {
                        format!("{kind}.{}", number(bytes))
                    } else {
                        kind.into()
                    };
                    for field in &self.fields[&key] {
                        self.pass(field, bytes, depth);
                    }
                }
            }
        }
    }

    fn pass_whole(&self, kind: &str, mut bytes: &[u8], depth: u8) {
        self.pass(kind, &mut bytes, depth);
        assert!(bytes.is_empty(), "the manual's {kind} leaves {bytes:?}");
    }
}

fn take<'a>(bytes: &mut &'a [u8], length: usize) -> &'a [u8] {
    bytes.split_off(..length).unwrap()
}

fn number(bytes: &mut &[u8]) -> u64 {
    match take(bytes, 1)[0] {
        small @ ..=250 => small.into(),
        wide => take(bytes, 2 << (wide - 251))
            .iter()
            .rev()
            .fold(0, |sum, &byte| sum << 8 | u64::from(byte)),
    }
}

fn run<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = number(bytes) as usize;
    take(bytes, length)
}

#[test]
fn the_manual_decodes_every_recorded_message() {
    let mut manual = Manual::read(include_str!("../../docs/messages.md"));
    manual.fields.insert(
        "UnoOthers".into(),
        vec!["UnoRules".into(), "[Stage; 3]".into()],
    );
    for (sample, bytes) in include_str!("wire_bytes.txt")
        .lines()
        .map(|line| line.split_once(' ').unwrap())
    {
        println!("{sample}");
        let bytes = hex::decode(bytes).unwrap();
        let (group, name) = sample.split_once('.').unwrap();
        // The payloads inside a message or a table's update are placeholders, but a frame's are real.
        let (kind, depth) = match (group, name) {
            ("server", "phases") => ("[Phase; 3]", 0),
            ("chess", "others") => ("[EndReason; 8]", 0),
            ("uno", "others") => ("UnoOthers", 0),
            ("client", _) => ("ClientMessage", 0),
            ("server", _) => ("ServerMessage", 0),
            ("survivor", _) => ("Payload", 2),
            (_, "Action" | "Event" | "SeatEvent") => ("Vec<Payload>", 1),
            _ => ("Payload", 1),
        };
        if kind.ends_with("Message") {
            assert_eq!(manual.variants[&format!("{kind}.{}", bytes[0])], name);
        }
        manual.pass_whole(kind, &bytes, depth);
    }
}

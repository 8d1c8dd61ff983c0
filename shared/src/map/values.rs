//! This module reads the values of a map's settings, which other editors' formats carry too.

use super::Tile;
use crate::names::Name;
use crate::text::{first_characters, with_hidden_marked};

const MAX_NAME_CHARS: usize = 40;
/// Each pair opens and closes a quotation. Word processors type the curly ones.
const QUOTES: [[char; 2]; 4] = [['"', '"'], ['\'', '\''], ['“', '”'], ['‘', '’']];

pub(super) type MapName = Name<MAX_NAME_CHARS>;

/// A comment after a value is a `#` with a space on each side, so `Level #2` stays a name.
pub fn without_comment(value: &str) -> &str {
    let mut end = value.len();
    for mark in [" # ", "\t# "] {
        if let Some(start) = value.find(mark) {
            end = end.min(start);
        }
    }
    value[..end].trim()
}

/// Takes off the quotes that lie round a whole value, but leaves those of `"Hot" or "cold"`.
pub fn unquoted(value: &str) -> &str {
    let mut value = value.trim();
    loop {
        let inside = QUOTES.iter().find_map(|&[open, close]| {
            let inside = value.strip_prefix(open)?.strip_suffix(close)?.trim();
            (!inside.is_empty() && !inside.contains(open)).then_some(inside)
        });
        match inside {
            Some(inside) => value = inside,
            None => return value,
        }
    }
}

/// Returns whether a line above a map's header is a title: words that set nothing.
pub fn is_title(line: &str) -> bool {
    let Some(sign) = line.find(['=', ':']) else {
        return true;
    };
    let key = unquoted(&line[..sign]).to_lowercase();
    let is_known = ["name", "wrap", "wraps", "spawn"].contains(&key.as_str());
    let is_one_word = !key.is_empty() && !key.contains(char::is_whitespace);
    // One word before an equals sign is a setting, though perhaps a misspelled one.
    !(is_known || is_one_word && line[sign..].starts_with('='))
}

pub fn yes_or_no(value: &str) -> Option<bool> {
    match value.to_lowercase().as_str() {
        "yes" | "true" => Some(true),
        "no" | "false" => Some(false),
        _ => None,
    }
}

/// Reads two numbers with a comma, a semicolon or spaces between them.
pub fn column_and_row(value: &str) -> Option<Tile> {
    let is_separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
    let mut parts = value.split(is_separator).filter(|part| !part.is_empty());
    let x = parts.next()?.parse().ok()?;
    let y = parts.next()?.parse().ok()?;
    if parts.next().is_some() {
        return None;
    }
    Some(Tile { x, y })
}

/// Makes a map's name out of any text.
///
/// A file's name may be anything, but a map's is shown to everyone, and must survive being written
/// out.
pub(super) fn sanitise_name(text: &str) -> String {
    let mut visible = String::new();
    for (c, is_hidden) in with_hidden_marked(text) {
        visible.push(if is_hidden { ' ' } else { c });
    }

    // Taking out one thing can lay bare another.
    let mut short = visible;
    while tidied(&short) != short {
        short = tidied(&short);
    }
    match short.parse::<MapName>() {
        Ok(name) => name.to_string(),
        Err(_) => "Unnamed".into(),
    }
}

/// Takes out what would not be read back: quotes round it all, and a lone `#`, which begins a comment.
fn tidied(name: &str) -> String {
    let words: Vec<&str> = name
        .split_whitespace()
        .filter(|&word| word != "#")
        .collect();
    unquoted(first_characters(&words.join(" "), MAX_NAME_CHARS)).into()
}

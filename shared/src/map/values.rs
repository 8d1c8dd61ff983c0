//! This module reads the values of a map's settings, which other editors' formats carry too.

use super::Tile;
use crate::names::Name;

const MAX_NAME_CHARS: usize = 40;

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
    for c in text.chars() {
        let is_visible = c.to_string().parse::<MapName>().is_ok();
        visible.push(if is_visible { c } else { ' ' });
    }

    // A `#` on its own would be read back as the start of a comment.
    let words: Vec<&str> = visible
        .split_whitespace()
        .filter(|&word| word != "#")
        .collect();
    let short: String = words.join(" ").chars().take(MAX_NAME_CHARS).collect();
    match short.parse::<MapName>() {
        Ok(name) => name.to_string(),
        Err(_) => "Unnamed".into(),
    }
}

//! This module splits lists of tile ids into words, however people and editors separate them.

/// An error quotes at most this many characters of what it found.
const EXCERPT_CHARS: usize = 20;

pub(super) fn is_separator(c: char) -> bool {
    c == ',' || c == ';' || c.is_whitespace()
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Returns as much of `text` as is fit to quote in an error.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(EXCERPT_CHARS).collect()
}

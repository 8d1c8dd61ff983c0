//! This module splits lists of tile ids into words, however people and editors separate them.

use hordehall_shared::text::first_characters;

/// An error quotes at most this many characters of what it found.
const EXCERPT_CHARS: usize = 40;

pub(super) fn is_separator(c: char) -> bool {
    // A spreadsheet may put each cell in quotes.
    matches!(c, ',' | ';' | '"') || c.is_whitespace()
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Returns as much of `text` as is fit to quote in an error.
pub(super) fn excerpt(text: &str) -> String {
    first_characters(text, EXCERPT_CHARS).into()
}

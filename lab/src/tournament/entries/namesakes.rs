//! This module gives every entry a name of its own.

use std::path::Path;

use super::Entry;
use crate::tournament::one_line;

/// Gives namesakes what sets their files apart, as in "Smith (jsmith)", and failing that a number.
pub fn tell_apart(entries: &mut [Entry]) {
    let preferred_names: Vec<String> = entries
        .iter()
        .map(|entry| preferred_name(entry, entries))
        .collect();
    for (index, name) in preferred_names.iter().enumerate() {
        entries[index].name = unused_name(name, &entries[..index]);
    }
}

fn preferred_name(entry: &Entry, entries: &[Entry]) -> String {
    match distinguishing_word(entry, entries) {
        Some(word) => one_line(&format!("{} ({word})", entry.name)),
        None => one_line(&entry.name),
    }
}

/// Returns the first word of the entry's path that is in no namesake's path, if it has namesakes.
fn distinguishing_word(entry: &Entry, entries: &[Entry]) -> Option<String> {
    let namesake_paths: Vec<&Path> = entries
        .iter()
        .filter(|other| other.name == entry.name && other.source != entry.source)
        .filter_map(Entry::path)
        .collect();
    if namesake_paths.is_empty() {
        return None;
    }

    let their_words: Vec<String> = namesake_paths.into_iter().flat_map(words_of).collect();
    let own_words = words_of(entry.path()?);
    own_words
        .into_iter()
        .find(|word| !their_words.contains(word))
}

fn unused_name(preferred: &str, earlier: &[Entry]) -> String {
    let mut name = preferred.to_owned();
    let mut number = 1;
    while earlier.iter().any(|entry| entry.name == name) {
        number += 1;
        name = format!("{preferred} #{number}");
    }
    name
}

fn words_of(path: &Path) -> Vec<String> {
    path.to_string_lossy()
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

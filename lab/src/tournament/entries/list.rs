//! This module reads a course's `players.txt`.
//!
//! Each line is `Display Name,prefix`, and enters the strategy in `prefix_UnoPlayer.java`.

use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};

use super::Entry;
use super::folder::find_in_folder;
use super::paths::{file_stem, folder_of};
use crate::files::read_text;
use crate::tournament::contest::Contest;

pub(in crate::tournament) fn read_list<G: Contest>(path: &Path) -> anyhow::Result<Vec<Entry>> {
    let text = read_text(path)?;
    let folder = folder_of(path);
    // Built-ins need no files, and for anything else a line says what is missing.
    let nearby = find_in_folder(folder).unwrap_or_default();

    let mut entries = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.trim_matches(is_padding);
        if line.is_empty() {
            continue;
        }
        let entry = read_line::<G>(line, folder, &nearby)
            .map_err(|error| anyhow!("{}, line {number}: {error}", path.display()))?;
        entries.push(entry);
    }

    ensure!(
        !entries.is_empty(),
        "{} names nobody; each line is `Display Name,prefix`.",
        path.display()
    );
    Ok(entries)
}

/// A line without a display name leaves the entry the name that it has.
fn read_line<G: Contest>(line: &str, folder: &Path, nearby: &[Entry]) -> anyhow::Result<Entry> {
    let (name, prefix) = line.rsplit_once([',', ';', '\t']).unwrap_or(("", line));
    let mut entry = resolve_prefix::<G>(&unquoted(prefix), folder, nearby)?;
    let name = unquoted(name.trim_matches(is_padding));
    if !name.is_empty() {
        entry.name = name;
    }
    Ok(entry)
}

/// Spreadsheets pad their lines with separators.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

fn unquoted(cell: &str) -> String {
    let cell = cell.trim();
    if let Some(rest) = cell.strip_prefix('"')
        && let Some(inside) = rest.strip_suffix('"')
    {
        return inside.replace("\"\"", "\"");
    }
    cell.into()
}

/// Finds what a prefix means. A file of exactly that name beside the list comes first, then a
/// nearby strategy of that name in any case, then a file in the working folder, and last a
/// built-in.
fn resolve_prefix<G: Contest>(
    prefix: &str,
    folder: &Path,
    nearby: &[Entry],
) -> anyhow::Result<Entry> {
    let file_name = format!("{prefix}_UnoPlayer.java");
    for exact in [folder.join(&file_name), folder.join(prefix)] {
        if exact.is_file() {
            return Entry::from_file(&exact);
        }
    }

    let matching: Vec<&Entry> = nearby
        .iter()
        .filter(|entry| is_called(entry, prefix, &file_name))
        .collect();
    match matching[..] {
        [] => {}
        [only] => return Ok(only.clone()),
        [one, other, ..] => bail!(
            "\"{prefix}\" could be {} or {}; give the file's name instead.",
            one.path_text(),
            other.path_text()
        ),
    }

    let in_working_folder = Path::new(&file_name);
    if in_working_folder.is_file() {
        return Entry::from_file(in_working_folder);
    }
    Entry::built_in_named::<G>(prefix).with_context(|| {
        let folder = folder.display();
        format!("there is no {file_name} in {folder}; each line is `Display Name,prefix`.")
    })
}

/// Returns whether the entry has this name, or this file name, in any case.
fn is_called(entry: &Entry, name: &str, file_name: &str) -> bool {
    if entry.name.to_lowercase() == name.to_lowercase() {
        return true;
    }
    let wanted_stem = file_stem(file_name).to_lowercase();
    entry
        .path()
        .is_some_and(|path| file_stem(path).to_lowercase() == wanted_stem)
}

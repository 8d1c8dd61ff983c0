//! This module reads a course's `players.txt`.
//!
//! Each line is `Display Name,prefix`, and enters the strategy in `prefix_UnoPlayer.java`. Titles,
//! headings and notes are passed over, but a line that looks like a player's is never lost.

use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};

use super::Entry;
use super::folder::find_in_folder;
use super::paths::{file_stem, folder_of};
use super::rows::{Row, split_rows};
use crate::files::read_text;
use crate::tournament::contest::Contest;

/// A row with one of these where the prefixes are is the headings.
const HEADINGS: [&str; 16] = [
    "prefix",
    "class",
    "classname",
    "file",
    "filename",
    "strategy",
    "entry",
    "bot",
    "player",
    "id",
    "login",
    "user",
    "username",
    "code",
    "program",
    "submission",
];
/// A line of more words than this is a note, whatever it ends in.
const MAX_WORDS_IN_ROW: usize = 4;
/// Only so many columns are searched for the prefixes.
const MAX_COLUMNS: usize = 20;

pub(in crate::tournament) fn read_list<G: Contest>(path: &Path) -> anyhow::Result<Vec<Entry>> {
    let rows = split_rows(&read_text(path)?);
    let folder = folder_of(path);
    // Built-ins need no files, and for anything else a line says what is missing.
    let nearby = find_in_folder(folder).unwrap_or_default();
    let resolve = |prefix: &str| resolve_prefix::<G>(bare(prefix), folder, &nearby);
    let list = List::new(&rows, &resolve);

    let mut entries = Vec::new();
    for row in list.below_headings(&rows) {
        let entry = list.read_row(row, entries.is_empty());
        let at_line = |error| anyhow!("{}, line {}: {error}", path.display(), row.line_number);
        entries.extend(entry.map_err(at_line)?);
    }

    ensure!(
        !entries.is_empty(),
        "{} names nobody; each line is `Display Name,prefix`.",
        path.display()
    );
    Ok(entries)
}

struct List<'a> {
    resolve: &'a dyn Fn(&str) -> anyhow::Result<Entry>,
    /// This column has the prefixes.
    column: usize,
    /// This is false for a list of prefixes alone.
    has_names: bool,
}

impl<'a> List<'a> {
    /// The prefixes are in the column that names the most strategies, and usually in the second.
    fn new(rows: &[Row], resolve: &'a dyn Fn(&str) -> anyhow::Result<Entry>) -> Self {
        let strategies_in = |column: usize| {
            let rows = rows.iter().filter(|row| row.cells.len() > 1);
            let cells = rows.filter_map(|row| row.cells.get(column));
            cells.filter(|cell| resolve(cell).is_ok()).count()
        };
        // The last of equals wins.
        let columns = [0].into_iter().chain((1..MAX_COLUMNS).rev());
        let column = columns
            .max_by_key(|&column| strategies_in(column))
            .unwrap_or(1);
        Self {
            resolve,
            column,
            has_names: strategies_in(column) > 0,
        }
    }

    /// Whatever lies above the headings is a title.
    fn below_headings<'rows>(&self, rows: &'rows [Row]) -> &'rows [Row] {
        let is_heading = |cell: &String| {
            let lower_case = cell.to_lowercase();
            lower_case
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| HEADINGS.contains(&word))
        };
        let mut top = rows.iter().take_while(|row| self.player_in(row).is_none());
        let headings = top.position(|row| row.cells.get(self.column).is_some_and(is_heading));
        &rows[headings.map_or(0, |index| index + 1)..]
    }

    /// Returns `None` for a title or a note.
    fn read_row(&self, row: &Row, is_at_top: bool) -> anyhow::Result<Option<Entry>> {
        if row.is_marked_as_comment {
            let is_numbered = row.cells[0][1..].starts_with(|c: char| c.is_ascii_digit());
            return Ok(self.player_in(row).filter(|_| is_numbered));
        }
        if let Some(entry) = self.player_in(row) {
            return Ok(Some(entry));
        }

        let cell = bare(self.usual_cell(row).1);
        if let [_] = &row.cells[..]
            && let Some((_, last_word)) = cell.rsplit_once(' ')
            && (self.resolve)(last_word).is_ok_and(|entry| !entry.is_built_in())
            && cell.split_whitespace().count() <= MAX_WORDS_IN_ROW
            && !is_at_top
        {
            bail!("put a comma before {last_word}, or a # before a note.");
        }
        let is_title = is_at_top && self.has_names && row.cells.len() == 1;
        if is_title || !could_be_prefix(cell) {
            return Ok(None);
        }
        (self.resolve)(cell).map(Some)
    }

    /// Returns the cell that should have the row's prefix, with its column.
    fn usual_cell<'row>(&self, row: &'row Row) -> (usize, &'row str) {
        let column = self.column.min(row.cells.len() - 1);
        (column, &row.cells[column])
    }

    /// A row without a display name leaves the entry the name that it has.
    fn player_in(&self, row: &Row) -> Option<Entry> {
        let (usual_column, usual_cell) = self.usual_cell(row);
        let usual = (self.resolve)(usual_cell)
            .ok()
            .map(|entry| (usual_column, entry));
        let (column, mut entry) =
            usual.or_else(|| self.player_after_long_name(row, usual_column))?;

        let name = match column {
            0 => row.cells.get(1).cloned().unwrap_or_default(),
            _ => row.cells[..column].join(&row.separator.to_string()),
        };
        let name = bare(name.trim_end_matches(row.separator));
        if !name.is_empty() {
            entry.name = name.into();
        }
        Some(entry)
    }

    /// A name such as `Smith, Zoë` that is not in quotes pushes the prefix into a later column.
    fn player_after_long_name(&self, row: &Row, usual_column: usize) -> Option<(usize, Entry)> {
        let mut later = row
            .cells
            .iter()
            .enumerate()
            .take(MAX_COLUMNS)
            .skip(usual_column + 1);
        later.find_map(|(column, cell)| {
            let entry = (self.resolve)(cell).ok()?;
            // A note may well say "best" or "first".
            let follows_name = row.cells[column - 1].starts_with(' ') && !cell.starts_with(' ');
            (follows_name || !entry.is_built_in()).then_some((column, entry))
        })
    }
}

/// Takes the spaces off a cell, and the quotes that a space before them has kept on.
fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = cell
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(cell)
}

/// A prefix is one word with a letter in it, or else a file's name.
fn could_be_prefix(cell: &str) -> bool {
    let is_word = cell.contains(char::is_alphabetic)
        && !cell.contains(char::is_whitespace)
        && !cell.ends_with(['.', ':', '!', '?']);
    cell.is_empty() || is_word || cell.ends_with(".java") || cell.ends_with(".py")
}

/// Finds what a prefix means. A file of exactly that name beside the list comes first, then a
/// nearby strategy of that name in any case, then a file in the working folder, and last a
/// built-in.
fn resolve_prefix<G: Contest>(
    prefix: &str,
    folder: &Path,
    nearby: &[Entry],
) -> anyhow::Result<Entry> {
    ensure!(
        !prefix.is_empty(),
        "it has no prefix; each line is `Display Name,prefix`."
    );
    let file_name = format!("{prefix}_UnoPlayer.java");
    for exact in [folder.join(&file_name), folder.join(prefix)] {
        if exact.is_file() {
            let found = nearby.iter().find(|entry| entry.path() == Some(&exact));
            return match found {
                Some(entry) => Ok(entry.clone()),
                None => Entry::from_file(&exact),
            };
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

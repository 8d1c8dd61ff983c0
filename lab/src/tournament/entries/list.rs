//! This module reads a course's `players.txt`.
//!
//! Each line is `Display Name,prefix`, and enters the strategy in `prefix_UnoPlayer.java`. Titles,
//! headings and notes are passed over, but a line that looks like a player's is never lost.

use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};

use super::Entry;
use super::folder::find_in_folder;
use super::paths::{file_stem, folder_of};
use super::rows::{Row, SEPARATORS, split_rows};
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
const NAME_HEADINGS: [&str; 5] = ["name", "student", "player", "team", "author"];
/// A line of more words than this is a note, whatever it ends in.
const MAX_WORDS_IN_ROW: usize = 4;
/// Only so many columns are searched for the prefixes.
const MAX_COLUMNS: usize = 20;

pub(in crate::tournament) fn read_list<G: Contest>(path: &Path) -> anyhow::Result<Vec<Entry>> {
    let text = read_text(path)?;
    let folder = folder_of(path);
    // Built-ins need no files, and for anything else a line says what is missing.
    let nearby = find_in_folder(folder).unwrap_or_default();
    let resolve = |cell: &str| {
        // A download's own name may end in a bracket.
        resolve_prefix::<G>(bare(cell), folder, &nearby)
            .or_else(|_| resolve_prefix::<G>(without_remark(bare(cell)), folder, &nearby))
    };
    let rows = likeliest_rows(&text, &resolve);
    let mut list = List::new(&rows, &resolve);
    let body = list.take_headings(&rows);

    let mut entries = Vec::new();
    for row in body {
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

type Resolve<'a> = &'a dyn Fn(&str) -> anyhow::Result<Entry>;

/// A name or a note may hold any separator, so the list's own is the one that finds the most players.
fn likeliest_rows(text: &str, resolve: Resolve<'_>) -> Vec<Row> {
    let has_player = |row: &&Row| {
        let mut cells = row.cells.iter().take(MAX_COLUMNS);
        cells.any(|cell| resolve(cell).is_ok())
    };
    let readings = SEPARATORS.map(|separator| split_rows(text, separator));
    // The last of equals wins.
    let likeliest = readings
        .into_iter()
        .rev()
        .max_by_key(|rows| rows.iter().filter(has_player).count());
    likeliest.unwrap_or_default()
}

enum Names {
    /// They are whatever comes before the prefix, which is nothing in a list of prefixes alone.
    BeforePrefix,
    InColumn(usize),
}

struct List<'a> {
    resolve: Resolve<'a>,
    names: Names,
    /// This column has the prefixes.
    column: usize,
    /// This is false for a list of prefixes alone.
    has_names: bool,
}

impl<'a> List<'a> {
    /// The prefixes are in the column that names the most strategies, and usually in the second.
    fn new(rows: &[Row], resolve: Resolve<'a>) -> Self {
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
            names: match column {
                0 => Names::InColumn(1),
                _ => Names::BeforePrefix,
            },
            column,
            has_names: strategies_in(column) > 0,
        }
    }

    /// Returns the rows below the headings, if there are any. Whatever lies above them is a title.
    fn take_headings<'rows>(&mut self, rows: &'rows [Row]) -> &'rows [Row] {
        let heads_prefixes = |row: &Row| {
            let cell = row.cells.get(self.column);
            cell.is_some_and(|cell| has_any(cell, &HEADINGS))
        };
        let mut top = rows.iter().take_while(|row| self.player_in(row).is_none());
        let Some(index) = top.position(heads_prefixes) else {
            return rows;
        };

        let mut headings = rows[index].cells.iter().enumerate();
        let first_of_names =
            headings.find(|&(column, cell)| column != self.column && has_any(cell, &NAME_HEADINGS));
        self.names = match first_of_names {
            Some((column, _)) if column > self.column => Names::InColumn(column),
            _ => Names::BeforePrefix,
        };
        &rows[index + 1..]
    }

    /// Returns `None` for a title or a note.
    fn read_row(&self, row: &Row, is_at_top: bool) -> anyhow::Result<Option<Entry>> {
        if row.is_marked_as_comment {
            let text = row.cells.concat();
            let is_numbered = text.trim_start()[1..].starts_with(|c: char| c.is_ascii_digit());
            return Ok(self.player_in(row).filter(|_| is_numbered));
        }
        if let Some(entry) = self.player_in(row) {
            return Ok(Some(entry));
        }

        let cell = bare(self.usual_cell(row).1);
        let words = cell.split_whitespace().count();
        if row.has_one_cell()
            && let Some((_, last_word)) = cell.rsplit_once(' ')
            && (self.resolve)(last_word).is_ok()
            && words <= MAX_WORDS_IN_ROW
            && !is_at_top
        {
            bail!("put a comma before {last_word}, or a # before a note.");
        }
        let is_note = if row.has_one_cell() {
            (is_at_top && self.has_names) || (words > 1 && !is_file_name(cell))
        } else {
            words >= MAX_WORDS_IN_ROW || row.cells[0].contains(": ")
        };
        if is_note || !could_be_prefix(cell) {
            return Ok(None);
        }
        let entry =
            (self.resolve)(cell).map_err(|error| anyhow!("{error} A note begins with #."))?;
        Ok(Some(entry))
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

        let name = match self.names {
            Names::InColumn(own) => row.cells.get(own).cloned().unwrap_or_default(),
            Names::BeforePrefix => row.cells[..column].join(&row.separator.to_string()),
        };
        let name = bare(name.trim_matches(row.separator));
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

fn has_any(heading: &str, words: &[&str]) -> bool {
    let lower_case = heading.to_lowercase();
    let mut own_words = lower_case.split(|c: char| !c.is_alphanumeric());
    own_words.any(|word| words.contains(&word))
}

/// Takes the spaces off a cell, and the quotes that a space before them has kept on.
fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = cell
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(cell)
}

/// Takes a remark off a prefix, as in `smith (late)`.
fn without_remark(cell: &str) -> &str {
    let ends = [" (", " #", " //", " - "].map(|mark| cell.find(mark));
    cell[..ends.into_iter().flatten().min().unwrap_or(cell.len())].trim_end()
}

/// A prefix has a letter in it, and does not end as a sentence does.
fn could_be_prefix(cell: &str) -> bool {
    cell.is_empty() || (cell.contains(char::is_alphabetic) && !cell.ends_with(['.', ':', '!', '?']))
}

fn is_file_name(cell: &str) -> bool {
    cell.ends_with(".java") || cell.ends_with(".py")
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
        format!("there is no {file_name} in the list's folder; each line is `Display Name,prefix`.")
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

//! A legend says what a map's tile ids mean, as in `water=14-22,dirt=1-13,23`, and whatever else
//! the map's format cannot say.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use hordehall_shared::map::{
    TerrainId, Tile, column_and_row, is_title, unquoted, without_comment, yes_or_no,
};

use super::document::{Document, list_folder, read_text};
use super::error::MapFileError;
use super::words::is_separator;

/// Either of these comes between a key and its value.
const KEY_SIGNS: [char; 2] = ['=', ':'];
/// Word processors turn a hyphen into a dash.
const RANGE_SIGNS: [char; 2] = ['-', '–'];
/// These are the keys that are not terrains.
const OTHER_KEYS: [&str; 4] = ["empty", "ignore", "guess", "level"];
/// Notepad adds the `.txt`.
const FILE_ENDINGS: [&str; 2] = [".legend", ".legend.txt"];

pub(super) fn is_legend(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    FILE_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Terrain(TerrainId),
    /// The tile is a decoration such as a flower, so what lies under it counts.
    Ignore,
}

impl Meaning {
    /// Returns the word for it in a legend.
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Terrain(terrain) => terrain.name(),
            Self::Ignore => "ignore",
        }
    }
}

#[derive(Debug, Clone)]
struct Entry {
    ids: RangeInclusive<u32>,
    meaning: Meaning,
}

impl Entry {
    /// Returns the first id to which the two entries give different meanings.
    fn clash_with(&self, other: &Self) -> Option<u32> {
        let first_shared = *self.ids.start().max(other.ids.start());
        let last_shared = *self.ids.end().min(other.ids.end());
        let clashes = self.meaning != other.meaning && first_shared <= last_shared;
        clashes.then_some(first_shared)
    }
}

#[derive(Debug, Default, Clone)]
pub struct Legend {
    /// The first entry that holds an id counts.
    entries: Vec<Entry>,
    /// This terrain lies wherever no layer has a tile.
    pub(super) empty: Option<TerrainId>,
    pub(super) spawn: Option<Tile>,
    pub(super) name: Option<String>,
    /// This picks one level of a project that has several.
    pub(super) level: Option<String>,
    /// This says whether the terrain of an id that nothing explains may be guessed.
    pub(super) guesses: Option<bool>,
    pub wraps: Option<bool>,
}

impl Legend {
    /// Reads what was typed on the command line, which is a legend or the name of a file with one.
    pub fn typed(typed: &str) -> Result<Self, MapFileError> {
        let path = Path::new(typed);
        if path.is_file() {
            let text = read_text(path)?;
            return Self::parse(Document::new(path, &text));
        }
        let text = typed.trim_matches('\'');
        Self::parse(Document::new(Path::new("--legend"), text))
    }

    /// Returns the file that holds the legend of a map, if there is one.
    pub fn file_beside(map: &Path) -> Option<PathBuf> {
        let folder = match map.parent() {
            Some(folder) if !folder.as_os_str().is_empty() => folder,
            _ => Path::new("."),
        };
        LegendFiles::among(&list_folder(folder)).of(map).cloned()
    }

    pub(super) fn parse(document: Document<'_>) -> Result<Self, MapFileError> {
        let mut legend = Self::default();
        let lines = || document.text.lines();
        // With nothing else in the text, what looks like a title is a mistake.
        let titles = lines().position(|line| !is_title_of_legend(line));
        for line in lines().skip(titles.unwrap_or(0)) {
            if !line.trim_start().starts_with('#') {
                legend.parse_line(without_comment(line), document)?;
            }
        }
        Ok(legend)
    }

    /// Reads any number of keys, each with its value.
    fn parse_line(&mut self, line: &str, document: Document<'_>) -> Result<(), MapFileError> {
        let mut rest = line;
        while !rest.is_empty() {
            let Some((key, after_key)) = rest.split_once(KEY_SIGNS) else {
                let cause = "expected a terrain and its ids, such as `water = 14-22, 30`";
                return Err(document.error_at(rest, cause));
            };
            let key = unquoted(key);
            // A name may hold anything, so it takes the rest of the line.
            let value_length = if key.eq_ignore_ascii_case("name") {
                after_key.len()
            } else {
                start_of_next_key(after_key)
            };

            let (value, after_value) = after_key.split_at(value_length);
            let value = value.trim_matches(|c| is_separator(c) && c != '"');
            self.set(key, unquoted(value), document)?;
            rest = after_value;
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str, document: Document<'_>) -> Result<(), MapFileError> {
        let terrain_named =
            |name: &str| TerrainId::named(name).map_err(|cause| document.error_at(name, cause));
        let yes_or_no = || {
            let cause = format!("`{}` is `yes` or `no`", key.to_lowercase());
            yes_or_no(value).ok_or_else(|| document.error_at(value, cause))
        };
        match key.to_lowercase().as_str() {
            "name" => self.name = Some(value.into()),
            "empty" => self.empty = Some(terrain_named(value)?),
            "level" => self.level = Some(value.into()),
            "guess" => self.guesses = Some(yes_or_no()?),
            "wrap" | "wraps" => self.wraps = Some(yes_or_no()?),
            "spawn" => {
                let Some(tile) = column_and_row(value) else {
                    let cause = "`spawn` is a column and a row, such as `12, 8`";
                    return Err(document.error_at(value, cause));
                };
                self.spawn = Some(tile);
            }
            "ignore" => self.add_ids(value, Meaning::Ignore, document)?,
            _ => {
                let terrain = terrain_named(key)?;
                self.add_ids(value, Meaning::Terrain(terrain), document)?;
            }
        }
        Ok(())
    }

    fn add_ids(
        &mut self,
        value: &str,
        meaning: Meaning,
        document: Document<'_>,
    ) -> Result<(), MapFileError> {
        let mut rest = value;
        loop {
            let Some((ids, after_ids)) = split_range(rest) else {
                return Err(document.error_at(rest, "expected ids, such as `14-22, 30`"));
            };
            let entry = Entry { ids, meaning };
            let clash = self
                .entries
                .iter()
                .find_map(|known| known.clash_with(&entry));
            if let Some(id) = clash {
                return Err(document.error_at(rest, format!("id {id} is given two meanings")));
            }
            self.entries.push(entry);

            rest = after_ids.trim_start_matches(is_separator);
            if rest.is_empty() {
                return Ok(());
            }
        }
    }

    /// Adds what `other` says about everything that this legend leaves open.
    pub(super) fn or(mut self, other: Self) -> Self {
        self.entries.extend(other.entries);
        Self {
            entries: self.entries,
            empty: self.empty.or(other.empty),
            spawn: self.spawn.or(other.spawn),
            name: self.name.or(other.name),
            level: self.level.or(other.level),
            guesses: self.guesses.or(other.guesses),
            wraps: self.wraps.or(other.wraps),
        }
    }

    pub(super) fn names_tiles(&self) -> bool {
        !self.entries.is_empty()
    }

    pub(super) fn meaning(&self, id: u32) -> Option<Meaning> {
        let entry = self.entries.iter().find(|entry| entry.ids.contains(&id))?;
        Some(entry.meaning)
    }
}

/// This finds the legends among a folder's files, by their names in lower case.
pub(super) struct LegendFiles(BTreeMap<String, PathBuf>);

impl LegendFiles {
    pub(super) fn among(files: &[PathBuf]) -> Self {
        let with_name = |file: &PathBuf| (lower_case(file.file_name()), file.clone());
        Self(files.iter().map(with_name).collect())
    }

    /// Finds the legend of `level.tmx`, which is `level.tmx.legend` or `level.legend` in any case.
    pub(super) fn of(&self, map: &Path) -> Option<&PathBuf> {
        for stem in [map.file_name(), map.file_stem()] {
            for ending in FILE_ENDINGS {
                if let Some(file) = self.0.get(&(lower_case(stem) + ending)) {
                    return Some(file);
                }
            }
        }
        None
    }
}

fn is_title_of_legend(line: &str) -> bool {
    let first_word = line
        .split(|c: char| !c.is_alphabetic())
        .find(|word| !word.is_empty());
    let first_word = first_word.unwrap_or_default().to_lowercase();
    let is_key = TerrainId::named(&first_word).is_ok() || OTHER_KEYS.contains(&first_word.as_str());
    // "Level 2" is a title, but "water 2" lacks its sign.
    let has_ids = first_word != "level" && line.contains(|c: char| c.is_ascii_digit());
    let has_value = has_ids || line.contains(KEY_SIGNS);
    is_title(line) && !(is_key && has_value)
}

fn lower_case(name: Option<&OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Returns where the word before the next `=` begins, or the end of the text if there is none.
fn start_of_next_key(text: &str) -> usize {
    let Some((before_sign, _)) = text.split_once(KEY_SIGNS) else {
        return text.len();
    };
    let before_key = before_sign.trim_end().trim_end_matches(char::is_alphabetic);
    before_key.len()
}

/// Returns the range that the text begins with, such as `14` or `14 - 22`, and the text after it.
fn split_range(text: &str) -> Option<(RangeInclusive<u32>, &str)> {
    let (first, rest) = split_number(text)?;
    let Some(after_sign) = rest.trim_start().strip_prefix(RANGE_SIGNS) else {
        return Some((first..=first, rest));
    };
    let (last, rest) = split_number(after_sign.trim_start())?;
    if last < first {
        return None;
    }
    Some((first..=last, rest))
}

fn split_number(text: &str) -> Option<(u32, &str)> {
    let end = text
        .find(|c: char| !c.is_ascii_digit())
        .unwrap_or(text.len());
    let (digits, rest) = text.split_at(end);
    let number = digits.parse().ok()?;
    Some((number, rest))
}

//! What a map's tile ids mean, as in `water=14-22,dirt=1-13,23`, and what else its format cannot say.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use hordehall_shared::map::{TerrainId, Tile, column_and_row, without_comment, yes_or_no};

use super::file::{Document, MapFileError, read_text};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Terrain(TerrainId),
    /// Such as a flower: what lies under it counts.
    Ignore,
}

#[derive(Debug, Default, Clone)]
pub struct Legend {
    /// The first that holds an id counts.
    ids: Vec<(RangeInclusive<u32>, Meaning)>,
    /// Where no layer has a tile.
    pub(super) empty: Option<TerrainId>,
    pub(super) spawn: Option<Tile>,
    pub(super) name: Option<String>,
    pub wraps: Option<bool>,
}

impl Legend {
    /// From the command line: the legend itself, or the name of a file that holds it.
    pub fn typed(typed: &str) -> Result<Self, MapFileError> {
        let path = Path::new(typed);
        if path.is_file() {
            Self::parse(Document {
                path,
                text: &read_text(path)?,
            })
        } else {
            Self::parse(Document {
                path: Path::new("--legend"),
                text: typed.trim_matches('\''),
            })
        }
    }

    /// `level.legend` or `level.tmx.legend` in any case, also with the `.txt` that Notepad adds.
    pub(super) fn file_beside(map: &Path) -> Option<PathBuf> {
        let folder = map
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let files: Vec<PathBuf> = std::fs::read_dir(folder)
            .ok()?
            .flatten()
            .map(|file| file.path())
            .collect();
        Self::file_among(map, &files).cloned()
    }

    pub(super) fn file_among<'a>(map: &Path, files: &'a [PathBuf]) -> Option<&'a PathBuf> {
        let lower = |name: Option<&std::ffi::OsStr>| {
            name.unwrap_or_default().to_string_lossy().to_lowercase()
        };
        let stems = [lower(map.file_name()), lower(map.file_stem())];
        let mut names = stems
            .iter()
            .flat_map(|stem| [format!("{stem}.legend"), format!("{stem}.legend.txt")]);
        names.find_map(|name| files.iter().find(|file| lower(file.file_name()) == name))
    }

    pub(super) fn parse(document: Document<'_>) -> Result<Self, MapFileError> {
        let mut legend = Self::default();
        for line in document
            .text
            .lines()
            .filter(|line| !line.trim_start().starts_with('#'))
        {
            let mut rest = without_comment(line);
            while !rest.is_empty() {
                let Some((key, after)) = rest.split_once(['=', ':']) else {
                    return Err(document.wrong(
                        rest,
                        "expected a terrain and its ids, such as `water = 14-22, 30`",
                    ));
                };
                let end = if key.trim().eq_ignore_ascii_case("name") {
                    after.len()
                } else {
                    start_of_next_key(after)
                };
                legend.set(
                    key.trim(),
                    after[..end].trim_matches(is_separator),
                    document,
                )?;
                rest = &after[end..];
            }
        }
        Ok(legend)
    }

    fn set(&mut self, key: &str, value: &str, document: Document<'_>) -> Result<(), MapFileError> {
        let wrong = |cause: &str| document.wrong(value, cause);
        match key.to_lowercase().as_str() {
            "name" => self.name = Some(value.into()),
            "empty" => self.empty = Some(TerrainId::named(value).map_err(|cause| wrong(&cause))?),
            "wrap" | "wraps" => {
                self.wraps =
                    Some(yes_or_no(value).ok_or_else(|| wrong("`wrap` is `yes` or `no`"))?);
            }
            "spawn" => {
                let tile = column_and_row(value)
                    .ok_or_else(|| wrong("`spawn` is a column and a row, such as `12, 8`"))?;
                self.spawn = Some(tile);
            }
            "ignore" => self.add_ids(value, Meaning::Ignore, document)?,
            _ => {
                let terrain = TerrainId::named(key).map_err(|cause| document.wrong(key, cause))?;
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
            let (ids, after) = range(rest)
                .ok_or_else(|| document.wrong(rest, "expected ids, such as `14-22, 30`"))?;
            let clashes = |(known, other): &&(RangeInclusive<u32>, Meaning)| {
                *other != meaning && known.start() <= ids.end() && ids.start() <= known.end()
            };
            if let Some((known, _)) = self.ids.iter().find(clashes) {
                return Err(document.wrong(
                    rest,
                    format!(
                        "id {} is given two meanings",
                        known.start().max(ids.start())
                    ),
                ));
            }
            self.ids.push((ids, meaning));
            rest = after.trim_start_matches(is_separator);
            if rest.is_empty() {
                return Ok(());
            }
        }
    }

    /// With what `other` says about everything that this leaves open.
    pub(super) fn or(mut self, other: Self) -> Self {
        self.ids.extend(other.ids);
        Self {
            ids: self.ids,
            empty: self.empty.or(other.empty),
            spawn: self.spawn.or(other.spawn),
            name: self.name.or(other.name),
            wraps: self.wraps.or(other.wraps),
        }
    }

    pub(super) fn names_tiles(&self) -> bool {
        !self.ids.is_empty()
    }

    pub(super) fn meaning(&self, id: u32) -> Option<Meaning> {
        self.ids
            .iter()
            .find(|(ids, _)| ids.contains(&id))
            .map(|&(_, meaning)| meaning)
    }
}

pub(super) fn is_separator(c: char) -> bool {
    c == ',' || c == ';' || c.is_whitespace()
}

/// The word before the next `=`, if there is one.
fn start_of_next_key(text: &str) -> usize {
    text.find(['=', ':']).map_or(text.len(), |sign| {
        text[..sign]
            .trim_end()
            .trim_end_matches(char::is_alphabetic)
            .len()
    })
}

/// Such as `14` or `14 - 22`, and the text after it.
fn range(text: &str) -> Option<(RangeInclusive<u32>, &str)> {
    fn number(text: &str) -> Option<(u32, &str)> {
        let (digits, rest) = text.split_at(
            text.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(text.len()),
        );
        Some((digits.parse().ok()?, rest))
    }
    let (first, rest) = number(text)?;
    // Word processors turn a hyphen into a dash.
    let (last, rest) = match rest.trim_start().strip_prefix(['-', '–']) {
        Some(rest) => number(rest.trim_start())?,
        None => (first, rest),
    };
    (first <= last).then_some((first..=last, rest))
}

//! Reads the map format of `docs/maps.md`, and says exactly where a file goes wrong.

use std::collections::BTreeMap;

use super::sketch::{NO_GROUND, fit_name};
use super::{Layout, MAX_SIDE, Map, Terrain, TerrainId, Tile};
use crate::names::Name;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct MapError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

impl MapError {
    /// Points at the start of `part`, which is a slice of `text`.
    pub fn at(text: &str, part: &str, cause: impl Into<String>) -> Self {
        let (line, column) = crate::text::place(
            text,
            part.as_ptr().addr().wrapping_sub(text.as_ptr().addr()),
        );
        Self {
            line,
            column,
            cause: cause.into(),
        }
    }
}

#[derive(Debug)]
pub struct ParsedMap {
    pub map: Map,
    /// What was mended in order to make the map playable.
    pub warnings: Vec<String>,
}

impl Map {
    /// Reads a map. It is called `fallback_name` unless it names itself.
    pub fn parse(text: &str, fallback_name: &str) -> Result<ParsedMap, MapError> {
        let mut draft = Draft::default();
        let mut last = Line {
            number: 1,
            text: "",
        };
        for (text, number) in text.lines().zip(1..) {
            if !text.trim().is_empty() {
                last = Line { number, text };
                draft.read(last)?;
            }
        }
        draft.finish(fallback_name, last)
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn error_at(self, column: usize, cause: impl Into<String>) -> MapError {
        MapError {
            line: self.number,
            column,
            cause: cause.into(),
        }
    }

    fn error(self, cause: impl Into<String>) -> MapError {
        self.error_at(
            self.text.chars().take_while(|c| c.is_whitespace()).count() + 1,
            cause,
        )
    }

    /// An error that points at `value`, which ends the line but for a comment.
    fn error_in(self, value: &str, cause: impl Into<String>) -> MapError {
        let before = &self.text[..self.text.rfind(value).unwrap_or(0)];
        self.error_at(before.chars().count() + 1, cause)
    }
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Section {
    #[default]
    Settings,
    Legend,
    Grid,
}

#[derive(Default)]
struct Draft<'a> {
    section: Section,
    name: Option<String>,
    wraps: Option<bool>,
    spawn: Option<(Tile, Line<'a>)>,
    legend: BTreeMap<char, u8>,
    terrains: Vec<Terrain>,
    width: usize,
    tiles: Vec<u8>,
}

impl<'a> Draft<'a> {
    fn read(&mut self, line: Line<'a>) -> Result<(), MapError> {
        let text = line.text.trim();
        if self.is_comment(text) {
            return Ok(());
        }
        if let Some(section) = heading(text) {
            self.section = section;
            return Ok(());
        }
        match self.section {
            Section::Settings => self.read_setting(line),
            Section::Legend => self.read_legend_entry(line),
            Section::Grid => self.read_row(line),
        }
    }

    /// `#` is also everybody's favourite tile, so the legend may claim it.
    fn is_comment(&self, text: &str) -> bool {
        text.starts_with('#')
            && match self.section {
                Section::Settings => true,
                Section::Legend => legend_entry(text).is_none(),
                Section::Grid => !self.legend.contains_key(&'#'),
            }
    }

    fn read_setting(&mut self, line: Line<'a>) -> Result<(), MapError> {
        let Some((key, value)) = line.text.split_once(['=', ':']) else {
            return Err(line.error("expected a setting such as `wrap = yes`, or `[legend]`"));
        };
        let key = key.trim().to_lowercase();
        let value = without_comment(value);
        let wrong = |cause: &str| line.error_in(value, cause);
        let repeated = match key.as_str() {
            "name" => {
                let name: Name<40> = value
                    .parse()
                    .map_err(|_| wrong("a map's name is 1 to 40 visible characters"))?;
                self.name.replace(name.to_string()).is_some()
            }
            "wrap" | "wraps" => {
                let wraps = yes_or_no(value).ok_or_else(|| wrong("`wrap` is `yes` or `no`"))?;
                self.wraps.replace(wraps).is_some()
            }
            "spawn" => {
                let tile = column_and_row(value)
                    .ok_or_else(|| wrong("`spawn` is a column and a row, such as `12, 8`"))?;
                self.spawn.replace((tile, line)).is_some()
            }
            _ => {
                return Err(line.error(format!(
                    "{key:?} is not a setting; they are `name`, `wrap` and `spawn`, and then comes `[legend]`"
                )));
            }
        };
        if repeated {
            return Err(line.error(format!("`{key}` is set twice")));
        }
        Ok(())
    }

    fn read_legend_entry(&mut self, line: Line<'_>) -> Result<(), MapError> {
        let Some((symbol, typed)) = legend_entry(line.text.trim()) else {
            return Err(
                line.error("expected one symbol and its terrain, such as `~ = water`, or `[grid]`")
            );
        };
        let terrain = TerrainId::named(typed)
            .map_err(|cause| line.error_in(typed, cause))?
            .terrain();
        let index = self.terrains.iter().position(|known| *known == terrain);
        let index = index.unwrap_or_else(|| {
            self.terrains.push(terrain);
            self.terrains.len() - 1
        });
        match self.legend.insert(symbol, index as u8) {
            None => Ok(()),
            Some(_) => Err(line.error(format!("{symbol:?} is in the legend twice"))),
        }
    }

    fn read_row(&mut self, line: Line<'_>) -> Result<(), MapError> {
        let too_big = || line.error(format!("a map is at most {MAX_SIDE} tiles wide and high"));
        let start = self.tiles.len();
        let mut end_column = 1;
        for (symbol, column) in line
            .text
            .chars()
            .zip(1..)
            .filter(|(c, _)| !c.is_whitespace())
        {
            let Some(&terrain) = self.legend.get(&symbol) else {
                // As a spreadsheet writes them.
                if symbol == ',' || symbol == ';' {
                    continue;
                }
                return Err(line.error_at(column, format!("{symbol:?} is not in the legend")));
            };
            if self.tiles.len() - start == MAX_SIDE as usize {
                return Err(too_big());
            }
            self.tiles.push(terrain);
            end_column = column + 1;
        }
        let length = self.tiles.len() - start;
        if length == 0 {
            return Ok(());
        } else if start == 0 {
            self.width = length;
        }
        if length != self.width {
            let cause = format!(
                "this row has {length} tiles, but the first row has {}",
                self.width
            );
            return Err(line.error_at(end_column, cause));
        }
        if self.tiles.len() / self.width > MAX_SIDE as usize {
            return Err(too_big());
        }
        Ok(())
    }

    fn finish(self, fallback_name: &str, last: Line<'_>) -> Result<ParsedMap, MapError> {
        if self.tiles.is_empty() {
            return Err(last.error("the file ends without any rows of tiles under `[grid]`"));
        }
        let top = Line {
            number: 1,
            text: "",
        };
        let wraps = self
            .wraps
            .ok_or_else(|| top.error("add `wrap = yes` or `wrap = no` at the top"))?;
        let (spawn, spawn_line) = self
            .spawn
            .ok_or_else(|| top.error("add a spawn point, such as `spawn = 12, 8`, at the top"))?;
        let width = self.width as u32;
        let height = (self.tiles.len() / self.width) as u32;
        if spawn.x as u32 >= width || spawn.y as u32 >= height {
            return Err(spawn_line.error(format!(
                "the spawn point is outside the grid, whose columns are 0 to {} and rows 0 to {}",
                width - 1,
                height - 1
            )));
        }
        let name = self.name.unwrap_or_else(|| fit_name(fallback_name));
        let terrains = self.terrains;
        let tiles = self.tiles;
        let mut map = Map(Layout {
            name,
            width,
            height,
            wraps,
            spawn,
            terrains,
            tiles,
        });

        let moved = map
            .settle_spawn()
            .ok_or_else(|| spawn_line.error(NO_GROUND))?;
        let warnings = moved
            .map(|moved| format!("line {}: {moved}", spawn_line.number))
            .into_iter()
            .collect();
        Ok(ParsedMap { map, warnings })
    }
}

fn heading(text: &str) -> Option<Section> {
    let word = without_comment(text)
        .strip_prefix('[')?
        .strip_suffix(']')?
        .trim();
    [("legend", Section::Legend), ("grid", Section::Grid)]
        .into_iter()
        .find_map(|(name, section)| word.eq_ignore_ascii_case(name).then_some(section))
}

fn legend_entry(text: &str) -> Option<(char, &str)> {
    let mut chars = text.chars();
    let symbol = chars.next()?;
    let terrain = without_comment(chars.as_str().trim_start().strip_prefix(['=', ':'])?);
    // A comment such as `# ==== water ====` is not an entry.
    terrain
        .starts_with(char::is_alphabetic)
        .then_some((symbol, terrain))
}

/// A comment after a value is a `#` with a space on each side, so `Level #2` stays a name.
pub fn without_comment(value: &str) -> &str {
    let ends = [" # ", "\t# "]
        .into_iter()
        .filter_map(|mark| value.find(mark));
    value[..ends.min().unwrap_or(value.len())].trim()
}

pub fn yes_or_no(value: &str) -> Option<bool> {
    match value.to_lowercase().as_str() {
        "yes" | "true" => Some(true),
        "no" | "false" => Some(false),
        _ => None,
    }
}

pub fn column_and_row(value: &str) -> Option<Tile> {
    let parts = value.split(|c: char| c == ',' || c == ';' || c.is_whitespace());
    let mut numbers = parts.filter(|part| !part.is_empty()).map(str::parse);
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Some(Tile { x, y }),
        _ => None,
    }
}

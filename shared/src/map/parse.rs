//! This module reads the map format of `docs/maps.md`, and says exactly where a file goes wrong.

use std::collections::BTreeMap;

use super::parsed::{MapError, ParsedMap};
use super::terrain::{Terrain, TerrainId};
use super::values::{
    MapName, column_and_row, is_title, sanitise_name, unquoted, without_comment, yes_or_no,
};
use super::{Layout, MAX_SIDE, Map, Tile};

impl Map {
    /// Reads a map. It is called `fallback_name` unless it names itself.
    pub fn parse(text: &str, fallback_name: &str) -> Result<ParsedMap, MapError> {
        let mut parser = Parser::default();
        let mut last_line = SourceLine::TOP;
        for (text, number) in text.lines().zip(1..) {
            if !text.trim().is_empty() {
                last_line = SourceLine { number, text };
                parser.read(last_line)?;
            }
        }
        parser.finish(fallback_name, last_line)
    }
}

#[derive(Clone, Copy)]
struct SourceLine<'a> {
    number: usize,
    text: &'a str,
}

impl SourceLine<'_> {
    /// An error about something that the file lacks points here.
    const TOP: Self = Self {
        number: 1,
        text: "",
    };

    fn error_at(self, column: usize, cause: impl Into<String>) -> MapError {
        MapError {
            line: self.number,
            column,
            cause: cause.into(),
        }
    }

    /// Makes an error that points at the line's first visible character.
    fn error(self, cause: impl Into<String>) -> MapError {
        let indent = self.text.chars().take_while(|c| c.is_whitespace()).count();
        self.error_at(indent + 1, cause)
    }

    /// Makes an error that points at `value`, which ends the line but for a comment.
    fn error_in(self, value: &str, cause: impl Into<String>) -> MapError {
        let offset = self.text.rfind(value).unwrap_or(0);
        let column = self.text[..offset].chars().count() + 1;
        self.error_at(column, cause)
    }

    fn too_big(self) -> MapError {
        self.error(format!("a map is at most {MAX_SIDE} tiles wide and high"))
    }
}

/// A file gives the spawn point like this. It keeps its line for any error or warning about it.
struct SpawnSetting<'a> {
    tile: Tile,
    line: SourceLine<'a>,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Section {
    /// Nothing has been set yet.
    #[default]
    Title,
    Settings,
    Legend,
    Grid,
}

/// The parser holds what has been read of a file so far.
#[derive(Default)]
struct Parser<'a> {
    section: Section,
    name: Option<String>,
    wraps: Option<bool>,
    spawn: Option<SpawnSetting<'a>>,
    /// This gives each symbol its index in `terrains`.
    legend: BTreeMap<char, u8>,
    terrains: Vec<Terrain>,
    /// This is `None` until the first row has been read.
    width: Option<usize>,
    tiles: Vec<u8>,
}

impl<'a> Parser<'a> {
    fn read(&mut self, line: SourceLine<'a>) -> Result<(), MapError> {
        let text = line.text.trim();
        if self.is_comment(text) {
            return Ok(());
        }
        if let Some(section) = heading(text) {
            self.section = section;
            return Ok(());
        }
        match self.section {
            Section::Title if is_title(text) => Ok(()),
            Section::Title | Section::Settings => {
                self.section = Section::Settings;
                self.read_setting(line)
            }
            Section::Legend => self.read_legend_entry(line),
            Section::Grid => self.read_row(line),
        }
    }

    /// `#` is also everybody's favourite tile, so the legend may claim it.
    fn is_comment(&self, text: &str) -> bool {
        if !text.starts_with('#') {
            return false;
        }
        match self.section {
            Section::Title | Section::Settings => true,
            Section::Legend => legend_entry(text).is_none(),
            Section::Grid => !self.legend.contains_key(&'#'),
        }
    }

    fn read_setting(&mut self, line: SourceLine<'a>) -> Result<(), MapError> {
        let Some((key, value)) = line.text.split_once(['=', ':']) else {
            return Err(line.error("expected a setting such as `wrap = yes`, or `[legend]`"));
        };
        let key = unquoted(key).to_lowercase();
        let value = unquoted(without_comment(value));
        let wrong = |cause: &str| line.error_in(value, cause);

        let was_set = match key.as_str() {
            "name" => {
                let name: MapName = value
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
                self.spawn.replace(SpawnSetting { tile, line }).is_some()
            }
            _ => {
                return Err(line.error(format!(
                    "{key:?} is not a setting; they are `name`, `wrap` and `spawn`, and then comes `[legend]`"
                )));
            }
        };
        if was_set {
            return Err(line.error(format!("`{key}` is set twice")));
        }
        Ok(())
    }

    fn read_legend_entry(&mut self, line: SourceLine<'_>) -> Result<(), MapError> {
        let Some((symbol, typed)) = legend_entry(line.text.trim()) else {
            return Err(
                line.error("expected one symbol and its terrain, such as `~ = water`, or `[grid]`")
            );
        };
        let id = TerrainId::named(typed).map_err(|cause| line.error_in(typed, cause))?;
        if self.legend.contains_key(&symbol) {
            return Err(line.error(format!("{symbol:?} is in the legend twice")));
        }

        let index = self.add_terrain(id.terrain());
        self.legend.insert(symbol, index as u8);
        Ok(())
    }

    /// Returns a terrain's index. Several symbols may stand for one terrain, which is listed once.
    fn add_terrain(&mut self, terrain: Terrain) -> usize {
        if let Some(index) = self.terrains.iter().position(|known| *known == terrain) {
            return index;
        }
        self.terrains.push(terrain);
        self.terrains.len() - 1
    }

    fn read_row(&mut self, line: SourceLine<'_>) -> Result<(), MapError> {
        let mut length = 0;
        let mut end_column = 1;
        for (symbol, column) in line.text.chars().zip(1..) {
            if symbol.is_whitespace() {
                continue;
            }
            let Some(&terrain) = self.legend.get(&symbol) else {
                // A spreadsheet writes these between its cells.
                if symbol == ',' || symbol == ';' {
                    continue;
                }
                return Err(line.error_at(column, format!("{symbol:?} is not in the legend")));
            };
            if length == MAX_SIDE as usize {
                return Err(line.too_big());
            }
            self.tiles.push(terrain);
            length += 1;
            end_column = column + 1;
        }
        if length == 0 {
            return Ok(());
        }

        let width = *self.width.get_or_insert(length);
        if length != width {
            let cause = format!("this row has {length} tiles, but the first row has {width}");
            return Err(line.error_at(end_column, cause));
        }
        if self.tiles.len() / width > MAX_SIDE as usize {
            return Err(line.too_big());
        }
        Ok(())
    }

    fn finish(self, fallback_name: &str, last_line: SourceLine<'_>) -> Result<ParsedMap, MapError> {
        if self.section == Section::Title {
            let cause = "expected a setting such as `wrap = yes`, and then `[legend]` and `[grid]`";
            return Err(SourceLine::TOP.error(cause));
        }
        let Some(width) = self.width else {
            return Err(last_line.error("the file ends without any rows of tiles under `[grid]`"));
        };
        let Some(wraps) = self.wraps else {
            return Err(SourceLine::TOP.error("add `wrap = yes` or `wrap = no` at the top"));
        };
        let Some(spawn) = self.spawn else {
            let cause = "add a spawn point, such as `spawn = 12, 8`, at the top";
            return Err(SourceLine::TOP.error(cause));
        };

        let mut map = Map(Layout {
            name: self.name.unwrap_or_else(|| sanitise_name(fallback_name)),
            width: width as u32,
            height: (self.tiles.len() / width) as u32,
            wraps,
            spawn: spawn.tile,
            terrains: self.terrains,
            tiles: self.tiles,
        });
        if !map.is_on_grid(spawn.tile) {
            return Err(spawn.line.error(format!(
                "the spawn point is outside the grid, whose columns are 0 to {} and rows 0 to {}",
                map.width() - 1,
                map.height() - 1
            )));
        }

        let mut warnings = Vec::new();
        match map.move_spawn_to_ground() {
            Ok(None) => {}
            Ok(Some(warning)) => warnings.push(format!("line {}: {warning}", spawn.line.number)),
            Err(cause) => return Err(spawn.line.error(cause)),
        }
        Ok(ParsedMap { map, warnings })
    }
}

fn heading(text: &str) -> Option<Section> {
    let word = without_comment(text)
        .strip_prefix('[')?
        .strip_suffix(']')?
        .trim();
    if word.eq_ignore_ascii_case("legend") {
        Some(Section::Legend)
    } else if word.eq_ignore_ascii_case("grid") {
        Some(Section::Grid)
    } else {
        None
    }
}

/// Splits a line such as `~ = water` into its symbol and the name of its terrain.
fn legend_entry(text: &str) -> Option<(char, &str)> {
    let (symbol, rest) = split_symbol(text)?;
    let value = rest.trim_start().strip_prefix(['=', ':'])?;
    let terrain = unquoted(without_comment(value));
    // A comment such as `# ==== water ====` is not an entry.
    if !terrain.starts_with(char::is_alphabetic) {
        return None;
    }
    Some((symbol, terrain))
}

/// Splits off the first character, which may be in quotes.
fn split_symbol(text: &str) -> Option<(char, &str)> {
    let quoted_length = text.char_indices().nth(3).map_or(0, |(offset, _)| offset);
    let (quoted, rest) = text.split_at(quoted_length);
    if let Ok(symbol) = unquoted(quoted).parse()
        && !quoted.contains(char::is_whitespace)
    {
        return Some((symbol, rest));
    }
    let mut chars = text.chars();
    Some((chars.next()?, chars.as_str()))
}

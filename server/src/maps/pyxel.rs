//! This module reads Pyxel Edit's plain text, and the bare rows of ids that Tiled exports as CSV.
//!
//! The text has a header of settings such as `tileswide 4`, and then layers. Each layer is a
//! `layer` line and its rows. Bare rows are read as one layer with no header. Rows of digits with
//! nothing between them have a tile for each digit.

use std::collections::BTreeMap;

use hordehall_shared::text::count;

use super::document::{Document, Fetch};
use super::error::MapFileError;
use super::layer::Layer;
use super::legend::Legend;
use super::painter::Painter;
use super::tiled::without_flips;
use super::words::{excerpt, is_separator, words};

const WIDTH_KEY: &str = "tileswide";
const HEIGHT_KEY: &str = "tileshigh";
const SETTING_KEYS: [&str; 4] = [WIDTH_KEY, HEIGHT_KEY, "tilewidth", "tileheight"];
/// A title has at most this many lines.
const MAX_TITLE_LINES: usize = 5;
const MAX_NUMBERS_IN_TITLE: usize = 2;
const NO_TILE: &str = "-1";
/// Tiled writes a flipped tile's id as a number below this, with the flips in its top bits.
const FLIPPED_BELOW: i32 = -(1 << 24);

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    Setting(&'static str),
    Layer,
    Row,
}

impl LineKind {
    fn of(line: &str) -> Self {
        let first_word = fields(line).next().unwrap_or_default();
        let key = first_word.trim_end_matches(|c: char| c.is_ascii_digit());
        if key.eq_ignore_ascii_case("layer") {
            return Self::Layer;
        }
        match SETTING_KEYS
            .iter()
            .find(|known| key.eq_ignore_ascii_case(known))
        {
            Some(known) => Self::Setting(known),
            None => Self::Row,
        }
    }
}

/// Splits a line into words, also at the sign that a setting may have after its key.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| is_separator(c) || c == '=' || c == ':')
        .filter(|word| !word.is_empty())
}

/// Returns the lines that are neither blank, nor comments, nor the title.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let filled = || {
        text.lines().filter(|line| match fields(line).next() {
            Some(first_word) => !first_word.starts_with('#'),
            None => false,
        })
    };
    let titles = filled()
        .take(MAX_TITLE_LINES + 1)
        .position(|line| !is_title(line));
    filled().skip(titles.unwrap_or(0))
}

/// A row with a slip in it is still mostly ids.
fn is_title(line: &str) -> bool {
    let is_id = |word: &&str| {
        word.trim_start_matches('-')
            .starts_with(|c: char| c.is_ascii_digit())
    };
    let ids = fields(line).filter(is_id).count();
    let has_words = fields(line).any(|word| !is_id(&word) && word.chars().count() > 1);
    LineKind::of(line) == LineKind::Row && (ids == 0 || (has_words && ids <= MAX_NUMBERS_IN_TITLE))
}

/// Returns the row's one word, if that is several digits.
fn packed_digits(row: &str) -> Option<&str> {
    let mut words = words(row);
    let word = words.next()?;
    (words.next().is_none() && word.len() > 1 && is_digits(word)).then_some(word)
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn lines_after_header(text: &str) -> impl Iterator<Item = &str> {
    lines(text).skip_while(|line| matches!(LineKind::of(line), LineKind::Setting(_)))
}

fn rows_of_first_layer(text: &str) -> impl Iterator<Item = &str> {
    lines(text)
        .skip_while(|line| LineKind::of(line) != LineKind::Row)
        .take_while(|line| LineKind::of(line) == LineKind::Row)
}

pub(super) fn recognises(text: &str) -> bool {
    let Some(first_line) = lines(text).next() else {
        return false;
    };
    match LineKind::of(first_line) {
        LineKind::Setting(_) | LineKind::Layer => true,
        LineKind::Row => {
            let is_id = |word: &str| is_digits(word) || word.parse::<i32>().is_ok();
            // Notes that end in a year are no map.
            let stands_alone = lines(text).nth(1).is_none() && text.contains(char::is_alphabetic);
            fields(first_line).all(is_id) && !stands_alone
        }
    }
}

/// Paints the layers in the order of the file, so that the last lies on top.
pub(super) fn read<'a>(
    document: Document<'_>,
    legend: &'a Legend,
    fetch: Fetch<'a>,
) -> Result<Painter<'a>, MapFileError> {
    let header = read_header(document)?;
    let painter = Painter::blank([header.width, header.height], legend, fetch)
        .map_err(|cause| document.error_at(header.size_line, cause))?;

    let mut reader = LayerReader {
        document,
        header,
        painter,
    };
    reader.read_layers()?;
    Ok(reader.painter)
}

struct Header<'a> {
    width: i64,
    height: i64,
    /// Each digit of a row is a tile.
    is_packed: bool,
    /// A size that is not allowed is blamed on this, which is the line that sets the longer side.
    size_line: &'a str,
}

fn read_header(document: Document<'_>) -> Result<Header<'_>, MapFileError> {
    let mut settings = BTreeMap::new();
    let mut longest_side = None;
    let mut size_line = document.text;
    for line in lines(document.text) {
        let LineKind::Setting(key) = LineKind::of(line) else {
            break;
        };
        let Some(number) = setting_value(line) else {
            return Err(document.error_at(line, format!("`{key}` needs a whole number")));
        };
        if settings.insert(key, number).is_some() {
            return Err(document.error_at(line, format!("`{key}` is set twice")));
        }

        let is_side = key == WIDTH_KEY || key == HEIGHT_KEY;
        if is_side && longest_side.is_none_or(|longest| longest <= number) {
            longest_side = Some(number);
            size_line = line;
        }
    }

    let first_row = rows_of_first_layer(document.text)
        .next()
        .unwrap_or_default();
    let digits = packed_digits(first_row).filter(|_| settings.get(WIDTH_KEY) != Some(&1));

    // Where the header is silent, the first layer gives the size.
    let width = match (settings.get(WIDTH_KEY), digits) {
        (Some(&width), _) => width,
        (None, Some(digits)) => digits.len() as i64,
        (None, None) => fields(first_row).count() as i64,
    };
    let height = match settings.get(HEIGHT_KEY) {
        Some(&height) => height,
        None => rows_of_first_layer(document.text).count() as i64,
    };
    Ok(Header {
        width,
        height,
        is_packed: digits.is_some(),
        size_line,
    })
}

fn setting_value(line: &str) -> Option<i64> {
    fields(line).nth(1)?.parse().ok()
}

struct LayerReader<'text, 'legend> {
    document: Document<'text>,
    header: Header<'text>,
    painter: Painter<'legend>,
}

/// This is how far the reading of one layer has come.
struct LayerProgress<'a> {
    rows: i64,
    last_line: &'a str,
}

impl LayerReader<'_, '_> {
    fn read_layers(&mut self) -> Result<(), MapFileError> {
        let mut layer: Option<LayerProgress<'_>> = None;
        for line in lines_after_header(self.document.text) {
            let rows = if LineKind::of(line) == LineKind::Layer {
                if let Some(finished) = &layer {
                    self.check_complete(finished)?;
                }
                0
            } else {
                // Bare rows begin a layer without saying so.
                let y = layer.map_or(0, |layer| layer.rows);
                self.read_row(line, y)?;
                y + 1
            };
            layer = Some(LayerProgress {
                rows,
                last_line: line,
            });
        }

        match &layer {
            Some(last) => self.check_complete(last),
            None => {
                let cause = "the file has no `layer`";
                Err(self.document.error_at(self.header.size_line, cause))
            }
        }
    }

    fn check_complete(&self, layer: &LayerProgress<'_>) -> Result<(), MapFileError> {
        let height = self.header.height;
        if layer.rows != height {
            let rows = count(layer.rows as usize, "row");
            let cause = format!("this layer ends after {rows}, but the map is {height} high");
            return Err(self.document.error_after(layer.last_line.trim_end(), cause));
        }
        Ok(())
    }

    fn read_row(&mut self, line: &str, y: i64) -> Result<(), MapFileError> {
        let Header { width, height, .. } = self.header;
        if y == height {
            let cause = format!("this row is one too many, as the map is {height} high");
            return Err(self.document.error_at(line, cause));
        }

        let is_packed = self.header.is_packed;
        let layer = Layer::default();
        let mut x = 0;
        for word in words(line).flat_map(|word| word.split_inclusive(move |_| is_packed)) {
            if x == width {
                let cause = format!("this row has more than {width} tiles, the width of the map");
                return Err(self.document.error_at(word, cause));
            }
            if word != NO_TILE {
                let Some(id) = parse_tile_id(word) else {
                    let cause =
                        format!("{:?} is not a tile's id, nor -1 for no tile", excerpt(word));
                    return Err(self.document.error_at(word, cause));
                };
                self.painter.paint(x, y, without_flips(id), &layer);
            }
            x += 1;
        }

        if x != width {
            let tiles = count(x as usize, "tile");
            let cause = format!("this row has {tiles}, but the map is {width} wide");
            return Err(self.document.error_after(line.trim_end(), cause));
        }
        Ok(())
    }
}

fn parse_tile_id(word: &str) -> Option<u32> {
    if let Ok(id) = word.parse() {
        return Some(id);
    }
    match word.parse::<i32>() {
        Ok(flipped) if flipped < FLIPPED_BELOW => Some(flipped.cast_unsigned()),
        _ => None,
    }
}

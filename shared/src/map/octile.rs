//! This module reads the grids of the Moving AI pathfinding benchmarks, whose files also end in
//! `.map`.

use super::parsed::MapError;
use super::sketch::Sketch;
use super::terrain::TerrainId;
use super::values::is_title;

/// This reads the benchmarks' format, whose files begin with `type octile`.
pub struct Octile;

impl Octile {
    pub fn recognises(text: &str) -> bool {
        let mut first_lines = text.lines().filter(|line| !line.trim().is_empty());
        let header = first_lines.find(|line| is_type_line(line) || !is_title(line));
        header.is_some_and(is_type_line)
    }

    /// Reads a grid. What is blocked becomes water, and swamp becomes mud.
    pub fn parse(text: &str) -> Result<Sketch, MapError> {
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let _type_line = lines.find(|line| is_type_line(line));

        let Header {
            width,
            height,
            mut last_line,
        } = read_header(text, &mut lines)?;
        let mut sketch =
            Sketch::new(width, height).map_err(|cause| MapError::at(text, last_line, cause))?;

        let mut rows = 0;
        for line in lines {
            let tiles = paint_row(&mut sketch, text, line, rows)?;
            if tiles != width {
                let end_of_line = &line[line.len()..];
                let cause = format!("this row has {tiles} tiles, but the width is {width}");
                return Err(MapError::at(text, end_of_line, cause));
            }
            rows += 1;
            last_line = line;
        }

        if rows != height {
            let cause = format!("there are {rows} rows, but the height is {height}");
            return Err(MapError::at(text, last_line, cause));
        }
        Ok(sketch)
    }
}

fn is_type_line(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let first = words.next().unwrap_or_default();
    let second = words.next().unwrap_or_default();
    first.eq_ignore_ascii_case("type") && second.eq_ignore_ascii_case("octile")
}

struct Header<'a> {
    width: i64,
    height: i64,
    /// An error about the size points here.
    last_line: &'a str,
}

/// Reads up to and including the line that says `map`.
fn read_header<'a>(
    text: &'a str,
    lines: &mut impl Iterator<Item = &'a str>,
) -> Result<Header<'a>, MapError> {
    let mut width = None;
    let mut height = None;
    let mut last_line = text;
    for line in lines {
        if line.eq_ignore_ascii_case("map") {
            break;
        }
        match key_and_number(line) {
            Some((key, tiles)) if key.eq_ignore_ascii_case("width") => width = Some(tiles),
            Some((key, tiles)) if key.eq_ignore_ascii_case("height") => height = Some(tiles),
            _ => {
                let cause = "expected `width` or `height` and a number, or `map`";
                return Err(MapError::at(text, line, cause));
            }
        }
        last_line = line;
    }

    let missing = || {
        MapError::at(
            text,
            last_line,
            "`width` and `height` must come before `map`",
        )
    };
    Ok(Header {
        width: width.ok_or_else(missing)?,
        height: height.ok_or_else(missing)?,
        last_line,
    })
}

fn key_and_number(line: &str) -> Option<(&str, i64)> {
    let (key, value) = line.split_once(char::is_whitespace)?;
    let number = value.trim().parse().ok()?;
    Some((key, number))
}

/// Paints one line of `text` as row `y`, and returns how many tiles it has.
fn paint_row(sketch: &mut Sketch, text: &str, line: &str, y: i64) -> Result<i64, MapError> {
    let mut x = 0;
    for (offset, symbol) in line.char_indices() {
        let terrain = match symbol.to_ascii_uppercase() {
            '.' | 'G' => TerrainId::GRASS,
            'S' => TerrainId::MUD,
            '@' | 'O' | 'T' | 'W' => TerrainId::WATER,
            _ if symbol.is_whitespace() => continue,
            _ => {
                let cause = format!("{symbol:?} is none of . G S @ O T W");
                return Err(MapError::at(text, &line[offset..], cause));
            }
        };
        sketch.paint(x, y, terrain);
        x += 1;
    }
    Ok(x)
}

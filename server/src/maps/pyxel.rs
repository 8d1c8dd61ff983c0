//! Pyxel Edit's plain text, and the bare rows of ids that Tiled exports as CSV.

use hordehall_shared::text::count;

use super::file::{Document, MapFileError};
use super::legend::{Legend, is_separator};
use super::painter::Painter;

const KEYS: [&str; 5] = ["tileswide", "tileshigh", "tilewidth", "tileheight", "layer"];
const EMPTY: &str = "-1";

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| is_separator(c) || c == '=' || c == ':')
        .filter(|word| !word.is_empty())
}

fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().filter(|line| {
        words(line)
            .next()
            .is_some_and(|word| !word.starts_with('#'))
    })
}

/// Its place among [`KEYS`].
fn key_of(line: &str) -> Option<usize> {
    let word = words(line)
        .next()?
        .trim_end_matches(|c: char| c.is_ascii_digit());
    KEYS.iter().position(|key| word.eq_ignore_ascii_case(key))
}

pub(super) fn recognises(text: &str) -> bool {
    lines(text).next().is_some_and(|line| {
        key_of(line).is_some() || words(line).all(|word| word.parse::<i32>().is_ok())
    })
}

/// Layers lie in the order of the file, the last on top.
pub(super) fn read<'a>(
    document: Document<'_>,
    legend: &'a Legend,
) -> Result<Painter<'a>, MapFileError> {
    let is_setting = |line: &&str| key_of(line).is_some_and(|key| KEYS[key] != "layer");
    let mut size = [None; 4];
    let mut last = document.text;
    for line in lines(document.text).take_while(is_setting) {
        let key = key_of(line).unwrap_or(0);
        let number = words(line).nth(1);
        let number = number.and_then(|number| number.parse::<i64>().ok());
        let number = number
            .ok_or_else(|| document.wrong(line, format!("`{}` needs a whole number", KEYS[key])))?;
        if size[key].replace(number).is_some() {
            return Err(document.wrong(line, format!("`{}` is set twice", KEYS[key])));
        }
        last = if key < 2 && size[..2].iter().flatten().all(|&side| side <= number) {
            line
        } else {
            last
        };
    }
    let body = lines(document.text).skip_while(is_setting);
    // Without a header, the first layer gives the size.
    let first = body
        .clone()
        .skip_while(|line| key_of(line).is_some())
        .take_while(|line| key_of(line).is_none());
    let width = size[0].unwrap_or_else(|| {
        first
            .clone()
            .next()
            .map_or(0, |row| words(row).count() as i64)
    });
    let height = size[1].unwrap_or_else(|| first.count() as i64);
    let mut painter =
        Painter::blank(width, height, legend).map_err(|cause| document.wrong(last, cause))?;

    let check_height = |rows: i64, line: &str| {
        let cause = format!(
            "this layer ends after {}, but the map is {height} high",
            count(rows as usize, "row")
        );
        if rows == height {
            Ok(())
        } else {
            Err(document.wrong(&line[line.len()..], cause))
        }
    };
    // `None` before the first layer.
    let mut rows = None;
    for line in body {
        if key_of(line).is_some_and(|key| KEYS[key] == "layer") {
            rows.replace(0)
                .map_or(Ok(()), |rows| check_height(rows, last))?;
        } else if *rows.get_or_insert(0) == height {
            return Err(document.wrong(
                line,
                format!("this row is one too many, as the map is {height} high"),
            ));
        } else if let Some(y) = &mut rows {
            read_row(document, line, [width, *y], &mut painter)?;
            *y += 1;
        }
        last = line.trim_end();
    }
    check_height(
        rows.ok_or_else(|| document.wrong(last, "the file has no `layer`"))?,
        last,
    )
    .map(|()| painter)
}

fn read_row(
    document: Document<'_>,
    line: &str,
    [width, y]: [i64; 2],
    painter: &mut Painter<'_>,
) -> Result<(), MapFileError> {
    let mut x = 0;
    for word in line.split(is_separator).filter(|word| !word.is_empty()) {
        if x == width {
            return Err(document.wrong(
                word,
                format!("this row has more than {width} tiles, the width of the map"),
            ));
        }
        // Tiled writes a flipped tile's id as a negative number, with the flips in its top bits.
        let flipped = || {
            word.parse::<i32>()
                .ok()
                .filter(|&id| id < -(1 << 24))
                .map(i32::cast_unsigned)
        };
        match word.parse().ok().or_else(flipped) {
            Some(id) => painter.paint(x, y, super::tiled::unflipped(id)),
            None if word == EMPTY => {}
            None => {
                let shown: String = word.chars().take(20).collect();
                return Err(document.wrong(
                    word,
                    format!("{shown:?} is not a tile's id, nor -1 for no tile"),
                ));
            }
        }
        x += 1;
    }
    let line = line.trim_end();
    let cause = || {
        format!(
            "this row has {}, but the map is {width} wide",
            count(x as usize, "tile")
        )
    };
    if x == width {
        Ok(())
    } else {
        Err(document.wrong(&line[line.len()..], cause()))
    }
}

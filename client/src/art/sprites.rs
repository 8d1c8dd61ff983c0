//! This module reads the sprites that are written as grids of letters.
//!
//! The first lines of `assets/sprites.txt` describe the format.

use std::collections::BTreeMap;

use egui::Color32;

use super::palette::{self, ColourScheme};
use super::pixmap::Pixmap;

const SHEETS: [&str; 3] = [
    include_str!("../../assets/sprites.txt"),
    include_str!("../../assets/icons.txt"),
    include_str!("../../assets/chess.txt"),
];
const PROPS: &str = include_str!("../../assets/props.txt");

/// A heading that ends with this asks for no outline.
const FLAT_SUFFIX: &str = " flat";
/// A heading that ends with this asks for the sprite in each seat's colours.
const PLAYER_SUFFIX: &str = " player";

/// A grid is the text of one sprite, with its frames side by side.
pub(super) struct Grid {
    has_outline: bool,
    /// Each row holds that row of every frame.
    rows: Vec<Vec<&'static str>>,
}

/// Returns the grids of all the figures, by name.
pub(super) fn read_grids() -> BTreeMap<&'static str, Grid> {
    read_sheets(&SHEETS)
}

/// Returns the grids of the small scenery, by name.
pub(super) fn read_props() -> BTreeMap<&'static str, Grid> {
    read_sheets(&[PROPS])
}

fn read_sheets(sheets: &[&'static str]) -> BTreeMap<&'static str, Grid> {
    let mut grids = BTreeMap::new();
    for (heading, body) in sections(sheets) {
        let name = heading.trim_end_matches(FLAT_SUFFIX);
        let grid = Grid {
            has_outline: !heading.ends_with(FLAT_SUFFIX),
            rows: read_rows(body),
        };
        grids.insert(name.trim_end_matches(PLAYER_SUFFIX), grid);
    }
    grids
}

/// Returns the names of the sprites that wear a player's colour, in the order of the sheets.
pub(super) fn player_names() -> Vec<&'static str> {
    let names = sections(&SHEETS).filter_map(|(heading, _)| heading.strip_suffix(PLAYER_SUFFIX));
    names.collect()
}

/// Returns each heading with the text under it.
fn sections(sheets: &[&'static str]) -> impl Iterator<Item = (&'static str, &'static str)> {
    // What comes before a sheet's first heading is a comment.
    let sections = sheets.iter().flat_map(|sheet| sheet.split("\n[").skip(1));
    sections.filter_map(|section| section.split_once(']'))
}

fn read_rows(body: &str) -> Vec<Vec<&str>> {
    body.lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
        .map(|line| line.split_whitespace().collect())
        .collect()
}

impl Grid {
    /// Returns its frames, with `colours` for the letters `1` and `2`.
    pub(super) fn paint(&self, colours: ColourScheme) -> Vec<Pixmap> {
        let frame_count = self.rows[0].len();
        (0..frame_count)
            .map(|frame| self.paint_frame(frame, colours))
            .collect()
    }

    fn paint_frame(&self, frame: usize, colours: ColourScheme) -> Pixmap {
        let width = self.rows[0][frame].len() as i32;
        let height = self.rows.len() as i32;
        let picture = Pixmap::from_fn(width, height, |x, y| {
            let letters = self.rows[y as usize].get(frame)?;
            let letter = letters.chars().nth(x as usize)?;
            colour_of(letter, colours)
        });

        if self.has_outline {
            picture.outlined()
        } else {
            picture
        }
    }
}

fn colour_of(letter: char, colours: ColourScheme) -> Option<Color32> {
    match letter {
        '1' => Some(colours.main),
        '2' => Some(colours.shade),
        _ => palette::by_letter(letter),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_known(letter: char) -> bool {
        letter == '.' || colour_of(letter, palette::SEAT_COLOURS[0]).is_some()
    }

    #[test]
    fn every_grid_is_rectangular_and_keeps_to_the_palette() {
        for (name, grid) in read_grids().into_iter().chain(read_props()) {
            let frame_count = grid.rows[0].len();
            let width = grid.rows[0][0].len();
            for (row, number) in grid.rows.iter().zip(1..) {
                assert_eq!(row.len(), frame_count, "{name} row {number}");
                for letters in row {
                    assert_eq!(letters.len(), width, "{name} row {number}");
                    assert!(letters.chars().all(is_known), "{name} row {number}");
                }
            }
        }
    }
}

//! Reads `assets/sprites.txt`, whose first lines describe the format, and the other sheets beside it.

use std::collections::BTreeMap;

use egui::Color32;
use hordehall_shared::games::Seat;

use super::palette;
use super::pixmap::Pixmap;

/// One sprite's text.
pub(super) struct Grid {
    outlined: bool,
    /// Each row holds that row of every frame.
    rows: Vec<Vec<&'static str>>,
}

pub(super) fn read() -> BTreeMap<&'static str, Grid> {
    let files = [
        include_str!("../../assets/sprites.txt"),
        include_str!("../../assets/icons.txt"),
        include_str!("../../assets/chess.txt"),
    ];
    let sections = files.into_iter().flat_map(|file| file.split("\n[").skip(1));
    let grid = |section: &'static str| {
        let (heading, body) = section.split_once(']')?;
        let rows = body
            .lines()
            .filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
        let rows = rows.map(|row| row.split_whitespace().collect()).collect();
        Some((
            heading.trim_end_matches(" flat"),
            Grid {
                outlined: !heading.ends_with(" flat"),
                rows,
            },
        ))
    };
    sections.filter_map(grid).collect()
}

impl Grid {
    /// Its frames, in the colours of the player in `seat`.
    pub(super) fn paint(&self, seat: Seat) -> Vec<Pixmap> {
        self.paint_in(palette::PLAYERS[seat.index()])
    }

    /// With this colour and shade for `1` and `2`.
    pub(super) fn paint_in(&self, livery: [Color32; 2]) -> Vec<Pixmap> {
        let frame = |frame: usize| {
            let letter = |x: i32, y: i32| self.rows[y as usize].get(frame)?.chars().nth(x as usize);
            let width = self.rows[0][frame].len() as i32;
            let height = self.rows.len() as i32;
            let picture = Pixmap::from_fn(width, height, |x, y| colour(letter(x, y)?, livery));
            if self.outlined {
                picture.outlined()
            } else {
                picture
            }
        };
        (0..self.rows[0].len()).map(frame).collect()
    }
}

fn colour(letter: char, livery: [Color32; 2]) -> Option<Color32> {
    match letter {
        '1' => Some(livery[0]),
        '2' => Some(livery[1]),
        _ => palette::by_letter(letter),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_grid_is_rectangular_and_keeps_to_the_palette() {
        for (name, grid) in read() {
            let first = &grid.rows[0];
            for (row, number) in grid.rows.iter().zip(1..) {
                assert!(
                    row.len() == first.len() && row.iter().all(|part| part.len() == first[0].len()),
                    "{name} row {number}"
                );
                assert!(
                    row.concat()
                        .chars()
                        .all(|c| c == '.' || colour(c, palette::PLAYERS[0]).is_some()),
                    "{name} row {number}"
                );
            }
        }
    }
}

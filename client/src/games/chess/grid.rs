//! The grid says where each square of the chessboard is on the canvas.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use hordehall_shared::chess::{Colour, File, Rank, Square};

const SQUARE_SIDE: f32 = 40.0;
const BOARD_SIDE: f32 = 8.0 * SQUARE_SIDE;
const CORNER: Pos2 = pos2(162.0, 20.0);
pub(super) const BOARD: Rect =
    Rect::from_min_max(CORNER, pos2(CORNER.x + BOARD_SIDE, CORNER.y + BOARD_SIDE));

/// This is the index of the last file, rank, column or row.
const LAST: usize = 7;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// This side plays up the screen.
    pub bottom: Colour,
}

impl Grid {
    pub(super) fn rect(self, square: Square) -> Rect {
        let file = square.file() as usize;
        let rank = square.rank() as usize;
        let steps = match self.bottom {
            Colour::White => vec2(file as f32, (LAST - rank) as f32),
            Colour::Black => vec2((LAST - file) as f32, rank as f32),
        };
        Rect::from_min_size(BOARD.min + steps * SQUARE_SIDE, Vec2::splat(SQUARE_SIDE))
    }

    pub(super) fn centre(self, square: Square) -> Pos2 {
        self.rect(square).center()
    }

    pub(super) fn square_at(self, point: Pos2) -> Option<Square> {
        if !BOARD.contains(point) {
            return None;
        }
        let steps = (point - BOARD.min) / SQUARE_SIDE;
        let column = (steps.x as usize).min(LAST);
        let row = (steps.y as usize).min(LAST);
        Some(match self.bottom {
            Colour::White => Square::new(File::index(column), Rank::index(LAST - row)),
            Colour::Black => Square::new(File::index(LAST - column), Rank::index(row)),
        })
    }
}

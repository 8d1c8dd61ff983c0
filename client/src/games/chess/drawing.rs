//! This module draws the chessboard, its pieces, and what is highlighted on it.

use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};
use hordehall_shared::chess::{Chess, Colour, Move, Piece, Position, Square};

use super::grid::{BOARD, Grid};
use crate::art::palette::{BARK, BLUE, FERN, ICE, INK, LIME, PURPLE, RED, SKIN, TAN};
use crate::games::table::{TableScene, ease_out};
use crate::ui::BODY;

/// These show the move that the player is in the middle of.
pub(super) struct Highlights {
    pub selected: Option<Square>,
    pub targets: Vec<Square>,
    /// The selected piece is being held here.
    pub dragged_to: Option<Pos2>,
    pub premove: Option<Move>,
    pub cursor: Option<Square>,
    pub hint: Option<Move>,
}

#[derive(Clone, Copy)]
pub(super) struct LastMove<'a> {
    pub played: Move,
    /// While the move's pieces slide into place, this is the position before it.
    pub sliding_from: Option<&'a Position>,
}

#[derive(Clone, Copy)]
pub(super) enum PieceStyle {
    Normal,
    /// A piece that is being dragged leaves a faint copy on its square.
    Faint,
    Small,
}

pub(super) fn draw_board(
    scene: &TableScene<'_, Chess>,
    grid: Grid,
    position: &Position,
    last_move: Option<LastMove<'_>>,
    highlights: &Highlights,
) {
    scene.fill_rounded(BOARD.expand(4.0), INK);
    scene.fill_rounded(BOARD.expand(3.0), BARK);
    for square in Square::ALL {
        draw_square(scene, grid, square);
    }

    if let Some(last_move) = last_move {
        tint_move(scene, grid, last_move.played, LIME.gamma_multiply(0.5));
    }
    if let Some(square) = highlights.selected {
        scene.fill(grid.rect(square), FERN.gamma_multiply(0.7));
    }
    if let Some(premove) = highlights.premove {
        tint_move(scene, grid, premove, BLUE.gamma_multiply(0.7));
    }
    if let Some(hint) = highlights.hint {
        tint_move(scene, grid, hint, ICE.gamma_multiply(0.7));
    }
    if let Some(king) = position.check() {
        draw_check(scene, grid.rect(king));
    }

    draw_pieces(scene, grid, position, last_move, highlights);

    for &target in &highlights.targets {
        draw_target(scene, grid, position, target);
    }
    if let Some(hint) = highlights.hint {
        draw_corners(scene, grid.rect(hint.from), BLUE);
        draw_corners(scene, grid.rect(hint.to), BLUE);
    }
    if let Some(square) = highlights.cursor {
        draw_corners(scene, grid.rect(square), PURPLE);
    }
    if let Some(pointer) = highlights.dragged_to
        && let Some(square) = highlights.selected
        && let Some((colour, piece)) = position.at(square)
    {
        draw_piece(scene, colour, piece, pointer, PieceStyle::Normal);
    }
}

pub(super) fn draw_piece(
    scene: &TableScene<'_, Chess>,
    colour: Colour,
    piece: Piece,
    centre: Pos2,
    style: PieceStyle,
) {
    let sprite = scene.frame.assets.art.chessmen[colour as usize][piece as usize];
    match style {
        PieceStyle::Normal => scene.sprite(sprite, centre, 2.0, Color32::WHITE),
        PieceStyle::Faint => scene.sprite(sprite, centre, 2.0, Color32::WHITE.gamma_multiply(0.3)),
        PieceStyle::Small => scene.sprite(sprite, centre, 1.0, Color32::WHITE),
    }
}

/// Draws an empty square. Those at the left and bottom edges name their rank and file.
fn draw_square(scene: &TableScene<'_, Chess>, grid: Grid, square: Square) {
    let rect = grid.rect(square);
    let is_dark = (square.file() as usize + square.rank() as usize).is_multiple_of(2);
    scene.fill(rect, if is_dark { TAN } else { SKIN });

    let ink = if is_dark { SKIN } else { BARK };
    if rect.left() == BOARD.left() {
        let at = rect.left_top() + vec2(1.0, 5.0);
        let rank = square.rank().to_string();
        scene.text(at, Align2::LEFT_CENTER, &rank, BODY, ink);
    }
    if rect.bottom() == BOARD.bottom() {
        let at = rect.right_bottom() - vec2(0.0, 6.0);
        let file = square.file().to_string();
        scene.text(at, Align2::RIGHT_CENTER, &file, BODY, ink);
    }
}

fn tint_move(scene: &TableScene<'_, Chess>, grid: Grid, played: Move, tint: Color32) {
    scene.fill(grid.rect(played.from), tint);
    scene.fill(grid.rect(played.to), tint);
}

/// Draws a red glow that deepens towards the middle of the king's square.
fn draw_check(scene: &TableScene<'_, Chess>, square: Rect) {
    for inset in [0.0, 4.0, 9.0] {
        scene.fill_rounded(square.shrink(inset), RED.gamma_multiply(0.55));
    }
}

fn draw_pieces(
    scene: &TableScene<'_, Chess>,
    grid: Grid,
    position: &Position,
    last_move: Option<LastMove<'_>>,
    highlights: &Highlights,
) {
    for square in Square::ALL {
        let Some((colour, piece)) = position.at(square) else {
            continue;
        };

        let mut centre = grid.centre(square);
        if let Some(last_move) = last_move
            && let Some(origin) = last_move.origin_of_slide_to(square)
        {
            let travelled = ease_out(scene.progress, 0.0, 1.0);
            centre = grid.centre(origin).lerp(centre, travelled);
        }

        let is_dragged = highlights.dragged_to.is_some() && highlights.selected == Some(square);
        let style = if is_dragged {
            PieceStyle::Faint
        } else {
            PieceStyle::Normal
        };
        draw_piece(scene, colour, piece, centre, style);
    }
}

impl LastMove<'_> {
    /// Returns where a square's piece is sliding from, if it has moved or is a castling rook.
    fn origin_of_slide_to(self, square: Square) -> Option<Square> {
        let before = self.sliding_from?;
        let Move { from, to, .. } = self.played;
        if square == to {
            return Some(from);
        }

        // A castling rook lands on the square that its king passes over.
        let is_midway = 2 * square.file() as usize == from.file() as usize + to.file() as usize;
        if is_midway && square.rank() == to.rank() {
            before.castling_rook(self.played)
        } else {
            None
        }
    }
}

/// Marks an empty square with a dot, and an occupied one at its corners.
fn draw_target(scene: &TableScene<'_, Chess>, grid: Grid, position: &Position, target: Square) {
    if position.at(target).is_some() {
        draw_corners(scene, grid.rect(target), FERN);
    } else {
        let dot = Rect::from_center_size(grid.centre(target), Vec2::splat(10.0));
        scene.fill_rounded(dot, FERN);
    }
}

fn draw_corners(scene: &TableScene<'_, Chess>, rect: Rect, colour: Color32) {
    const CORNERS: [Align2; 4] = [
        Align2::LEFT_TOP,
        Align2::RIGHT_TOP,
        Align2::LEFT_BOTTOM,
        Align2::RIGHT_BOTTOM,
    ];
    const ARMS: [Vec2; 2] = [vec2(11.0, 3.0), vec2(3.0, 11.0)];

    for corner in CORNERS {
        for arm in ARMS {
            scene.fill(corner.align_size_within_rect(arm, rect), colour);
        }
    }
}

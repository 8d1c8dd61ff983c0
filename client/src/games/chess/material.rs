//! This module shows the pieces that one side has captured, and its lead in material.

use egui::{Align2, Rect, pos2, vec2};
use hordehall_shared::chess::{Chess, Colour, Piece, Position};

use super::drawing::{PieceStyle, draw_piece};
use crate::art::palette::{BONE, SLATE};
use crate::games::table::TableScene;
use crate::ui::BODY;

/// Captured pieces of one kind overlap, and there is a gap before the next kind.
const PIECE_SPACING: f32 = 5.0;
const GAP_BETWEEN_KINDS: f32 = 8.0;

/// These are the pieces that can be captured, in the order in which they are shown.
const CAPTURABLE: [Piece; 5] = [
    Piece::Queen,
    Piece::Rook,
    Piece::Bishop,
    Piece::Knight,
    Piece::Pawn,
];

pub(super) fn draw(scene: &TableScene<'_, Chess>, rect: Rect, position: &Position, side: Colour) {
    let opponent = !side;
    scene.fill_rounded(rect, SLATE);

    let mut centre = pos2(rect.left() + 9.0, rect.center().y);
    for piece in CAPTURABLE {
        let captured = lost_count(position, opponent, piece);
        for _ in 0..captured {
            draw_piece(scene, opponent, piece, centre, PieceStyle::Small);
            centre.x += PIECE_SPACING;
        }
        if captured > 0 {
            centre.x += GAP_BETWEEN_KINDS;
        }
    }

    let lead = material(position, side).saturating_sub(material(position, opponent));
    if lead > 0 {
        let at = rect.right_center() - vec2(3.0, 0.0);
        scene.text(at, Align2::RIGHT_CENTER, &format!("+{lead}"), BODY, BONE);
    }
}

/// Returns how many pieces of one kind a side has lost. A pawn that was promoted is not lost.
fn lost_count(position: &Position, side: Colour, piece: Piece) -> u32 {
    let mut remaining = position.count(side, piece);
    if piece == Piece::Pawn {
        remaining += promoted_count(position, side);
    }
    starting_count(piece).saturating_sub(remaining)
}

/// Counts the pieces that a side has beyond those that it began with.
fn promoted_count(position: &Position, side: Colour) -> u32 {
    let extra = |piece| {
        position
            .count(side, piece)
            .saturating_sub(starting_count(piece))
    };
    CAPTURABLE.into_iter().map(extra).sum()
}

fn material(position: &Position, side: Colour) -> u32 {
    let value = |piece| position.count(side, piece) * value_in_pawns(piece);
    CAPTURABLE.into_iter().map(value).sum()
}

fn starting_count(piece: Piece) -> u32 {
    match piece {
        Piece::Pawn => 8,
        Piece::Knight | Piece::Bishop | Piece::Rook => 2,
        Piece::Queen | Piece::King => 1,
    }
}

fn value_in_pawns(piece: Piece) -> u32 {
    match piece {
        Piece::Pawn => 1,
        Piece::Knight | Piece::Bishop => 3,
        Piece::Rook => 5,
        Piece::Queen => 9,
        Piece::King => 0,
    }
}

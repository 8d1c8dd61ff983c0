//! This module works out which squares a selected piece can be sent to.

use hordehall_shared::chess::{Colour, Piece, Position, Rank, Square};

/// Returns where a piece can go on its side's turn, or else where it can be premoved to.
pub(super) fn targets(from: Square, position: &Position) -> Vec<Square> {
    let Some((colour, piece)) = position.at(from) else {
        return Vec::new();
    };
    if colour == position.turn() {
        return legal_targets(from, position);
    }
    Square::ALL
        .into_iter()
        .filter(|&to| to != from && can_premove(position, colour, piece, from, to))
        .collect()
}

fn legal_targets(from: Square, position: &Position) -> Vec<Square> {
    let mut targets = Vec::new();
    for legal in position.legal_moves() {
        if legal.from != from {
            continue;
        }
        targets.push(legal.to);
        // The player can also castle by moving the king onto the rook.
        if let Some(rook) = position.castling_rook(legal) {
            targets.push(rook);
        }
    }
    targets
}

/// Returns whether a move might be legal after the other side's. What is in its way may be gone.
fn can_premove(
    position: &Position,
    colour: Colour,
    piece: Piece,
    from: Square,
    to: Square,
) -> bool {
    let ranks_ahead = to.rank().relative_to(colour) as i8 - from.rank().relative_to(colour) as i8;
    let ranks = ranks_ahead.abs();
    let files = (to.file() as i8 - from.file() as i8).abs();
    let is_diagonal = files == ranks;
    let is_straight = files == 0 || ranks == 0;

    match piece {
        Piece::Pawn => {
            let is_unmoved = from.rank() == Rank::Second.relative_to(colour);
            let is_step_or_capture = ranks_ahead == 1 && files <= 1;
            let is_double_step = is_unmoved && ranks_ahead == 2 && files == 0;
            is_step_or_capture || is_double_step
        }
        Piece::Knight => files * ranks == 2,
        Piece::Bishop => is_diagonal,
        Piece::Rook => is_straight,
        Piece::Queen => is_diagonal || is_straight,
        Piece::King => {
            let is_unmoved = from == Square::E1.relative_to(colour);
            let is_onto_rook = position.at(to) == Some((colour, Piece::Rook));
            let is_castling = is_unmoved && ranks == 0 && (files == 2 || is_onto_rook);
            files.max(ranks) == 1 || is_castling
        }
    }
}

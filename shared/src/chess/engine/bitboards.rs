//! This module shifts and fills sets of squares, and says which squares a piece attacks.

use cozy_chess::{
    BitBoard, Color, File, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves,
};

/// Returns the number of king's moves between two squares.
pub(super) fn distance(a: Square, b: Square) -> usize {
    let files = (a.file() as usize).abs_diff(b.file() as usize);
    let ranks = (a.rank() as usize).abs_diff(b.rank() as usize);
    files.max(ranks)
}

/// Returns how far the file or rank with this index is from the nearer edge.
pub(super) fn edge_distance(index: usize) -> usize {
    index.min(7 - index)
}

pub(super) fn forward(squares: BitBoard, side: Color, ranks: u32) -> BitBoard {
    let bits = 8 * ranks;
    match side {
        Color::White => BitBoard(squares.0 << bits),
        Color::Black => BitBoard(squares.0 >> bits),
    }
}

/// Returns the squares to the left and right of these.
pub(super) fn beside(squares: BitBoard) -> BitBoard {
    let east = (squares & !File::H.bitboard()).0 << 1;
    let west = (squares & !File::A.bitboard()).0 >> 1;
    BitBoard(east | west)
}

/// Returns every square in front of these, on their files.
pub(super) fn front_span(squares: BitBoard, side: Color) -> BitBoard {
    let mut span = forward(squares, side, 1);
    for ranks in [1, 2, 4] {
        span |= forward(span, side, ranks);
    }
    span
}

/// Returns every square that one of these pawns attacks.
pub(super) fn pawn_attacks(pawns: BitBoard, side: Color) -> BitBoard {
    beside(forward(pawns, side, 1))
}

/// Returns the squares that a piece of `side` would attack from `square`.
#[inline]
pub(super) fn attacks(piece: Piece, side: Color, square: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(square, side),
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, occupied),
        Piece::Rook => get_rook_moves(square, occupied),
        Piece::Queen => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
        Piece::King => get_king_moves(square),
    }
}

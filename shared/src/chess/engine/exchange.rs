//! Static exchange evaluation says whether a capture loses material, without searching.

use cozy_chess::{BitBoard, Board, Color, Move, Piece, Square};

use super::bitboards::attacks;

const PIECE_VALUES: [i32; Piece::NUM] = [100, 320, 320, 500, 950, 20_000];

fn value(piece: Option<Piece>) -> i32 {
    piece.map_or(0, |piece| PIECE_VALUES[piece as usize])
}

/// Returns what a move takes. `cozy-chess` castles by taking one's own rook, which does not count.
fn victim(board: &Board, candidate: Move) -> Option<Piece> {
    if board.colors(!board.side_to_move()).has(candidate.to) {
        return board.piece_on(candidate.to);
    }
    let is_pawn = board.pieces(Piece::Pawn).has(candidate.from);
    let is_en_passant = is_pawn && candidate.from.file() != candidate.to.file();
    is_en_passant.then_some(Piece::Pawn)
}

/// Returns the value of what a move takes and of what it promotes to.
pub(super) fn material_gain(board: &Board, candidate: Move) -> i32 {
    value(victim(board, candidate)) + value(candidate.promotion)
}

/// Returns whether a move neither captures nor promotes.
pub(super) fn is_quiet(board: &Board, candidate: Move) -> bool {
    material_gain(board, candidate) == 0
}

/// Plays out the captures on one square, each side with its cheapest piece and free to stop.
pub(super) fn loses_material(board: &Board, capture: Move) -> bool {
    let mover = board.side_to_move();
    let mut balance = material_gain(board, capture);
    let mut value_on_square = value(board.piece_on(capture.from));
    let mut occupied = board.occupied() ^ capture.from.bitboard();
    let mut side = !mover;
    loop {
        // The side to capture can stop or take, and nothing later does more for it than taking.
        let if_taken = if side == mover {
            balance + value_on_square
        } else {
            balance - value_on_square
        };
        if balance.min(if_taken) >= 0 {
            return false;
        }
        if balance.max(if_taken) < 0 {
            return true;
        }

        let Some((piece, from)) = least_valuable_attacker(board, capture.to, side, occupied) else {
            return balance < 0;
        };
        balance = if_taken;
        value_on_square = PIECE_VALUES[piece as usize];
        occupied ^= from.bitboard();
        side = !side;
    }
}

fn least_valuable_attacker(
    board: &Board,
    target: Square,
    side: Color,
    occupied: BitBoard,
) -> Option<(Piece, Square)> {
    for piece in Piece::ALL {
        // A piece attacks the target from wherever the other side's would attack from the target.
        let origins = attacks(piece, !side, target, occupied);
        let attackers = board.colored_pieces(side, piece) & occupied & origins;
        if let Some(square) = attackers.next_square() {
            return Some((piece, square));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exchange_is_counted_to_its_end_also_through_pieces_behind() {
        for (fen, capture, loses) in [
            ("4k3/8/2p5/3p4/8/8/3R4/4K3 w - - 0 1", "d2d5", true),
            ("4k3/8/8/3p4/8/8/3R4/4K3 w - - 0 1", "d2d5", false),
            ("3rk3/8/8/3p4/8/8/3R4/4K3 w - - 0 1", "d2d5", true),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", false),
            ("4k3/8/2p5/3n4/4P3/8/8/4K3 w - - 0 1", "e4d5", false),
        ] {
            let board = fen.parse().unwrap();
            let capture = capture.parse().unwrap();
            assert_eq!(loses_material(&board, capture), loses, "{fen}");
        }
    }
}

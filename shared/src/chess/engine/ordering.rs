//! Which moves to try first. Alpha-beta prunes most when the best comes early.

use cozy_chess::{
    BitBoard, Board, Color, Move, Piece, Square, get_bishop_moves, get_king_moves,
    get_knight_moves, get_pawn_attacks, get_rook_moves,
};

use super::DEEPEST;

const WORTH: [i32; Piece::NUM] = [100, 320, 320, 500, 950, 20_000];
const REMEMBERED: i32 = 4_000_000;
const GOOD_CAPTURE: i32 = 2_000_000;
const KILLER: i32 = 1_000_000;
pub(super) const BAD_CAPTURE: i32 = -1_000_000;
const MOST_HISTORY: i32 = 16_384;

pub(super) struct Ordering {
    /// By ply: quiet moves that refuted something else there.
    killers: [[Option<Move>; 2]; DEEPEST + 1],
    /// By side, from and to: how often a quiet move has refuted.
    history: Vec<i32>,
}

/// What a move takes. The crate's castling takes the king's own rook, which does not count.
pub(super) fn victim(board: &Board, tried: Move) -> Option<Piece> {
    match board.colors(!board.side_to_move()).has(tried.to) {
        true => board.piece_on(tried.to),
        false => (board.pieces(Piece::Pawn).has(tried.from)
            && tried.from.file() != tried.to.file())
        .then_some(Piece::Pawn),
    }
}

pub(super) fn gain(board: &Board, tried: Move) -> i32 {
    [victim(board, tried), tried.promotion]
        .into_iter()
        .flatten()
        .map(|piece| WORTH[piece as usize])
        .sum()
}

impl Ordering {
    pub(super) fn new() -> Self {
        Self {
            killers: [[None; 2]; _],
            history: vec![0; 2 * 64 * 64],
        }
    }

    fn place(board: &Board, tried: Move) -> usize {
        (board.side_to_move() as usize * 64 + tried.from as usize) * 64 + tried.to as usize
    }

    pub(super) fn promise(
        &self,
        board: &Board,
        tried: Move,
        remembered: Option<Move>,
        ply: usize,
    ) -> i32 {
        let gain = gain(board, tried);
        if Some(tried) == remembered {
            REMEMBERED
        } else if gain > 0 {
            let mover = board.piece_on(tried.from).map_or(0, |piece| piece as i32);
            (if loses_material(board, tried) {
                BAD_CAPTURE - 100_000
            } else {
                GOOD_CAPTURE
            }) + 10 * gain
                - mover
        } else if let Some(nth) = self.killers[ply]
            .iter()
            .position(|&killer| killer == Some(tried))
        {
            KILLER - nth as i32
        } else {
            self.history[Self::place(board, tried)]
        }
    }

    /// A quiet move has refuted, after those that `failed` to.
    pub(super) fn reward(
        &mut self,
        board: &Board,
        refuter: Move,
        failed: impl Iterator<Item = Move>,
        depth: i32,
        ply: usize,
    ) {
        if self.killers[ply][0] != Some(refuter) {
            self.killers[ply] = [Some(refuter), self.killers[ply][0]];
        }
        let bonus = (16 * depth * depth).min(1200);
        for (tried, bonus) in failed
            .map(|tried| (tried, -bonus))
            .chain([(refuter, bonus)])
        {
            let count = &mut self.history[Self::place(board, tried)];
            *count += bonus - *count * bonus.abs() / MOST_HISTORY;
        }
    }
}

/// Plays out the captures on one square, each side with its cheapest piece and free to stop.
fn loses_material(board: &Board, tried: Move) -> bool {
    let mut standing = board
        .piece_on(tried.from)
        .map_or(0, |piece| WORTH[piece as usize]);
    let mut balance = gain(board, tried);
    let mover = board.side_to_move();
    let mut occupied = board.occupied() ^ tried.from.bitboard();
    let mut side = !mover;
    loop {
        // The side to capture is content if it would be even after losing the piece that stands there.
        if side == mover && balance >= 0 || side != mover && balance - standing >= 0 {
            return false;
        } else if side != mover && balance < 0 || side == mover && balance + standing < 0 {
            return true;
        }
        let Some((piece, from)) = cheapest_attacker(board, tried.to, side, occupied) else {
            return balance < 0;
        };
        balance += if side == mover { standing } else { -standing };
        standing = WORTH[piece as usize];
        occupied ^= from.bitboard();
        side = !side;
    }
}

fn cheapest_attacker(
    board: &Board,
    target: Square,
    side: Color,
    occupied: BitBoard,
) -> Option<(Piece, Square)> {
    let diagonal = get_bishop_moves(target, occupied);
    let straight = get_rook_moves(target, occupied);
    let reach = [
        get_pawn_attacks(target, !side),
        get_knight_moves(target),
        diagonal,
        straight,
        diagonal | straight,
        get_king_moves(target),
    ];
    let attacker = |(piece, reach)| {
        Some((
            piece,
            (board.colored_pieces(side, piece) & occupied & reach).next_square()?,
        ))
    };
    Piece::ALL
        .into_iter()
        .zip::<[BitBoard; 6]>(reach)
        .find_map(attacker)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exchange_is_counted_to_its_end_also_through_pieces_behind() {
        for (fen, tried, loses) in [
            ("4k3/8/2p5/3p4/8/8/3R4/4K3 w - - 0 1", "d2d5", true),
            ("4k3/8/8/3p4/8/8/3R4/4K3 w - - 0 1", "d2d5", false),
            ("3rk3/8/8/3p4/8/8/3R4/4K3 w - - 0 1", "d2d5", true),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", false),
            ("4k3/8/2p5/3n4/4P3/8/8/4K3 w - - 0 1", "e4d5", false),
        ] {
            assert_eq!(
                loses_material(&fen.parse().unwrap(), tried.parse().unwrap()),
                loses,
                "{fen}"
            );
        }
    }
}

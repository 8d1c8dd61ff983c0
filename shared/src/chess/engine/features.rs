//! This module counts the features of a position: how often each of the evaluation's weights
//! applies to it.

use cozy_chess::{BitBoard, Board, Color, Piece, Rank, Square, get_king_moves};

use super::bitboards::{
    attacks, beside, distance, edge_distance, forward, front_span, pawn_attacks,
};
use super::terms;

/// The terms that have a weight for each of these pieces list them in this order.
const MINOR_AND_MAJOR_PIECES: [Piece; 4] =
    [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
/// The piece-square table is mirrored, so it has only half of the files.
const FILES_PER_HALF: usize = 4;
const SQUARES_PER_HALF: usize = FILES_PER_HALF * Rank::NUM;
const MOBILITY_STEPS: usize = 16;
/// The terms of king safety tell the numbers from 0 to 4 apart, and count more as 4.
const SAFETY_STEPS: usize = 5;
const THREAT_ATTACKER_KINDS: usize = 3;
const THREAT_VICTIM_KINDS: usize = 5;

/// One side attacks these squares.
struct Attacks {
    by_piece: [BitBoard; Piece::NUM],
    without_king: BitBoard,
    all: BitBoard,
}

/// Calls `emit` with the index of a weight and how often it applies, which is positive for the side
/// to move and negative for the other.
pub(super) fn count(board: &Board, emit: &mut impl FnMut(usize, i32)) {
    let mover = board.side_to_move();
    let movers_attacks = SideCounter::new(board, mover, emit).pieces();
    let others_attacks = SideCounter::new(board, !mover, emit).pieces();

    for (side, ours, theirs) in [
        (mover, &movers_attacks, &others_attacks),
        (!mover, &others_attacks, &movers_attacks),
    ] {
        let mut counter = SideCounter::new(board, side, emit);
        counter.pawn_structure(theirs);
        counter.king_shelter();
        counter.king_attack(ours, theirs);
        counter.threats(ours, theirs);
    }
    emit(terms::TEMPO, 1);
}

/// This counts one side's features.
///
/// Its methods are inlined, so that the sums that `emit` adds to can stay in registers.
struct SideCounter<'a, Emit> {
    board: &'a Board,
    side: Color,
    sign: i32,
    our_pawns: BitBoard,
    their_pawns: BitBoard,
    emit: &'a mut Emit,
}

impl<'a, Emit: FnMut(usize, i32)> SideCounter<'a, Emit> {
    #[inline(always)]
    fn new(board: &'a Board, side: Color, emit: &'a mut Emit) -> Self {
        Self {
            board,
            side,
            sign: if side == board.side_to_move() { 1 } else { -1 },
            our_pawns: board.colored_pieces(side, Piece::Pawn),
            their_pawns: board.colored_pieces(!side, Piece::Pawn),
            emit,
        }
    }

    #[inline(always)]
    fn add(&mut self, weight: usize, times: u32) {
        (self.emit)(weight, self.sign * times as i32);
    }

    #[inline(always)]
    fn add_if(&mut self, weight: usize, applies: bool) {
        self.add(weight, applies.into());
    }

    #[inline(always)]
    fn piece_square(&mut self, piece: Piece, square: Square) {
        let table = terms::SQUARES + SQUARES_PER_HALF * piece as usize;
        let rank = square.rank().relative_to(self.side) as usize;
        let file = edge_distance(square.file() as usize);
        self.add(table + FILES_PER_HALF * rank + file, 1);
    }

    /// Counts the features of every piece but the pawns, and returns what the side attacks.
    #[inline(always)]
    fn pieces(&mut self) -> Attacks {
        let board = self.board;
        let side = self.side;
        let pawn_guarded = pawn_attacks(self.our_pawns, side);
        let safe_squares = !board.colors(side) & !pawn_attacks(self.their_pawns, !side);
        let outposts = pawn_guarded & !front_span(beside(self.their_pawns), !side);
        let their_king_zone = get_king_moves(board.king(!side));

        let mut by_piece = [BitBoard::EMPTY; Piece::NUM];
        by_piece[Piece::Pawn as usize] = pawn_guarded;
        let mut without_king = pawn_guarded;
        let mut king_attackers = 0;
        for (kind, piece) in MINOR_AND_MAJOR_PIECES.into_iter().enumerate() {
            for square in board.colored_pieces(side, piece) {
                let attacked = attacks(piece, side, square, board.occupied());
                by_piece[piece as usize] |= attacked;
                without_king |= attacked;

                self.add(terms::MATERIAL + piece as usize, 1);
                self.piece_square(piece, square);

                let mobility = ((attacked & safe_squares).len() as usize).min(MOBILITY_STEPS - 1);
                self.add(terms::MOBILITY + MOBILITY_STEPS * kind + mobility, 1);

                let in_king_zone = attacked & their_king_zone;
                self.add(terms::COURT + kind, in_king_zone.len());
                if !in_king_zone.is_empty() {
                    king_attackers += 1;
                }

                let is_minor = matches!(piece, Piece::Knight | Piece::Bishop);
                if is_minor
                    && outposts.has(square)
                    && square.rank().relative_to(side) >= Rank::Fourth
                {
                    self.add(terms::OUTPOST + kind, 1);
                }
                match piece {
                    Piece::Bishop => self.bad_bishop(square),
                    Piece::Rook => self.rook_file(square),
                    _ => {}
                }
            }
        }

        let bishops = board.colored_pieces(side, Piece::Bishop);
        self.add_if(terms::BISHOP_PAIR, bishops.len() >= 2);
        self.king_danger(terms::ATTACKERS, king_attackers);
        self.piece_square(Piece::King, board.king(side));

        Attacks {
            by_piece,
            without_king,
            all: without_king | get_king_moves(board.king(side)),
        }
    }

    #[inline(always)]
    fn bad_bishop(&mut self, bishop: Square) {
        let its_colour = if BitBoard::DARK_SQUARES.has(bishop) {
            BitBoard::DARK_SQUARES
        } else {
            BitBoard::LIGHT_SQUARES
        };
        self.add(terms::BISHOP_PAWNS, (self.our_pawns & its_colour).len());
    }

    #[inline(always)]
    fn rook_file(&mut self, rook: Square) {
        let file = rook.file().bitboard();
        if !file.is_disjoint(self.our_pawns) {
            return;
        }
        let is_open = file.is_disjoint(self.their_pawns);
        let slot = if is_open { 0 } else { 1 };
        self.add(terms::ROOK_FILE + slot, 1);
    }

    /// Counts a term that has one row of weights for an attack without a queen, and one for with.
    #[inline(always)]
    fn king_danger(&mut self, term: usize, amount: usize) {
        let queens = self.board.colored_pieces(self.side, Piece::Queen);
        let row = if queens.is_empty() { 0 } else { SAFETY_STEPS };
        self.add(term + row + amount.min(SAFETY_STEPS - 1), 1);
    }

    #[inline(always)]
    fn pawn_structure(&mut self, theirs: &Attacks) {
        let side = self.side;
        let pawns = self.our_pawns;
        let blockers = self.their_pawns | beside(self.their_pawns) | pawns;
        let passed = pawns & !front_span(blockers, !side);
        let supported = pawn_attacks(pawns, side);
        let abreast = beside(pawns);

        self.add(terms::MATERIAL, pawns.len());
        self.add(terms::DOUBLED, (pawns & front_span(pawns, side)).len());
        for pawn in pawns {
            let rank = pawn.rank().relative_to(side) as usize;
            self.piece_square(Piece::Pawn, pawn);
            self.add_if(terms::SUPPORTED + rank, supported.has(pawn));
            self.add_if(terms::ABREAST + rank, abreast.has(pawn));
            self.add_if(terms::ISOLATED, pawns.is_disjoint(pawn.file().adjacent()));
        }
        for pawn in passed {
            self.passed_pawn(pawn, theirs);
        }
    }

    #[inline(always)]
    fn passed_pawn(&mut self, pawn: Square, theirs: &Attacks) {
        let board = self.board;
        let side = self.side;
        let Some(stop_square) = forward(pawn.bitboard(), side, 1).next_square() else {
            return;
        };

        let rank = pawn.rank().relative_to(side) as usize;
        let is_free = !(board.occupied() | theirs.all).has(stop_square);
        self.add(terms::PASSED + rank, 1);
        self.add_if(terms::PASSED_FREE + rank, is_free);

        let ranks_past_third = rank.saturating_sub(Rank::Third as usize) as u32;
        let our_distance = distance(board.king(side), stop_square);
        let their_distance = distance(board.king(!side), stop_square);
        self.add(terms::PASSED_OWN_KING + our_distance, ranks_past_third);
        self.add(terms::PASSED_OTHER_KING + their_distance, ranks_past_third);
    }

    /// Counts the pawn shelter and the pawn storm, on the king's file and those beside it.
    #[inline(always)]
    fn king_shelter(&mut self) {
        let king = self.board.king(self.side);
        for square in king.bitboard() | beside(king.bitboard()) {
            let ahead = front_span(square.bitboard(), self.side);
            let row = if square == king { SAFETY_STEPS } else { 0 };
            let shelter = nearest_pawn_slot(square, ahead & self.our_pawns);
            let storm = nearest_pawn_slot(square, ahead & self.their_pawns);
            self.add(terms::SHELTER + row + shelter, 1);
            self.add(terms::STORM + row + storm, 1);
        }
    }

    #[inline(always)]
    fn king_attack(&mut self, ours: &Attacks, theirs: &Attacks) {
        let board = self.board;
        let their_king = board.king(!self.side);
        let weak_squares = get_king_moves(their_king) & ours.without_king & !theirs.without_king;
        self.king_danger(terms::WEAK_COURT, weak_squares.len() as usize);

        let safe_squares = !theirs.all & !board.colors(self.side);
        for (kind, piece) in MINOR_AND_MAJOR_PIECES.into_iter().enumerate() {
            let checking_squares = attacks(piece, !self.side, their_king, board.occupied());
            let safe_checks = checking_squares & ours.by_piece[piece as usize] & safe_squares;
            self.add_if(terms::SAFE_CHECK + kind, !safe_checks.is_empty());
        }
    }

    #[inline(always)]
    fn threats(&mut self, ours: &Attacks, theirs: &Attacks) {
        let board = self.board;
        let turn_row = if self.side == board.side_to_move() {
            1
        } else {
            0
        };
        let targets = board.colors(!self.side) & !board.pieces(Piece::King);

        let [by_pawn, by_knight, by_bishop, by_rook, ..] = ours.by_piece;
        let by_attacker: [_; THREAT_ATTACKER_KINDS] = [by_pawn, by_knight | by_bishop, by_rook];
        for (attacker, attacked) in by_attacker.into_iter().enumerate() {
            let row = turn_row * THREAT_ATTACKER_KINDS + attacker;
            for square in attacked & targets {
                if let Some(victim) = board.piece_on(square) {
                    self.add(
                        terms::THREAT + row * THREAT_VICTIM_KINDS + victim as usize,
                        1,
                    );
                }
            }
        }

        let hanging = targets & ours.all & !theirs.all;
        self.add(terms::HANGING + turn_row, hanging.len());
    }
}

/// Returns the slot for the distance to the nearest of `pawns`. Slot 0 is for a file without one.
fn nearest_pawn_slot(square: Square, pawns: BitBoard) -> usize {
    let nearest = pawns.into_iter().map(|pawn| distance(pawn, square)).min();
    nearest.unwrap_or(0).min(SAFETY_STEPS - 1)
}

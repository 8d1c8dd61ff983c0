//! A search is the state that all nodes of one move's tree share: its limits, its path and its
//! stack of moves.
//!
//! `alpha_beta` walks the tree, and `quiescence` settles its leaves.

mod alpha_beta;
mod quiescence;

use cozy_chess::{BitBoard, Board, Move, Piece, Rank};

use super::evaluation::evaluate;
use super::ordering::{MoveOrdering, RankedMove};
use super::transposition::TranspositionTable;
use super::{Limits, MATE};
use crate::chess::position::{FIFTY_MOVE_PLIES, has_legal_move, has_mating_material, is_in_check};
use crate::chess::{self, Line, Position};

const DRAW: i32 = 0;
const NODES_BETWEEN_STOP_CHECKS: u64 = 1024;
/// From this depth on, a search first looks only near the last depth's score.
const ASPIRATION_MIN_DEPTH: i32 = 5;
/// A narrow window prunes more, and seldom has to be widened.
const ASPIRATION_MARGIN: i32 = 35;
/// Material is looked at only with this few pieces on the board, kings included.
const FEW_PIECES: u32 = 4;
/// This is 2^64 divided by the golden ratio. Multiplying by it mixes a number into its top bits.
const FIBONACCI_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The search has used up its nodes, or was told to stop.
pub(super) struct Stopped;

/// A window spans the scores that a search has to tell apart. One outside them need only be a
/// bound.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    /// Makes the window that only asks whether a score is above `alpha`.
    fn null_above(alpha: i32) -> Self {
        Self {
            alpha,
            beta: alpha + 1,
        }
    }

    fn for_opponent(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    fn contains(self, score: i32) -> bool {
        self.alpha < score && score < self.beta
    }

    /// Only nodes on the principal variation are searched with more than a null window.
    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }
}

pub(super) struct Search<'a> {
    table: &'a mut TranspositionTable,
    ordering: MoveOrdering,
    limits: Limits,
    seed: u64,
    must_stop: &'a dyn Fn() -> bool,
    /// This holds the hash of every position before the one being searched, from the game's start.
    path: Vec<u64>,
    /// This holds the moves of every ply that is open. One list for all saves allocating.
    move_stack: Vec<RankedMove>,
    /// The first depth is always finished, so that there is a considered move.
    may_stop: bool,
    nodes: u64,
    best_root_move: Option<Move>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        table: &'a mut TranspositionTable,
        line: &Line,
        limits: Limits,
        seed: u64,
        must_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let earlier = &line.positions()[..line.moves().len()];
        Self {
            table,
            ordering: MoveOrdering::new(),
            limits,
            seed,
            must_stop,
            path: earlier
                .iter()
                .map(|position| position.board.hash())
                .collect(),
            move_stack: Vec::new(),
            may_stop: false,
            nodes: 0,
            best_root_move: None,
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn best_root_move(&self) -> Option<Move> {
        self.best_root_move
    }

    /// Searches in an aspiration window round `expected`, which widens until the score is inside.
    pub(super) fn deepen(
        &mut self,
        root: &Board,
        depth: i32,
        expected: i32,
    ) -> Result<i32, Stopped> {
        self.may_stop = depth > 1;
        let mut margin = if depth < ASPIRATION_MIN_DEPTH {
            2 * MATE
        } else {
            ASPIRATION_MARGIN
        };
        loop {
            let window = Window {
                alpha: (expected - margin).max(-MATE),
                beta: (expected + margin).min(MATE),
            };
            let score = self.alpha_beta(root, depth, 0, window)?;
            if window.contains(score) {
                return Ok(score);
            }
            margin *= 4;
        }
    }

    /// Follows the best moves through the transposition table, for at most `depth` plies.
    pub(super) fn principal_variation(&self, root: &Position, depth: u8) -> Vec<chess::Move> {
        let mut position = root.clone();
        let mut variation = Vec::new();
        let mut next = self.best_root_move;
        while let Some(best) = next
            && variation.len() < depth.into()
            && position.board.is_legal(best)
        {
            variation.push(position.uci_move(best));
            position.board.play_unchecked(best);
            next = self.table.hash_move(position.board.hash());
        }
        variation
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let is_time_to_ask = self.nodes.is_multiple_of(NODES_BETWEEN_STOP_CHECKS);
        let is_over = self.nodes > self.limits.nodes || (is_time_to_ask && (self.must_stop)());
        if self.may_stop && is_over {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// Evaluates a position, with noise that is the same each time that it comes up in one search.
    fn static_eval(&self, board: &Board) -> i32 {
        let mixed = (board.hash() ^ self.seed).wrapping_mul(FIBONACCI_MULTIPLIER);
        let random_16_bits = (mixed >> 48) as i32;
        let blur = self.limits.blur;
        let noise = ((random_16_bits * (2 * blur + 1)) >> 16) - blur;
        evaluate(board) + noise
    }

    fn is_draw(&self, board: &Board) -> bool {
        is_fifty_move_draw(board) || self.is_repetition(board) || is_material_draw(board)
    }

    /// Coming back to a position once is as good as a draw, as whoever wanted that can do it again.
    fn is_repetition(&self, board: &Board) -> bool {
        let reversible_plies = usize::from(board.halfmove_clock());
        let recent = self.path.iter().rev().take(reversible_plies);
        let mut with_same_mover = recent.skip(1).step_by(2);
        with_same_mover.any(|&hash| hash == board.hash())
    }

    /// Pushes the moves to `targets`, and all promotions, on the stack. Returns where they begin.
    fn push_moves(
        &mut self,
        board: &Board,
        targets: BitBoard,
        hash_move: Option<Move>,
        ply: usize,
    ) -> usize {
        let start = self.move_stack.len();
        let promotion_rank = Rank::Eighth.relative_to(board.side_to_move()).bitboard();
        board.generate_moves(|mut moves| {
            moves.to &= match moves.piece {
                Piece::Pawn => targets | promotion_rank,
                _ => targets,
            };
            for candidate in moves {
                let priority = self.ordering.priority(board, candidate, hash_move, ply);
                self.move_stack.push(RankedMove {
                    candidate,
                    priority,
                });
            }
            // Returning `true` would end the generation early.
            false
        });
        start
    }

    /// Swaps the best of the moves from `index` on to there, and returns it.
    ///
    /// Most lists are left after a move or two, so sorting them would be wasted.
    fn select_move(&mut self, index: usize) -> RankedMove {
        let untried = index..self.move_stack.len();
        let best = untried
            .max_by_key(|&other| self.move_stack[other].priority)
            .unwrap_or(index);
        self.move_stack.swap(index, best);
        self.move_stack[index]
    }
}

fn mated_at(ply: usize) -> i32 {
    ply as i32 - MATE
}

fn board_after(board: &Board, legal_move: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(legal_move);
    next
}

/// Returns whether the side to move has nothing but its king and pawns.
fn has_only_pawns(board: &Board) -> bool {
    let pieces = board.colors(board.side_to_move()) & !board.pieces(Piece::Pawn);
    pieces.len() == 1
}

/// A mate on the last move still wins.
fn is_fifty_move_draw(board: &Board) -> bool {
    board.halfmove_clock() >= FIFTY_MOVE_PLIES && (!is_in_check(board) || has_legal_move(board))
}

fn is_material_draw(board: &Board) -> bool {
    board.occupied().len() <= FEW_PIECES && !has_mating_material(board)
}

//! Move ordering decides which moves to try first, as alpha-beta prunes most when the best comes
//! early.
//!
//! The order is the hash move, good captures, killer moves, other quiet moves by their history,
//! and last the captures that lose material.

use cozy_chess::{Board, Color, Move, Square};

use super::MAX_PLY;
use super::exchange::{is_quiet, loses_material, material_gain};

const HASH_MOVE: i32 = 4_000_000;
const GOOD_CAPTURE: i32 = 2_000_000;
const KILLER: i32 = 1_000_000;
const BAD_CAPTURE: i32 = -1_100_000;
/// Every bad capture has a priority below this, and no other move has.
const BAD_CAPTURE_CEILING: i32 = -1_000_000;

const MAX_HISTORY: i32 = 16_384;
const MAX_HISTORY_BONUS: i32 = 1200;

/// This pairs a move with its place in the order. A higher priority is tried sooner.
#[derive(Clone, Copy)]
pub(super) struct RankedMove {
    pub candidate: Move,
    pub priority: i32,
}

impl RankedMove {
    pub(super) fn is_bad_capture(self) -> bool {
        self.priority < BAD_CAPTURE_CEILING
    }
}

/// The ordering keeps what one search has learned about quiet moves.
pub(super) struct MoveOrdering {
    /// Each ply keeps the last two quiet moves that caused a cutoff there, the later one first.
    killers: [[Option<Move>; 2]; MAX_PLY + 1],
    /// This counts how often each quiet move has caused a cutoff. [`history_index`] finds a move.
    history: Vec<i32>,
}

impl MoveOrdering {
    pub(super) fn new() -> Self {
        Self {
            killers: [[None; 2]; _],
            history: vec![0; Color::NUM * Square::NUM * Square::NUM],
        }
    }

    pub(super) fn priority(
        &self,
        board: &Board,
        candidate: Move,
        hash_move: Option<Move>,
        ply: usize,
    ) -> i32 {
        if Some(candidate) == hash_move {
            return HASH_MOVE;
        }

        let gain = material_gain(board, candidate);
        if gain > 0 {
            let class = if loses_material(board, candidate) {
                BAD_CAPTURE
            } else {
                GOOD_CAPTURE
            };
            // The most valuable victim comes first, and then the least valuable attacker.
            let attacker = board
                .piece_on(candidate.from)
                .map_or(0, |piece| piece as i32);
            return class + 10 * gain - attacker;
        }

        let killers = &self.killers[ply];
        if killers[0] == Some(candidate) {
            KILLER
        } else if killers[1] == Some(candidate) {
            KILLER - 1
        } else {
            self.history[history_index(board, candidate)]
        }
    }

    /// Promotes a quiet move that caused a cutoff, and demotes the quiet ones that came before it.
    pub(super) fn record_cutoff(
        &mut self,
        board: &Board,
        refutation: Move,
        earlier_moves: &[RankedMove],
        depth: i32,
        ply: usize,
    ) {
        let killers = &mut self.killers[ply];
        if killers[0] != Some(refutation) {
            killers[1] = killers[0];
            killers[0] = Some(refutation);
        }

        let bonus = (16 * depth * depth).min(MAX_HISTORY_BONUS);
        for earlier in earlier_moves {
            if is_quiet(board, earlier.candidate) {
                self.add_history(board, earlier.candidate, -bonus);
            }
        }
        self.add_history(board, refutation, bonus);
    }

    /// The nearer a count is to [`MAX_HISTORY`], the less it grows, so it never passes that.
    fn add_history(&mut self, board: &Board, quiet_move: Move, bonus: i32) {
        let count = &mut self.history[history_index(board, quiet_move)];
        *count += bonus - *count * bonus.abs() / MAX_HISTORY;
    }
}

fn history_index(board: &Board, quiet_move: Move) -> usize {
    let side = board.side_to_move() as usize;
    (side * Square::NUM + quiet_move.from as usize) * Square::NUM + quiet_move.to as usize
}

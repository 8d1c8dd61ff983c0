//! The quiescence search plays out the captures, so that no position is evaluated in the middle of
//! an exchange.

use cozy_chess::{BitBoard, Board};

use super::{DRAW, Search, Stopped, Window, board_after, has_only_pawns, mated_at};
use crate::chess::engine::MAX_PLY;
use crate::chess::engine::exchange::material_gain;
use crate::chess::position::{has_legal_move, is_in_check};

/// A capture is skipped if it would not reach alpha even with this much more (delta pruning).
const DELTA_MARGIN: i32 = 200;

impl Search<'_> {
    pub(super) fn quiescence(
        &mut self,
        board: &Board,
        ply: usize,
        mut window: Window,
    ) -> Result<i32, Stopped> {
        self.count_node()?;

        // Only a side with hardly any pieces is likely enough to be stalemated to look for that.
        let in_check = is_in_check(board);
        if !in_check && has_only_pawns(board) && !has_legal_move(board) {
            return Ok(DRAW);
        }

        // A side may decline every capture and stand pat, unless it is in check.
        let stand_pat = if in_check && ply < MAX_PLY {
            mated_at(ply)
        } else {
            self.static_eval(board)
        };
        if stand_pat >= window.beta || ply >= MAX_PLY {
            return Ok(stand_pat);
        }

        let targets = if in_check {
            BitBoard::FULL
        } else {
            board.colors(!board.side_to_move())
        };
        let start = self.push_moves(board, targets, None, ply);
        let mut best_score = stand_pat;
        for index in start..self.move_stack.len() {
            window.alpha = window.alpha.max(best_score);
            let ranked = self.select_move(index);
            if !in_check {
                // The bad captures come last, so all that follow are bad too.
                if ranked.is_bad_capture() {
                    break;
                }
                let gain = material_gain(board, ranked.candidate);
                if stand_pat + gain + DELTA_MARGIN <= window.alpha {
                    continue;
                }
            }

            let child = board_after(board, ranked.candidate);
            let score = -self.quiescence(&child, ply + 1, window.for_opponent())?;
            best_score = best_score.max(score);
            if best_score >= window.beta {
                break;
            }
        }
        self.move_stack.truncate(start);
        Ok(best_score)
    }
}

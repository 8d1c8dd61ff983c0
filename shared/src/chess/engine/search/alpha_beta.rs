//! The main search is a principal variation search, which looks deeper into likely lines and cuts
//! unlikely ones short.

use cozy_chess::{BitBoard, Board};

use super::{DRAW, Search, Stopped, Window, board_after, has_only_pawns, mated_at};
use crate::chess::engine::exchange::is_quiet;
use crate::chess::engine::transposition::{Bound, NodeResult};
use crate::chess::engine::{MATE_THRESHOLD, MAX_PLY};
use crate::chess::position::is_in_check;

const REVERSE_FUTILITY_MAX_DEPTH: i32 = 6;
const REVERSE_FUTILITY_MARGIN_PER_PLY: i32 = 80;
const NULL_MOVE_MIN_DEPTH: i32 = 3;
const INTERNAL_REDUCTION_MIN_DEPTH: i32 = 4;
const FUTILITY_MAX_DEPTH: i32 = 4;
const FUTILITY_MARGIN: i32 = 100;
const FUTILITY_MARGIN_PER_PLY: i32 = 90;
const LATE_REDUCTION_MIN_DEPTH: i32 = 3;
/// This many of a node's moves are never reduced.
const FULL_DEPTH_MOVES: usize = 2;

/// A position whose moves are being searched.
struct Node<'a> {
    board: &'a Board,
    depth: i32,
    ply: usize,
    in_check: bool,
    /// This is `None` where nothing may be pruned: in check, near a mate, or on the principal
    /// variation.
    static_eval: Option<i32>,
}

impl Node<'_> {
    /// Returns whether a quiet move is too far below alpha (futility pruning) or too far down the
    /// list (late move pruning) to be searched.
    fn prunes_quiet_move(&self, move_index: usize, alpha: i32) -> bool {
        let depth = self.depth;
        let Some(static_eval) = self.static_eval else {
            return false;
        };
        if depth > FUTILITY_MAX_DEPTH {
            return false;
        }

        let is_futile = static_eval + FUTILITY_MARGIN + FUTILITY_MARGIN_PER_PLY * depth <= alpha;
        let is_late = move_index as i32 > 4 + 2 * depth * depth;
        is_futile || is_late
    }

    /// Returns by how many plies the first search of an unpromising move is shortened.
    fn late_move_reduction(&self, move_index: usize, window: Window) -> i32 {
        if self.in_check || self.depth < LATE_REDUCTION_MIN_DEPTH || move_index < FULL_DEPTH_MOVES {
            return 0;
        }
        let reduction = (self.depth.ilog2() * move_index.ilog2() / 3) as i32;
        if window.is_principal() {
            reduction
        } else {
            reduction + 1
        }
    }
}

impl Search<'_> {
    pub(super) fn alpha_beta(
        &mut self,
        board: &Board,
        mut depth: i32,
        ply: usize,
        window: Window,
    ) -> Result<i32, Stopped> {
        let is_root = ply == 0;
        if !is_root && self.is_draw(board) {
            return Ok(DRAW);
        }

        // A check is forcing, so it extends the search.
        let in_check = is_in_check(board);
        if in_check && !is_root {
            depth += 1;
        }
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiescence(board, ply, window);
        }
        self.count_node()?;

        let entry = self.table.probe(board.hash());
        if let Some(entry) = entry
            && !window.is_principal()
            && i32::from(entry.depth) >= depth
            && let Some(score) = entry.cutoff(window.alpha, window.beta, ply)
        {
            return Ok(score);
        }

        let may_prune = !window.is_principal() && !in_check && window.beta.abs() < MATE_THRESHOLD;
        let static_eval = may_prune.then(|| self.static_eval(board));
        let mut node = Node {
            board,
            depth,
            ply,
            in_check,
            static_eval,
        };
        if self.fails_high_without_moving(&node, window.beta)? {
            return Ok(window.beta);
        }

        // A position that no earlier depth came to is seldom an important one.
        if entry.is_none() && depth >= INTERNAL_REDUCTION_MIN_DEPTH {
            node.depth -= 1;
        }

        let hash_move = entry.and_then(|entry| entry.best_move);
        let start = self.push_moves(board, BitBoard::FULL, hash_move, ply);
        self.path.push(board.hash());
        let result = self.search_moves(&node, start, window);
        self.path.pop();
        self.move_stack.truncate(start);

        let result = result?;
        self.table.store(board.hash(), &result, node.depth, ply);
        Ok(result.score)
    }

    /// Returns whether the position is so far above beta (reverse futility pruning), or stays above
    /// it even after a pass (null move pruning), that its moves need no search.
    fn fails_high_without_moving(&mut self, node: &Node<'_>, beta: i32) -> Result<bool, Stopped> {
        let Some(static_eval) = node.static_eval else {
            return Ok(false);
        };
        if static_eval < beta {
            return Ok(false);
        }

        let margin = REVERSE_FUTILITY_MARGIN_PER_PLY * node.depth;
        if node.depth <= REVERSE_FUTILITY_MAX_DEPTH && static_eval - margin >= beta {
            return Ok(true);
        }
        self.null_move_fails_high(node, beta)
    }

    fn null_move_fails_high(&mut self, node: &Node<'_>, beta: i32) -> Result<bool, Stopped> {
        // With only pawns, zugzwang is common: having to move can be what loses.
        if node.depth < NULL_MOVE_MIN_DEPTH || has_only_pawns(node.board) {
            return Ok(false);
        }
        let Some(mut passed) = node.board.null_move() else {
            return Ok(false);
        };
        // Nothing before the pass may count as repeated.
        passed.set_halfmove_clock(0);

        let reduction = 3 + node.depth / 5;
        let depth = node.depth - 1 - reduction;
        let score = self.search_child(node, &passed, depth, Window::null_above(beta - 1))?;
        Ok(score >= beta)
    }

    /// Searches the moves that are on the stack from `start` on, best first.
    fn search_moves(
        &mut self,
        node: &Node<'_>,
        start: usize,
        mut window: Window,
    ) -> Result<NodeResult, Stopped> {
        let board = node.board;
        let move_count = self.move_stack.len() - start;
        let is_stalemate = move_count == 0 && !node.in_check;
        let mut best_score = if is_stalemate {
            DRAW
        } else {
            mated_at(node.ply)
        };
        let mut best_move = None;

        for move_index in 0..move_count {
            let ranked = self.select_move(start + move_index);
            let candidate = ranked.candidate;
            let child = board_after(board, candidate);
            let is_quiet = is_quiet(board, candidate);
            let is_forcing = !is_quiet || is_in_check(&child);

            let escapes_mate = best_score > -MATE_THRESHOLD;
            if !is_forcing && escapes_mate && node.prunes_quiet_move(move_index, window.alpha) {
                continue;
            }

            let score = if move_index == 0 {
                self.search_child(node, &child, node.depth - 1, window)?
            } else if is_forcing && !ranked.is_bad_capture() {
                self.search_later_child(node, &child, 0, window)?
            } else {
                let reduction = node.late_move_reduction(move_index, window);
                self.search_later_child(node, &child, reduction, window)?
            };

            best_score = best_score.max(score);
            if score > window.alpha {
                window.alpha = score;
                best_move = Some(candidate);
                if node.ply == 0 {
                    self.best_root_move = best_move;
                }
            }
            if score >= window.beta {
                if is_quiet {
                    let earlier_moves = &self.move_stack[start..start + move_index];
                    self.ordering.record_cutoff(
                        board,
                        candidate,
                        earlier_moves,
                        node.depth,
                        node.ply,
                    );
                }
                break;
            }
        }

        let bound = if best_score >= window.beta {
            Bound::Lower
        } else if best_move.is_some() {
            Bound::Exact
        } else {
            Bound::Upper
        };
        Ok(NodeResult {
            score: best_score,
            bound,
            best_move,
        })
    }

    /// Searches a move after the first, which is expected to be worse than the best so far.
    ///
    /// It is only asked whether it beats alpha, at first less deeply. It gets the full depth and
    /// then the full window if it does.
    fn search_later_child(
        &mut self,
        node: &Node<'_>,
        child: &Board,
        reduction: i32,
        window: Window,
    ) -> Result<i32, Stopped> {
        let depth = node.depth - 1;
        let null_window = Window::null_above(window.alpha);

        if reduction > 0 {
            let reduced_depth = (depth - reduction).max(1);
            let score = self.search_child(node, child, reduced_depth, null_window)?;
            if score <= window.alpha {
                return Ok(score);
            }
        }

        let score = self.search_child(node, child, depth, null_window)?;
        if !window.contains(score) {
            return Ok(score);
        }
        self.search_child(node, child, depth, window)
    }

    /// Searches a position one ply on. The window and the score are those of the node's side.
    fn search_child(
        &mut self,
        node: &Node<'_>,
        child: &Board,
        depth: i32,
        window: Window,
    ) -> Result<i32, Stopped> {
        let opponents_score = self.alpha_beta(child, depth, node.ply + 1, window.for_opponent())?;
        Ok(-opponents_score)
    }
}

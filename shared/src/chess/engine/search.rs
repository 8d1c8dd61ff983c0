//! One search: alpha-beta that looks deeper into likely lines and cuts unlikely ones short.

use cozy_chess::{BitBoard, Board, Color, Move, Piece, Rank};

use super::super::position::can_mate;
use super::super::{Line, Position};
use super::evaluation::evaluate;
use super::memory::{Bound, Memory};
use super::ordering::{BAD_CAPTURE, Ordering, gain};
use super::{DEEPEST, Limits, MATE, SURE_MATE};

const NODES_BETWEEN_LOOKS: u64 = 1024;
/// Round the last depth's score. A narrow window prunes more, and seldom has to be widened.
const WINDOW: i32 = 35;

pub(super) struct Search<'a> {
    memory: &'a mut Memory,
    ordering: Ordering,
    limits: Limits,
    seed: u64,
    must_stop: &'a dyn Fn() -> bool,
    /// Of every position before the one being searched, from the game's start.
    past: Vec<u64>,
    /// The moves of every ply that is open, each with its promise. One list saves allocating.
    moves: Vec<(i32, Move)>,
    /// The first depth is always finished, so that there is a considered move.
    may_stop: bool,
    pub nodes: u64,
    pub best: Option<Move>,
}

/// Each returns `None` once the search has been stopped.
impl<'a> Search<'a> {
    pub(super) fn new(
        memory: &'a mut Memory,
        line: &Line,
        limits: Limits,
        seed: u64,
        must_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let past = line.positions()[..line.moves().len()]
            .iter()
            .map(|earlier| earlier.0.hash())
            .collect();
        Self {
            memory,
            ordering: Ordering::new(),
            limits,
            seed,
            must_stop,
            past,
            moves: Vec::new(),
            may_stop: false,
            nodes: 0,
            best: None,
        }
    }

    pub(super) fn deepen(&mut self, root: &Board, depth: i32, guess: i32) -> Option<i32> {
        self.may_stop = depth > 1;
        let mut reach = if depth < 5 { 2 * MATE } else { WINDOW };
        loop {
            let alpha = (guess - reach).max(-MATE);
            let beta = (guess + reach).min(MATE);
            let score = self.node(root, depth, 0, [alpha, beta])?;
            if alpha < score && score < beta {
                return Some(score);
            }
            reach *= 4;
        }
    }

    pub(super) fn plan(&self, root: &Position, depth: u8) -> Vec<super::Move> {
        let mut position = root.clone();
        let mut next = self.best;
        let mut plan = Vec::new();
        while let Some(step) =
            next.filter(|&step| plan.len() < depth.into() && position.0.is_legal(step))
        {
            plan.push(position.outward(step));
            position.0.play_unchecked(step);
            next = self
                .memory
                .recall(position.0.hash())
                .and_then(|entry| entry.best);
        }
        plan
    }

    fn visit(&mut self) -> Option<()> {
        self.nodes += 1;
        let is_over = self.nodes > self.limits.nodes
            || self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) && (self.must_stop)();
        (!(self.may_stop && is_over)).then_some(())
    }

    /// The blur is the same each time that a position comes up in one search.
    fn judge(&self, board: &Board) -> i32 {
        let scatter = ((board.hash() ^ self.seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as i32;
        evaluate(board) + ((scatter * (2 * self.limits.blur + 1)) >> 16) - self.limits.blur
    }

    /// Coming back to a position once is as good as a draw, since whoever wanted that can do it again.
    fn is_drawn(&self, board: &Board) -> bool {
        let quiet_plies = usize::from(board.halfmove_clock());
        quiet_plies >= 100 && (board.checkers().is_empty() || board.generate_moves(|_| true))
            || self
                .past
                .iter()
                .rev()
                .take(quiet_plies)
                .skip(1)
                .step_by(2)
                .any(|&hash| hash == board.hash())
            || board.occupied().len() <= 4
                && !Color::ALL.into_iter().any(|colour| can_mate(board, colour))
    }

    fn node(
        &mut self,
        board: &Board,
        depth: i32,
        ply: usize,
        [alpha, beta]: [i32; 2],
    ) -> Option<i32> {
        let in_check = !board.checkers().is_empty();
        let depth = depth + i32::from(in_check && ply > 0);
        if ply > 0 && self.is_drawn(board) {
            return Some(0);
        } else if depth <= 0 || ply >= DEEPEST {
            return self.quiesce(board, ply, [alpha, beta]);
        }
        self.visit()?;
        let is_main_line = beta - alpha > 1;
        let remembered = self.memory.recall(board.hash());
        let deep_enough =
            remembered.filter(|entry| !is_main_line && i32::from(entry.depth) >= depth);
        if let Some(score) = deep_enough.and_then(|entry| entry.settles(alpha, beta, ply)) {
            return Some(score);
        }

        let standing =
            (!is_main_line && !in_check && beta.abs() < SURE_MATE).then(|| self.judge(board));
        if let Some(standing) = standing.filter(|&standing| standing >= beta)
            && (depth <= 6 && standing - 80 * depth >= beta
                || self.holds_even_if_passing(board, depth, ply, beta)?)
        {
            return Some(beta);
        }

        // A position that no earlier depth came to is seldom an important one.
        let depth = depth - i32::from(depth >= 4 && remembered.is_none());
        let start = self.list_moves(
            board,
            BitBoard::FULL,
            remembered.and_then(|entry| entry.best),
            ply,
        );
        self.past.push(board.hash());
        let found = self.try_moves(board, start, (depth, ply), [alpha, beta], standing);
        self.past.pop();
        self.moves.truncate(start);
        let (score, best) = found?;
        let bound = if score >= beta {
            Bound::AtLeast
        } else if best.is_some() {
            Bound::Exact
        } else {
            Bound::AtMost
        };
        self.memory
            .note(board.hash(), best, (score, bound), depth, ply);
        Some(score)
    }

    /// With only pawns, having to move can be what loses, so it is not tried there.
    fn holds_even_if_passing(
        &mut self,
        board: &Board,
        depth: i32,
        ply: usize,
        beta: i32,
    ) -> Option<bool> {
        let pieces = board.colors(board.side_to_move()) & !board.pieces(Piece::Pawn);
        let Some(mut passed) = (depth >= 3 && pieces.len() > 1)
            .then(|| board.null_move())
            .flatten()
        else {
            return Some(false);
        };
        // So that nothing before the pass counts as repeated.
        passed.set_halfmove_clock(0);
        Some(-self.node(&passed, depth - 4 - depth / 5, ply + 1, [-beta, 1 - beta])? >= beta)
    }

    /// Returns the score, and the move if one rose above `alpha`. `standing` is given where moves may be skipped.
    fn try_moves(
        &mut self,
        board: &Board,
        start: usize,
        (depth, ply): (i32, usize),
        [mut alpha, beta]: [i32; 2],
        standing: Option<i32>,
    ) -> Option<(i32, Option<Move>)> {
        let count = self.moves.len() - start;
        let in_check = !board.checkers().is_empty();
        let mut most = if in_check || count > 0 {
            ply as i32 - MATE
        } else {
            0
        };
        let mut best = None;
        for nth in 0..count {
            let (tried, next) = self.pick(board, start + nth);
            let is_quiet = gain(board, tried) == 0;
            let is_dull = is_quiet && next.checkers().is_empty();
            let is_hopeless = |standing: i32| {
                standing + 100 + 90 * depth <= alpha || nth as i32 > 4 + 2 * depth * depth
            };
            if is_dull && depth <= 4 && most > -SURE_MATE && standing.is_some_and(is_hopeless) {
                continue;
            }

            // Later moves are first only asked, more briefly, whether they beat the best so far.
            let is_unlikely = is_dull || self.moves[start + nth].0 < BAD_CAPTURE;
            let is_late = is_unlikely && !in_check && depth >= 3 && nth >= 2;
            let cut = if is_late {
                1 + (depth.ilog2() * nth.ilog2() / 3) as i32 - i32::from(beta - alpha > 1)
            } else {
                0
            };
            let mut score = alpha + 1;
            if nth > 0 && cut > 0 {
                score = -self.node(
                    &next,
                    (depth - 1 - cut).max(1),
                    ply + 1,
                    [-alpha - 1, -alpha],
                )?;
            }
            if nth > 0 && score > alpha {
                score = -self.node(&next, depth - 1, ply + 1, [-alpha - 1, -alpha])?;
            }
            if nth == 0 || alpha < score && score < beta {
                score = -self.node(&next, depth - 1, ply + 1, [-beta, -alpha])?;
            }

            most = most.max(score);
            if score > alpha {
                alpha = score;
                best = Some(tried);
                self.best = if ply == 0 { best } else { self.best };
            }
            if score >= beta {
                if is_quiet {
                    let failed = self.moves[start..start + nth]
                        .iter()
                        .map(|&(_, earlier)| earlier);
                    self.ordering.reward(
                        board,
                        tried,
                        failed.filter(|&earlier| gain(board, earlier) == 0),
                        depth,
                        ply,
                    );
                }
                break;
            }
        }
        Some((most, best))
    }

    /// Plays out the captures, so that no position is judged in the middle of an exchange.
    fn quiesce(&mut self, board: &Board, ply: usize, [mut alpha, beta]: [i32; 2]) -> Option<i32> {
        self.visit()?;
        let side = board.side_to_move();
        let in_check = !board.checkers().is_empty();
        let standing = if in_check && ply < DEEPEST {
            ply as i32 - MATE
        } else {
            self.judge(board)
        };
        // A king with hardly any pieces left may be stalemated.
        if !in_check
            && (board.colors(side) & !board.pieces(Piece::Pawn)).len() == 1
            && !board.generate_moves(|_| true)
        {
            return Some(0);
        } else if standing >= beta || ply >= DEEPEST {
            return Some(standing);
        }
        let start = self.list_moves(
            board,
            if in_check {
                BitBoard::FULL
            } else {
                board.colors(!side)
            },
            None,
            ply,
        );
        let mut most = standing;
        for nth in start..self.moves.len() {
            alpha = alpha.max(most);
            let (tried, next) = self.pick(board, nth);
            if most >= beta || !in_check && self.moves[nth].0 < BAD_CAPTURE {
                break;
            } else if in_check || standing + gain(board, tried) + 200 > alpha {
                most = most.max(-self.quiesce(&next, ply + 1, [-beta, -alpha])?);
            }
        }
        self.moves.truncate(start);
        Some(most)
    }

    /// Adds the moves to those `targets`, and promotions. Returns where they begin.
    fn list_moves(
        &mut self,
        board: &Board,
        targets: BitBoard,
        remembered: Option<Move>,
        ply: usize,
    ) -> usize {
        let start = self.moves.len();
        let last_rank = Rank::Eighth.relative_to(board.side_to_move()).bitboard();
        board.generate_moves(|mut of_piece| {
            of_piece.to &= if of_piece.piece == Piece::Pawn {
                targets | last_rank
            } else {
                targets
            };
            let promising = of_piece
                .into_iter()
                .map(|tried| (self.ordering.promise(board, tried, remembered, ply), tried));
            self.moves.extend(promising);
            false
        });
        start
    }

    /// Brings the most promising of the moves from `place` on to there, and plays it. Most lists are
    /// left after a move or two, so sorting them would be wasted.
    fn pick(&mut self, board: &Board, place: usize) -> (Move, Board) {
        let likeliest = (place..self.moves.len())
            .max_by_key(|&nth| self.moves[nth].0)
            .unwrap_or(place);
        self.moves.swap(place, likeliest);
        let tried = self.moves[place].1;
        let mut next = board.clone();
        next.play_unchecked(tried);
        (tried, next)
    }
}

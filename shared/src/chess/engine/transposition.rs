//! The transposition table keeps what earlier searching found out about a position.

use cozy_chess::Move;

use super::MATE_THRESHOLD;

/// A bound says how a stored score relates to the position's true score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    /// The search failed high, so the true score is at least this.
    Lower,
    /// The search failed low, so the true score is at most this.
    Upper,
}

/// The search of one position came to this.
pub(super) struct NodeResult {
    pub score: i32,
    pub bound: Bound,
    /// This is `None` if no move raised alpha.
    pub best_move: Option<Move>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    hash: u64,
    pub best_move: Option<Move>,
    score: i16,
    pub depth: u8,
    bound: Bound,
}

impl Entry {
    /// Returns the stored score, if it makes a search between `alpha` and `beta` needless.
    pub(super) fn cutoff(self, alpha: i32, beta: i32, ply: usize) -> Option<i32> {
        let score = shift_mate(self.score.into(), -(ply as i32));
        let is_enough = match self.bound {
            Bound::Exact => true,
            Bound::Lower => score >= beta,
            Bound::Upper => score <= alpha,
        };
        is_enough.then_some(score)
    }
}

/// A mate is stored by its distance from the position, which may be met again at another ply.
fn shift_mate(score: i32, plies: i32) -> i32 {
    if score.abs() > MATE_THRESHOLD {
        score + score.signum() * plies
    } else {
        score
    }
}

pub(super) struct TranspositionTable {
    /// The length is a power of two, so the low bits of a hash are its index.
    entries: Vec<Option<Entry>>,
}

impl TranspositionTable {
    pub(super) fn new(bits: u32) -> Self {
        Self {
            entries: vec![None; 1 << bits],
        }
    }

    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.entries.len() - 1)
    }

    pub(super) fn probe(&self, hash: u64) -> Option<Entry> {
        self.entries[self.index(hash)].filter(|entry| entry.hash == hash)
    }

    /// Returns the best move that is known for a position.
    pub(super) fn hash_move(&self, hash: u64) -> Option<Move> {
        self.probe(hash)?.best_move
    }

    /// Replaces whatever is there. A result without a best move keeps the position's earlier one.
    pub(super) fn store(&mut self, hash: u64, result: &NodeResult, depth: i32, ply: usize) {
        let entry = Entry {
            hash,
            best_move: result.best_move.or_else(|| self.hash_move(hash)),
            score: shift_mate(result.score, ply as i32) as i16,
            depth: depth as u8,
            bound: result.bound,
        };
        let index = self.index(hash);
        self.entries[index] = Some(entry);
    }
}

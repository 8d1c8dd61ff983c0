//! The transposition table: what earlier searching found out about a position.

use cozy_chess::Move;

use super::SURE_MATE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    hash: u64,
    pub best: Option<Move>,
    score: i16,
    pub depth: u8,
    bound: Bound,
}

impl Entry {
    /// Its score, if that settles a search of this window.
    pub(super) fn settles(self, alpha: i32, beta: i32, ply: usize) -> Option<i32> {
        let score = shifted(self.score.into(), -(ply as i32));
        match self.bound {
            Bound::Exact => Some(score),
            Bound::AtLeast => (score >= beta).then_some(score),
            Bound::AtMost => (score <= alpha).then_some(score),
        }
    }
}

/// A mate is stored by its distance from the position, which may be met again at another ply.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > SURE_MATE {
        score + score.signum() * plies
    } else {
        score
    }
}

pub(super) struct Memory(Vec<Option<Entry>>);

impl Memory {
    pub(super) fn new(bits: u32) -> Self {
        Self(vec![None; 1 << bits])
    }

    fn place(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }

    pub(super) fn recall(&self, hash: u64) -> Option<Entry> {
        self.0[self.place(hash)].filter(|entry| entry.hash == hash)
    }

    pub(super) fn note(
        &mut self,
        hash: u64,
        best: Option<Move>,
        (score, bound): (i32, Bound),
        depth: i32,
        ply: usize,
    ) {
        let place = self.place(hash);
        let best = best.or_else(|| self.recall(hash)?.best);
        self.0[place] = Some(Entry {
            hash,
            best,
            score: shifted(score, ply as i32) as i16,
            depth: depth as u8,
            bound,
        });
    }
}

//! The engine: iterative-deepening alpha-beta, with quiescence, move ordering and a transposition table.
//!
//! It reads no clock. Whoever calls it says when to stop.

mod evaluation;
mod features;
mod memory;
mod ordering;
mod search;

use super::{Line, Move};
pub use evaluation::{Features, Weights};
use memory::Memory;
use search::Search;

/// Scores are in hundredths of a pawn, for the side to move. A mate is this, less the plies to it.
const MATE: i32 = 30_000;
const DEEPEST: usize = 96;
const SURE_MATE: i32 = MATE - 2 * DEEPEST as i32;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// In plies.
    pub depth: u8,
    pub nodes: u64,
    /// Each position is misjudged by up to this much, which weakens play and varies it.
    pub blur: i32,
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub best: Move,
    pub score: i32,
    pub depth: u8,
    pub nodes: u64,
    /// How it expects play to go, from `best` on.
    pub plan: Vec<Move>,
}

impl Finding {
    /// In moves. Negative if the side to move is the one mated.
    pub fn mate_in(&self) -> Option<i32> {
        (self.score.abs() > SURE_MATE)
            .then(|| self.score.signum() * (MATE - self.score.abs() + 1) / 2)
    }
}

pub struct Engine {
    memory: Memory,
}

impl Engine {
    /// With room for 2 to the power of `bits` positions, of 16 bytes each.
    pub fn new(bits: u32) -> Self {
        Self {
            memory: Memory::new(bits),
        }
    }

    /// `None` if there is no legal move. `report` is told of each depth that is finished.
    pub fn search(
        &mut self,
        line: &Line,
        limits: Limits,
        seed: u64,
        must_stop: &dyn Fn() -> bool,
        report: &mut dyn FnMut(&Finding),
    ) -> Option<Finding> {
        let root = line.now();
        let legal = line.now().legal_moves();
        let mut finding = Finding {
            best: *legal.first()?,
            score: 0,
            depth: 0,
            nodes: 0,
            plan: Vec::new(),
        };
        let mut search = Search::new(&mut self.memory, line, limits, seed, must_stop);
        for depth in 1..=limits.depth.min(DEEPEST as u8 / 2) {
            let score = search.deepen(&root.0, depth.into(), finding.score);
            // Even part of a depth is of use: its first move was the best so far, and any other has beaten that.
            finding.best = search.best.map_or(finding.best, |best| root.outward(best));
            let Some(score) = score else { break };
            finding = Finding {
                score,
                depth,
                nodes: search.nodes,
                plan: search.plan(root, depth),
                ..finding
            };
            report(&finding);
            if legal.len() == 1
                || finding
                    .mate_in()
                    .is_some_and(|moves| i32::from(depth) > 2 * moves.abs())
            {
                break;
            }
        }
        Some(finding)
    }
}

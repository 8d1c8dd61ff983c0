//! The engine is an iterative-deepening alpha-beta search, with quiescence, move ordering and a
//! transposition table.
//!
//! It reads no clock. Whoever calls it says when to stop. Scores are in centipawns (hundredths of
//! a pawn), for the side to move.

mod bitboards;
mod evaluation;
mod exchange;
mod features;
mod ordering;
mod search;
mod terms;
mod transposition;
mod weights;

use super::{Line, Move};
pub use evaluation::Features;
use search::Search;
use transposition::TranspositionTable;
pub use weights::Weights;

/// A mate scores this, less the plies that it takes.
const MATE: i32 = 30_000;
const MAX_PLY: usize = 96;
/// Half of the plies are left for check extensions and quiescence.
const MAX_DEPTH: u8 = MAX_PLY as u8 / 2;
/// Any score beyond this is a forced mate.
const MATE_THRESHOLD: i32 = MATE - 2 * MAX_PLY as i32;

/// The limits say how far a search may go, and how well it may judge.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// The depth is counted in plies.
    pub depth: u8,
    pub nodes: u64,
    /// Each position is misjudged by up to this many centipawns, which weakens play and varies it.
    pub blur: i32,
}

/// A search has a result after each depth that it finishes.
#[derive(Debug, Clone)]
pub struct SearchResult {
    pub best: Move,
    pub score: i32,
    pub depth: u8,
    pub nodes: u64,
    /// This is the principal variation: how the engine expects play to go, from `best` on.
    pub plan: Vec<Move>,
}

impl SearchResult {
    /// Returns the moves to a forced mate, negative if the side to move is the one mated.
    pub fn mate_in(&self) -> Option<i32> {
        if self.score.abs() <= MATE_THRESHOLD {
            return None;
        }
        let plies = MATE - self.score.abs();
        Some(self.score.signum() * (plies + 1) / 2)
    }

    /// Returns whether the search has looked past a mate, so that no deeper one finds a faster.
    fn is_proven_mate(&self) -> bool {
        self.mate_in()
            .is_some_and(|moves| i32::from(self.depth) > 2 * moves.abs())
    }
}

/// The engine keeps its transposition table from one search to the next.
pub struct Engine {
    table: TranspositionTable,
}

impl Engine {
    /// Makes an engine whose table has 2 to the power of `table_bits` entries, of 16 bytes each.
    pub fn new(table_bits: u32) -> Self {
        Self {
            table: TranspositionTable::new(table_bits),
        }
    }

    /// Searches one ply deeper at a time, and tells `report` of each depth that it finishes.
    ///
    /// Returns `None` if there is no legal move.
    pub fn search(
        &mut self,
        line: &Line,
        limits: Limits,
        seed: u64,
        must_stop: &dyn Fn() -> bool,
        report: &mut dyn FnMut(&SearchResult),
    ) -> Option<SearchResult> {
        let root = line.now();
        let legal_moves = root.legal_moves();
        let mut result = SearchResult {
            best: *legal_moves.first()?,
            score: 0,
            depth: 0,
            nodes: 0,
            plan: Vec::new(),
        };

        let mut search = Search::new(&mut self.table, line, limits, seed, must_stop);
        for depth in 1..=limits.depth.min(MAX_DEPTH) {
            let deepened = search.deepen(&root.board, depth.into(), result.score);
            // Even part of a depth is of use: its first move was the best so far, and any other
            // has beaten that.
            if let Some(best) = search.best_root_move() {
                result.best = root.uci_move(best);
            }
            let Ok(score) = deepened else { break };

            result.score = score;
            result.depth = depth;
            result.nodes = search.nodes();
            result.plan = search.principal_variation(root, depth);
            report(&result);

            if legal_moves.len() == 1 || result.is_proven_mate() {
                break;
            }
        }
        Some(result)
    }
}

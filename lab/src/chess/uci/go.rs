//! This module turns the arguments of UCI's `go` into the limits of a search.

use std::time::Duration;

use hordehall_shared::chess::engine::Limits;
use hordehall_shared::chess::{Colour, Level, budget};

const MAX_MOVES_TO_GO: u64 = 100;
/// A search for a mate looks this many plies further than the mate should take.
const SPARE_MATE_PLIES: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct SearchRequest {
    pub limits: Limits,
    pub time: Option<Duration>,
    pub ending: SearchEnding,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchEnding {
    /// The search reaches one of its limits by itself.
    Limited,
    /// The search has no limit that it can be expected to reach, but it answers if it does end.
    Unlimited,
    /// The protocol forbids answering `go infinite` before `stop`.
    Infinite,
}

/// Reads the arguments. They can narrow the level's limits, but never widen them.
pub(super) fn parse(words: &[&str], level: Level, turn: Colour) -> SearchRequest {
    let arguments = Arguments(words);
    let time = arguments.time_for_move(turn);
    let depth = arguments.depth();

    let mut limits = level.limits();
    if let Some(depth) = depth {
        limits.depth = depth.clamp(1, limits.depth.into()) as u8;
    }
    if let Some(nodes) = arguments.number("nodes") {
        limits.nodes = limits.nodes.min(nodes);
    }

    let ending = if words.contains(&"infinite") {
        SearchEnding::Infinite
    } else if time.is_none() && depth.is_none() && limits.nodes == u64::MAX {
        SearchEnding::Unlimited
    } else {
        SearchEnding::Limited
    };
    SearchRequest {
        limits,
        time,
        ending,
    }
}

struct Arguments<'a>(&'a [&'a str]);

impl Arguments<'_> {
    fn time_for_move(&self, turn: Colour) -> Option<Duration> {
        if let Some(time) = self.milliseconds("movetime") {
            return Some(time);
        }

        let (clock_name, increment_name) = match turn {
            Colour::White => ("wtime", "winc"),
            Colour::Black => ("btime", "binc"),
        };
        let time_left = self.milliseconds(clock_name)?;
        let increment = self.milliseconds(increment_name).unwrap_or_default();
        let moves_to_go = self
            .number("movestogo")
            .map(|moves| moves.min(MAX_MOVES_TO_GO) as u32);
        Some(budget(time_left, increment, moves_to_go))
    }

    fn depth(&self) -> Option<u64> {
        if let Some(depth) = self.number("depth") {
            return Some(depth);
        }
        let plies_to_mate = self.number("mate")?.saturating_mul(2);
        Some(plies_to_mate.saturating_add(SPARE_MATE_PLIES))
    }

    fn milliseconds(&self, name: &str) -> Option<Duration> {
        self.number(name).map(Duration::from_millis)
    }

    /// Returns the number that follows `name`. A negative one counts as 0.
    fn number(&self, name: &str) -> Option<u64> {
        let index = self.0.iter().position(|&word| word == name)?;
        let value: i64 = self.0.get(index + 1)?.parse().ok()?;
        Some(value.max(0) as u64)
    }
}

//! A fault is something that a strategy does wrong. This module names faults and counts them.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::one_line;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum FaultKind {
    IllegalCard,
    Pass,
    OutOfRange,
    /// The JSON spells this as the kits' API does.
    #[serde(rename = "no_color")]
    NoColour,
    Nonsense,
    Cheat,
    Exception,
    Hang,
    Exit,
    /// The strategy has stalled so often that it has been given up on.
    NotAsked,
}

impl FaultKind {
    fn title(self) -> &'static str {
        match self {
            Self::IllegalCard => "An illegal card",
            Self::Pass => "A pass with a playable card",
            Self::OutOfRange => "An index out of range",
            Self::NoColour => "No colour",
            Self::Nonsense => "An answer that makes no sense",
            Self::Cheat => "Changing its hand",
            Self::Exception => "An exception",
            Self::Hang => "A hang",
            Self::Exit => "An exit",
            Self::NotAsked => "Not asked",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Fault {
    pub(super) kind: FaultKind,
    /// This is one line, in words for a beginner.
    #[serde(rename = "what")]
    pub(super) message: String,
}

impl Fault {
    pub(super) fn new(kind: FaultKind, message: impl AsRef<str>) -> Self {
        Self {
            kind,
            message: one_line(message.as_ref()),
        }
    }
}

/// An example is the first fault of its kind, with a count of all the faults of that kind.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(super) struct FaultExample {
    #[serde(flatten)]
    pub fault: Fault,
    pub count: u64,
    pub situation: String,
    /// This numbers its game or test case. Threads report out of order, and the earliest must win.
    #[serde(skip)]
    game_number: u64,
}

impl fmt::Display for FaultExample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = self.fault.kind.title();
        match self.count {
            1 => writeln!(f, "  {title}, once.")?,
            count => writeln!(f, "  {title}, {count} times.")?,
        }
        if self.fault.kind != FaultKind::NotAsked {
            writeln!(f, "    {}.", self.situation)?;
        }
        write!(f, "    {}", self.fault.message)
    }
}

/// Returns how many faults the examples stand for.
pub(super) fn total_faults(examples: &[FaultExample]) -> u64 {
    examples.iter().map(|example| example.count).sum()
}

/// A log keeps one example of each kind of fault that one strategy has made.
#[derive(Debug, Default)]
pub(super) struct FaultLog {
    by_kind: BTreeMap<FaultKind, FaultExample>,
}

impl FaultLog {
    /// Counts a fault. The situation is described only if this fault becomes the example.
    pub(super) fn record(
        &mut self,
        game_number: u64,
        fault: Fault,
        describe_situation: impl FnOnce() -> String,
    ) {
        let mut count = 1;
        if let Some(known) = self.by_kind.get_mut(&fault.kind) {
            known.count += 1;
            if known.game_number <= game_number {
                return;
            }
            count = known.count;
        }

        let example = FaultExample {
            fault,
            count,
            situation: describe_situation(),
            game_number,
        };
        self.by_kind.insert(example.fault.kind, example);
    }

    pub(super) fn example(&self, kind: FaultKind) -> Option<&FaultExample> {
        self.by_kind.get(&kind)
    }

    /// Lists the earliest first. Not being asked is only ever a consequence, so it comes last.
    pub(super) fn examples(&self) -> Vec<FaultExample> {
        let mut examples: Vec<FaultExample> = self.by_kind.values().cloned().collect();
        examples.sort_by_key(|example| {
            let is_consequence = example.fault.kind == FaultKind::NotAsked;
            (is_consequence, example.game_number)
        });
        examples
    }
}

//! What a strategy can do wrong, and the record of it.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    IllegalCard,
    Pass,
    OutOfRange,
    /// Spelt as the kits' API spells it.
    #[serde(rename = "no_color")]
    NoColour,
    Nonsense,
    Cheat,
    Exception,
    Hang,
    Exit,
    NotAsked,
}

impl Kind {
    pub(super) fn because(self, what: impl AsRef<str>) -> Fault {
        Fault {
            kind: self,
            what: super::one_line(what.as_ref()),
        }
    }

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
    pub(super) kind: Kind,
    /// In words for a beginner.
    pub(super) what: String,
}

/// The first fault of its kind.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(super) struct Example {
    #[serde(flatten)]
    pub fault: Fault,
    pub count: u64,
    pub situation: String,
    /// Of its game or case. Threads report out of order, and the earliest must win.
    #[serde(skip)]
    number: u64,
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = if self.count == 1 {
            "once".into()
        } else {
            format!("{} times", self.count)
        };
        writeln!(f, "  {}, {times}.", self.fault.kind.title())?;
        if self.fault.kind != Kind::NotAsked {
            writeln!(f, "    {}.", self.situation)?;
        }
        write!(f, "    {}", self.fault.what)
    }
}

#[derive(Debug, Default)]
pub(super) struct Faults(BTreeMap<Kind, Example>);

impl Faults {
    pub(super) fn note(&mut self, number: u64, fault: Fault, situation: impl FnOnce() -> String) {
        match self.0.get_mut(&fault.kind) {
            Some(first) if first.number <= number => first.count += 1,
            later => {
                let count = later.map_or(0, |later| later.count) + 1;
                self.0.insert(
                    fault.kind,
                    Example {
                        fault,
                        count,
                        situation: situation(),
                        number,
                    },
                );
            }
        }
    }

    /// Earliest first, but not being asked is only ever a consequence.
    pub(super) fn examples(&self) -> Vec<Example> {
        let mut examples: Vec<Example> = self.0.values().cloned().collect();
        examples.sort_by_key(|example| (example.fault.kind == Kind::NotAsked, example.number));
        examples
    }
}

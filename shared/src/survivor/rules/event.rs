//! An event is something worth showing that leaves no trace in the match's state.

use crate::survivor::snapshot::{Blast, Cause, Collection, Death};
use crate::survivor::space::{Point, whole_pixels};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Death(Death),
    Blast(Blast),
    Collected(Collection),
}

impl Event {
    pub(super) fn blast(cause: Cause, at: Point, radius: i32) -> Self {
        Self::Blast(Blast {
            cause,
            at: at.into(),
            from: at.into(),
            radius: whole_pixels(radius),
        })
    }

    pub(super) fn spark(from: Point, to: Point) -> Self {
        Self::Blast(Blast {
            cause: Cause::SPARK,
            at: to.into(),
            from: from.into(),
            radius: 0,
        })
    }

    pub(super) fn position(self) -> Point {
        match self {
            Self::Death(death) => death.at.into(),
            Self::Blast(blast) => blast.at.into(),
            Self::Collected(collection) => collection.at.into(),
        }
    }
}

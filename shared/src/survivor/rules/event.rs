//! An event is something worth showing that leaves no trace in the match's state.

use crate::survivor::snapshot::{Blast, Cause, Collection, Death};
use crate::survivor::space::{Point, Rect, whole_pixels};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Death(Death),
    Blast(Blast),
    Collected(Collection),
}

impl Event {
    pub(super) fn blast(cause: Cause, at: Point, radius: i32) -> Self {
        Self::stroke(cause, at, at, radius)
    }

    /// Returns a blast that leads from one place to another.
    pub(super) fn stroke(cause: Cause, from: Point, to: Point, radius: i32) -> Self {
        Self::Blast(Blast {
            cause,
            at: to.into(),
            from: from.into(),
            radius: whole_pixels(radius),
        })
    }

    pub(super) fn shows_in(self, area: Rect) -> bool {
        match self {
            Self::Death(death) => area.contains(death.at.into()),
            Self::Blast(blast) => {
                area.contains(blast.at.into()) || area.contains(blast.from.into())
            }
            Self::Collected(collection) => area.contains(collection.at.into()),
        }
    }
}

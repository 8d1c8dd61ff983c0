//! Neighbours are struck and thrown together, so a report's model is chosen by what has just been
//! said of them.

use super::crowd::{CELL_COUNT, COLUMNS};
use super::report::Upset;

/// This is where a track stands in the area that a snapshot covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Whereabouts {
    /// The track is heading out of the area.
    Leaving,
    /// The track is not steered.
    Coasting,
    Steered,
}

/// This remembers the reports of a frame so far, and chooses the model for the next.
pub(super) struct Neighbours {
    latest: Upset,
    /// Each cell has the worst upset of its tracks.
    worst: [Upset; CELL_COUNT],
}

impl Neighbours {
    pub(super) const MODEL_COUNT: usize = 2 + Upset::ALL.len().pow(3);

    pub(super) fn new() -> Self {
        Self {
            latest: Upset::None,
            worst: [Upset::None; _],
        }
    }

    #[inline(always)]
    pub(super) fn model_for(&self, own: Upset, cell: usize, whereabouts: Whereabouts) -> usize {
        let above = self.worst[cell - COLUMNS].max(self.worst[cell - COLUMNS + 1]);
        match whereabouts {
            Whereabouts::Leaving => 0,
            Whereabouts::Coasting => 1,
            Whereabouts::Steered => {
                2 + 16 * own as usize + 4 * self.latest as usize + above as usize
            }
        }
    }

    #[inline(always)]
    pub(super) fn note(&mut self, cell: usize, upset: Upset) {
        self.latest = upset;
        self.worst[cell] = self.worst[cell].max(upset);
    }
}

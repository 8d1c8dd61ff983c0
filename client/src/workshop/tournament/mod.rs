//! A tournament for a projector: pick the entries, then play one group for each key press.

mod chart;
mod entries;
mod race;
mod stage;

use crate::window::Frame;
use entries::{Choice, Entries};
use stage::Stage;

#[derive(Default)]
pub(super) struct Tournament {
    entries: Entries,
    stage: Option<Stage>,
}

impl Tournament {
    /// Returns whether it has been left.
    pub(super) fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        if let Some(stage) = &mut self.stage {
            self.stage = if stage.show(frame) { None } else { self.stage.take() };
            return false;
        }
        match self.entries.show(frame) {
            Some(Choice::Begin(lineup)) => self.stage = Some(Stage::new(lineup)),
            Some(Choice::Leave) => return true,
            None => {}
        }
        false
    }
}

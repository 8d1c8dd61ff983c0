//! A tournament for a projector: pick the entries, then play one group for each key press.

mod chart;
mod entries;
mod race;
mod stage;

use super::Tool;
use super::diagram::Diagram;
use crate::frame::Frame;
use entries::{Choice, Entries};
use stage::Stage;

#[derive(Default)]
pub(super) struct Tournament {
    entries: Entries,
    stage: Option<Stage>,
    /// Of one of the entries.
    diagram: Option<Diagram>,
}

impl Tool for Tournament {
    fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        if let Some(stage) = &mut self.stage {
            self.stage = if stage.show(frame) {
                None
            } else {
                self.stage.take()
            };
            return false;
        }
        if let Some(diagram) = &mut self.diagram {
            self.diagram = if diagram.show(frame) {
                None
            } else {
                self.diagram.take()
            };
            return false;
        }
        match self.entries.show(frame) {
            Some(Choice::Begin(lineup)) => self.stage = Some(Stage::new(lineup)),
            Some(Choice::Inspect(name, files)) => self.diagram = Some(Diagram::of(name, files)),
            Some(Choice::Leave) => return true,
            None => {}
        }
        false
    }
}

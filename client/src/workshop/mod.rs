//! The workshop, for people who learn to program. Its logic is the lab's, and these are its screens.

mod browser;
mod tournament;

use crate::screens::Backdrop;
use crate::ui;
use crate::window::Frame;
use tournament::Tournament;

#[derive(Default)]
pub(crate) struct Workshop {
    tool: Option<Tournament>,
}

impl Workshop {
    /// Returns whether it has been left.
    pub(crate) fn show(&mut self, frame: &mut Frame<'_>, backdrop: &Backdrop) -> bool {
        backdrop.draw(frame);
        if let Some(tool) = &mut self.tool {
            self.tool = if tool.show(frame) { None } else { self.tool.take() };
            return false;
        }
        ui::panel(frame.egui, "workshop", ui::CENTRE, 310.0, |ui| {
            ui::heading(ui, "Workshop");
            if ui::stack(ui, |ui| ui::proceed(ui, "Tournament")) {
                self.tool = Some(Tournament::default());
            }
            ui::quiet(ui, "Strategies for Uno or Greed, in Java or Python, fight through a bracket.");
            ui::button_row(ui, |ui| ui::cancel(ui, "Back"))
        })
    }
}

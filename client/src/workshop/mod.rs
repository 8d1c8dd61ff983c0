//! The workshop, for people who learn to program. Its logic is the lab's, and these are its screens.

mod browser;
mod diagram;
mod robots;
mod tournament;

use crate::frame::Frame;
use crate::ui;

/// Of a panel that fills the screen.
const FULL_WIDTH: f32 = 614.0;

trait Tool {
    /// Returns whether it has been left.
    fn show(&mut self, frame: &mut Frame<'_>) -> bool;
}

fn open<T: Tool + Default + 'static>() -> Box<dyn Tool> {
    Box::<T>::default()
}

#[derive(Default)]
pub(crate) struct Workshop {
    tool: Option<Box<dyn Tool>>,
}

impl Workshop {
    /// Returns whether it has been left.
    pub(crate) fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        if let Some(tool) = &mut self.tool {
            self.tool = if tool.show(frame) {
                None
            } else {
                self.tool.take()
            };
            return false;
        }
        let tools = [
            (
                "Tournament",
                "Strategies for Uno or Greed, in Java or Python, fight through a bracket.",
                open::<tournament::Tournament> as fn() -> _,
            ),
            (
                "Robot room",
                "Does a simple rule get a robot across a cluttered room?",
                open::<robots::RobotRoom>,
            ),
            (
                "Class diagram",
                "The design of a Java program, at a glance.",
                open::<diagram::Diagram>,
            ),
        ];
        ui::panel(frame.egui, "workshop", ui::CENTRE, 310.0, |ui| {
            ui::heading(ui, "Workshop");
            for (title, about, open) in tools {
                if ui::full_width(ui, |ui| ui::primary_button(ui, title).clicked()) {
                    self.tool = Some(open());
                }
                ui::dim_label(ui, about);
                ui.add_space(4.0);
            }
            ui::button_row(ui, |ui| ui::cancel_button(ui, "Back"))
        })
    }
}

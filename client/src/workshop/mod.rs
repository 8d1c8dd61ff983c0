//! The workshop is for people who learn to program. Its logic is the lab's, and these are its
//! screens.

mod diagram;
mod file_browser;
mod robots;
mod tool;
mod tournament;

use egui::Ui;

use crate::frame::Frame;
use crate::ui;
use diagram::Diagram;
use robots::RobotRoom;
use tool::Tool;
use tournament::Tournament;

const MENU_WIDTH: f32 = 310.0;

struct MenuItem {
    title: &'static str,
    description: &'static str,
    open: fn() -> Box<dyn Tool>,
}

const MENU: [MenuItem; 3] = [
    MenuItem {
        title: "Tournament",
        description: "Strategies for Uno or Greed, in Java or Python, fight through a bracket.",
        open: || Box::new(Tournament::default()),
    },
    MenuItem {
        title: "Robot room",
        description: "Does a simple rule get a robot across a cluttered room?",
        open: || Box::new(RobotRoom::default()),
    },
    MenuItem {
        title: "Class diagram",
        description: "The design of a Java program, at a glance.",
        open: || Box::new(Diagram::default()),
    },
];

#[derive(Default)]
pub(crate) struct Workshop {
    /// The menu shows while no tool is open.
    open_tool: Option<Box<dyn Tool>>,
}

impl Workshop {
    /// Shows the open tool or the menu, and returns whether the user has left the workshop.
    pub(crate) fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        let Some(tool) = &mut self.open_tool else {
            return ui::panel(frame.egui, "workshop", ui::CENTRE, MENU_WIDTH, |ui| {
                self.show_menu(ui)
            });
        };

        let has_left_tool = tool.show(frame);
        if has_left_tool {
            self.open_tool = None;
        }
        false
    }

    /// Returns whether Back was pressed.
    fn show_menu(&mut self, ui: &mut Ui) -> bool {
        ui::heading(ui, "Workshop");
        for item in MENU {
            let button = ui::full_width(ui, |ui| ui::primary_button(ui, item.title));
            if button.clicked() {
                self.open_tool = Some((item.open)());
            }
            ui::dim_label(ui, item.description);
            ui.add_space(4.0);
        }
        ui::button_row(ui, |ui| ui::cancel_button(ui, "Back"))
    }
}
